"""Deciding by content which tables of an output stand for which tables of the truth."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from math import sqrt

import regex

from pdfgauge.scoring.structure.grid import MAX_HEAD_ROWS, Grid
from pdfgauge.scoring.structure.matching import match_items, text_similarity
from pdfgauge.text.characters import UNSPACED_CLASS

# A word or number, or up to two characters of a script without spaces.
_TERM = regex.compile(rf"(?V1)[{UNSPACED_CLASS}]{{1,2}}|[\S--[{UNSPACED_CLASS}]]+")
# The terms that two tables must have in common, over the geometric mean of their numbers.
_MIN_SHARED = 0.25
# The share of a table's terms that must be found in another for it to be a part of that one.
_MIN_CONTAINED = 0.6
# A term that is in more tables than this points to none of them.
_MAX_TABLES_OF_A_TERM = 30
_MAX_CANDIDATES = 10
_MIN_TEXT_SIMILARITY = 0.5
_COMPARED_CHARACTERS = 300

# The index of a truth's table and of an output's.
Link = tuple[int, int]


def link_tables(truth: Sequence[Grid], output: Sequence[Grid]) -> list[Link]:
    """Return the links, the strongest first. A split or a merged table has several."""
    own, other = ([_terms(grid.row_texts) for grid in grids] for grids in (truth, output))
    heads = [_terms(grid.row_texts[: grid.head_depth]) for grid in truth]
    # The counts of terms go down as links account for them.
    own_linked: set[int] = set()
    other_linked: set[int] = set()
    links = []
    # A table that is only a head could be a part of any table with that head, so it comes last.
    for needs_body, (left, right) in product((True, False), _candidates(own, other)):
        if left in own_linked and right in other_linked:
            continue
        wanted, found = own[left], other[right]
        if left in own_linked or right in other_linked:
            part, whole = (found, wanted) if left in own_linked else (wanted, found)
            # Each piece may repeat the head, and merged tables may share one.
            body = part - heads[left]
            if (needs_body and not body) or _shared(body, whole) < _MIN_CONTAINED * body.total():
                continue
        own_linked.add(left)
        other_linked.add(right)
        for term in found.keys() & wanted.keys():
            shared = min(found[term], wanted[term])
            found[term] -= shared
            wanted[term] -= shared
        links.append((left, right))
    return links + _links_by_text(truth, output, own_linked, other_linked)


def _terms(rows: Iterable[tuple[str, ...]]) -> Counter[str]:
    return Counter(_TERM.findall(_text(rows)))


def _text(rows: Iterable[tuple[str, ...]]) -> str:
    return " ".join(text for row in rows for text in row)


def _shared(first: Counter[str], second: Counter[str]) -> int:
    return sum(min(first[term], second[term]) for term in min(first, second, key=len))


def _candidates(own: list[Counter[str]], other: list[Counter[str]]) -> list[Link]:
    """Return the links that are possible, from the most terms in common to the fewest."""
    tables_of = defaultdict(list)
    for left, terms in enumerate(own):
        for term in terms:
            tables_of[term].append(left)
    votes = Counter(
        (left, right)
        for right, terms in enumerate(other)
        for term in terms
        if len(tables := tables_of.get(term, [])) <= _MAX_TABLES_OF_A_TERM
        for left in tables
    )
    sizes = [[terms.total() for terms in side] for side in (own, other)]
    own_tried: Counter[int] = Counter()
    other_tried: Counter[int] = Counter()
    ranks = {}
    for (left, right), _ in votes.most_common():
        if min(own_tried[left], other_tried[right]) < _MAX_CANDIDATES:
            own_tried[left] += 1
            other_tried[right] += 1
            shared, pair = _shared(own[left], other[right]), (sizes[0][left], sizes[1][right])
            if shared >= min(_MIN_SHARED * sqrt(pair[0] * pair[1]), _MIN_CONTAINED * min(pair)):
                # Tables with the same terms may still differ in the terms' order.
                is_same = pair[0] == pair[1] and list(own[left]) == list(other[right])
                ranks[left, right] = (-shared, sum(pair), not is_same, left, right)
    return sorted(ranks, key=ranks.__getitem__)


def _links_by_text(
    truth: Sequence[Grid], output: Sequence[Grid], own: Iterable[int], other: Iterable[int]
) -> list[Link]:
    """Link the tables that are left by their characters, for when most words are damaged."""
    left = sorted(set(range(len(truth))).difference(own))
    right = sorted(set(range(len(output))).difference(other))
    matches = match_items(
        [_text(truth[index].row_texts)[:_COMPARED_CHARACTERS] for index in left],
        [_text(output[index].row_texts)[:_COMPARED_CHARACTERS] for index in right],
        partial(text_similarity, at_least=_MIN_TEXT_SIMILARITY),
    )
    return [(left[here], right[there]) for here, there in matches.items()]


def excerpt(merged: Grid, truth: Grid) -> Grid:
    """Return the top of a merged table and the rows around one of its parts, to bound the work."""
    found = [rows for text in truth.rows_with if (rows := merged.rows_with.get(text))]
    rarest = min(map(len, found), default=0)
    hits = sorted(rows[0] for rows in found if len(rows) == rarest) or [0]
    middle, reach = hits[len(hits) // 2], 2 * truth.height + MAX_HEAD_ROWS
    kept = {*range(MAX_HEAD_ROWS), *range(max(middle - reach, 0), middle + reach)}
    return Grid(cell for row in kept if row < merged.height for cell in merged.rows[row])
