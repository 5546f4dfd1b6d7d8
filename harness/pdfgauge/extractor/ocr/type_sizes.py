"""Estimating the font size of a line from its ink and its letters."""

from collections.abc import Sequence

import regex

from pdfgauge.extractor.ocr.line_crops import LineCrop, weighted_median

# The size of an em in each script, as a fraction of the thickness of a full line's ink.
_EMS = {"Arabic": 0.78, "Thai": 0.78, "Devanagari": 0.82, "Bengali": 0.82, "Tamil": 0.82}
_WITHOUT_DESCENDERS = regex.compile(r"(?V1)[[\p{Latin}\d\p{P}\p{S} ]--[gjpqyçQ,;@()\[\]/]]+")
_CAPITAL_EMS = 0.76
_LARGER, _WIDER, _SMALLER = 1.2, 1.1, 0.66
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}ー]{2,}")


def type_sizes(lines: Sequence[tuple[LineCrop, str, str]]) -> list[float]:
    """Return the font size in pixels for each (crop, text, script).

    Lines of one size differ in thickness by the letters that they happen to have, so all get the
    typical size, except headings and ruby.
    """
    own = [
        crop.thickness
        * (1 / _CAPITAL_EMS if _WITHOUT_DESCENDERS.fullmatch(text) else _EMS.get(script, 1))
        for crop, text, script in lines
    ]
    lengths = [crop.length for crop, _, _ in lines]
    pitches = [crop.length / len(text) for crop, text, _ in lines]
    usual, usual_pitch = weighted_median(own, lengths), weighted_median(pitches, lengths)
    return [
        size
        if (size > usual * _LARGER / _EMS.get(script, 1) ** 0.5 and pitch > _WIDER * usual_pitch)
        or (size < usual * _SMALLER and _KANA.fullmatch(text))
        else usual
        for size, pitch, (_, text, script) in zip(own, pitches, lines, strict=True)
    ]
