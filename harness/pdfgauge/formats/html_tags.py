"""The names of HTML's elements, and a pass over its tags that keeps parsing linear."""

import re


def _names(names: str) -> frozenset[str]:
    return frozenset(names.split())


HEADINGS = _names("h1 h2 h3 h4 h5 h6")
TABLE_PARTS = _names("table caption colgroup col thead tbody tfoot tr th td")
BLOCKS = (
    HEADINGS
    | TABLE_PARTS
    | _names(
        "address article aside blockquote center dd details div dl dt fieldset figcaption figure "
        "footer form header hgroup hr legend li main nav ol p pre section summary ul"
    )
)
WITHOUT_TEXT = _names("annotation iframe noscript script style template title")
INLINE = _names(
    "a abbr b bdi bdo big br cite code del dfn em font i img input ins kbd label mark q rb rp rt "
    "ruby s samp small source span strike strong sub sup time tt u var wbr "
    "math semantics mrow mi mn mo mtext msub msup mfrac picture"
)
WRAPPERS = _names("html head body meta link")

# Elements that lie deeper give only their text.
MAX_DEPTH = 200

_READ = BLOCKS | _names("br rp rt ruby sub sup")
_VOID = _names("br col hr")
_OPTIONAL_END = (TABLE_PARTS - {"table"}) | _names("li p")
_MARKUP = re.compile(
    rf"<!--.*?(?:-->|\Z)|<(?P<raw>{'|'.join(WITHOUT_TEXT)})(?=[\s>]).*?(?:</(?P=raw)\s*>|\Z)"
    r"""|<(?P<end>/?)(?P<name>[a-z][^\s/<>]*+)(?:=\s*"[^"]*+"|=\s*'[^']*+'|[^<>])*+>""",
    re.IGNORECASE | re.DOTALL,
)


def simplified(html: str) -> str:
    """Drop comments, scripts, tags that only style text, and tags past `MAX_DEPTH`.

    An HTML5 parser takes quadratic time on deep nesting and on unclosed formatting tags.
    """
    opened: list[str] = []

    def kept(found: re.Match[str]) -> str:
        name = (found["name"] or "").lower()
        if name not in _READ:
            # An empty comment keeps the text on both sides from joining into a tag or an entity.
            return "<!---->"
        if found["end"]:
            _close(opened, name)
        elif name not in _VOID:
            while name in _OPTIONAL_END and opened and opened[-1] in _OPTIONAL_END:
                opened.pop()
            if len(opened) >= MAX_DEPTH:
                return "<br>" if name in BLOCKS else "<!---->"
            opened.append(name)
        return found[0]

    return _MARKUP.sub(kept, html)


def _close(opened: list[str], name: str) -> None:
    """Close the innermost element of that name, unless a table lies inside it."""
    for depth in reversed(range(len(opened))):
        if opened[depth] == name:
            del opened[depth:]
            return
        if opened[depth] == "table":
            return
