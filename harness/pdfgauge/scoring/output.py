"""An extractor's output as a reader sees it: its text, and its headings and tables."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from pdfgauge.corpus.truth import Truth
from pdfgauge.formats.spelling import Spelling
from pdfgauge.formats.text import parse_text, visible_text
from pdfgauge.model.document import Block, Document
from pdfgauge.model.structure import Structure


@dataclass(frozen=True)
class Output:
    """The text without markup, with form feeds between pages."""

    text: str
    # The output as the extractor wrote it.
    raw: str
    # What its Markdown declares, or None for plain text, where tabs give the tables.
    parsed: Document | None = None

    @classmethod
    def read(cls, raw: str | Document, truth: Truth, *, markdown: bool) -> "Output":
        """Read an output, spelling what its Markdown leaves open as the truth does."""
        if isinstance(raw, Document):
            return cls(text := visible_text(raw, Spelling()), text, raw)
        if not markdown:
            return cls(raw, raw)
        from pdfgauge.formats.markdown import parse_markdown

        heads = (part.text for part in truth.optional if part.kind == "running-head")
        spelling = Spelling("\n".join([truth.text, *heads]))
        parsed = parse_markdown(raw, spelling)
        return cls(visible_text(parsed, spelling, _OptionalMarks(truth).take), raw, parsed)

    @cached_property
    def structure(self) -> Structure:
        return Structure.of(self.parsed or parse_text(self.text))


def page_of(text: str, number: int) -> str:
    """Return a page, counted from 1, or the whole text if `number` is 0 or it marks no pages."""
    return "".join(text.split("\f")[number - 1 : number]) if number and "\f" in text else text


class _OptionalMarks:
    """The truth's optional list markers and note marks.

    Markdown says exactly where its marks are, so they need not be searched for in its text.
    """

    def __init__(self, truth: Truth) -> None:
        self._truth = truth.text
        self._left: Counter[str] = Counter()
        for part in truth.optional:
            if part.kind in ("bullet", "note-mark"):
                self._left[part.text] += part.count

    def take(self, mark: str, block: Block) -> bool:
        """Use up one of the optional marks, or return False if this is none of them."""
        if not self._left[mark]:
            return False
        # Before another line than the truth's, the same marker may be part of the truth's text.
        is_list_marker = not mark.isdecimal() and block.role != "table"
        if is_list_marker and block.text.partition("\n")[0] not in self._lines:
            return False
        self._left[mark] -= 1
        return True

    @cached_property
    def _lines(self) -> set[str]:
        return set(self._truth.split("\n"))
