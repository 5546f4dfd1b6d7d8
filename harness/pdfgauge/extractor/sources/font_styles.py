"""Telling whether a font is bold, italic or monospaced."""

import re
from collections.abc import Collection

from pdfgauge.extractor.page_content import Style

# Beside the usual words, these are foundries' abbreviations and the names of TeX's fonts.
_NAMES = {
    Style.BOLD: re.compile(
        r"(?i:bold|black|heavy|demi(?!light)|^(?:cm|sf|ec)(?:ss)?(?:bx|b\d|sx))"
        r"|[-.,](?:BI?|Bd|Blk|Hv|Medi|S[Bb]|Smbd)(?:It|Ital|Cn)?(?![A-Za-z])|W[6-9]\b"
        r"|^Lin(?:Libertine|Biolinum)[TO]?[BZ]"
    ),
    Style.ITALIC: re.compile(r"(?i:ital(?:ic|$)|oblique|^(?:cm|sf|ec)(?:bx)?ti)|It$|[-.]B?I\b"),
    Style.MONOSPACED: re.compile(
        r"(?i:mono(?!type)|courier|consol|menlo|typewriter|^(?:cm|sf|ec|tx)tt)|NimbusMon|Code\b"
    ),
}
_ITALIC_FLAG, _FORCE_BOLD_FLAG = 1 << 6, 1 << 18
_MIN_BOLD_WEIGHT = 600
# More glyphs than the digits must share a width, and CJK fonts' half and full widths don't count.
_MIN_EQUAL_WIDTHS = 15
_TYPEWRITER_WIDTHS = 510, 620


def font_style(
    name: str, flags: int, weight: float, italic_angle: float, widths: Collection[float]
) -> Style:
    """Return the style that a font's name, the values of its descriptor or its widths show."""
    style = Style(sum(style for style, pattern in _NAMES.items() if pattern.search(name)))
    if flags & _FORCE_BOLD_FLAG or weight >= _MIN_BOLD_WEIGHT:
        style |= Style.BOLD
    if flags & _ITALIC_FLAG or italic_angle:
        style |= Style.ITALIC
    if len(distinct := set(widths) - {0}) == 1 and sum(map(bool, widths)) >= _MIN_EQUAL_WIDTHS:
        narrowest, widest = _TYPEWRITER_WIDTHS
        if narrowest < distinct.pop() < widest:
            style |= Style.MONOSPACED
    return style
