"""The main content: what trafilatura chooses, with its headline and the rest of that article."""

import re
from itertools import groupby

from lxml.etree import XPath, _Element
from trafilatura import bare_extraction
from trafilatura.settings import Document, Extractor

from pdfgauge.extractor.web.outline import MARKS, Outline, Passage

# A choice of fewer characters is doubtful. On more passages trafilatura takes too long.
_MIN_SURE_CHARACTERS, _MAX_PASSAGES = 500, 20_000
_NEVER_CONTENT = XPath("""//*[self::nav or self::dialog or @role='navigation' or @role='dialog'
    or @role='contentinfo' or (self::footer or self::aside) and not(ancestor::article
    or ancestor::main or ancestor::section or ancestor::blockquote)][not(.//h1)]""")
_HAS_SLOT = XPath("boolean(.//script | .//iframe | .//div[not(normalize-space())])")
_PRICE = re.compile(r"^(?=.{,40}$).*([$€£¥￥₹] ?\d|\d ?[€円])", re.MULTILINE)
# Unlike a byline, a statement ends a sentence, or has a price or a table's row.
_STATEMENT = re.compile(rf"[.。!！]$|{_PRICE.pattern}|\t", re.MULTILINE)
_MIN_BARE_LINK, _MAX_SHARE_OF_LINKS, _MAX_LABEL = 2 / 3, 1 / 3, 30


def main_content(outline: Outline, title: str) -> tuple[list[Passage], dict[str, bool]]:
    """Return the main content, and some warnings, each with whether it applies."""
    choice = _choice(outline) if len(outline.passages) <= _MAX_PASSAGES else ""
    marks = set(map(ord, choice))
    owners = {one.element for mark, one in enumerate(outline.passages, MARKS[0]) if mark in marks}
    around = {element for part in _NEVER_CONTENT(outline.root) for element in part.iter()}
    if is_sure := len(choice) >= _MIN_SURE_CHARACTERS:
        around -= owners
    passages = [one for one in outline.passages if one.element not in around] or outline.passages
    start = _headline(passages, owners, title)
    chosen = [one.element for one in passages[start + 1 :] if one.element in owners]
    if all(element.tag in ("h1", "h2", "h3") for element in chosen):
        has_links = any(passage.linked for passage in passages)
        return passages, {"no main content was found, so all of its text is given": has_links}
    headline = passages[start].element if start >= 0 else outline.root
    body = _common_ancestor(chosen[0], chosen[-1])
    titled = _common_ancestor(headline, body)
    if not is_sure or titled is body.getparent() is headline.getparent():
        body = titled
    elif twins := titled.xpath(".//*[@class=$names]", names=body.get("class", "")):
        # Of a series of posts or sections, trafilatura takes only the first.
        chosen, body = chosen + twins, _common_ancestor(body, twins[-1])
    in_body = set(body.iter()) & {passage.element for passage in passages[start + 1 :]}
    in_article = {*next(body.iterancestors("article", "main"), body).iter(), *titled.iter("table")}
    held = {ancestor for element in [headline, *chosen] for ancestor in _lineage(element)}
    links = sum(passage.linked for passage in passages if passage.element in in_body)
    kept, body_kind = [], "index" if 2 * links > len(choice) else "body"
    for box, group in groupby(passages, lambda passage: _box(passage.element, held)):
        parts = list(group)
        if box is headline or parts[0].element in in_body:
            kept += parts if box in held or _is_content(box, parts, body_kind) else []
        elif parts[0].element in in_article and _is_content(box, parts, "beside"):
            kept += parts
    is_cut = links > sum(passage.linked + len(passage.block.text) for passage in kept)
    return kept, {"most of its main part is links, which were left out": is_cut}


def _choice(outline: Outline, fast: bool = True) -> str:
    """Return the text that trafilatura chooses. Its slower algorithms run only when in doubt."""
    # In this format it writes no text. What it drops for precision, we can put back.
    options = Extractor(output_format="xml", comments=False, precision=True, fast=fast)
    found = bare_extraction(outline.root, options=options)
    text = "".join(found.body.itertext()) if isinstance(found, Document) else ""
    return _choice(outline, fast=False) if fast and len(text) < _MIN_SURE_CHARACTERS else text


def _headline(passages: list[Passage], owners: set[_Element], title: str) -> int:
    """Return the index of the nearest h1 or repeat of the window's title, or -1 if none is."""
    chosen = [index for index, one in enumerate(passages) if one.element in owners] or [-1]
    parts = re.split(" [-–—|:·»]+ |｜", title := " ".join(title.split()))
    titles, scores = {parts[0], max(parts, key=len), title}, {-1: (0, 0)}
    for index, (block, _, linked) in enumerate(passages[: chosen[len(chosen) // 2] + 1]):
        level = 0 if linked else block.level
        if signs := (block.text in titles and not block.cells) + (level == 1):
            scores[index] = signs + bool(level), -abs(index - chosen[0])
    if (best := max(scores, key=scores.__getitem__)) >= 0 and not passages[best].block.level:
        passages[best].block.role, passages[best].block.level = "heading", 1
    return best


def _is_content(box: _Element, parts: list[Passage], place: str) -> bool:
    """Judge a box that trafilatura left out of a "body" or an "index", or that is "beside" one."""
    size, roles = sum(len(one.block.text) for one in parts), {one.block.role for one in parts}
    prose = "\n".join(one.block.text for one in parts if not one.linked)
    informs = (_PRICE if any(one.linked for one in parts) else _STATEMENT).search(prose)
    if place == "beside" and not informs and roles != {"heading", "list-item"}:
        return False
    is_plain = box.tag in ("p", "ul", "ol", "dl", "li", "h2", "h3", "h4") and not box.get("class")
    is_entry = place == "index" and (len(parts) == 1 or roles - {"heading"} == {"list-item"})
    is_list = roles == {"list-item"} and (box.tag == "ul" or parts[0].block.marker)
    if is_plain or is_entry or is_list or roles & {"table", "code"}:
        return True
    links = [one.linked for one in parts if one.linked > len(one.block.text) * _MIN_BARE_LINK]
    is_menu = sum(links) >= size * (_MAX_SHARE_OF_LINKS if len(links) > 1 else 1)
    is_gallery = len(parts) > 1 and len(box.findall(".//img")) > 1 and not _PRICE.search(prose)
    return not (is_menu or is_gallery or (size < _MAX_LABEL and _HAS_SLOT(box) and not informs))


def _box(element: _Element, held: set[_Element]) -> _Element:
    """Return the largest element round this one that holds nothing of the choice."""
    return next(box for box in _lineage(element) if box in held or box.getparent() in held)


def _common_ancestor(first: _Element, second: _Element) -> _Element:
    return next(filter(set(_lineage(first)).__contains__, _lineage(second)))


def _lineage(element: _Element) -> list[_Element]:
    return [element, *element.iterancestors()]
