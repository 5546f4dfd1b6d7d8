"""Writing exponents and indices as raised and lowered digits."""

from itertools import groupby

import regex

from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.characters import SUPERSCRIPTS

_RAISED = SUPERSCRIPTS | str.maketrans("+-−–", "⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NUMBERS = regex.compile(r"[-+−–]?[0-9]+(?:[-+−–,] ?[0-9]+)*[-+−–]? ?")
# A number, a unit or a variable. After a longer word, a raised number is a note's mark.
_NEEDS_RAISED = regex.compile(r"(?:\d[.,]?|(?<![\p{L}'’])(?:[kcdmnµμ]m|ft|[\p{Latin}\p{Greek}м]))$")
# A number, an isotope's element, or Arabic's metre as it is printed from the left.
_RAISED_BEFORE = regex.compile(r"\d|[CFHNOP](?!\p{L})|م[سكم]?(?!\p{L})")
# So many clusters before a number show what it belongs to.
_CONTEXT = 4


def shift_digits(
    clusters: list[str], pieces: list[TextPiece], main: TextPiece, params: ExtractorParams
) -> None:
    """Rewrite the clusters that are exponents or indices, or marks that would join a number.

    10² is not 102. Other notes' marks stay plain, so that they match their notes' numbers.
    """

    def level(index: int) -> int:
        piece = pieces[index]
        if piece.size >= params.max_superscript_size * main.size:
            return 0
        # The middle of smaller type on the same baseline is lower too.
        rise = (main.middle - piece.middle) / main.size + params.middle_height * (
            1 - piece.size / main.size
        )
        if rise > params.min_superscript_rise:
            return 1
        return -1 if rise < -params.min_subscript_drop else 0

    runs = [(shift, list(run)) for shift, run in groupby(range(len(clusters)), key=level) if shift]
    for shift, run in reversed(runs):
        start, end = run[0], run[-1] + 1
        if not _NUMBERS.fullmatch(text := "".join(clusters[start:end]).lstrip()):
            continue
        before = "".join(clusters[max(start - _CONTEXT, 0) : start])
        after = "".join(clusters[end : end + _CONTEXT])
        if shift < 0:
            table = _LOWERED if before[-1:].isalnum() or before.endswith(")") else {}
        elif text[0].isdigit() and not (
            _NEEDS_RAISED.search(before) or _RAISED_BEFORE.match(after)
        ):
            table = {}
            # The mark that opens a note is a word of its own.
            if not before and after[:1].isalpha():
                clusters.insert(end, " ")
                pieces.insert(end, pieces[end])
        else:
            table = _RAISED
        clusters[start:end] = [cluster.translate(table) for cluster in clusters[start:end]]
