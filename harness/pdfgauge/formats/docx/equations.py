"""An equation as a line of text, with its signs in the order in which they are read."""

from pdfgauge.formats.docx.elements import attribute, child, children
from pdfgauge.formats.safe_xml import Element, local_name
from pdfgauge.formats.spelling import Spelling

# These stand apart from their neighbours on the page.
_STACKED = ("f", "eqArr", "m", "mr", "func", "limLow", "limUpp", "oMathPara")


def equation_text(element: Element) -> str:
    name = local_name(element)
    if name == "t":
        return element.text or ""
    if name in ("del", "moveFrom") or name.endswith("Pr"):
        return ""

    def sign(setting: str, default: str) -> str:
        given = child(element, name + "Pr", setting)
        return default if given is None else attribute(given)

    if name == "d":
        inside = sign("sepChr", "|").join(map(equation_text, children(element, "e")))
        return sign("begChr", "(") + inside + sign("endChr", ")")
    text = (" " if name in _STACKED else "").join(filter(None, map(equation_text, element)))
    if name in ("sup", "sub"):
        return Spelling().small(name, text)
    return {"nary": sign("chr", "∫"), "rad": "√"}.get(name, "") + text
