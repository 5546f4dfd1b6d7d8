"""The ways in which a PDF can say, or fail to say, which characters its glyphs are."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from fontTools.agl import toUnicode
from fontTools.encodings.StandardEncoding import StandardEncoding
from pikepdf import Dictionary, Name, Object
from playa.cmapdb import get_cmap

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.direct.font_objects import (
    Embedding,
    PdfFont,
    composite_font,
    differences,
    simple_font,
    type3_font,
)
from pdfgauge_generators.direct.font_programs import LIGATURES, has_ligature


@dataclass(frozen=True)
class _Collection:
    ordering: str
    supplement: int
    unicode_cmap: str
    legacy_cmap: str
    codec: str


_COLLECTIONS = {
    "ja": _Collection("Japan1", 6, "UniJIS-UTF16", "90ms-RKSJ", "cp932"),
    "ko": _Collection("Korea1", 2, "UniKS-UTF16", "KSCms-UHC", "cp949"),
    "zh-Hans": _Collection("GB1", 5, "UniGB-UTF16", "GBK-EUC", "gbk"),
    "zh-Hant": _Collection("CNS1", 6, "UniCNS-UTF16", "ETen-B5", "big5"),
}


def _code_page(codec: str) -> dict[str, int]:
    characters = {bytes([code]).decode(codec, "ignore"): code for code in range(32, 256)}
    return {character: code for character, code in characters.items() if character}


_WIN_ANSI = _code_page("cp1252")
# PDF's MacRomanEncoding lacks the mathematical signs, the apple and the euro of the code page.
_MAC_ROMAN = {
    character: code
    for character, code in _code_page("mac_roman").items()
    if character not in "≠∞≤≥∂∑∏π∫Ω√≈∆◊\uf8ff€"
} | {"fi": 0xDE, "fl": 0xDF}
_STANDARD = {
    name if name in LIGATURES else toUnicode(name): code
    for code, name in enumerate(StandardEncoding)
    if name != ".notdef"
}
_MAC_EXPERT = {"ff": 0o126, "fi": 0o127, "fl": 0o130, "ffi": 0o131, "ffl": 0o132}


@dataclass(frozen=True)
class Encoding:
    embed: Callable[[Embedding], list[PdfFont]]
    # Returns why it cannot encode a document's characters, or None if it can.
    refusal: Callable[[ComposedDocument, set[str]], str | None] = lambda document, characters: None
    ligatures: tuple[str, ...] = tuple(LIGATURES)
    # Whether each ligature is wrapped in marked content whose ActualText has its letters.
    actual_text: bool = False
    is_recoverable: bool = True


def _cmap_name(base: str, vertical: bool) -> str:
    return f"{base}-V" if vertical else f"{base}-H"


def _embed_identity(
    font: Embedding, meanings: Callable[[list[str]], list[str]] | None
) -> list[PdfFont]:
    """Embed with an Identity CMap. `meanings`, if given, maps glyph texts to ToUnicode values."""
    cids = range(1, len(font.glyphs) + 1)
    codes = [cid.to_bytes(2) for cid in cids]
    to_unicode = None
    if meanings:
        pairs = zip(codes, meanings([glyph.text for glyph in font.glyphs]), strict=True)
        to_unicode = {code: text for code, text in pairs if text}
    cmap = _cmap_name("Identity", font.vertical)
    return [composite_font(font, cmap, ("Identity", 0), codes, cids, to_unicode)]


def _without_ligatures(texts: list[str]) -> list[str]:
    return ["" if text in LIGATURES else text for text in texts]


def _unrelated(texts: list[str]) -> list[str]:
    """Return accented letters and signs, as if a legacy font's codes were taken for Unicode."""
    return [text if text == " " else chr(0xC0 + number) for number, text in enumerate(texts)]


def _permuted(texts: list[str]) -> list[str]:
    letters = [text for text in texts if text.isalpha() and not text.isupper()]
    following = dict(zip(letters, letters[1:] + letters[:1], strict=True))
    return [following.get(text, text) for text in texts]


def _lookup(
    collection: _Collection, text: str, legacy: bool, vertical: bool
) -> tuple[str, bytes, int]:
    """Return the CMap, the code and the CID of a character. CID 0 is the missing glyph."""
    cmap = _cmap_name(collection.legacy_cmap if legacy else collection.unicode_cmap, vertical)
    code = text.encode(collection.codec if legacy else "utf-16-be", "ignore")
    return cmap, code, next((cid for _, cid in get_cmap(cmap).decode(code)), 0)


