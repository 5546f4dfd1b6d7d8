"""The checks that a PDF's tags are fit to be its truth. docs/truth-formats.md states the limits."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from statistics import median

import regex

from pdfgauge.formats.tagged_pdf.blocks import TaggedBlock
from pdfgauge.formats.tagged_pdf.objects import UnusableTagsError
from pdfgauge.formats.tagged_pdf.pieces import Piece
from pdfgauge.text.characters import length_without_spaces
from pdfgauge.text.symptoms import examine

# Shares of the text.
MAX_UNTAGGED = 0.1
MAX_ARTIFACTS = 0.4
MAX_UNMAPPED = 0.005
MAX_INVISIBLE = 0.5
MAX_IN_WRONG_ROLE = 0.8
# Shares of the steps from one block or line to the next.
MAX_JUMPS = 0.2
MAX_BROKEN_SENTENCES = 0.4
# Fewer faults than this prove nothing.
MIN_FAULTS = 3
MAX_PARAGRAPH_LINES = 40

_MIN_ARTIFACT_CHARACTERS = 200
_MIN_WRONG_ROLE_LINES = 5
# A step down that is this many times the usual one starts a paragraph, as does another size.
_PARAGRAPH_STEP = 1.4
_OTHER_SIZE = 1.2
_MIN_FULL_LINE_EMS = 18
_SENTENCE_END = regex.compile(r"[\p{Sentence_Terminal}:;\d][\p{Pe}\p{Pf}\"']*$")
_GOES_ON = regex.compile(r"[\p{Ll}\p{Lo}]")
_DIGITS = re.compile(r"\d+")
_SYMPTOMS = {
    "letters-reversed": "its right-to-left text cannot be put in logical order",
    "words-reversed": "its right-to-left text cannot be put in logical order",
    "marks-detached": "its text layer parts marks from their letters",
    "characters-wrong": "its text layer has wrong characters",
}
# The start of a text is enough to show its symptoms.
_EXAMINED_CHARACTERS = 100_000


def check_coverage(text: str, untagged: Iterable[Piece], artifacts: Iterable[Piece]) -> None:
    tagged, missed = length_without_spaces(text), _unrepeated_length(untagged)
    aside = _unrepeated_length(artifacts)
    if not tagged:
        raise UnusableTagsError("its tags hold no text")
    if (share := missed / (tagged + missed)) > MAX_UNTAGGED:
        raise UnusableTagsError(f"its tags miss {share:.0%} of its text")
    if (share := aside / (tagged + aside)) > MAX_ARTIFACTS and aside >= _MIN_ARTIFACT_CHARACTERS:
        raise UnusableTagsError(f"its tags miss {share:.0%} of its text, marked as artifacts")


def check_characters(text: str, unmapped: int, invisible: int) -> None:
    length = length_without_spaces(text) + unmapped
    if unmapped > MAX_UNMAPPED * length:
        raise UnusableTagsError(f"{unmapped / length:.1%} of its glyphs have no character")
    if invisible > MAX_INVISIBLE * length:
        raise UnusableTagsError("its text is invisible, like that which OCR lays over a scan")
    for symptom in examine(text[:_EXAMINED_CHARACTERS]):
        if cause := _SYMPTOMS.get(symptom.kind):
            raise UnusableTagsError(cause)


def check_structure(blocks: Sequence[TaggedBlock]) -> None:
    blocks = [tagged for tagged in blocks if tagged.lines]
    prose = [tagged for tagged in blocks if tagged.block.role != "table"]
    wrong_roles = {
        "figures": [tagged for tagged in blocks if tagged.floating_role == "Figure"],
        "headings": [tagged for tagged in prose if tagged.block.role == "heading"],
        "paragraphs that each hold several": list(filter(_holds_several_paragraphs, prose)),
    }
    for role, found in wrong_roles.items():
        is_long = sum(len(tagged.lines) for tagged in found) >= _MIN_WRONG_ROLE_LINES
        if is_long and (share := _length(found) / _length(blocks)) > MAX_IN_WRONG_ROLE:
            raise UnusableTagsError(f"its tags put {share:.0%} of its text in {role}")
    fixed = [tagged for tagged in blocks if not tagged.floating_role]
    if _too_many([_breaks_sentence(*pair) for pair in pairwise(fixed)], MAX_BROKEN_SENTENCES):
        raise UnusableTagsError("its tags make a paragraph of each line or word")
    between = [_jumps(before.lines[-1], after.lines[0]) for before, after in pairwise(fixed)]
    within = [_jumps(*pair) for tagged in prose for pair in pairwise(tagged.lines)]
    if _too_many(between, MAX_JUMPS) or _too_many(within, MAX_JUMPS):
        raise UnusableTagsError("the order of its tags jumps about the page")


def _unrepeated_length(pieces: Iterable[Piece]) -> int:
    """Return the number of letters and digits, counting a running head on one page only."""
    lengths: dict[str, Counter[int]] = defaultdict(Counter)
    for piece in pieces:
        has_letters = any(map(str.isalpha, piece.text))
        text = _DIGITS.sub("0", piece.text) if has_letters else piece.text
        lengths[text][piece.page] += sum(map(str.isalnum, piece.text))
    return sum(max(by_page.values()) for by_page in lengths.values())


def _length(blocks: Iterable[TaggedBlock]) -> int:
    return sum(len(tagged.block.text) for tagged in blocks)


def _too_many(faults: Sequence[bool], max_share: float) -> bool:
    return sum(faults) >= MIN_FAULTS and sum(faults) > max_share * len(faults)


def _holds_several_paragraphs(tagged: TaggedBlock) -> bool:
    pairs = [(above, below) for above, below in pairwise(tagged.lines) if above.page == below.page]
    steps = [below.baseline - above.baseline for above, below in pairs]
    usual = median([step for step in steps if step > 0] or [0])
    starts = sum(
        step > _PARAGRAPH_STEP * usual
        or max(above.size, below.size) > _OTHER_SIZE * min(above.size, below.size)
        for step, (above, below) in zip(steps, pairs, strict=True)
    )
    return starts > 1 or len(tagged.lines) > MAX_PARAGRAPH_LINES


def _breaks_sentence(before: TaggedBlock, after: TaggedBlock) -> bool:
    if len(before.lines) > 1 or {before.block.role, after.block.role} & {"list-item", "table"}:
        return False
    line, following = before.lines[0], after.lines[0]
    if line.shares_line_with(following):
        return max(following.left - line.right, line.left - following.right) < line.size
    is_full = line.right - line.left > _MIN_FULL_LINE_EMS * line.size
    goes_on = _GOES_ON.match(after.block.text) and not _SENTENCE_END.search(before.block.text)
    return is_full and bool(goes_on)


def _jumps(before: Piece, after: Piece) -> bool:
    """Return True if the text goes back a page, or up within its own column."""
    if before.page != after.page or before.angle != after.angle:
        return after.page < before.page
    is_in_column = after.left < before.right and before.left < after.right
    return is_in_column and after.baseline < before.baseline - before.size
