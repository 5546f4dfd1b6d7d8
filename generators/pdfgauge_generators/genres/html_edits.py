"""The hazards' changes to a document's HTML, which are made before its truth is taken."""

import re
from html import escape
from random import Random

from selectolax.lexbor import LexborHTMLParser, LexborNode

from pdfgauge_generators.errors import UnsuitableError
from pdfgauge_generators.genres.key_colours import css_key_colour
from pdfgauge_generators.genres.templates import fill
from pdfgauge_generators.variation import with_other_numbers

# A number with thousands or with two decimals, which is no part of a date or a code.
_AMOUNT = re.compile(
    r"(?<![\dA-Za-z.,٫٬])\d{1,3}(?:(?:[,٬]\d{3})+(?:[.٫]\d\d)?|[.٫]\d\d)(?![.,٫٬]?\d)"
)
_NOT_PLAIN_TEXT = "[data-optional], [data-hidden], style"
_FIRST_KEY = css_key_colour(0)


def require_drawn(hazard: str, root: LexborNode, random: Random) -> None:
    """Refuse a document whose templates do not say that they drew this hazard."""
    if root.attributes.get("data-hazard") != hazard:
        raise UnsuitableError(f"this genre does not draw the hazard {hazard}")


def add_text(kind: str, root: LexborNode, random: Random, colour: str = _FIRST_KEY) -> None:
    """Add a line of hidden text, or a note, at the end of the document."""
    root.insert_child(_element(kind, root, random, colour))


def surround_figure(root: LexborNode, random: Random) -> None:
    """Put text above and below the first picture, as on a page from which it was cropped."""
    picture = root.css_first("figure svg")
    if not picture or not picture.parent:
        raise UnsuitableError("clipped text needs a figure")
    _add_style(picture, f"background:{_FIRST_KEY}")
    # This anchors the text, as `position` would, wherever the design has put the figure.
    _add_style(picture.parent, "contain:layout")
    picture.insert_before(_element("above-figure", root, random, _FIRST_KEY))
    picture.insert_after(_element("below-figure", root, random, _FIRST_KEY))


def correct_amount(root: LexborNode, random: Random) -> None:
    """Draw the first amount on a white box, over another of the same length."""
    node, found = _first_amount(root)
    old = found[0]
    while old == found[0]:
        old = with_other_numbers(found[0], random)
    # One cell of a grid holds both, so the box is as wide as the wider, and is drawn last.
    correction = "grid-area:1/1;position:relative;color:#000;background:#fff"
    node.replace_with(
        _parsed(
            f"<span>{escape(found.string[: found.start()])}"
            f'<span style="display:inline-grid;white-space:nowrap;text-indent:0">'
            f'<span style="{correction}">{found[0]}</span>'
            f'<span data-hidden style="grid-area:1/1">{old}</span>'
            f"</span>{escape(found.string[found.end() :])}</span>"
        )
    )


def black_out_name(root: LexborNode, random: Random) -> None:
    """Draw a black box over the first element that has `data-person`."""
    name = root.css_first("[data-person]")
    if not name:
        raise UnsuitableError("blacking out needs a person's name")
    name.inner_html = (
        f'<span data-hidden style="display:inline-block;position:relative">{name.inner_html}'
        '<span style="position:absolute;inset:0;background:#000"></span></span>'
        # In the truth, a break lets the gap read as a space or as nothing, even in Japanese.
        '<br style="display:none">'
    )


def mark_fields(root: LexborNode, random: Random) -> None:
    """Give each value that has `data-field` a box and a key colour of its own."""
    values = [node for node in root.css("[data-field]") if node.text().strip()]
    if not values:
        raise UnsuitableError("fields need values that are filled in")
    for number, value in enumerate(values):
        colour = css_key_colour(number)
        value.inner_html = (
            f'<span data-widget style="display:inline-block;baseline-source:first;text-indent:0;'
            f'color:{colour};background:{colour}">{value.inner_html}</span>'
        )


def _first_amount(root: LexborNode) -> tuple[LexborNode, re.Match[str]]:
    excluded = {
        node.mem_id for top in root.css(_NOT_PLAIN_TEXT) for node in top.traverse(include_text=True)
    }
    for node in root.traverse(include_text=True):
        if node.mem_id not in excluded and (found := _AMOUNT.search(node.text_content or "")):
            return node, found
    raise UnsuitableError("a corrected value needs an amount")


def _element(kind: str, root: LexborNode, random: Random, colour: str) -> LexborNode:
    seed, language = str(random.random()), root.attrs["lang"]
    return _parsed(fill("_common/hazard.html", seed, kind=kind, language=language, colour=colour))


def _parsed(html: str) -> LexborNode:
    element = LexborHTMLParser(html).css_first("body > *")
    assert element
    return element


def _add_style(node: LexborNode, style: str) -> None:
    node.attrs["style"] = f"{node.attributes.get('style') or ''};{style}"
