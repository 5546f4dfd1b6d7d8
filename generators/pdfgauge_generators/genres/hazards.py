"""The hazards that a suite can name: situations in which extractors are known to go wrong."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from selectolax.lexbor import LexborNode

from pdfgauge_generators.genres import html_edits, pdf_edits

NO_HAZARD = "none"
# A genre's own templates draw these.
_TYPOGRAPHIC = (
    "letter-spaced",
    "line-numbers",
    "raised-digits",
    "compound-at-wrap",
    "drop-cap",
    "sidebar",
    "turned-heads",
    "column-under-picture",
    "two-columns",
)


@dataclass(frozen=True)
class Hazard:
    # Changes the document's root before its truth is taken, or raises UnsuitableError.
    prepare: Callable[[LexborNode, Random], None] = lambda root, random: None
    # Changes the rendered PDF, given with the document's root.
    apply: Callable[[bytes, LexborNode], bytes] = lambda pdf, root: pdf


HAZARDS = {
    NO_HAZARD: Hazard(),
    "white-text": Hazard(partial(html_edits.add_text, "white-text", colour="#fff")),
    "corrected-value": Hazard(html_edits.correct_amount),
    "blacked-out": Hazard(html_edits.black_out_name),
    "clipped-text": Hazard(html_edits.surround_figure, pdf_edits.clip_to_figure),
    "hidden-layer": Hazard(partial(html_edits.add_text, "hidden-layer"), pdf_edits.switch_off),
    "invisible-text": Hazard(
        partial(html_edits.add_text, "invisible-text"), pdf_edits.make_invisible
    ),
    "fields": Hazard(html_edits.mark_fields, pdf_edits.move_to_fields),
    "typed-note": Hazard(partial(html_edits.add_text, "typed-note"), pdf_edits.move_to_note),
    **{name: Hazard(partial(html_edits.require_drawn, name)) for name in _TYPOGRAPHIC},
}
