"""Reading the main content of HTML, with warnings about what may be missing from it."""

import re
import unicodedata
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from pdfgauge.extractor.web.content import MainContent, main_content
from pdfgauge.extractor.web.outline import Outline
from pdfgauge.extractor.web.page import WebPage
from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import Page
from pdfgauge.text.characters import INVISIBLES, REPLACEMENT, SOFT_HYPHEN

_XHTML = "http://www.w3.org/1999/xhtml"
# Parsed as HTML, each of these would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|canvas|video|audio)\b([^<>]*)/>")
_NOT_TEXT = (
    "script,style,noscript,noframes,noembed,template,title,svg,canvas,audio,video,iframe,select,"
    "datalist,textarea,rt,rp,annotation,dialog:not([open]),.sr-only,.screen-reader-text,.headerlink"
)
_MAYBE_HIDDEN = "button,[hidden],[style*=none i]"
# These are kept even if hidden, since a click may reveal them.
_REVEALABLE = (
    "[role=tabpanel],[role=region],[hidden=until-found],:is(h1,h2,h3,h4,h5,h6,dt,p)>button,"
    "button:has(+[role=region]),span:has(>math)"
)
_DISPLAY_NONE = re.compile(r"(?<!-)display\s*:\s*none", re.IGNORECASE)
_SCRIPTS = "noscript,script:not([type]),script[type*=script i],script[type=module]"
# Where frameworks put what they render.
_MOUNTS = (
    "#root,#app,#react-root,#__next,#__nuxt,#___gatsby,app-root,[ng-view],[ui-view],"
    "main,[role=main]"
)
_MAX_MOUNTS = 20
# In a mount point this means "Loading…", whatever the language.
_ELLIPSIS = re.compile(r".{,30}(…|\.\.\.)")
_PLACEHOLDER = re.compile(
    r"\W*(loading|please wait|(جار\S*|يتم) (ال)?تحميل|読み込み中|読み込んでいます)"
    r"(\W*|.{,30}(…|\.\.\.))"
    r"|\{\{[^{}]*\}\}"
    r"|(?=.*(javascript|جافا))"
    r"(?=.*(enabl|turn on|\bactiv|\baktiv|(requires?|needs?) javascript|script (is )?(requ|need)"
    r"|有効|必要|تفعيل|تمكين)).*",
    re.IGNORECASE,
)
_MAX_PLACEHOLDER = 200
# In characters of prose. An app shell may have a tagline or, if it has no title, a sidebar.
_TAGLINE, _SIDEBAR = 80, 400
_INVISIBLE = re.compile(f"[{SOFT_HYPHEN}{INVISIBLES}]")


def read_markup(html: str, name: str, *, is_final: bool = False) -> WebPage:
    """Return the main content of HTML. `is_final` means that the page's scripts have run.

    A short page is then taken as complete, and not as one that still needs rendering.
    """
    if _XHTML in html[:2000]:
        html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    tree = LexborHTMLParser(html, scripting=True)
    has_scripts = tree.css_first(_SCRIPTS) is not None
    has_frames = tree.css_first("frame,iframe") is not None
    if tree.body is None:
        return _without_text(name, has_frames)
    title = tree.css_first("title")
    window_title = title.text() if title else ""
    _place_streamed(tree)
    hidden = _remove_invisible(tree)
    outline = Outline(tree.body)
    all_prose = outline.root.prose
    content = main_content(outline, window_title)
    warnings = []
    if has_scripts:
        mounted = (mount.text(strip=True) for mount in tree.css(_MOUNTS)[:_MAX_MOUNTS])
        has_gap = any(_is_placeholder(text) or _ELLIPSIS.fullmatch(text) for text in mounted)
        is_empty = all(_is_placeholder(block.text) for block in content.blocks)
        if is_empty or (not is_final and _is_app_shell(content, has_gap)):
            warning = f"{name}: scripts write its content; use --render to run them"
            return WebPage("", requires_render=True, warnings=[warning], is_incomplete=True)
        if has_gap:
            warnings.append(f"{name}: has an empty part that scripts may fill")
    if not outline.blocks:
        return _without_text(name, has_frames)
    is_only_title = content.has_title and len(content.blocks) == 1
    if not content.blocks or (is_only_title and all_prose - content.prose > _SIDEBAR):
        content = replace(content, blocks=outline.blocks)
        warnings.append(f"{name}: no main content was found, so all of its text is given")
    elif content.is_doubtful:
        warnings.append(f"{name}: most of its text was left out as menus, sidebars or comments")
    if hidden > max(all_prose, _SIDEBAR):
        warnings.append(f"{name}: most of its text is hidden, and was left out")
    if has_frames and content.prose < _SIDEBAR:
        warnings.append(f"{name}: has little text of its own, and its frames are not read")
    for block in content.blocks:
        block.text = _normalized(block.text)
        for cell in block.cells:
            cell.text = _normalized(cell.text)
    document = ExtractedDocument(list(with_context([Page(blocks=content.blocks)])))
    text = document.text
    if undecoded := text.count(REPLACEMENT):
        warnings.append(f"{name}: {undecoded:,} characters are U+FFFD; its charset may be wrong")
    return WebPage(text, warnings=warnings, document=document)


