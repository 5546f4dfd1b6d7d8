"""What the text of a cell looks like: numbers, leaders and lines that wrap."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from pdfgauge.extractor.layout.markers import LONE_BULLET
from pdfgauge.extractor.layout.segments import Segment, rows_of
from pdfgauge.extractor.page_content import Style
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.characters import CJK_CHARACTER
from pdfgauge.text.direction import RIGHT_TO_LEFT

# An amount, a date or a range, perhaps with a short unit or the mark of a note.
NUMBER = regex.compile(r"[^\p{L}\d]*\d[^\p{L}]*(?:\p{L}{1,2}\W?)?")
WORD = regex.compile(r"\p{L}{3}|\p{Lo}")
YEARS = regex.compile(r"(?:19|20)\d\d(?:[-–/]\d+)?\D?")
TYPED_RULE = regex.compile(r"[-=_─━═]{8,}")
LEADER = regex.compile(r"(?:[.·・] ?){4,}|(?:… ?){2,}[. ]*")
# The first dots of a widely spaced leader are in the segment of its label.
_LEADER_OR_END = regex.compile(rf"{LEADER.pattern}|^(?:\. )+|(?: \.)+$")
_FIGURE = r"[-−–+*]*\p{Sc}?\d(?:[\d.,]*\d)?%?"
_TIGHT_FIGURES = regex.compile(rf"(?<!\S)({_FIGURE}) (?=({_FIGURE})(?!\S))")
_FIGURE_GROUPS = regex.compile(r"[^.,%]* (?:\d+|\d{3}[.,]\d+%?)")
_CURRENCY = regex.compile(r"\p{Sc}")
_LETTER = regex.compile(r"\p{L}")
_UNFINISHED = regex.compile(r"(?:[,/&(]|\p{L}[-\u00ad]|\b(?:and|or|of|the|for|to|in|by|with))$")


def cell_parts(segments: list[Segment], params: ExtractorParams) -> dict[Segment, list[Segment]]:
    """Return the segments as a table has them, each with those that it is made of.

    Leaders and typed rules are left out, tight figures are parted, and bullets and currency signs
    join their text.
    """
    dots = _spaced_leaders(segments, params)
    parts = {
        part: [whole]
        for whole in segments
        if whole not in dots and not TYPED_RULE.fullmatch(whole.text)
        for part in _split(whole, _LEADER_OR_END if dots else LEADER)
    }
    signs = {part for part in parts if len(part.clusters) == 1}
    if not any(LONE_BULLET.match(sign.text) or _CURRENCY.match(sign.text) for sign in signs):
        return parts
    for line in rows_of(parts, params):
        is_sign_last = bool(_CURRENCY.fullmatch(line[-1].text))
        for before, after in pairwise(line):
            if before not in parts or (before not in signs and after not in signs):
                continue
            is_near = after.left - before.right < params.max_bullet_gap * after.size
            sign, amount = (after, before) if is_sign_last else (before, after)
            bullet, item = (after, before) if RIGHT_TO_LEFT.search(before.text) else (before, after)
            if (_CURRENCY.fullmatch(sign.text) and not _LETTER.search(amount.text)) or (
                is_near and LONE_BULLET.fullmatch(bullet.text) and _LETTER.search(item.text)
            ):
                whole = replace(
                    max(before, after, key=lambda part: len(part.clusters)),
                    clusters=[*before.clusters, " ", *after.clusters],
                    pieces=before.pieces + after.pieces[:1] + after.pieces,
                    left=before.left,
                    right=after.right,
                )
                parts[whole] = parts.pop(before) + parts.pop(after)
    return parts


def _spaced_leaders(segments: list[Segment], params: ExtractorParams) -> set[Segment]:
    """Return the dots of leaders that are so widely spaced that each is a segment."""
    dots: set[Segment] = set()
    for line in rows_of((part for part in segments if not part.text.strip(". ")), params):
        runs = [[line[0]]]
        for before, after in pairwise(line):
            if after.left - before.right > params.max_leader_step * after.size:
                runs.append([])
            runs[-1].append(after)
        dots.update(*(run for run in runs if LEADER.match("".join(dot.text for dot in run))))
    return dots


def _split(segment: Segment, leader: regex.Pattern[str]) -> Iterator[Segment]:
    text = segment.text
    cuts = [match.span() for match in leader.finditer(text)]
    if " " in text and len(text) > 2 * sum(map(str.isalpha, text)):
        cuts += [
            (match.end() - 1, match.end())
            for match in _TIGHT_FIGURES.finditer(text)
            if not _FIGURE_GROUPS.fullmatch(f"{match[1]} {match[2]}")
        ]
    if not cuts or not segment.pieces:
        yield segment
        return
    is_cut = [False] * len(text)
    for start, end in cuts:
        is_cut[start:end] = [True] * (end - start)
    kept: list[list[int]] = [[]]
    place = 0
    for index, cluster in enumerate(segment.clusters):
        if all(is_cut[place : place + len(cluster)]):
            kept.append([])
        elif cluster != " ":
            kept[-1].append(index)
        place += len(cluster)
    yield from (segment.part(run[0], run[-1] + 1) for run in kept if run)


def mostly(test: Callable[[str], object], texts: list[str]) -> bool:
    """Return whether at least half of the texts pass a test."""
    return 2 * sum(bool(test(text)) for text in texts) >= len(texts)


def runs_leftwards(segments: Sequence[Segment]) -> bool:
    """Return whether most of the segments that have letters have right-to-left ones."""
    worded = [text for segment in segments if _LETTER.search(text := segment.text)]
    return 2 * sum(bool(RIGHT_TO_LEFT.search(text)) for text in worded) > len(worded)


def goes_on(above: Segment, below: Segment) -> bool:
    """Return whether the wording of two lines shows that they are one phrase."""
    upper, lower = above.text, below.text
    is_small = lower[0].islower() and not (upper[0].islower() and " " not in upper)
    return is_small or lower[0] == "(" or bool(_UNFINISHED.search(upper[-6:]))


def has_wrapped(above: Segment, below: Segment, width: float, params: ExtractorParams) -> bool:
    """Return whether the first word of a line had no room on the line above, in the same type."""
    text = below.text
    words = text.split()
    first = 2 if CJK_CHARACTER.match(text) else len(words[-1 if RIGHT_TO_LEFT.search(text) else 0])
    needed = (below.right - below.left) * first / len(text) + below.size / 4
    is_alike = (above.style ^ below.style) & Style.BOLD == 0
    is_wide = above.right - above.left > params.min_wrapped_cell * above.size
    return is_alike and is_wide and above.right - above.left + needed > width
