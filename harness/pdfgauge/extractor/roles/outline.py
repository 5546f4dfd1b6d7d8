"""Choosing the headings among the candidates of several pages, and giving them their levels."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.headings import Candidate, Evidence
from pdfgauge.extractor.roles.window import looking_ahead
from pdfgauge.model.document import Page

_MAX_LEVEL = 6
_MAX_ABBREVIATION = 7
# It is deeper than that of any number.
_UNNUMBERED_DEPTH = 9


class _Look(NamedTuple):
    """The type of a heading. A greater one is more prominent."""

    size: float
    is_bold: bool
    is_capitals: bool
    is_upright: bool


class _Rank(NamedTuple):
    """What the headings of one level share. A greater one is further out."""

    size: float
    # The negative of the depth of their numbers.
    height: int
    look: _Look


def with_headings(
    pages: Iterable[tuple[Page, list[Candidate]]], params: ExtractorParams
) -> Iterator[Page]:
    outline = _Outline(params)
    for window in looking_ahead(map(outline.noted, pages), params.heading_reach):
        page, own = window[0]
        if own:
            outline.mark(own, [candidate for _, found in window for candidate in found])
        yield page


class _Outline:
    """What is known of a document's headings. A rank keeps the level that it first gets."""

    def __init__(self, params: ExtractorParams) -> None:
        self._params = params
        self._sizes: list[float] = []
        self._uses: Counter[_Look] = Counter()
        # For each look, the least depth of its numbers.
        self._depths: dict[_Look, int] = {}
        # It is 1 if a title stands above the declared levels, and None until one is declared.
        self._title_levels: int | None = None
        self._tagged: set[_Look] = set()
        self._levels: dict[_Rank, int] = {}

    def noted(self, item: tuple[Page, list[Candidate]]) -> tuple[Page, list[Candidate]]:
        for candidate in item[1]:
            self._uses[look := self._look(candidate)] += 1
            if depth := candidate.number_depth:
                self._depths[look] = min(self._depths.get(look, depth), depth)
            if (tag := candidate.block.first.tag) and tag.heading_level:
                self._tagged.add(look)
        return item

    def mark(self, own: list[Candidate], ahead: list[Candidate]) -> None:
        """Mark the headings among a page's candidates, which are the first of those ahead."""
        top = max(self._uses)
        chosen = [candidate for candidate in ahead if self._is_heading(candidate, top)]
        self._note_declared(chosen)
        levels = self._ranked({self._rank(candidate) for candidate in chosen})
        for candidate in own:
            if self._is_heading(candidate, top):
                rank = self._rank(candidate)
                level = self._levels.setdefault(rank, levels[rank])
                if candidate.declared_level:
                    level = candidate.declared_level + (self._title_levels or 0)
                candidate.block.role, candidate.block.level = "heading", min(level, _MAX_LEVEL)

    def _note_declared(self, chosen: list[Candidate]) -> None:
        """Give their levels to the ranks whose headings the tags or the bookmarks name."""
        declared = [(self._rank(one), one.declared_level) for one in chosen if one.declared_level]
        if declared and self._title_levels is None:
            outermost = max([*map(self._rank, chosen), *self._levels])
            has_title = outermost > max(declared)[0] and any(level == 1 for _, level in declared)
            self._title_levels = int(has_title)
        for rank, level in declared:
            self._levels.setdefault(rank, level + (self._title_levels or 0))

    def _look(self, candidate: Candidate) -> _Look:
        block = candidate.block
        noise = self._params.max_size_noise * block.size
        size = next((size for size in self._sizes if abs(size - block.size) < noise), 0)
        if not size:
            self._sizes.append(size := block.size)
        # A short title in capitals may be an abbreviation.
        is_capitals = block.text.isupper() and candidate.evidence < Evidence.LARGE
        is_capitals = is_capitals and block.text.isascii() and len(block.text) > _MAX_ABBREVIATION
        return _Look(size, Style.BOLD in block.style, is_capitals, Style.ITALIC not in block.style)

    def _rank(self, candidate: Candidate) -> _Rank:
        look = self._look(candidate)
        return _Rank(
            look.size, -(candidate.number_depth or self._depths.get(look, _UNNUMBERED_DEPTH)), look
        )

    def _is_heading(self, candidate: Candidate, top: _Look) -> bool:
        look, evidence = self._look(candidate), candidate.evidence
        if evidence == Evidence.DECLARED or (look == top and evidence >= Evidence.LARGE):
            return True
        # An author who tags headings has tagged those of the lowest level too.
        if candidate.block.first.tag and self._tagged and look < min(self._tagged):
            return False
        is_repeated = self._uses[look] > 1
        if evidence == Evidence.FAINT:
            return is_repeated
        if candidate.is_under_title and not (is_repeated or candidate.number_depth):
            return candidate.heads_text and look.is_bold
        has_section = candidate.heads_text or candidate.heads_subsection
        return is_repeated or has_section or bool(candidate.number_depth)

    def _ranked(self, ranks: set[_Rank]) -> dict[_Rank, int]:
        """Return a level for each rank, which fits between the levels that are already given."""
        levels: dict[_Rank, int] = {}
        level = 0
        for rank in sorted(ranks | self._levels.keys(), reverse=True):
            inner = [given for other, given in self._levels.items() if other < rank]
            levels[rank] = level = self._levels.get(rank) or min([level + 1, *inner])
        return levels
