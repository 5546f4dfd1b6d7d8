"""Writing exponents and indices as raised and lowered digits."""

from itertools import groupby

import regex

from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.text.characters import SUPERSCRIPTS

_RAISED = SUPERSCRIPTS | str.maketrans("+-−–", "⁺⁻⁻⁻")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_NUMBERS = regex.compile(r"[-+−–]?[0-9]+(?:[-+−–,] ?[0-9]+)*[-+−–]? ?")
_ENDS_IN_NUMBER = regex.compile(r"\d[.,]?$")
# A unit or a variable. After a longer word, a raised number is a note's mark.
_ENDS_IN_SYMBOL = regex.compile(r"(?<!\p{L})(?:[kcdmnµμ]m|ft|in|[\p{Latin}\p{Greek}])$")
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
        return (
            1
            if rise > params.min_superscript_rise
            else -1
            if rise < -params.min_subscript_drop
            else 0
        )

    for shift, group in groupby(range(len(clusters)), key=level):
        run = list(group)
        start, end = run[0], run[-1] + 1
        if not shift or not _NUMBERS.fullmatch(text := "".join(clusters[start:end]).lstrip()):
            continue
        before, after = "".join(clusters[max(start - _CONTEXT, 0) : start]), clusters[end : end + 1]
        if shift < 0:
            table = _LOWERED if before[-1:].isalnum() or before.endswith(")") else {}
        else:
            joins_number = _ENDS_IN_NUMBER.search(before) or "".join(after)[:1].isdigit()
            is_exponent = not text[0].isdigit() or _ENDS_IN_SYMBOL.search(before)
            table = _RAISED if joins_number or is_exponent else {}
        clusters[start:end] = [cluster.translate(table) for cluster in clusters[start:end]]
