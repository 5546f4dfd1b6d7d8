"""Joining the glyphs that a reader does not see into lines."""

from math import inf
from operator import attrgetter

from pdfgauge.extractor.geometry import enclosing_box, on_page
from pdfgauge.extractor.layout.bidi import kinds_of, logical_order
from pdfgauge.extractor.page_content import TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.visibility import Verdict
from pdfgauge.model.document import HiddenCause, HiddenText


def hidden_texts(verdicts: list[Verdict], params: ExtractorParams) -> list[HiddenText]:
    """Return the stretches of hidden text, in the order of drawing."""
    lines: list[tuple[HiddenCause, int, list[TextPiece]]] = []
    for verdict in verdicts:
        for cause, glyph in verdict.hidden:
            angle = verdict.run.angle
            is_alike = lines and lines[-1][:2] == (cause, angle)
            if not (is_alike and _follows(glyph, lines[-1][2][-1], params)):
                lines.append((cause, angle, []))
            lines[-1][2].append(glyph)
    if not lines:
        return []
    # A halo or a first coat of text that is seen in the same place hides nothing.
    middles = {round(glyph.middle) for _, _, glyphs in lines for glyph in glyphs}
    seen = {
        _place(glyph)
        for verdict in verdicts
        if verdict.seen and round(verdict.seen[0].middle) in middles
        for glyph in (verdict.seen if verdict.hidden else verdict.run.glyphs())
    }
    return [
        HiddenText(
            _text(glyphs, params),
            on_page(enclosing_box([glyph.page_box(0) for glyph in glyphs]), angle),
            cause,
        )
        for cause, angle, glyphs in lines
        if any(glyph.text.strip() and _place(glyph) not in seen for glyph in glyphs)
    ]


def _place(piece: TextPiece) -> tuple[str, int, int]:
    return piece.text, round(piece.left), round(piece.middle)


def _follows(glyph: TextPiece, last: TextPiece, params: ExtractorParams) -> bool:
    is_level = abs(glyph.middle - last.middle) < params.max_line_offset * last.size
    return (
        is_level
        and max(glyph.left - last.right, last.left - glyph.right) < 2 * params.gutter * last.size
    )


def _text(glyphs: list[TextPiece], params: ExtractorParams) -> str:
    clusters, end = [], inf
    for glyph in sorted(glyphs, key=attrgetter("left")):
        is_apart = glyph.left - end > params.word_gap * glyph.size
        clusters += [" ", glyph.text] if is_apart else [glyph.text]
        end = glyph.right
    kinds = kinds_of(clusters)
    is_right_to_left = kinds.count("R") + kinds.count("A") > kinds.count("L")
    return " ".join(logical_order(clusters, right_to_left=is_right_to_left).split())
