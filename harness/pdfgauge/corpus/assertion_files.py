"""The reader of NAME.checks.toml, in which a person writes assertions."""

import tomllib
from pathlib import Path
from typing import Any, get_args

import regex

from pdfgauge.corpus.assertions import Assertion, AssertionKind
from pdfgauge.errors import InputError

MAX_ASSERTIONS = 10_000

_KINDS: tuple[AssertionKind, ...] = get_args(AssertionKind)
_COMMON_KEYS = ("text", "name", "max_edits", "ignore_case", "ignore_dashes", "page")
_KEYS = {
    "present": (*_COMMON_KEYS, "whole_words", "first", "last"),
    "absent": (*_COMMON_KEYS, "whole_words", "first", "last"),
    "order": (*_COMMON_KEYS, "whole_words"),
    "cell": (*_COMMON_KEYS, "under", "beside", "above", "below", "left", "right"),
}
_EXAMPLES = {
    "present": 'present = ["Total due", "1,250.00"]',
    "absent": 'absent = ["Draft", "Page 1"]',
    "order": 'order = [["Summary", "Results"]]',
    "cell": 'cell = [{text = "412", under = "2024", beside = "Revenue"}]',
}
_LEAST_NUMBER = {"max_edits": 0, "first": 1, "last": 1, "page": 1}
_VISIBLE = regex.compile(r"[^\s\p{Cf}]")
# Hyphens, leaders and lines to write on are layout, so a text of them alone cannot be sought.
_SEARCHABLE = regex.compile(r"[^-‐\s\p{Cf}._…·]")
# TOML reads "C:\files" and "\beta" as holding control characters.
_CONTROL = regex.compile(r"[\p{Cc}--[\t\n\r]]", regex.V1)


def parse_assertions(text: str, path: Path) -> tuple[Assertion, ...]:
    try:
        assertions = _assertions(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path}: not TOML: {error}{_example('present')}") from None
    except RecursionError:
        raise InputError(f"{path}: its lists are nested too deeply") from None
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    return tuple(assertions)


def is_searchable(text: str) -> bool:
    return bool(_SEARCHABLE.search(text))


def _assertions(content: dict[str, Any]) -> list[Assertion]:
    try:
        content = _with_known_keys(content, _KINDS)
    except ValueError as error:
        raise ValueError(f"{error}{_example('present')}") from None
    assertions = []
    for kind in _KINDS:
        entries = _as_list(content.get(kind, []))
        if kind == "order" and entries and all(isinstance(entry, str) for entry in entries):
            entries = [entries]
        for number, entry in enumerate(entries, 1):
            try:
                assertions.append(_assertion(kind, entry))
            except ValueError as error:
                raise ValueError(f"{kind} {number}: {error}{_example(kind)}") from None
    if not assertions:
        raise ValueError(f"holds no assertion{_example('present')}")
    if len(assertions) > MAX_ASSERTIONS:
        raise ValueError(f"{len(assertions):,} assertions, over the limit of {MAX_ASSERTIONS:,}")
    return assertions


def _assertion(kind: AssertionKind, entry: object) -> Assertion:
    if kind == "cell" and not isinstance(entry, dict):
        # ["412", "2024", "Revenue"] may mean one cell with its head and label, or three cells.
        raise ValueError("needs keys that say what each text is")
    given = _with_known_keys(entry if isinstance(entry, dict) else {"text": entry}, _KEYS[kind])
    if "text" not in given:
        raise ValueError("has no `text`")
    text = given.pop("text")
    texts = tuple(_text("text", item) for item in (_as_list(text) if kind == "order" else [text]))
    if kind == "order" and len(texts) < 2:
        raise ValueError("needs two texts or more")
    if kind != "cell" and not all(map(is_searchable, texts)):
        raise ValueError("`text` has only hyphens, dots or lines, which count as layout")
    assertion = Assertion(kind, texts, **{key: _value(key, given[key]) for key in given})
    if assertion.max_edits * 2 > min(map(len, texts)):
        raise ValueError("`max_edits` is over half the length of its text")
    return assertion


def _example(kind: AssertionKind) -> str:
    return f". Example: {_EXAMPLES[kind]}"


def _with_known_keys(table: dict[str, Any], known: tuple[str, ...]) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if key.lower() in _KINDS and key.lower() not in known:
            raise ValueError(f"has the key {key!r}; move that line above the first [[…]] line")
        if key.lower() not in known:
            raise ValueError(f"unknown key {key!r}; choose from {', '.join(known)}")
        if key.lower() in lowered:
            raise ValueError(f"has the key {key.lower()!r} twice")
        lowered[key.lower()] = value
    return lowered


def _value(key: str, value: object) -> Any:
    if key in ("under", "beside"):
        return tuple(_text(key, item) for item in _as_list(value) or [""])
    if key in ("ignore_case", "ignore_dashes", "whole_words"):
        if not isinstance(value, bool):
            raise ValueError(f"`{key}` must be true or false")
        return value
    if key in _LEAST_NUMBER:
        if type(value) is not int or value < _LEAST_NUMBER[key]:
            raise ValueError(f"`{key}` must be a whole number, at least {_LEAST_NUMBER[key]}")
        return value
    return _text(key, value)


def _text(key: str, value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"`{key}` must be one text in quotes")
    if not _VISIBLE.search(value):
        raise ValueError(f"`{key}` is empty")
    if _CONTROL.search(value):
        raise ValueError(f"`{key}` holds a control character; for a backslash, use 'single quotes'")
    return value


def _as_list(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]