def _normalized(text: str) -> str:
    return text if text.isascii() else unicodedata.normalize("NFC", _INVISIBLE.sub("", text))


def _place_streamed(tree: LexborHTMLParser) -> None:
    """Move into place the parts that React's streaming server sends last and hidden."""
    places = {node.id: node for node in tree.css('template[id^="B:"],template[id^="P:"]')}
    # Later parts go inside earlier ones, and moving a part copies it.
    for part in reversed(tree.css('div[hidden][id^="S:"]')):
        number = (part.id or "")[1:]
        if (place := places.pop(f"B{number}", None) or places.pop(f"P{number}", None)) is None:
            continue
        if place.id == f"B{number}":
            while (fallback := place.next) is not None and not fallback.is_comment_node:
                fallback.decompose(recursive=False)
        del part.attrs["hidden"]
        place.insert_before(part)
        part.decompose(recursive=False)


def _remove_invisible(tree: LexborHTMLParser) -> int:
    """Remove the nodes that show no text, and return how many characters were in hidden ones."""
    for node in {node.mem_id: node for node in tree.css(_NOT_TEXT)}.values():
        node.decompose(recursive=False)
    revealable = {node.mem_id for node in tree.css(_REVEALABLE)}
    hidden_nodes = [
        node
        for node in tree.css(_MAYBE_HIDDEN)
        if node.mem_id not in revealable
        # Some pages hide everything until their scripts have loaded.
        and node.tag not in ("html", "body")
        and (
            node.tag == "button"
            or "hidden" in node.attrs
            or _DISPLAY_NONE.search(node.attrs.get("style") or "")
        )
    ]
    hidden = 0
    # Innermost first, so that no text is counted twice.
    for node in {node.mem_id: node for node in reversed(hidden_nodes)}.values():
        hidden += len(node.text(strip=True))
        node.decompose(recursive=False)
    return hidden


def _is_placeholder(text: str) -> bool:
    return not text or (len(text) < _MAX_PLACEHOLDER and bool(_PLACEHOLDER.fullmatch(text)))


def _is_app_shell(content: MainContent, has_gap: bool) -> bool:
    if content.prose > _SIDEBAR:
        return False
    # A title may be about JavaScript.
    body = content.blocks[1:] if content.has_title else content.blocks
    placeholders = [block.text for block in body if _is_placeholder(block.text)]
    is_bare = not content.has_title or content.prose - sum(map(len, placeholders)) < _TAGLINE
    return is_bare and (has_gap or bool(placeholders))


def _without_text(name: str, has_frames: bool) -> WebPage:
    if has_frames:
        warning = f"{name}: its text is in frames, which are not read; name a frame's own page"
        return WebPage("", warnings=[warning], is_incomplete=True)
    return WebPage("", warnings=[f"{name}: holds no text"])
