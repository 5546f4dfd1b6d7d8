"""The ground truth of a document: the text that an output is scored against."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import astuple, dataclass, field
from functools import cached_property
from itertools import groupby
from operator import attrgetter

from pdfgauge.corpus.assertions import Assertion, labelled
from pdfgauge.corpus.olmocr_tests import OlmocrTest, label_of
from pdfgauge.errors import InputError
from pdfgauge.formats.text import body_text, parse_text
from pdfgauge.model.document import Document, OptionalKind, Page
from pdfgauge.model.structure import Structure
from pdfgauge.model.text_box import TextBox
from pdfgauge.text.limits import MAX_CHARACTERS

_cell_facts = attrgetter("text", "row", "column", "row_span", "column_span")


@dataclass(frozen=True)
class OptionalPart:
    """Text that is on the page `count` times, and that an output may hold or leave out."""

    kind: OptionalKind
    text: str
    count: int = 1


@dataclass(frozen=True)
class Truth:
    """The text in reading order, with tabs between table cells and without its optional parts."""

    text: str
    optional: tuple[OptionalPart, ...] = ()
    # The passages of the text that have no fixed place in the order, such as sidebars and notes.
    floating: tuple[str, ...] = ()
    # The headings and tables that its source declares. If None, the text's tabs give the tables.
    declared: Structure | None = None
    # False if the text is only a part of the document, such as its tables, so that it has no CER.
    is_whole: bool = True
    assertions: tuple[Assertion, ...] = ()
    olmocr_tests: tuple[OlmocrTest, ...] = ()
    # Only the report uses these, so they are no part of a hash or of a cache's key.
    boxes: tuple[TextBox, ...] = field(default=(), repr=False, compare=False)

    @classmethod
    def of(cls, document: Document) -> "Truth":
        """Return the truth of a document whose content is known exactly."""
        counts = Counter(_optional_parts(document))
        optional = tuple(OptionalPart(kind, text, count) for (kind, text), count in counts.items())
        groups = groupby(document.blocks, lambda block: block.floating_group)
        floating = (
            body_text(Document([Page(blocks=list(blocks))])).strip()
            for group, blocks in groups
            if group
        )
        return cls(
            body_text(document),
            optional,
            tuple(filter(None, floating)),
            Structure.of(document),
            boxes=document.boxes,
        )

    @property
    def known_text(self) -> str:
        """The text from which to tell the document's script: its own, and what is asserted."""
        if self.is_whole:
            return self.text
        asserted = (text for assertion in self.assertions for text in assertion.all_texts)
        return " ".join([self.text, *asserted])

    @cached_property
    def structure(self) -> Structure:
        return self.declared or Structure.of(parse_text(self.text))

    @cached_property
    def descriptions(self) -> dict[str, str]:
        """What each assertion and each test of olmOCR-bench says, keyed by its label."""
        own = {label: item.description for label, item in labelled(self.assertions).items()}
        return own | {label_of(index): test.id for index, test in enumerate(self.olmocr_tests)}

    def named_assertion(self, label: str) -> str:
        return f"{label}: {self.descriptions[label]}"

    def sha256(self) -> str:
        """Return a hash that ignores blank lines, the kind of line end and spaces around lines."""
        lines = [line.strip() for line in self.text.splitlines() if line.strip()]
        parts = [(part.kind, part.text, part.count) for part in self.optional]
        hashed: tuple[object, ...] = (lines, parts)
        if self.floating or (self.declared and self.declared != Truth(self.text).structure):
            tables = [
                (table.can_span, list(map(_cell_facts, table.cells)))
                for table in self.structure.tables
            ]
            hashed += (
                self.floating,
                [(head.level, head.text) for head in self.structure.headings],
                tables,
            )
        if not self.is_whole:
            hashed += ("part",)
        hashed += tuple(assertion.facts for assertion in self.assertions)
        hashed += tuple(map(astuple, self.olmocr_tests))
        return hashlib.sha256(ascii(hashed).encode()).hexdigest()


def parse_truth(text: str, truth_format: str) -> Truth:
    """Return the truth that is written in `text`, whose format is "text" or "markdown"."""
    if truth_format.lower() == "text":
        return Truth(text)
    if truth_format.lower() != "markdown":
        raise InputError(f"unknown truth_format {truth_format!r}; choose from text, markdown")
    from pdfgauge.formats.markdown import parse_markdown

    return Truth.of(parse_markdown(text))


def check_length(text: str, source: object) -> None:
    if len(text) > MAX_CHARACTERS:
        raise InputError(
            f"{source}: {len(text):,} characters, over the limit of {MAX_CHARACTERS:,}; "
            "split the document"
        )


def _optional_parts(document: Document) -> Iterator[tuple[OptionalKind, str]]:
    """Yield the kind and text of each occurrence of an optional part.

    Running heads, page numbers and ruby blocks come first, as they do in stored truths.
    """
    for block in document.blocks:
        if block.role == "running-head" or block.role == "page-number" or block.role == "ruby":
            yield block.role, block.text
    for block in document.blocks:
        for marker in block.marker.split():
            yield "note-mark" if marker.isdecimal() else "bullet", marker
        for span in block.spans:
            if span.ruby:
                yield "ruby", span.ruby
            if span.note_number:
                yield "note-mark", str(span.note_number)
            if span.note_number and span.note:
                # The number is printed again before the note, which has no marker of its own.
                yield "note-mark", str(span.note_number)
