"""Splitting Markdown into pages, without the fences and front matter that wrap them."""

import re

from pdfgauge.formats.spelling import Spelling

_LABELS = "(?:markdown|md|gfm|html)"
_OPENING = re.compile(
    rf"(?:[ \t]*\n)* {{0,3}}(?P<fence>```+|~~~+)[ \t]*(?P<label>{_LABELS}?)[ \t]*\n", re.IGNORECASE
)
# Where pages that each have a fence were joined without a form feed.
_SEAM = re.compile(rf"^```[ \t]*\n\s*+```{_LABELS}[ \t]*$", re.IGNORECASE | re.MULTILINE)
_KEY = r"[A-Za-z_][\w.-]*:(?:[ \t].*)?\n"
_FRONT_MATTER = re.compile(
    rf"(?:[ \t]*\n)*---[ \t]*\n(?:#.*\n)*(?P<first>{_KEY})(?:{_KEY}|(?:[ \t#].*|- .*)?\n)*+"
    r"(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)


def split_pages(markdown: str, spelling: Spelling) -> list[str]:
    text = re.sub(r"\r\n?", "\n", markdown.removeprefix("\ufeff"))
    pages = [_without_front_matter(page, spelling) for page in text.split("\f")]
    # A fence with no label round some pages only is more likely a listing.
    needs_label = any(_unfenced(page) == page for page in pages if page.strip())
    unfenced = [_unfenced(page, needs_label=needs_label) for page in pages]
    if unfenced == pages:
        unfenced = _unfenced("\f".join(pages), may_be_cut_off=True).split("\f")
    return [_without_front_matter(page, spelling) for page in unfenced]


def _without_front_matter(page: str, spelling: Spelling) -> str:
    if not (found := _FRONT_MATTER.match(page)):
        return page
    # Printed text such as "Note: keep dry" also looks like YAML, but it starts with a capital.
    key = found["first"].partition(":")[0]
    return page if key[0].isupper() and spelling.may_print_label(key) else page[found.end() :]


def _unfenced(text: str, *, needs_label: bool = False, may_be_cut_off: bool = False) -> str:
    """Return what is inside a fence round the whole text, or else the text."""
    opening = _OPENING.match(text)
    if not opening or (needs_label and not opening["label"]):
        return text
    inside = _SEAM.sub("", text[opening.end() :])
    fences = list(re.finditer(rf"^ {{0,3}}{opening['fence']}+(.*?)(?=\f|$)", inside, re.MULTILINE))
    if not fences:
        return inside if opening["label"] and may_be_cut_off else text
    *inner, closing = fences
    is_closed_at_end = not inside[closing.start(1) :].strip() and len(inner) % 2 == 0
    # Two listings with text between them also start and end with a fence.
    is_listing = inner and not opening["label"] and not inner[0][1].strip()
    if is_listing or not is_closed_at_end:
        return text
    return inside[: closing.start()] + inside[closing.end() :]
