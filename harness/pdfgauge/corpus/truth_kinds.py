"""The kinds of truth that can lie beside a document, in the order in which they are preferred."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from pdfgauge.corpus.assertion_files import parse_assertions
from pdfgauge.corpus.draft_record import DRAFTED_BY, draft_tags
from pdfgauge.corpus.truth import Truth, check_length, parse_truth
from pdfgauge.corpus.truth_files import read_truth, with_record
from pdfgauge.errors import InputError
from pdfgauge.files import read_bytes, read_written_text
from pdfgauge.model.document import Document, Page


@dataclass(frozen=True)
class TruthFile:
    path: Path
    # The encoding of a text format, where no BOM gives it.
    encoding: str = "utf-8"
    # The document that it is the truth of, where that is known.
    document: Path | None = None
    # Those to try on a locked PDF.
    passwords: Sequence[str] = field(default=(), repr=False)

    def text(self) -> str:
        text = read_written_text(self.path, self.encoding)
        check_length(text, self.path)
        return text


@dataclass(frozen=True)
class TruthKind:
    # Its name in `--truth` and in a run's record.
    name: str
    # The endings that follow the document's name. A file with the first is preferred.
    suffixes: tuple[str, ...]
    # It raises an InputError whose message starts with the file's path.
    parse: Callable[[TruthFile], Truth]
    # True if such a file was made for another purpose, so that a bad one does not stop a run.
    is_incidental: bool = False

    def read(self, file: TruthFile) -> tuple[Truth, dict[str, str]]:
        """Return the truth, and the document's tags."""
        if self is TEXT:
            return read_truth(file.path, file.encoding)
        truth = self.parse(file)
        check_length(truth.text, file.path)
        name = file.document.stem if file.document else _name_of(file.path, self)
        truth, tags = with_record(truth, file.path.parent, name)
        # There it names the drafter of NAME.txt.
        tags.pop(DRAFTED_BY, None)
        return truth, tags | (draft_tags(file.text()) if self.name == MARKDOWN.name else {})


def _markdown(file: TruthFile) -> Truth:
    return parse_truth(file.text(), "markdown")


def _html(file: TruthFile) -> Truth:
    from pdfgauge.formats.html import parse_html
    from pdfgauge.formats.transcriptions import is_transcription

    if is_transcription(read_bytes(file.path)):
        return _transcription(file)
    return Truth.of(parse_html(file.text()))


def _docx(file: TruthFile) -> Truth:
    from pdfgauge.corpus.word_truth import word_truth

    return word_truth(file.path, file.document)


def _transcription(file: TruthFile) -> Truth:
    from pdfgauge.corpus.transcription_truths import transcription_truth

    return transcription_truth(read_bytes(file.path), file.path, file.encoding)


def _tables(file: TruthFile) -> Truth:
    from pdfgauge.formats.csv import parse_csv
    from pdfgauge.formats.html import parse_html

    is_csv = file.path.suffix.lower() == ".csv"
    document = parse_csv(file.text(), file.path) if is_csv else parse_html(file.text())
    tables = [block for block in document.blocks if block.role == "table"]
    if not any(cell.text for table in tables for cell in table.cells):
        raise InputError(f"{file.path}: holds no table")
    return replace(Truth.of(Document([Page(blocks=tables)])), floating=(), is_whole=False)


def _assertions(file: TruthFile) -> Truth:
    return Truth("", is_whole=False, assertions=parse_assertions(file.text(), file.path))


def _tags(file: TruthFile) -> Truth:
    from pdfgauge.formats.tagged_pdf.objects import UnusableTagsError
    from pdfgauge.formats.tagged_pdf.reader import parse_tagged_pdf

    try:
        return Truth.of(parse_tagged_pdf(file.path.read_bytes(), file.passwords))
    except UnusableTagsError as error:
        raise InputError(f"{file.path}: {error}") from None
    except OSError as error:
        raise InputError(f"{file.path}: cannot be read: {error.strerror}") from None


_XML_SUFFIXES = (".gt.xml", ".gt.page.xml", ".gt.alto.xml", ".page.xml", ".alto.xml", ".xml")
ASSERTIONS = TruthKind("checks", (".checks.toml",), _assertions)
MARKDOWN = TruthKind("md", (".gt.md",), _markdown)
TEXT = TruthKind("txt", (".gt.txt", ".txt"), lambda file: Truth(file.text()))
# These hold all of a document's text.
WHOLE_KINDS = (
    MARKDOWN,
    TruthKind("html", (".gt.html", ".gt.htm"), _html),
    TEXT,
    TruthKind("docx", (".docx",), _docx, is_incidental=True),
    TruthKind("xml", _XML_SUFFIXES, _transcription, is_incidental=True),
    TruthKind("hocr", (".gt.hocr", ".truth.hocr", ".hocr"), _transcription, is_incidental=True),
)
_TABLES = TruthKind("tables", (".tables.html", ".tables.htm", ".tables.csv"), _tables)
KINDS = (*WHOLE_KINDS, _TABLES, ASSERTIONS)
# A PDF is its own truth only if the user says so.
TAGS = TruthKind("tags", (".pdf",), _tags, is_incidental=True)
# Extractors write NAME.md, so it is a truth only if the user says so.
_ANY_MARKDOWN = replace(MARKDOWN, suffixes=(*MARKDOWN.suffixes, ".md"))


def kinds_in_order(preferred: str | None) -> list[TruthKind]:
    """Return the kinds that a run looks for, with the one that `--truth` names first."""
    if preferred is None:
        return list(KINDS)
    named = {kind.name: kind for kind in (*KINDS, _ANY_MARKDOWN, TAGS)}
    if not (first := named.get(preferred.lower())):
        raise InputError(f"--truth: cannot take {preferred!r}; choose from {', '.join(named)}")
    if first is TAGS:
        return [TAGS, ASSERTIONS]
    return [first, *(kind for kind in KINDS if kind.name != first.name)]


def read_named_truth(file: TruthFile) -> Truth:
    """Read a truth that the user names. Its ending gives its kind, and an unknown one is text."""
    name = file.path.name.lower()
    by_ending = [(suffix, kind) for kind in KINDS for suffix in kind.suffixes]
    by_ending += [(Path(f"name{suffix}").suffix, kind) for suffix, kind in by_ending]
    return next((kind for suffix, kind in by_ending if name.endswith(suffix)), TEXT).read(file)[0]


def _name_of(path: Path, kind: TruthKind) -> str:
    suffixes = (suffix for suffix in kind.suffixes if path.name.lower().endswith(suffix))
    return path.name[: -len(next(suffixes, path.suffix))]
