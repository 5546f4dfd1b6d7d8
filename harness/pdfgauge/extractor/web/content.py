"""Boilerplate removal: separating a page's main content from the rest. Doubtful parts are kept."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress

from pdfgauge.extractor.web.outline import HEADINGS, Element, Outline
from pdfgauge.model.document import Block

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
# These words in a class or an id mark boilerplate.
_ASIDE = re.compile(
    r"\b(side ?bar|footer|masthead|cookies? (banner|bar|notice)|consent (banner|bar)|gdpr|ads?"
    r"|advert\w*|newsletter|comments|copyright|widget area)\b"
)
# These may name content too, such as a restaurant's menu, so the links decide.
_LINKS = re.compile(
    r"\b(\w*nav|nav\w+|\w*menu|breadcrumbs?|share|sharing|social|related|tags|toc|pager|pagination"
    r"|skip|header|side|widget)\b"
)
# Classes such as has-sidebar, category-ads and ad-free describe the content itself.
_MODIFIER = re.compile(r"(has|with|without|no|is|tag|category|.* (free|enabled|disabled))\b")
# Classes that differ between the posts of a series, unlike grid widths such as col-8.
_ALTERNATION = re.compile(r"\b(odd|even|alt|(bg|row|post)-?\d+)\b")
_WORDS = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
_NOTICE = re.compile(
    r"©|\bcopyright\b|all rights reserved|الحقوق محفوظة"
    r"|\buses? cookies|تعريف الارتباط|Cookieを|クッキーを使用",
    re.IGNORECASE,
)
_TITLE_SEPARATOR = re.compile(r" [-–—|:·»]+ |｜")
_TEXT_TAGS = HEADINGS | {"p", "pre", "li", "dl", "dt", "dd", "blockquote"}
# These count characters of prose, which is text outside links.
_SHORT_TEXT, _MAX_SIDEBAR = 200, 700
_MAX_TITLES = 20


@dataclass(frozen=True)
class MainContent:
    blocks: list[Block]
    has_title: bool
    # The number of its characters outside links.
    prose: int
    # Whether what was left out outweighs what was kept, so that the choice may be wrong.
    is_doubtful: bool


def main_content(outline: Outline, window_title: str) -> MainContent:
    return _Pruner(outline, window_title).content()


class _Pruner:
    def __init__(self, outline: Outline, window_title: str) -> None:
        self._outline = outline
        self._titles = _titles(outline, window_title)
        self._is_kept = [True] * len(outline.blocks)
        self._all_prose = outline.root.prose

    def content(self) -> MainContent:
        outline = self._outline
        self._drop_marked()
        self._titles = list(filter(self._has_text, self._titles))
        roots = list(filter(self._has_text, outline.mains))
        is_titled = any(main.contains(title) for main in roots for title in self._titles)
        if (5 if is_titled else 2) * sum(root.prose for root in roots) > outline.root.prose:
            # Some sites put the title above the main element.
            above = [title for title in self._titles if title.start < roots[0].start]
            self._keep_only(roots if is_titled else roots + above[-1:])
        else:
            roots = [outline.root]
        prose = sum(root.prose - self._drop_unmarked(root) for root in roots)
        blocks = list(compress(outline.blocks, self._is_kept))
        sizes = [len(block.text) for block in outline.blocks]
        is_short = sum(compress(sizes, self._is_kept)) < min(_SHORT_TEXT, sum(sizes) / 3)
        is_doubtful = is_short or self._all_prose - prose > max(prose, _MAX_SIDEBAR)
        return MainContent(blocks, bool(self._titles), prose, is_doubtful)

    def _has_text(self, element: Element) -> bool:
        return any(self._is_kept[element.start : element.end])

    def _has_title(self, element: Element) -> bool:
        return any(map(element.contains, self._titles))

    def _drop(self, element: Element) -> None:
        self._is_kept[element.start : element.end] = [False] * (element.end - element.start)

    def _keep_only(self, elements: list[Element]) -> None:
        is_kept = [False] * len(self._is_kept)
        for element in elements:
            is_kept[element.start : element.end] = self._is_kept[element.start : element.end]
        self._is_kept = is_kept

    def _drop_marked(self) -> None:
        """Drop the elements whose tag, role, class or id marks them as boilerplate."""
        mains = set(self._outline.mains)
        waiting = [(self._outline.root, False)]
        while waiting:
            element, is_inside = waiting.pop()
            is_inside = is_inside or element.tag == "article" or element in mains
            for child in element.children:
                if child.tag in _TEXT_TAGS:
                    continue
                if self._is_marked(child, is_inside):
                    self._drop(child)
                    child.clear_counts()
                else:
                    waiting.append((child, is_inside))

    def _is_marked(self, element: Element, is_inside: bool) -> bool:
        attributes = element.node.attributes
        role = attributes.get("role") or _LANDMARKS.get(element.tag)
        names = attributes.get("class") or ""
        # A section's id is made from its heading.
        if element.tag != "section" and "section" not in names:
            names = f"{names} {attributes.get('id') or ''}"
        is_aside, is_menu = _classify_names(names)
        if not (role or is_aside or is_menu) or any(map(element.contains, self._outline.mains)):
            return False
        if is_inside and ("footnote" in names or _is_post_header(element)):
            return False
        has_title = self._has_title(element)
        # An element with most of the prose is a misnamed wrapper, or was never closed.
        share = element.prose / (self._all_prose or 1)
        # Layouts are named for their sidebar, as in content-sidebar-wrap.
        max_share = 0.3 if has_title else 0.5 if "sidebar" in names and not role else 0.7
        if share > max_share and element.prose > max(element.linked, _SHORT_TEXT):
            return False
        if role in _NEVER_CONTENT:
            return True
        if has_title:
            return False
        if is_inside and (role in _AROUND_CONTENT and (element.tag != "aside" or not is_aside)):
            return 2 * element.linked > element.prose
        heads_section = element.tag == "header" and element.start > 0 and not element.linked
        if is_aside or (role in _AROUND_CONTENT and not heads_section):
            return True
        return is_menu and (2 * element.linked > element.prose or _is_list_of_links(element))

    def _drop_unmarked(self, parent: Element) -> int:
        """Descend to the article, dropping menus on the way. Return the size of dropped prose."""
        dropped = 0
        # On an index the links are the content.
        while parent.children and 3 * parent.prose > parent.linked:
            titled = [child for child in parent.children if self._has_title(child)]
            core = max(parent.children, key=lambda child: child.prose)
            if len(titled) == 1 and 3 * titled[0].prose > parent.prose:
                core = titled[0]
            elif 2 * core.prose <= parent.prose or any(child.tag in _TEXT_TAGS for child in titled):
                break
            if core.tag in _TEXT_TAGS or core.is_data_table:
                break
            if core.size < _SHORT_TEXT and core.end - core.start < 3:
                break  # This is only a title, and the article is whatever follows it.
            has_title = self._has_title(core)
            for other in parent.children:
                if other is not core and self._is_boilerplate(other, core, has_title):
                    self._drop(other)
                    dropped += other.prose
            if self._has_title(parent) and not has_title:
                break
            parent = core
        return dropped

    def _is_boilerplate(self, part: Element, core: Element, core_has_title: bool) -> bool:
        if part.is_data_table or part.has_code or self._has_title(part):
            return False
        # Keep the other members of a series, such as the next section or post.
        signature = _signature(core)
        if signature == _signature(part) and (signature[1] or core.tag in ("section", "article")):
            return False
        text = self._outline.texts(part)
        if part.size < _SHORT_TEXT and not part.link_blocks and any(map(_NOTICE.search, text)):
            return core_has_title or part.tag not in _TEXT_TAGS
        is_above = core_has_title and part.start < core.start
        if part.tag in _TEXT_TAGS and not is_above:
            return False
        if part.linked > part.prose:
            return True
        if not core_has_title or part.prose > _MAX_SIDEBAR:
            return False
        is_column = part.tag == "td"
        return _is_list_of_links(part) or (
            bool(part.linked) and (is_above or is_column or any(map(_NOTICE.search, text)))
        )


def _titles(outline: Outline, window_title: str) -> list[Element]:
    """Return each h1 that is not a link, or else the first block that matches the window title."""
    if found := [heading for heading in outline.headings if heading.tag == "h1" and heading.prose]:
        return found[:_MAX_TITLES]
    name = _TITLE_SEPARATOR.split(" ".join(window_title.split()))[0]
    found = [heading for heading in outline.headings if outline.texts(heading) == [name]]
    if found or name not in (texts := outline.texts(outline.root)):
        return found[:1]
    start = texts.index(name)
    return [Element(outline.root.node, "h1", start, start + 1)]


def _signature(element: Element) -> tuple[str, str]:
    """Return the tag and classes, without those that alternate between posts (bg1, bg2)."""
    return element.tag, _ALTERNATION.sub("", element.node.attrs.get("class") or "").strip()


def _is_post_header(element: Element) -> bool:
    """Return True for a <header> with a heading, which may be a link to its own post."""
    is_header = element.tag == "header" and element.link_blocks < 3
    return is_header and any(child.tag in HEADINGS for child in element.children)


def _is_list_of_links(element: Element) -> bool:
    """Return True for a list of links, even one with a heading and a teaser under each link."""
    links, blocks = element.link_blocks, element.end - element.start
    return links > 1 and 3 * links >= blocks and element.prose < _MAX_SIDEBAR


@lru_cache(maxsize=4096)
def _classify_names(names: str) -> tuple[bool, bool]:
    """Return whether classes and ids suggest boilerplate, and whether they suggest navigation."""
    phrases = (" ".join(_WORDS.findall(name)).lower() for name in names.split())
    words = ",".join(phrase for phrase in phrases if not _MODIFIER.match(phrase))
    return bool(_ASIDE.search(words)), bool(_LINKS.search(words))