def _embed_in_collection(font: Embedding, *, legacy: bool, identity: bool) -> list[PdfFont]:
    collection = _COLLECTIONS[font.language]
    found = [_lookup(collection, glyph.text, legacy, font.vertical) for glyph in font.glyphs]
    cmap = _cmap_name("Identity", font.vertical) if identity else found[0][0]
    codes = [cid.to_bytes(2) if identity else code for _, code, cid in found]
    cids = [cid for _, _, cid in found]
    return [composite_font(font, cmap, (collection.ordering, collection.supplement), codes, cids)]


def _adobe(*, legacy: bool = False, identity: bool = False) -> Encoding:
    def refusal(document: ComposedDocument, characters: set[str]) -> str | None:
        if not (collection := _COLLECTIONS.get(document.language)):
            return f"Adobe's character collections are for {', '.join(_COLLECTIONS)}"
        vertical = document.layout.vertical
        cids = {char: _lookup(collection, char, legacy, vertical)[2] for char in characters}
        return _lacks({char for char, cid in cids.items() if not cid})

    embed = partial(_embed_in_collection, legacy=legacy, identity=identity)
    return Encoding(embed, refusal, ligatures=())


def _embed_simple(font: Embedding, codes: dict[str, int], name: str | None) -> list[PdfFont]:
    glyphs = [glyph for glyph in font.glyphs if glyph.text in codes]
    if not glyphs:
        return []
    own = [codes[glyph.text] for glyph in glyphs]
    encoding: Object | None = Name(f"/{name}") if name else None
    if codes is _MAC_EXPERT:
        # Given the bare name, PDFium draws the page as if it said WinAnsiEncoding.
        encoding = Dictionary(Type=Name.Encoding, BaseEncoding=encoding)
    return [simple_font(replace(font, glyphs=glyphs), own, encoding)]


def _single_byte(*parts: tuple[dict[str, int], str | None]) -> Encoding:
    known = {text for codes, _ in parts for text in codes}
    return Encoding(
        lambda font: [part for codes, name in parts for part in _embed_simple(font, codes, name)],
        lambda document, characters: _lacks(characters - known),
        ligatures=tuple(letters for letters in LIGATURES if letters in known),
    )


def _embed_by_glyph_name(font: Embedding) -> list[PdfFont]:
    return [simple_font(font, range(1, len(font.glyphs) + 1), differences(font.glyphs))]


def _lacks(characters: set[str]) -> str | None:
    return f"the encoding lacks {min(characters)}" if characters else None


def _needs_few_glyphs(document: ComposedDocument, characters: set[str]) -> str | None:
    fits = len(characters) + len(LIGATURES) < 256 and document.fonts.script == "latin"
    return None if fits else "the encoding is for Latin text with fewer than 250 characters"


def _needs_astral(document: ComposedDocument, characters: set[str]) -> str | None:
    return None if max(characters) > "\uffff" else "the text has no character beyond the BMP"


def _needs_ligatures(document: ComposedDocument, characters: set[str]) -> str | None:
    has_one = "fi" in document.text() and has_ligature(document.fonts.main.regular, "fi")
    return None if has_one else "the text and its font have no fi ligature"


_EXPERT = _single_byte((_WIN_ANSI, "WinAnsiEncoding"), (_MAC_EXPERT, "MacExpertEncoding"))

ENCODINGS = {
    "to-unicode": Encoding(partial(_embed_identity, meanings=list)),
    "beyond-bmp": Encoding(partial(_embed_identity, meanings=list), _needs_astral),
    "actual-text": Encoding(
        partial(_embed_identity, meanings=_without_ligatures), _needs_ligatures, actual_text=True
    ),
    "adobe-identity": _adobe(identity=True),
    "unicode-cmap": _adobe(),
    "legacy-cmap": _adobe(legacy=True),
    "win-ansi": _single_byte((_WIN_ANSI, "WinAnsiEncoding")),
    "mac-roman": _single_byte((_MAC_ROMAN, "MacRomanEncoding")),
    "standard": _single_byte((_STANDARD, None)),
    # An expert font has no plain letters: it supplies the ligatures beside a text font.
    "mac-expert": replace(
        _EXPERT, refusal=lambda *found: _EXPERT.refusal(*found) or _needs_ligatures(*found)
    ),
    "differences": Encoding(_embed_by_glyph_name, _needs_few_glyphs),
    "type-3": Encoding(lambda font: [type3_font(font)], _needs_few_glyphs),
    "no-to-unicode": Encoding(partial(_embed_identity, meanings=None), is_recoverable=False),
    "wrong-to-unicode": Encoding(
        partial(_embed_identity, meanings=_unrelated), is_recoverable=False
    ),
    "permuted-to-unicode": Encoding(
        partial(_embed_identity, meanings=_permuted), ligatures=(), is_recoverable=False
    ),
}
