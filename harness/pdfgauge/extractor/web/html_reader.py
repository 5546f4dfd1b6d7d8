"""Reading the main content of HTML, with warnings about what may be missing from it."""

import re

from lxml.etree import HTMLParser, fromstring
from selectolax.lexbor import LexborHTMLParser

from pdfgauge.errors import InputError
from pdfgauge.extractor.web.content import main_content
from pdfgauge.extractor.web.outline import Outline
from pdfgauge.extractor.web.page import WebPage
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import Page
from pdfgauge.text.characters import REPLACEMENT

# In XHTML these may close themselves. Parsed as HTML, they would swallow the rest of the page.
_SELF_CLOSED = re.compile(r"<(script|style|title|textarea|iframe|canvas|video|audio)\b([^<>]*)/>")
_NOT_TEXT = """:is(style, noscript, noframes, noembed, template, svg, canvas, audio, video, select,
    datalist, textarea, rt, rp, annotation, annotation-xml, mphantom, dialog:not([open]), .sr-only,
    .screen-reader-text, .headerlink, .katex-html, body title)"""
# A click may reveal the exceptions, and some pages hide everything until their scripts have run.
_HIDDEN = """:is(button, [hidden], [style*="display:none" i], [style*="display: none" i]):not(
    html, body, [role=tabpanel], [role=region], [hidden=until-found], span:has(>math), th button,
    thead button, button:has(+[role=region], +div[id]), :is(h2, h3, h4, dt):has(>button) + *,
    :is(h1, h2, h3, h4, h5, h6, dt, p, td) > button, [style*="-display:"])"""
_SCRIPTS = "noscript, script:not([type]), script[type*=script i], script[type=module]"
# Frameworks put what they render into these.
_MOUNTS = """#root, #app, #react-root, #__next, #__nuxt, #___gatsby, app-root, [ng-view], [ui-view],
    main, [role=main]"""
_PLACEHOLDER = re.compile(
    r"\W*(loading|please wait|(جار\S*|يتم) (ال)?تحميل|読み込み中|読み込んでいます)"
    r"(\W*|.{,30}(…|\.\.\.))|\{\{[^{}]*\}\}|(?=.{,200}$)(?=.*(javascript|جافا))"
    r"(?=.*(enabl|turn on|\bactiv|\baktiv|(requires?|needs?) javascript|script (is )?(requ|need)"
    r"|有効|必要|تفعيل|تمكين)).*",
    re.IGNORECASE,
)
# In a mount point an ellipsis means "Loading…", whatever the language.
_UNFILLED = re.compile(rf"|.{{,30}}(…|\.\.\.)|{_PLACEHOLDER.pattern}", re.IGNORECASE)
# These count characters outside links. A shell may have a tagline or, with no title, a sidebar.
_TAGLINE, _SIDEBAR = 80, 400
_MAX_UNCHECKED_TAGS = 20_000


def read_markup(html: str, name: str, *, is_final: bool = False) -> WebPage:
    """Return the main content. With `is_final` the scripts have run, so any real text counts."""
    if "http://www.w3.org/1999/xhtml" in html[:2000]:
        html = _SELF_CLOSED.sub(r"<\1\2></\1>", html)
    # An HTML5 parser takes quadratic time on deep nesting, at which libxml2 stops.
    if html.count("<") > _MAX_UNCHECKED_TAGS:
        fromstring(html.encode(), parser := HTMLParser(huge_tree=True, encoding="utf-8"))
        if parser.error_log.filter_from_fatals():
            raise InputError("its elements are nested over 2,048 deep")
    tree = LexborHTMLParser(html, scripting=True)
    has_scripts, has_frames = (bool(tree.css_first(tags)) for tags in (_SCRIPTS, "frame, iframe"))
    _place_streamed(tree)
    sources = filter(None, (slot.first_child for slot in tree.css("script, iframe")))
    for node in [*sources, *tree.css(_NOT_TEXT)]:
        node.decompose(recursive=False)
    hidden = 0
    # The innermost go first, so that no text is counted twice.
    for node in reversed(tree.css(_HIDDEN)):
        hidden += len(node.text(strip=True))
        node.decompose(recursive=False)
    outline, title = Outline(tree.body or tree.css("html")[0]), tree.css_first("title")
    passages, problems = main_content(outline, title.text() if title else "")
    blocks = [passage.block for passage in passages]
    prose = sum(len(passage.block.text) - passage.linked for passage in passages)
    mounts = tree.css(_MOUNTS) if (may_be_shell := has_scripts and prose < _SIDEBAR) else []
    has_gap = any(_UNFILLED.fullmatch(mount.text(strip=True)) for mount in mounts)
    if may_be_shell:
        has_title = bool(blocks) and blocks[0].role == "heading"
        waits = [block.text for block in blocks if _PLACEHOLDER.fullmatch(block.text)]
        is_bare = not has_title or prose - sum(map(len, waits)) < _TAGLINE
        # A title may be about JavaScript.
        is_waiting = has_gap or any(not has_title or text != blocks[0].text for text in waits)
        if len(waits) == len(blocks) or (is_bare and is_waiting and not is_final):
            advice = ["scripts write its content; use --render to run them"]
            return WebPage([], name=name, problems=advice, requires_render=True, is_incomplete=True)
    undecoded = sum(block.text.count(REPLACEMENT) for block in blocks)
    problems |= {
        "holds no text": not blocks and not has_frames,
        "has an empty part that scripts may fill": has_gap,
        "most of its text is hidden, and was left out": hidden > _SIDEBAR > prose,
        "its text may be in frames, which are not read": has_frames and prose < _TAGLINE,
        f"{undecoded:,} characters are U+FFFD; its charset may be wrong": undecoded > 0,
    }
    found = [problem for problem, applies in problems.items() if applies]
    pages = list(with_context([Page(blocks=blocks)]))
    return WebPage(pages, name=name, problems=found, is_incomplete=has_frames and not blocks)


def _place_streamed(tree: LexborHTMLParser) -> None:
    """Move into place the parts that React's streaming server sends last and hidden."""
    places = {str(node.id)[1:]: node for node in tree.css('template[id*=":"]')}
    # Later parts go inside earlier ones, and moving a part copies it.
    for part in reversed(tree.css('div[hidden][id^="S:"]')):
        if place := places.pop(str(part.id)[1:], None):
            while str(place.id)[0] == "B" and place.next and not place.next.is_comment_node:
                place.next.decompose(recursive=False)
            del part.attrs["hidden"]
            place.insert_before(part)
            part.decompose(recursive=False)
