"""olmOCR-bench: a folder of PDFs, beside files of JSON lines that each hold one test."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from pdfgauge.corpus.assertion_files import is_searchable
from pdfgauge.corpus.assertions import Assertion
from pdfgauge.corpus.discovery import document_name, pdfs_in
from pdfgauge.corpus.entry import Entry, TruthSource
from pdfgauge.corpus.olmocr_tests import JUDGED_TYPES, OlmocrTest, normalized
from pdfgauge.corpus.truth import Truth
from pdfgauge.errors import InputError
from pdfgauge.files import read_written_text
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import log
from pdfgauge.text.display import printable

KIND = "olmocr-bench"

_BYTES_SNIFFED = 1 << 16
_TEST_KEYS = [re.compile(rf'"{key}"\s*:'.encode()) for key in ("pdf", "page", "id", "type")]
_NEEDED_TEXTS = {
    "present": ["text"],
    "absent": ["text"],
    "order": ["before", "after"],
    "table": ["cell"],
}
# The benchmark gives this to each PDF that has no test of this type.
_BASELINE = OlmocrTest(group="baseline", id="baseline", type="baseline")


def is_in(folder: Path) -> bool:
    data = _data_folder(folder)
    return (data / "pdfs").is_dir() and bool(_test_files(data))


def entries(folder: Path) -> Iterator[Entry]:
    data = _data_folder(folder)
    pdfs = dict(pdfs_in(data / "pdfs"))
    tests: dict[str, list[OlmocrTest]] = defaultdict(list)
    for path in _test_files(data):
        for name, test in _tests_in(path):
            tests[name].append(test)
    if not tests:
        raise InputError(f"{data}: holds no test that can be read")
    if missing := [name for name in tests if name not in pdfs]:
        _warn(f"Left out, since the PDF is missing: {data / 'pdfs' / missing[0]}.pdf", len(missing))
    for name, path in pdfs.items():
        source = TruthSource(KIND, partial(_truth, name, tests[name]))
        yield Entry(name, path, FileType.PDF, [source])


def _data_folder(folder: Path) -> Path:
    return folder / "bench_data" if (folder / "bench_data").is_dir() else folder


def _test_files(data: Path) -> list[Path]:
    """Return the files of JSON lines, or none if no file among them starts with tests."""
    paths = sorted(filter(Path.is_file, data.glob("[!.]*.jsonl")))
    for path in paths:
        with path.open("rb") as file:
            start = file.read(_BYTES_SNIFFED).replace(b"\0", b"")
        if all(key.search(start) for key in _TEST_KEYS):
            return paths
    return []


def _tests_in(path: Path) -> Iterator[tuple[str, OlmocrTest]]:
    """Yield each test with its document's name, and name the first line with each fault."""
    adapter = TypeAdapter(OlmocrTest)
    faults: dict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(re.split("\r\n?|\n", read_written_text(path)), 1):
        if not line.strip():
            continue
        try:
            name, test = _parse(line, path.stem, adapter)
        except ValueError as error:
            faults[str(error)].append(number)
            continue
        if test.type not in (*JUDGED_TYPES, "math"):
            faults[f"unknown type {test.type!r}"].append(number)
        yield name, test
    for fault, numbers in faults.items():
        _warn(f"Left out as a test ({fault}): {path}, line {numbers[0]}", len(numbers))


def _parse(line: str, group: str, adapter: TypeAdapter[OlmocrTest]) -> tuple[str, OlmocrTest]:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        raise ValueError("not JSON") from None
    if not isinstance(fields, dict) or not isinstance(pdf := fields.get("pdf"), str):
        raise ValueError("it names no `pdf`")
    try:
        given = {key: value for key, value in fields.items() if value is not None}
        test = adapter.validate_python(given | {"group": group})
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"`{problem['loc'][0]}`: {problem['msg']}") from None
    for key in _NEEDED_TEXTS.get(test.type, []):
        if key not in given or (key != "cell" and not normalized(given[key]).strip()):
            raise ValueError(f"it has no `{key}`")
    if min(test.page - 1, test.max_diffs, test.first_n, test.last_n) < 0:
        raise ValueError("a number is too low")
    return document_name(Path(pdf)), test


def _truth(name: str, tests: list[OlmocrTest]) -> tuple[Truth, dict[str, str]]:
    if not any(test.type == _BASELINE.type for test in tests):
        tests = [*tests, _BASELINE]
    if all(test.page == 1 for test in tests):
        tests = [replace(test, page=0) for test in tests]
    assertions = tuple(filter(None, map(_assertion, tests)))
    truth = Truth("", is_whole=False, assertions=assertions, olmocr_tests=tuple(tests))
    return truth, {"category": name.partition("/")[0] if "/" in name else tests[0].group}


def _assertion(test: OlmocrTest) -> Assertion | None:
    """Return the test as one of our assertions, or None if we have no such kind."""
    # Its texts were checked under its own rules, to which all dashes are one, and some
    # passages stop short of a word's end.
    common = partial(
        Assertion, name=test.id, max_edits=test.max_diffs, ignore_dashes=True, page=test.page
    )
    if test.type == "table" and _plain(test.cell):
        return common(
            "cell",
            (_plain(test.cell),),
            under=tuple(filter(None, [_plain(test.top_heading)])),
            beside=tuple(filter(None, [_plain(test.left_heading)])),
            above=_plain(test.up),
            below=_plain(test.down),
            left=_plain(test.left),
            right=_plain(test.right),
        )
    if test.type == "order" and is_searchable(test.before) and is_searchable(test.after):
        return common("order", (_plain(test.before), _plain(test.after)), whole_words=False)
    if test.type in ("present", "absent") and is_searchable(test.text):
        return common(
            "present" if test.type == "present" else "absent",
            (_plain(test.text),),
            whole_words=test.type == "absent",
            ignore_case=not test.case_sensitive,
            first=test.first_n,
            last=test.last_n,
        )
    return None


def _plain(text: str) -> str:
    """Return a test's text without Markdown's emphasis. An underscore inside a word is text."""
    text = re.sub("<br/?>", "\n", text)
    return re.sub(
        r"(?<![\w*])(\*{1,3}|_{1,2})(?=[^\s*_])(.+?)(?<=\S)\1(?!\w)|</?[bi]>", r"\2", text
    ).strip()


def _warn(message: str, count: int) -> None:
    log.warning(printable(message + (f", and {count - 1:,} more" if count > 1 else "")))
