"""Joining the lines of a paragraph, with their wraps and hyphenation undone."""

import unicodedata
from dataclasses import dataclass
from itertools import pairwise

import regex

from pdfgauge.extractor.geometry import bounds, on_page
from pdfgauge.extractor.layout.bidi import kinds_of, logical_order
from pdfgauge.extractor.layout.hyphenation import Spellings
from pdfgauge.extractor.layout.segments import Rows, Segment
from pdfgauge.extractor.layout.word_spaces import HANGUL_OR_THAI
from pdfgauge.model.document import Block, Direction, Line
from pdfgauge.text.characters import CJK_CHARACTER, HYPHENS, NON_JOINER, SOFT_HYPHEN
from pdfgauge.text.cleanup import repair_characters
from pdfgauge.text.direction import RIGHT_TO_LEFT

_WORD = regex.compile(r"[\p{L}\p{M}]+(?:-[\p{L}\p{M}]+)*")
_WORD_BEFORE_HYPHEN = regex.compile(rf"(?r)({_WORD.pattern})[{HYPHENS}]$")
# As in "pre- and post-war" and "Ein- und Ausgang", but not in "dem- and".
_AFTER_SUSPENDED_HYPHEN = regex.compile(
    r"(?:and|or|to|et|ou) \S+-|(?:und|oder|bzw\.|sowie) |(?:bis|en|of) \S+-"
)
_ADDRESS = regex.compile(r"://|\bwww\.|\w@|^[(<]?https?:/|\b10\.\d{4,}/")
# A word with a sign inside that prose does not put there.
_REST_OF_ADDRESS = regex.compile(
    r"(?!and/or|e\.g|i\.e)[\w%~-]*(?:[/_=#?&]|\.(?=[a-z]{2}))\w|[\w.-]+/$"
)
_BARE_REST = regex.compile(
    r"(?:com|org|net|edu|gov|html?|pdf)\b|[a-z\d-]+[.,)>]+$|[a-z]*[\d-][\w-]{3}"
)
_ATTACHED_JOINER = regex.compile(r"\S[\p{Pd}/]$")
_MARKS_AFTER_NON_JOINER = regex.compile(rf"{NON_JOINER}+(\p{{M}}+)")
_IDLE_NON_JOINER = regex.compile(rf"{NON_JOINER}(?!\p{{L}}(?<!\p{{Latin}}|ء))")
_LABEL = regex.compile(r"\(?[a-zA-Z\d.]{1,6}\)?")
_LAST_LETTER = regex.compile(r"(?r)\p{L}")
# How much a right-to-left letter counts: for the page, and on a page of each direction.
_PAGE_WEIGHT, _LEFTWARD_WEIGHT, _RIGHTWARD_WEIGHT = 1.5, 5, 0.7
# In ems. A wider gap among ideographs is a space.
_MAX_CJK_GAP = 0.95


@dataclass(frozen=True)
class Frame:
    """The properties shared by all the text that runs at one angle on a page."""

    angle: int
    is_vertical: bool
    right_to_left: bool
    spellings: Spellings

    @classmethod
    def of(cls, segments: list[Segment], angle: int, *, is_vertical: bool) -> "Frame":
        spellings = Spellings("\n".join([segment.text for segment in segments]))
        return cls(angle, is_vertical, _runs_leftwards(segments, _PAGE_WEIGHT), spellings)

    def direction(self, segments: list[Segment]) -> Direction:
        """Return the segments' direction: the page's, unless they clearly run the other way."""
        if self.is_vertical:
            return "ttb"
        weight = _LEFTWARD_WEIGHT if self.right_to_left else _RIGHTWARD_WEIGHT
        return "rtl" if _runs_leftwards(segments, weight, self.right_to_left) else "ltr"


def _runs_leftwards(segments: list[Segment], weight: float, default: bool = False) -> bool:
    """Return whether right-to-left letters prevail, if each counts `weight` times."""
    text = "".join([segment.text for segment in segments])
    if not default and (text.isascii() or not RIGHT_TO_LEFT.search(text)):
        return False
    kinds = kinds_of(text)
    right, left = kinds.count("R") + kinds.count("A"), kinds.count("L")
    # A term or an address by itself has no direction of its own.
    if default and not right and sum(segment.clusters.count(" ") for segment in segments) < 2:
        return True
    return weight * right > left if right or left else default


def widest_of(row: list[Segment]) -> Segment:
    return row[0] if len(row) == 1 else max(row, key=lambda segment: segment.right - segment.left)


