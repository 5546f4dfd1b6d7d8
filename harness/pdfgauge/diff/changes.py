"""Finding the pages on which two outputs differ by more than layout."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise, product
from typing import Literal

import regex
from rapidfuzz.distance import LCSseq

from pdfgauge.check.evidence import split_pages
from pdfgauge.check.page_words import words_of
from pdfgauge.formats.markdown import parse_markdown
from pdfgauge.formats.spelling import Spelling
from pdfgauge.formats.text import visible_text
from pdfgauge.model.structure import Structure
from pdfgauge.scoring.alignment import align
from pdfgauge.scoring.line_breaks import LoneLines, mark_breaks, without_separators
from pdfgauge.scoring.normalization import NORMALIZED, STRICT, Normalization
from pdfgauge.scoring.settings import Profile
from pdfgauge.scoring.values import values_in
from pdfgauge.text.characters import HYPHENS

# `forms` is what clean-up undoes, and `structure` is a change of tables or headings alone.
Kind = Literal["structure", "forms", "spacing", "order", "less text", "more text", "other text"]

_AS_WRITTEN, _CLEANED = STRICT[Profile.DEFAULT], NORMALIZED[Profile.DEFAULT]
_INNER_HYPHEN = regex.compile(rf"(?<=[\p{{L}}\p{{M}}])[{HYPHENS}]\s*(?=\p{{L}})")
# OCR seldom reads these vowels.
_VOWEL_MARKS = regex.compile(r"(?V1)[\p{M}&&[\p{scx=Arabic}\p{scx=Hebrew}]]")
# OCR confuses the other signs with each other.
_SIGNS = frozenset(".,;:!?%()$€£")
# One or two headings or tables that go may have been invented.
_MIN_LOST = 3


@dataclass(frozen=True)
class Reading:
    """A backend's output of one page, or of a whole file, without its notation."""

    text: str
    # What its Markdown declares, or None for plain text.
    structure: Structure | None = None

    @cached_property
    def words(self) -> list[str]:
        """The words and punctuation marks, folded for comparing with OCR."""
        words = (word.folded for word in words_of(self._plain))
        return [word for word in words if word[0].isalnum() or word in _SIGNS]

    @cached_property
    def terms(self) -> Counter[str]:
        return Counter(self.words)

    @cached_property
    def values(self) -> Counter[str]:
        """The numbers with their signs, also where they are attached to a word."""
        return Counter(values_in(self._plain))

    @cached_property
    def _plain(self) -> str:
        text = _CLEANED.after_layout(_CLEANED.lines(self.text)).casefold()
        return _INNER_HYPHEN.sub("", _VOWEL_MARKS.sub("", text))


@dataclass(frozen=True)
class Change:
    # The page's index, or None if the readings are of the whole file.
    page: int | None
    old: Reading
    new: Reading
    # True if a backend reads it differently from one attempt to the next.
    is_unstable: bool = False

    @cached_property
    def size(self) -> int:
        """About how many words differ, as they are written or in what follows them."""
        old, new = (Counter(pairwise(["", *side.text.split()])) for side in (self.old, self.new))
        return max((old - new).total(), (new - old).total())

    @cached_property
    def moved(self) -> int:
        """How many of the words that both readings have are in another place."""
        shared = (self.old.terms & self.new.terms).total()
        return shared - LCSseq.similarity(self.old.words, self.new.words)

    @property
    def alters_structure(self) -> bool:
        old, new = self.old.structure, self.new.structure
        return bool(old and new and _shape(old) != _shape(new))

    @cached_property
    def kind(self) -> Kind | None:
        """How the readings differ, or None if that is only layout."""
        texts = self.old.text, self.new.text
        if _are_alike(*texts, _AS_WRITTEN, LoneLines.SPACED):
            return "structure" if self.alters_structure else None
        if _are_alike(*texts, _CLEANED, LoneLines.FORGIVEN):
            return "forms"
        old, new = (without_separators(_marked(text, _CLEANED, LoneLines.LAYOUT)) for text in texts)
        if old == new:
            return "spacing"
        if len(old) != len(new):
            return "less text" if len(new) < len(old) else "more text"
        return "order" if Counter(old) == Counter(new) else "other text"


