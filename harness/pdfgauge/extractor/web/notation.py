"""Writing inline elements on one line, so that no number is glued to another."""

import re
from itertools import cycle

import regex
from lxml.etree import _Element

from pdfgauge.formats.html_tags import BLOCKS
from pdfgauge.formats.spelling import Spelling

# A box has two of these noncharacters at each edge. A bare span has one, so it takes a pair.
_EDGE = "\uffff"
_BETWEEN_NUMBERS = regex.compile(
    rf"(?<=\d[\p{{Sc}}%]?){_EDGE}{{2,}}+(?=\p{{Sc}}?\d)|(?<=\p{{No}}){_EDGE}++(?=\p{{No}})"
)
# These only change the type, and editors cut numbers with them.
_TYPE_TAGS = {"b", "i", "u", "em", "strong", "font", "mark", "span", "wbr"}
_BOX_STYLE = re.compile(r"display|float|margin|padding|position|vertical|smaller|\d%|\dem")
_SHIFT = re.compile(r"^su[pb]\b|\ssu(p|perscript|bscript)(?!\S)|vertical-align\s*:\s*su[pb]")
# Other raised text, such as "th", "[3]" or "®", cannot be taken for part of a number.
_EXPONENT = re.compile(r"[-+−–]?(\d[-+−–\d, ]*|\d\S+|[ijkmnxyz]|[a-z][-+−=/\d]\S*)|[-+−–]")
_OPERAND = re.compile(r"[\d.,]*|\D|[^\W\d]+|\([^()]*\)")
# The signs that stand in turn between the children of a MathML element.
_SIGNS = {"mfrac": "/", "msup": "^", "mover": "^", "msub": "_", "munder": "_", "msubsup": "_^"}
_SIGNS |= {"munderover": "_^", "mmultiscripts": "_^", "mfenced": ";", "mtable": ";", "mtr": ";"}


def inline_text(element: _Element, children: list[str]) -> str:
    """Return the text of an inline element, given that of its children, for `joined` to finish."""
    tag, names, style = str(element.tag), element.get("class", ""), element.get("style", "").lower()
    text, edge = "".join(children), 2 * _EDGE
    if tag in (*_SIGNS, "msqrt", "mroot"):
        first, *others = [joined([child]).strip() for child in children if child.strip()] or [""]
        if tag in _SIGNS:
            text = _attached("", first) + "".join(map(_attached, cycle(_SIGNS[tag]), others))
        elif tag == "mroot" and others:
            text = f"{_attached('', first)}^(1/{others[0]})"
        else:
            text = _attached("√", joined(children).strip())
    elif shift := _SHIFT.search(f"{tag} {names} {style}"):
        if _EXPONENT.fullmatch(script := (text := joined(children)).strip()):
            text = text.replace(script, _attached("^" if "sup" in shift[0] else "_", script))
    elif tag in ("del", "s", "strike") or tag in BLOCKS or "line-through" in style:
        edge = " "
    elif tag in _TYPE_TAGS and not names and not _BOX_STYLE.search(style):
        edge = _EDGE if tag == "span" and not style else ""
    return edge + text + edge


def joined(pieces: list[str]) -> str:
    """Return the pieces as one text, with a space where the edge of a box parts two numbers."""
    text = "".join(pieces)
    return _BETWEEN_NUMBERS.sub(" ", text).replace(_EDGE, "") if _EDGE in text else text


def _attached(sign: str, text: str) -> str:
    """Return a script in small digits if it has them, or else the sign and the text as one term."""
    if sign in ("^", "_") and re.fullmatch("[-+−0-9, ]+", text := text.replace("–", "−")):
        return "".join(Spelling().small("sup" if sign == "^" else "sub", digit) for digit in text)
    return sign + (text if _OPERAND.fullmatch(text) else f"({text})")
