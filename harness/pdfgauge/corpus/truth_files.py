"""A truth on disk: NAME.txt, and its structure and tags in NAME.truth.json."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

from pydantic import Field

from pdfgauge.corpus.assertions import Assertion
from pdfgauge.corpus.draft_record import DRAFTED_BY
from pdfgauge.corpus.json_record import Record
from pdfgauge.corpus.olmocr_tests import OlmocrTest
from pdfgauge.corpus.truth import OptionalPart, Truth, check_length
from pdfgauge.corpus.truth_consistency import inconsistency
from pdfgauge.errors import InputError
from pdfgauge.files import encode, read_written_text, write_new
from pdfgauge.model.document import Cell
from pdfgauge.model.structure import Heading, Structure, Table

STRUCTURE_SUFFIX = ".truth.json"
# OCR tools call a truth NAME.gt.txt.
TRUTH_MARK = ".gt"

# Only the cells of a table are indented so far, and a row is easier to read on one line.
_BREAK_INSIDE_ROW = re.compile(r"(,?)\n {4}(?: +|(?=\]))")


class _Floating(Record):
    text: str


class _Heading(Record):
    level: int = Field(0, ge=0)
    text: str


class _SpanningCell(Record):
    text: str
    rowspan: int = Field(1, ge=1)
    colspan: int = Field(1, ge=1)


class _Table(Record):
    """A table's rows have an entry for each column, which is null where no cell starts."""

    rows: list[list[str | _SpanningCell | None]]
    can_span: bool = True

    @classmethod
    def of(cls, table: Table) -> "_Table":
        height = max((cell.row + cell.row_span for cell in table.cells), default=0)
        rows: list[list[str | _SpanningCell | None]] = [[] for _ in range(height)]
        for cell in table.cells:
            row = rows[cell.row]
            row += [None] * (cell.column - len(row))
            if cell.row_span == cell.column_span == 1:
                row.append(cell.text)
            else:
                spanning = _SpanningCell(
                    text=cell.text, rowspan=cell.row_span, colspan=cell.column_span
                )
                row.append(spanning)
        return cls(rows=rows, can_span=table.can_span)

    def table(self) -> Table:
        cells = (
            Cell(entry, row, column)
            if isinstance(entry, str)
            else Cell(entry.text, row, column, entry.rowspan, entry.colspan)
            for row, entries in enumerate(self.rows)
            for column, entry in enumerate(entries)
            if entry is not None
        )
        return Table(tuple(cells), self.can_span)


class _TruthRecord(Record):
    format: Literal[1] = 1
    tags: dict[str, str] = Field(default_factory=dict)
    optional: tuple[OptionalPart, ...] = ()
    floating: tuple[_Floating, ...] = ()
    headings: tuple[_Heading, ...] | None = None
    # If None, the text's tabs give the tables.
    tables: tuple[_Table, ...] | None = None
    # True if the tables in tabs are known to have no spans, and do not merely hide them.
    tabs_are_exact: bool = False
    is_whole: bool = True
    assertions: tuple[Assertion, ...] = ()
    olmocr_tests: tuple[OlmocrTest, ...] = ()


def read_truth(path: Path, encoding: str = "utf-8") -> tuple[Truth, dict[str, str]]:
    """Return the truth in the text file at `path`, and the document's tags."""
    text = read_written_text(path, encoding)
    check_length(text, path)
    stems = [path.stem, path.stem[: -len(TRUTH_MARK)]]
    names = stems if path.stem.lower().endswith(TRUTH_MARK) else stems[:1]
    if not (record_path := _record_path(path.parent, names)):
        return Truth(text), {}
    record = _TruthRecord.read(record_path)
    floating = tuple(block.text for block in record.floating)
    truth = Truth(
        text,
        record.optional,
        floating,
        is_whole=record.is_whole,
        assertions=record.assertions,
        olmocr_tests=record.olmocr_tests,
    )
    headings = tuple(Heading(heading.level, heading.text) for heading in record.headings or ())
    tables = tuple(table.table() for table in record.tables or ())
    if fault := inconsistency(truth, Structure(headings, tables), path):
        raise InputError(f"{record_path}: {fault}")
    if record.tables is None:
        if record.headings is None and not record.tabs_are_exact:
            return truth, record.tags
        tables = _tables_in_tabs(text, can_span=record.tabs_are_exact)
    return replace(truth, declared=Structure(headings, tables)), record.tags


def with_record(truth: Truth, folder: Path, name: str) -> tuple[Truth, dict[str, str]]:
    """Return a truth from another format with the optional parts and tags of NAME.truth.json."""
    if not (record_path := _record_path(folder, [name])):
        return truth, {}
    record = _TruthRecord.read(record_path)
    return replace(truth, optional=truth.optional + record.optional), record.tags


def write_truth(path: Path, truth: Truth, tags: dict[str, str]) -> None:
    """Write a truth, with no more in its JSON than its text cannot say."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(encode(truth.text))
    fields: dict[str, object] = {}
    if not truth.is_whole:
        fields["is_whole"] = False
    if truth.assertions:
        fields["assertions"] = truth.assertions
    if truth.olmocr_tests:
        fields["olmocr_tests"] = truth.olmocr_tests
    if truth.floating:
        fields["floating"] = [_Floating(text=text) for text in truth.floating]
    if truth.declared:
        headings, tables = truth.declared.headings, truth.declared.tables
        fields["headings"] = [_Heading(level=head.level, text=head.text) for head in headings]
        can_span = any(table.can_span for table in tables)
        if tables != _tables_in_tabs(truth.text, can_span=can_span):
            fields["tables"] = list(map(_Table.of, tables))
        elif can_span:
            fields["tabs_are_exact"] = True
    if tags or truth.optional or fields:
        always = {"format": 1, "tags": tags, "optional": truth.optional}
        record = _TruthRecord.model_validate(always | fields)
        json = record.model_dump_json(indent=1, exclude_unset=True)
        json = _BREAK_INSIDE_ROW.sub(lambda found: ", " if found[1] else "", json)
        path.with_suffix(STRUCTURE_SUFFIX).write_bytes(encode(json + "\n"))


def tags_of(document: Path) -> dict[str, str]:
    """Return the tags in the document's NAME.truth.json, or none if it has no such file."""
    record_path = _record_path(document.parent, [document.stem])
    return _TruthRecord.read(record_path).tags if record_path else {}


def record_drafter(path: Path, label: str) -> None:
    """Write a NAME.truth.json that names a drafter. Raise FileExistsError if one says more."""

    def record(drafter: str) -> str:
        return _TruthRecord(tags={DRAFTED_BY: drafter}).model_dump_json(exclude_unset=True)

    with suppress(InputError):
        if read_written_text(path) == record(_TruthRecord.read(path).tags.get(DRAFTED_BY, "")):
            path.unlink()
    write_new(path, record(label))


def _record_path(folder: Path, names: Iterable[str]) -> Path | None:
    paths = (folder / (name + STRUCTURE_SUFFIX) for name in names)
    # Unlike `Path.is_file`, this does not raise for a name that is too long to exist.
    return next(filter(os.path.isfile, paths), None)


def _tables_in_tabs(text: str, *, can_span: bool) -> tuple[Table, ...]:
    return tuple(Table(table.cells, can_span) for table in Truth(text).structure.tables)
