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
    or @role='contentinfo' or self::figure and .//img and not(.//table | .//pre)
    or (self::footer or self::aside) and not(ancestor::article or ancestor::main
    or ancestor::section or ancestor::blockquote)][not(.//h1)]""")
_HAS_SLOT = XPath("boolean(.//script | .//iframe | .//div[not(normalize-space())])")
# Unlike a byline, a statement ends a sentence, or has a price or a table's row.
_STATEMENT = re.compile(r"[.。]$|[$€£¥] ?\d|\d ?[€円]|\t")
_MAX_SHARE_OF_LINKS, _MAX_SHARE_OF_ONE_LINK, _MAX_LABEL = 1 / 3, 0.8, 30


def main_content(outline: Outline, title: str) -> tuple[list[Passage], bool]:
    """Return the main content, and False if none was found, so that this may hold menus."""
    choice = _choice(outline) if len(outline.passages) <= _MAX_PASSAGES else ""
    marks = set(map(ord, choice))
    owners = {one.element for mark, one in enumerate(outline.passages, MARKS[0]) if mark in marks}
    around = {element for part in _NEVER_CONTENT(outline.root) for element in part.iter()}
    if is_sure := len(choice) >= _MIN_SURE_CHARACTERS:
        around -= owners
    passages = [one for one in outline.passages if one.element not in around] or outline.passages
    start = _headline(passages, owners, title)
    if not (chosen := [one.element for one in passages[start + 1 :] if one.element in owners]):
        return passages, not any(passage.linked for passage in passages)
    headline = passages[start].element if start >= 0 else outline.root
    body = _common_ancestor(chosen[0], chosen[-1])
    titled = _common_ancestor(headline, body)
    if not is_sure or titled is body.getparent() is headline.getparent():
        body = titled
    elif twins := titled.xpath(".//*[@class=$names]", names=body.get("class", "")):
        # Of a series of posts or sections, trafilatura takes only the first.
        chosen, body = chosen + twins, _common_ancestor(body, twins[-1])
    in_body = set(body.iter()) & {passage.element for passage in passages[start + 1 :]}
    in_article = {*next(body.iterancestors("article"), body).iter(), *titled.iter("table")}
    held = {ancestor for element in [headline, *chosen] for ancestor in _lineage(element)}
    kept = []
    for box, group in groupby(passages, lambda passage: _box(passage.element, held)):
        parts = list(group)
        if box is headline or parts[0].element in in_body:
            is_kept = box in held or _is_content(box, parts, len(choice))
        else:
            is_unlinked = parts[0].element in in_article and not any(one.linked for one in parts)
            is_kept = is_unlinked and any(_STATEMENT.search(one.block.text) for one in parts)
        kept += parts if is_kept else []
    return kept, True


def _choice(outline: Outline) -> str:
    """Return the text that trafilatura chooses. Its slower algorithms run only when in doubt."""
    for fast in (True, False):
        # In this format it writes no text. What it drops for precision, we can put back.
        options = Extractor(output_format="xml", comments=False, precision=True, fast=fast)
        found = bare_extraction(outline.root, options=options)
        text = "".join(found.body.itertext()) if isinstance(found, Document) else ""
        if len(text) >= _MIN_SURE_CHARACTERS:
            break
    return text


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


def _is_content(box: _Element, parts: list[Passage], chosen_size: int) -> bool:
    """Return False for a gallery, an advertisement's slot, or links that are not an index."""
    size, roles = sum(len(one.block.text) for one in parts), {one.block.role for one in parts}
    is_plain = box.tag in ("p", "ul", "ol", "dl", "li", "h2", "h3", "h4") and not box.get("class")
    if is_plain or roles & {"table", "code"} or (roles == {"list-item"} and size > chosen_size):
        return True
    links = [part.linked for part in parts if part.linked]
    if sum(links) > size * (_MAX_SHARE_OF_LINKS if len(links) > 1 else _MAX_SHARE_OF_ONE_LINK):
        return False
    return len(box.findall(".//img")) < 2 and not (size < _MAX_LABEL and _HAS_SLOT(box))


def _box(element: _Element, held: set[_Element]) -> _Element:
    """Return the largest element round this one that holds nothing of the choice."""
    return next(box for box in _lineage(element) if box in held or box.getparent() in held)


def _common_ancestor(first: _Element, second: _Element) -> _Element:
    return next(filter(set(_lineage(first)).__contains__, _lineage(second)))


def _lineage(element: _Element) -> list[_Element]:
    return [element, *element.iterancestors()]