def lost_structure(old: Sequence[str], new: Sequence[str]) -> list[str]:
    """Return "headings" or "tables" if the old Markdown has several and the new has none.

    Each side has an output for each attempt. Nothing is lost if the one has become the other.
    """
    before, after = (
        [Structure.of(parse_markdown(output)) for output in set(side)] for side in (old, new)
    )

    def lost(first: list[Structure], second: list[Structure]) -> list[str]:
        return [
            kind
            for kind in ("headings", "tables")
            if all(len(getattr(found, kind)) >= _MIN_LOST for found in first)
            and not any(getattr(found, kind) for found in second)
        ]

    return [] if lost(after, before) else lost(before, after)


def changes_between(
    old: Sequence[str], new: Sequence[str], pages: int | None, is_markdown: tuple[bool, bool]
) -> list[Change]:
    """Return the changes, given the output of each attempt of each backend.

    Where attempts disagree, a page's two closest readings are compared.
    """
    changes = list(_changed_pages(old, new, pages, is_markdown))
    if len(changes) < 2 or any(change.kind == "structure" for change in changes):
        return changes
    # A paragraph that runs over a page break may be written whole on either page.
    texts = ((change.old.text, change.new.text) for change in changes)
    before, after = map("\n".join, zip(*texts, strict=True))
    return [] if _are_alike(before, after, _AS_WRITTEN, LoneLines.SPACED) else changes


def _changed_pages(
    old: Sequence[str], new: Sequence[str], pages: int | None, is_markdown: tuple[bool, bool]
) -> Iterator[Change]:
    split = {output: split_pages(output, pages) for output in [*old, *new]}
    paged = {output: texts for output, texts in split.items() if texts}
    indices = range(pages or 0) if len(paged) == len(split) else [None]
    for index in indices:
        old_texts, new_texts = (
            {output if index is None else paged[output][index] for output in side}
            for side in (old, new)
        )
        if old_texts & new_texts and is_markdown[0] == is_markdown[1]:
            continue
        pairs = sorted(product(old_texts, new_texts), key=sorted)
        found = [Change(index, *_readings(*pair, is_markdown), len(pairs) > 1) for pair in pairs]
        if found and all(change.kind for change in found):
            yield min(found, key=lambda change: change.size)


def _readings(old: str, new: str, is_markdown: tuple[bool, bool]) -> tuple[Reading, Reading]:
    # What Markdown leaves open, such as a bullet's shape, is spelled as in the plain text.
    spelling = Spelling("" if all(is_markdown) else new if is_markdown[0] else old)

    def read(text: str, as_markdown: bool) -> Reading:
        if not as_markdown:
            return Reading(text)
        document = parse_markdown(text, spelling)
        return Reading(visible_text(document, spelling), Structure.of(document))

    return read(old, is_markdown[0]), read(new, is_markdown[1])


def _marked(text: str, normalization: Normalization, lone_lines: LoneLines) -> str:
    return normalization.after_layout(mark_breaks(normalization.lines(text), lone_lines))


def _are_alike(old: str, new: str, normalization: Normalization, lone_lines: LoneLines) -> bool:
    first, second = sorted(_marked(text, normalization, lone_lines) for text in (old, new))
    # Only texts of the same letters are aligned, which takes linear time.
    if without_separators(first) != without_separators(second):
        return False
    return not align(first, second, at_most=0).distance


def _shape(structure: Structure) -> object:
    """Return the headings' ranks and the filled cells' places, which wrapping does not move."""
    levels = sorted({heading.level for heading in structure.headings})
    return (
        [levels.index(heading.level) for heading in structure.headings],
        [
            [(cell.row, cell.column) for cell in table.cells if cell.text.strip()]
            for table in structure.tables
        ],
    )