def paragraph(rows: Rows, frame: Frame) -> Block:
    segments = [segment for row in rows for segment in row]
    direction = frame.direction(segments)
    if direction == "rtl" and rows[-1][-1].clusters[-1] == "." != rows[-1][0].clusters[0]:
        # A full stop at the right end shows that mostly Latin text runs that way.
        direction = "rtl" if _runs_leftwards(segments, weight=1) else "ltr"
    lines: list[Line] = []
    after_arabic = False
    for row in rows:
        clusters = row[0].clusters
        for before, segment in pairwise(row):
            # Justification and squeezed punctuation leave gaps of up to an em among ideographs.
            is_cjk = CJK_CHARACTER.search(before.clusters[-1][-1] + segment.clusters[0][0])
            is_near = is_cjk and segment.left - before.right < _MAX_CJK_GAP * segment.size
            is_label = len(before.text) == 1 or (before is row[0] and _LABEL.fullmatch(before.text))
            space = [] if is_near and not is_label else [" "]
            clusters = clusters + space + segment.clusters
        text = "".join(clusters)
        if direction == "rtl" or (not text.isascii() and RIGHT_TO_LEFT.search(text)):
            text = logical_order(
                clusters, right_to_left=direction == "rtl", after_arabic=after_arabic
            )
            if letter := _LAST_LETTER.search(text):
                after_arabic = unicodedata.bidirectional(letter[0]) == "AL"
            text = _with_non_joiners_settled(repair_characters(text))
        text = unicodedata.normalize("NFC", text).strip()
        widest = widest_of(row)
        box = on_page(bounds(row), frame.angle)
        lines.append(Line(text, box, direction, widest.font, round(widest.size, 2)))
    text = _unwrapped([line.text for line in lines if line.text], frame.spellings)
    box = lines[0].box if len(rows) == 1 else on_page(bounds(segments), frame.angle)
    return Block("paragraph", text, box, direction, lines)


def _with_non_joiners_settled(text: str) -> str:
    """Keep a non-joiner only inside a word, where it follows the marks of the letter before."""
    if NON_JOINER not in text:
        return text
    return _IDLE_NON_JOINER.sub("", _MARKS_AFTER_NON_JOINER.sub(rf"\1{NON_JOINER}", text))


def _unwrapped(lines: list[str], spellings: Spellings) -> str:
    pieces = [_joinable(line, following, spellings) for line, following in pairwise(lines)]
    text = "".join(pieces + lines[-1:])
    return text[:-1].replace(SOFT_HYPHEN, "") + text[-1:].replace(SOFT_HYPHEN, "-")


def _joinable(line: str, following: str, spellings: Spellings) -> str:
    """Return the line as it joins the next: dehyphenated, or with a space, a break or nothing."""
    last, first = line.rpartition(" ")[2], following.partition(" ")[0]
    if last.isascii() and last.isalpha() and following[0].isascii():
        return line + " "  # Most lines end so, and none of the searches below would find anything.
    if line[-1] == SOFT_HYPHEN:
        return line[:-1]
    if _is_broken_address(last, first):
        return line
    if line[-1] in HYPHENS and (before := _WORD_BEFORE_HYPHEN.search(last)):
        if following[0] in HYPHENS and first[1:2].isalpha():
            return line[:-1]  # Several languages repeat a compound's hyphen on the next line.
        if _AFTER_SUSPENDED_HYPHEN.match(following):
            return line + " "
        after = _WORD.match(first)
        if after and "@" not in first and not spellings.keeps_hyphen(before[1], after[0]):
            return line[:-1]
    pair = line[-1] + following[0]
    if following[0] == "%" and line[-1].isdigit():
        return line
    if (_ATTACHED_JOINER.search(last[-2:]) and not _ADDRESS.search(last)) or CJK_CHARACTER.search(
        pair
    ):
        return line
    # Nothing on the page tells whether a space stood here, so the break stays.
    return line + ("\n" if HANGUL_OR_THAI.search(pair) else " ")


def _is_broken_address(last: str, first: str) -> bool:
    """Return whether a URL or an email address that ends one line goes on in the next."""
    if not _ADDRESS.search(last):
        return last.endswith(("http:", "https:")) and first.startswith("//")
    if last.endswith(("-", "_", "=", "&", "?", "#", "@", "//", "www.")):
        return True
    if _ADDRESS.match(first) or last.endswith((",", ";", ")", ">")):
        return False
    # An address may also end with a slash, and a sentence with an address.
    return bool(_REST_OF_ADDRESS.match(first)) or (
        last[-1] in "./" and bool(_BARE_REST.match(first))
    )
