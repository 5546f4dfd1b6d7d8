"""From HTML to its main text, with what may be missing from that."""

import re
import unicodedata
from dataclasses import replace

from selectolax.lexbor import LexborHTMLParser

from pdfgauge.extractor.web.content import Content, main_content
from pdfgauge.extractor.web.outline import Outline
from pdfgauge.extractor.web.page import WebPage
from pdfgauge.text.characters import INVISIBLES, SOFT_HYPHEN

_XHTML = "http://www.w3.org/1999/xhtml"
# Parsed as HTML, each of these would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|canvas|video|audio)\b([^<>]*)/>")
_UNREAD = (
    "script,style,noscript,noframes,noembed,template,title,svg,canvas,audio,video,iframe,select,"
    "datalist,textarea,rt,rp,annotation,dialog:not([open]),.sr-only,.screen-reader-text,.headerlink"
)
# Each may hold content that a click unfolds.
_FOLDED = "button,[hidden],[style*=none i]"
_UNFOLDS = (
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
_TRAILS_OFF = re.compile(r".{,30}(…|\.\.\.)")
_PLACEHOLDER = re.compile(
    r"\W*(loading|please wait|(جار\S*|يتم) (ال)?تحميل|読み込み中|読み込んでいます)"
    r"(\W*|.{,30}(…|\.\.\.))"
    r"|\{\{[^{}]*\}\}"
    r"|(?=.*(javascript|جافا))"
    r"(?=.*(enabl|turn on|\bactiv|\baktiv|(requires?|needs?) javascript|script (is )?(requ|need)"
    r"|有効|必要|تفعيل|تمكين)).*",
    re.IGNORECASE,
)
_LONGEST_PLACEHOLDER = 200
# Characters of prose: a shell may have a tagline or, if it has no title, a sidebar.
_TAGLINE, _SIDEBAR = 80, 400
_INVISIBLE = re.compile(f"[{SOFT_HYPHEN}{INVISIBLES}]")


def read_markup(html: str, name: str, *, is_final: bool = False) -> WebPage:
    """`is_final`: its scripts have run, so however little it says is all there is."""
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
    hidden = _remove_unread(tree)
    outline = Outline(tree.body)
    all_prose = outline.top.prose
    content = main_content(outline, window_title)
    warnings = []
    if has_scripts:
        mounted = (each.text(strip=True) for each in tree.css(_MOUNTS)[:_MAX_MOUNTS])
        has_gap = any(_is_placeholder(each) or _TRAILS_OFF.fullmatch(each) for each in mounted)
        is_empty = all(map(_is_placeholder, content.paragraphs))
        if is_empty or (not is_final and _is_shell(content, has_gap)):
            warning = f"{name}: scripts write its content; use --render to run them"
            return WebPage("", requires_render=True, warnings=[warning], is_incomplete=True)
        if has_gap:
            warnings.append(f"{name}: has an empty part that scripts may fill")
    if not outline.paragraphs:
        return _without_text(name, has_frames)
    is_only_title = content.has_title and len(content.paragraphs) == 1
    if not content.paragraphs or (is_only_title and all_prose - content.prose > _SIDEBAR):
        content = replace(content, paragraphs=outline.paragraphs)
        warnings.append(f"{name}: no main content was found, so all of its text is given")
    elif content.is_doubtful:
        warnings.append(f"{name}: most of its text was left out as menus, sidebars or comments")
    if hidden > max(all_prose, _SIDEBAR):
        warnings.append(f"{name}: most of its text is hidden, and was left out")
    if has_frames and content.prose < _SIDEBAR:
        warnings.append(f"{name}: has little text of its own, and its frames are not read")
    text = unicodedata.normalize("NFC", _INVISIBLE.sub("", "\n\n".join(content.paragraphs)))
    if undecoded := text.count("\ufffd"):
        warnings.append(f"{name}: {undecoded:,} characters are U+FFFD; its charset may be wrong")
    return WebPage(text + "\n", warnings=warnings)


def _place_streamed(tree: LexborHTMLParser) -> None:
    """React's server sends slow parts last and hidden, for a script to move into place."""
    places = {each.id: each for each in tree.css('template[id^="B:"],template[id^="P:"]')}
    # Later parts go inside earlier ones, and moving a part copies it.
    for part in reversed(tree.css('div[hidden][id^="S:"]')):
        number = (part.id or "")[1:]
        if (place := places.pop(f"B{number}", None) or places.pop(f"P{number}", None)) is None:
            continue
        if place.id == f"B{number}":
            while (stand_in := place.next) is not None and not stand_in.is_comment_node:
                stand_in.decompose(recursive=False)
        del part.attrs["hidden"]
        place.insert_before(part)
        part.decompose(recursive=False)


def _remove_unread(tree: LexborHTMLParser) -> int:
    """Return how many characters of it were merely hidden."""
    for node in {each.mem_id: each for each in tree.css(_UNREAD)}.values():
        node.decompose(recursive=False)
    unfolding = {each.mem_id for each in tree.css(_UNFOLDS)}
    folded = [
        each
        for each in tree.css(_FOLDED)
        if each.mem_id not in unfolding
        # Some pages hide everything until their scripts have loaded.
        and each.tag not in ("html", "body")
        and (
            each.tag == "button"
            or "hidden" in each.attrs
            or _DISPLAY_NONE.search(each.attrs.get("style") or "")
        )
    ]
    hidden = 0
    # Innermost first, so that no text is counted twice.
    for node in {each.mem_id: each for each in reversed(folded)}.values():
        hidden += len(node.text(strip=True))
        node.decompose(recursive=False)
    return hidden


def _is_placeholder(text: str) -> bool:
    return not text or (len(text) < _LONGEST_PLACEHOLDER and bool(_PLACEHOLDER.fullmatch(text)))


def _is_shell(content: Content, has_gap: bool) -> bool:
    if content.prose > _SIDEBAR:
        return False
    # A title may be about JavaScript.
    waiting = list(filter(_is_placeholder, content.paragraphs[content.has_title :]))
    is_bare = not content.has_title or content.prose - sum(map(len, waiting)) < _TAGLINE
    return is_bare and (has_gap or bool(waiting))


def _without_text(name: str, has_frames: bool) -> WebPage:
    if has_frames:
        warning = f"{name}: its text is in frames, which are not read; name a frame's own page"
        return WebPage("", warnings=[warning], is_incomplete=True)
    return WebPage("", warnings=[f"{name}: holds no text"])
