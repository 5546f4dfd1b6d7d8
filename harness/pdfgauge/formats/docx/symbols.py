"""The characters of the Symbol and Wingdings fonts, which Word stores by their codes."""

from pdfgauge.formats.docx.elements import attribute, child
from pdfgauge.formats.safe_xml import Element

# Word adds this to a code, which makes it a private-use character.
_PRIVATE_USE = 0xF000
_SYMBOL_RUNS = {
    0x20: " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
    "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
    0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
    0xF1: "⟩∫",
}
_SYMBOL = {
    code: character
    for first, run in _SYMBOL_RUNS.items()
    for code, character in enumerate(run, first)
}
# The usual bullets, arrows and boxes, each with the characters that PDF writers give for it.
_WINGDINGS = {
    0x4A: "☺",
    0x6C: "●⚫",
    0x6E: "■◼",
    0x6F: "□☐",
    0x71: "❑",
    0x75: "◆",
    0x76: "❖",
    0x77: "⬥",
    0x9F: "•",
    0xA1: "○⚪",
    0xA7: "▪■",
    0xA8: "◻☐",
    0xB2: "⟡✧",
    0xD8: "➢⮚",
    0xE0: "→🡪",
    0xE8: "➔🡺",
    0xF0: "⇨",
    0xFB: "✗🗶",
    0xFC: "✓✔",
    0xFD: "☒",
    0xFE: "☑",
}


def font_of(properties: Element | None) -> str:
    fonts = child(properties, "rFonts")
    return (attribute(fonts, "ascii") or attribute(fonts, "hAnsi")).lower()


def is_pictorial(font: str) -> bool:
    return font.startswith(("wingdings", "webdings"))


def from_symbol_font(text: str) -> str:
    return "".join(_SYMBOL.get(_code(character), character) for character in text)


def symbol_forms(text: str, font: str) -> list[str]:
    """Return a sign as Unicode, as a private-use character and as its bare code.

    Which of them an extractor gives depends on the program that wrote the PDF.
    """
    if len(text) > 1 or (code := _code(text)) > 0xFF:
        return [text]
    if is_pictorial(font):
        mapped = _WINGDINGS.get(code, "") if font == "wingdings" else ""
    elif font == "symbol" or code != ord(text):
        mapped = _SYMBOL.get(code, "")
    else:
        return [text]
    return list(dict.fromkeys([*mapped, chr(_PRIVATE_USE + code), chr(code)]))


def _code(character: str) -> int:
    code = ord(character)
    return code - _PRIVATE_USE if code >> 8 == _PRIVATE_USE >> 8 else code
