"""Telling a page's content from what surrounds it. What is in doubt is kept."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from pdfgauge.extractor.web.outline import HEADINGS, Box, Outline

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
    r"|advert\w*|newsletter|comments|copyright|widget area)\b"
)
# These may name content too, such as a restaurant's menu, so the links decide.
_LINKS = re.compile(
    r"\b(\w*nav|nav\w+|\w*menu|breadcrumbs?|share|sharing|social|related|tags|toc|pager|pagination"
    r"|skip|header|side|widget)\b"
)
# As in has-sidebar, category-ads or ad-free, which describe the content.
_MODIFIER = re.compile(r"(has|with|without|no|is|tag|category|.* (free|enabled|disabled))\b")
# But not the widths of a grid, such as col-8 and span4.
_ALTERNATION = re.compile(r"\b(odd|even|alt|(bg|row|post)-?\d+)\b")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NOTICE = re.compile(
    r"©|\bcopyright\b|all rights reserved|الحقوق محفوظة"
    r"|\buses? cookies|تعريف الارتباط|Cookieを|クッキーを使用",
    re.IGNORECASE,
)
_TITLE_SEPARATOR = re.compile(r" [-–—|:·»]+ |｜")
_TEXT_TAGS = HEADINGS | {"p", "pre", "li", "dl", "dt", "dd", "blockquote"}
# In characters of prose.
_SHORT, _SIDEBAR = 200, 700
_MAX_TITLES = 20


@dataclass(frozen=True)
class Content:
    paragraphs: list[str]
    has_title: bool
    # Characters outside links.
    prose: int
    # Whether what was left out outweighs what was kept, so that the choice may be wrong.
    is_doubtful: bool


def main_content(outline: Outline, window_title: str) -> Content:
    return _Pruner(outline, window_title).content()


class _Pruner:
    def __init__(self, outline: Outline, window_title: str) -> None:
        self._outline = outline
        self._titles = _titles(outline, window_title)
        self._is_kept = [True] * len(outline.paragraphs)
        self._all_prose = outline.top.prose

    def content(self) -> Content:
        outline = self._outline
        self._drop_marked()
        self._titles = list(filter(self._has_text, self._titles))
        tops = list(filter(self._has_text, outline.mains))
        is_titled = any(main.holds(title) for main in tops for title in self._titles)
        if (5 if is_titled else 2) * sum(each.prose for each in tops) > outline.top.prose:
            # Some sites put the title above the main element.
            above = [each for each in self._titles if each.start < tops[0].start and not is_titled]
            self._keep_only(tops + above[-1:])
        else:
            tops = [outline.top]
        prose = sum(each.prose - self._drop_unmarked(each) for each in tops)
        paragraphs = list(compress(outline.paragraphs, self._is_kept))
        kept, everything = (sum(map(len, each)) for each in (paragraphs, outline.paragraphs))
        is_doubtful = self._all_prose - prose > max(prose, _SIDEBAR) or kept < min(
            _SHORT, everything / 3
        )
        return Content(paragraphs, bool(self._titles), prose, is_doubtful)

    def _has_text(self, box: Box) -> bool:
        return any(self._is_kept[box.start : box.end])

    def _has_title(self, box: Box) -> bool:
        return any(map(box.holds, self._titles))

    def _drop(self, box: Box) -> None:
        self._is_kept[box.start : box.end] = [False] * (box.end - box.start)

    def _keep_only(self, boxes: list[Box]) -> None:
        is_kept = [False] * len(self._is_kept)
        for box in boxes:
            is_kept[box.start : box.end] = self._is_kept[box.start : box.end]
        self._is_kept = is_kept

    def _drop_marked(self) -> None:
        """By tags, roles and names. Each box then counts only what is left in it."""
        mains = set(self._outline.mains)
        waiting = [(self._outline.top, False)]
        while waiting:
            box, is_inside = waiting.pop()
            is_inside = is_inside or box.tag == "article" or box in mains
            for child in box.children:
                if child.tag in _TEXT_TAGS:
                    continue
                if self._is_marked(child, is_inside):
                    self._drop(child)
                    child.empty()
                else:
                    waiting.append((child, is_inside))

    def _is_marked(self, box: Box, is_inside: bool) -> bool:
        attributes = box.node.attributes
        role = attributes.get("role") or _LANDMARKS.get(box.tag)
        names = attributes.get("class") or ""
        # A section's id is made from its heading.
        if box.tag != "section" and "section" not in names:
            names = f"{names} {attributes.get('id') or ''}"
        is_aside, is_for_links = _meaning(names)
        if not (role or is_aside or is_for_links) or any(map(box.holds, self._outline.mains)):
            return False
        if is_inside and ("footnote" in names or _is_heading(box)):
            return False
        has_title = self._has_title(box)
        # A wrapper with a misleading name, or a tag that was never closed.
        share = box.prose / (self._all_prose or 1)
        # Layouts are named for their sidebar, as in content-sidebar-wrap.
        most = 0.3 if has_title else 0.5 if "sidebar" in names and not role else 0.7
        if share > most and box.prose > max(box.linked, _SHORT):
            return False
        if role in _NEVER_CONTENT:
            return True
        if has_title:
            return False
        if is_inside and (role in _AROUND_CONTENT and (box.tag != "aside" or not is_aside)):
            return 2 * box.linked > box.prose
        heads_section = box.tag == "header" and box.start > 0 and not box.linked
        if is_aside or (role in _AROUND_CONTENT and not heads_section):
            return True
        return is_for_links and (2 * box.linked > box.prose or _is_list_of_links(box))

    def _drop_unmarked(self, box: Box) -> int:
        """Go down to the article, dropping the menus beside the way. Return the prose dropped."""
        dropped = 0
        # On an index the links are the content.
        while box.children and 3 * box.prose > box.linked:
            titled = [each for each in box.children if self._has_title(each)]
            core = max(box.children, key=lambda each: each.prose)
            if len(titled) == 1 and 3 * titled[0].prose > box.prose:
                core = titled[0]
            elif 2 * core.prose <= box.prose or any(each.tag in _TEXT_TAGS for each in titled):
                break
            if core.tag in _TEXT_TAGS or core.is_data:
                break
            if core.size < _SHORT and core.end - core.start < 3:
                break  # A title is no article: what follows it is, links or not.
            has_title = self._has_title(core)
            for other in box.children:
                if other is not core and self._is_beside(other, core, has_title):
                    self._drop(other)
                    dropped += other.prose
            if self._has_title(box) and not has_title:
                break
            box = core
        return dropped

    def _is_beside(self, box: Box, core: Box, core_has_title: bool) -> bool:
        if box.is_data or box.has_code or self._has_title(box):
            return False
        # One of a series, such as the next section or post.
        look = _look(core)
        if look == _look(box) and (look[1] or core.tag in ("section", "article")):
            return False
        text = self._outline.paragraphs[box.start : box.end]
        if box.size < _SHORT and not box.entries and any(map(_NOTICE.search, text)):
            return core_has_title or box.tag not in _TEXT_TAGS
        is_above = core_has_title and box.start < core.start
        if box.tag in _TEXT_TAGS and not is_above:
            return False
        if box.linked > box.prose:
            return True
        if not core_has_title or box.prose > _SIDEBAR:
            return False
        is_column = box.tag == "td"
        return _is_list_of_links(box) or (
            bool(box.linked) and (is_above or is_column or any(map(_NOTICE.search, text)))
        )


def _titles(outline: Outline, window_title: str) -> list[Box]:
    """Each h1 that is no link or, without any, the first paragraph that the window is named for."""
    if found := [each for each in outline.headings if each.tag == "h1" and each.prose]:
        return found[:_MAX_TITLES]
    name = _TITLE_SEPARATOR.split(" ".join(window_title.split()))[0]
    found = [
        each for each in outline.headings if outline.paragraphs[each.start : each.end] == [name]
    ]
    if found or name not in outline.paragraphs:
        return found[:1]
    start = outline.paragraphs.index(name)
    return [Box(outline.top.node, "h1", start, start + 1)]


def _look(box: Box) -> tuple[str, str]:
    """The same for posts that alternate, as bg1 and bg2 do."""
    return box.tag, _ALTERNATION.sub("", box.node.attrs.get("class") or "").strip()


def _is_heading(box: Box) -> bool:
    """A post's title is often a link to the post."""
    return box.tag == "header" and box.entries < 3 and any(c.tag in HEADINGS for c in box.children)


def _is_list_of_links(box: Box) -> bool:
    """Perhaps with a heading, and a teaser under each."""
    return box.entries > 1 and 3 * box.entries >= box.end - box.start and box.prose < _SIDEBAR


@lru_cache(maxsize=4096)
def _meaning(names: str) -> tuple[bool, bool]:
    """Whether a class or id names something beside the content, and whether a list of links."""
    phrases = (" ".join(_WORDS.findall(name)).lower() for name in names.split())
    words = ",".join(each for each in phrases if not _MODIFIER.match(each))
    return bool(_ASIDE.search(words)), bool(_LINKS.search(words))
