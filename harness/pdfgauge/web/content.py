"""Telling a page's content from what surrounds it. What is in doubt is kept."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from pdfgauge.web.outline import HEADINGS, Box, Outline

_LANDMARKS = {
    "nav": "navigation",
    "search": "search",
    "aside": "complementary",
    "header": "banner",
    "footer": "contentinfo",
}
_NEVER_CONTENT = {"navigation", "search", "menu", "menubar", "dialog", "alertdialog"}
# Inside an article these are its title, its notes and its boxes.
_AROUND_CONTENT = {"complementary", "banner", "contentinfo"}
# Words in a class or an id.
_ASIDE = re.compile(
    r"\b(side ?bar|footer|masthead|cookies? (banner|bar|notice)|consent (banner|bar)|gdpr|ads?"
    r"|advert\w*|newsletter|comments|copyright)\b"
)
# These may name content too, such as a restaurant's menu, so the links decide.
_LINKS = re.compile(
    r"\b(\w*nav|nav\w+|\w*menu|breadcrumbs?|share|sharing|social|related|tags|toc|pager|pagination"
    r"|skip|header|side|widget)\b"
)
# As in has-sidebar or category-ads, which describe the content.
_MODIFIER = re.compile(r"(has|with|without|no|is|tag|category)\b")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_COPYRIGHT = re.compile(r"©|\bcopyright\b|all rights reserved", re.IGNORECASE)
_TEXT_TAGS = HEADINGS | {"p", "pre", "li", "dl", "dt", "dd", "blockquote"}
_SHORT = 200


@dataclass(frozen=True)
class Content:
    paragraphs: list[str]
    has_title: bool
    # Characters outside links: those kept, and those of the whole page.
    prose: int
    all_prose: int


def main_content(outline: Outline) -> Content:
    return _Pruner(outline).content()


class _Pruner:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._titles = [each for each in outline.headings if each.tag == "h1" and each.prose]
        self._is_kept = [True] * len(outline.paragraphs)

    def content(self) -> Content:
        outline = self._outline
        all_prose = outline.top.prose
        self._drop_marked(all_prose)
        mains = [each for each in outline.mains if self._has_text(each)]
        if 2 * sum(each.prose for each in mains) > outline.top.prose:
            self._keep_only(mains)
        else:
            self._drop_unmarked()
        paragraphs = [
            text for text, is_kept in zip(outline.paragraphs, self._is_kept, strict=True) if is_kept
        ]
        has_title = any(map(self._has_text, self._titles))
        return Content(paragraphs, has_title, outline.top.prose, all_prose)

    def _has_text(self, box: Box) -> bool:
        return any(self._is_kept[box.start : box.end])

    def _drop(self, box: Box) -> None:
        self._is_kept[box.start : box.end] = [False] * (box.end - box.start)

    def _drop_marked(self, all_prose: int) -> None:
        """By tags, roles and names. Each box's size then counts only what is left in it."""
        visited: list[Box] = []
        dropped: dict[int, tuple[int, int]] = {}
        waiting = [(self._outline.top, False)]
        mains = {id(each) for each in self._outline.mains}
        while waiting:
            box, is_inside = waiting.pop()
            visited.append(box)
            is_inside = is_inside or box.tag == "article" or id(box) in mains
            for child in box.children:
                if self._is_marked(child, is_inside, all_prose):
                    self._drop(child)
                    dropped[id(child)] = child.size, child.linked
                    child.size = child.linked = 0
                elif child.children:
                    waiting.append((child, is_inside))
        for box in reversed(visited):
            if lost := [dropped[id(each)] for each in box.children if id(each) in dropped]:
                size, linked = dropped[id(box)] = sum(n for n, _ in lost), sum(n for _, n in lost)
                box.size, box.linked = box.size - size, box.linked - linked

    def _is_marked(self, box: Box, is_inside: bool, all_prose: int) -> bool:
        if box.tag in _TEXT_TAGS:
            return False
        attributes = box.node.attributes
        role = attributes.get("role") or _LANDMARKS.get(box.tag)
        names = attributes.get("class") or ""
        # A section's id is made from its heading.
        if box.tag != "section" and "section" not in names:
            names = f"{names} {attributes.get('id') or ''}"
        is_aside, is_for_links = _meaning(names)
        if not (role or is_aside or is_for_links) or any(map(box.holds, self._outline.mains)):
            return False
        has_title = any(map(box.holds, self._titles))
        # A wrapper with a misleading name, or a tag that was never closed.
        if box.prose > (0.3 if has_title else 0.7) * all_prose and box.prose > box.linked:
            return False
        if role in _NEVER_CONTENT:
            return True
        if has_title:
            return False
        if is_aside or (role in _AROUND_CONTENT and not is_inside and not self._heads(box)):
            return not is_inside or box.tag not in ("footer", "header") or box.linked > box.prose
        return (is_for_links or role in _AROUND_CONTENT) and 2 * box.linked > box.prose

    def _heads(self, box: Box) -> bool:
        """Whether it is the header of a section, and not of the site."""
        return box.tag == "header" and not box.linked and box.start > 0

    def _keep_only(self, mains: list[Box]) -> None:
        """And the title, which some sites put above the main element."""
        kept = list(mains)
        if not any(main.holds(title) for main in mains for title in self._titles):
            kept += [each for each in self._titles if each.start < mains[0].start][-1:]
        is_kept = [False] * len(self._is_kept)
        for box in kept:
            is_kept[box.start : box.end] = self._is_kept[box.start : box.end]
        self._is_kept = is_kept

    def _drop_unmarked(self) -> None:
        """Go down to the box with most of the prose, dropping what beside it is rich in links."""
        box, half = self._outline.top, self._outline.top.prose / 2
        if 3 * box.prose < box.linked:
            return  # An index, whose links are its content.
        while box.children:
            core = max(box.children, key=lambda each: each.prose)
            if core.prose <= half or core.tag in _TEXT_TAGS or not core.children:
                return
            for other in self._beside(box, core):
                self._drop(other)
            box = core

    def _beside(self, box: Box, core: Box) -> Iterator[Box]:
        look = core.tag, core.node.attrs.get("class")
        for other in box.children:
            if other is core or other.tag in _TEXT_TAGS or any(map(other.holds, self._titles)):
                continue
            # One of a series, such as the next section or post.
            is_alike = look == (other.tag, other.node.attrs.get("class"))
            if is_alike and (look[1] or core.tag in ("section", "article")):
                continue
            text = self._outline.paragraphs[other.start : other.end]
            is_notice = other.size < _SHORT and any(map(_COPYRIGHT.search, text))
            if is_notice or 2 * other.linked > other.prose:
                yield other


@lru_cache(maxsize=4096)
def _meaning(names: str) -> tuple[bool, bool]:
    """Whether a class or id names something beside the content, and whether a list of links."""
    phrases = (" ".join(_WORDS.findall(name)).lower() for name in names.split())
    words = ",".join(each for each in phrases if not _MODIFIER.match(each))
    return bool(_ASIDE.search(words)), bool(_LINKS.search(words))
