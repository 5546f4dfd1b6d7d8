"""Options' defaults, from `[tool.pdfgauge]` in the current folder's pyproject.toml."""

import tomllib
from collections.abc import Mapping
from pathlib import Path

from pdfgauge.errors import InputError

_FILE = Path("pyproject.toml")
_RUNNING = ("run", "bisect")
_JUDGING = ("gate", "bisect")
# Each key with the commands that it is for, and its type. A table becomes NAME=VALUE options.
_KEYS: dict[str, tuple[tuple[str, ...], type]] = {
    "corpora": (_RUNNING, list),
    "backends": (("run",), list),
    "markdown": (("run",), list),
    "only": (_RUNNING, dict),
    "repeat": (_RUNNING, int),
    "jobs": (_RUNNING, int),
    "timeout": (_RUNNING, float),
    "memory": (_RUNNING, float),
    "lang": (_RUNNING, str),
    "encoding": (_RUNNING, str),
    "profile": (_RUNNING, str),
    "unit": (_RUNNING, str),
    "tokenizer": (("run",), str),
    "baseline": (("gate",), str),
    "tolerance": (_JUDGING, dict),
    "ignore": (_JUDGING, list),
    "ceiling": (("gate",), dict),
    "floor": (("gate",), dict),
}
_TYPE_NAMES = {
    list: "a list",
    dict: "a table",
    int: "a whole number",
    float: "a number",
    str: "a string",
}


def defaults_for(command: str) -> dict[str, object]:
    if command not in (*_RUNNING, *_JUDGING) or not _FILE.is_file():
        return {}
    from pdfgauge.files import read_text

    try:
        tools = tomllib.loads(read_text(_FILE)).get("tool", {})
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{_FILE}: not valid TOML: {error}") from None
    settings = tools.get("pdfgauge", {}) if isinstance(tools, dict) else {}
    if not isinstance(settings, dict):
        raise InputError(f"{_FILE}: tool.pdfgauge must be a table")
    values = {key: _as_option(key, value) for key, value in settings.items()}
    return {key: value for key, value in values.items() if command in _KEYS[key][0]}


def _as_option(key: str, value: object) -> object:
    where = f"{_FILE}: tool.pdfgauge.{key}"
    if key not in _KEYS:
        raise InputError(f"{where}: unknown key; choose from {', '.join(_KEYS)}")
    kind = _KEYS[key][1]
    if (kind is list and isinstance(value, str)) or (
        key == "tolerance" and type(value) in (int, float)
    ):
        return [str(value)]
    if type(value) is not kind and (kind, type(value)) != (float, int):
        raise InputError(f"{where}: must be {_TYPE_NAMES[kind]}")
    if isinstance(value, Mapping):
        lists = {name: each if isinstance(each, list) else [each] for name, each in value.items()}
        return [f"{name}={each}" for name, values in lists.items() for each in values]
    return list(map(str, value)) if isinstance(value, list) else value
