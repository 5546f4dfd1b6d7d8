"""The characters that glyphs' names stand for, and the codes of the common symbol fonts."""

import re
from contextlib import suppress
from functools import lru_cache

from playa.encodingdb import name2unicode
from playa.encodings import SYMBOL_BUILTIN_ENCODING


def _table(entries: str) -> dict[str, str]:
    return {entry[:-1]: entry[-1] for entry in entries.split()}


def _coded(entries: str) -> dict[int, str]:
    """Return the table whose entries are each a code in hex, and the characters from there on."""
    return {
        code: character
        for entry in entries.split()
        for code, character in enumerate(entry[2:], int(entry[:2], 16))
    }


# Names that Adobe's glyph list lacks, or gives a private code point or a look-alike.
_NAMES = _table(
    # Symbol's.
    "registerserif® registersans® copyrightserif© copyrightsans© trademarkserif™ trademarksans™ "
    "parenlefttp⎛ parenleftex⎜ parenleftbt⎝ parenrighttp⎞ parenrightex⎟ parenrightbt⎠ "
    "bracketlefttp⎡ bracketleftex⎢ bracketleftbt⎣ bracketrighttp⎤ bracketrightex⎥ bracketrightbt⎦ "
    "bracelefttp⎧ braceleftmid⎨ braceleftbt⎩ braceex⎪ bracerighttp⎫ bracerightmid⎬ bracerightbt⎭ "
    "integralex⎮ arrowvertex⏐ arrowhorizex⎯ radicalex‾ Delta\u0394 Omega\u03a9 dotlessjȷ "
    # TeX's.
    "angbracketleft⟨ angbracketright⟩ bardbl‖ epsilon1ε rho1ϱ pi1ϖ greatermuch≫ lessmuch≪ "
    "lscriptℓ negationslash\u0338 prime′ floorleft⌊ floorright⌋ ceilingleft⌈ ceilingright⌉ "
    "circledot⊙ circleminus⊖ circlecopyrt◯ similarequal≃ equivasymptotic≍ follows≻ "
    "precedesequal⪯ followsequal⪰ owner∋ turnstileleft⊢ turnstileright⊣ latticetop⊤ star⋆ "
    "triangle△ triangleinv▽ triangleleft◁ triangleright▷ diamondmath⋄ unionsq⊔ intersectionsq⊓ "
    "subsetsqequal⊑ supersetsqequal⊒ contintegral∮ coproduct∐ vector\u20d7 vextendsingle| "
    "vextenddouble‖ square□ squaresolid■ check✓ lessorequalslant⩽ greaterorequalslant⩾ "
    "lessorsimilar≲ greaterorsimilar≳ planckover2pi1ℏ arrownortheast↗ arrowsoutheast↘ "
    "visiblespace␣ "
    # Those of Linotype's pi fonts, which many journals use.
    "H9251α H9252β H9253γ H9254δ H9255ε H9256ζ H9257η H9258θ H9260κ H9261λ H9262μ H9263ν H9264ξ "
    "H9266π H9267ρ H9268σ H9270τ H9273χ H9274ψ H9275ω H9278φ H9004\u0394 H11001+ H11002− H11003× "
    "H11005= H11006± H11011∼ H11021< H11022> H11032′ H11034° H11349≤ H11350≥"
)
_VARIANT = re.compile("(?:small|oldstyle|superior|inferior|text|display|[bB]igg?|wide(?:r|st)?)$")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
# A name such as a65, C0065 or x41 only repeats a code.
_DECIMAL_NAME = re.compile(r"(?:a|[cC]|char)?(\d{1,4})")
_HEX_NAME = re.compile(r"[Gx#]([0-9A-Fa-f]{2})")

# Unicode's Dingbats block has the font's order, but for those that it had elsewhere already.
_ZAPF_DINGBATS = (
    {code: chr(0x26E0 + code) for code in range(0x21, 0x7F)}
    | {code: chr(0x26C0 + code) for code in range(0xA1, 0xFF)}
    | _coded("25☎ 2A☛☞ 48★ 6C● 6E■ 73▲▼◆ 77◗ A8♣♦♥♠①②③④⑤⑥⑦⑧⑨⑩ D5→↔↕")
)
# The glyphs that serve as bullets, boxes and arrows. Where Unicode's exact match is one that few
# fonts have, this is the common character that looks alike.
_WINGDINGS = _coded(
    "21✏✂✁ 28☎✆✉✉ 36⌛⌨ 3E✇✍ 41✌ 45☜☞☝☟ 4A☺😐☹ 4E☠⚐ 51✈☼ 54❄ 56✞ 58✠✡☪☯ "
    "6C●❍■□□❑❒⬧⧫◆❖⬥⌧ 7A⌘❀✿❝❞ 80⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿ 9E·•▪○○○◉◎❍▪☐ AA✦★✶✴✹✵ "
    "D5⌫⌦ D8➢ DC➲ DF←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳ FB✗✓☒☑"
)
_WINGDINGS_2 = _coded("4F✗✓☒☑☒☒ 95•●●●○○○○◉ A0▪■■☐")
_WINGDINGS_3 = _coded("70▲▼△▽◀▶◁▷ 7C◀▶ 81▲▼◀▶")
_WEBDINGS = _coded("33◀▶▲▼ 3C■● 61✓ 63□ 67■ 6E● 72✕")
# The ligatures, quotes and dashes that TeX's text fonts have in place of control characters.
TEX_CODES = _coded("0Bﬀﬁﬂﬃﬄ“” 15–— 1Bﬀﬁﬂﬃﬄ 27’ 60‘ FFß")


@lru_cache(maxsize=1 << 12)
def named_text(name: str) -> str | None:
    """Return the text of a glyph's name, with a variant such as a small capital made ordinary."""
    base = _VARIANT.sub("", name)
    with suppress(ValueError):  # playa takes some names for code points that are none.
        for candidate in (name, base.lower() if name.endswith("small") else base):
            text = _NAMES.get(candidate) or name2unicode(candidate)
            if text and not (base != name and _PRIVATE.search(text)):
                return text
    return None


def numbered_code(name: str) -> int | None:
    """Return the code that a glyph's name spells out, if it is such a name."""
    if found := _DECIMAL_NAME.fullmatch(name):
        return int(found[1])
    return int(found[1], 16) if (found := _HEX_NAME.fullmatch(name)) else None


@lru_cache(maxsize=256)
def symbol_codes(font_name: str) -> dict[int, str]:
    """Return the characters of a symbol font by their codes. Other fonts have none."""
    name = re.sub("[^a-z0-9]", "", font_name.lower())
    if name.startswith(("symbol", "standardsym")):
        names = SYMBOL_BUILTIN_ENCODING.items()
        return {code: text for code, glyph in names if (text := named_text(glyph))}
    families = {
        "wingdings2": _WINGDINGS_2,
        "wingdings3": _WINGDINGS_3,
        "wingdings": _WINGDINGS,
        "webdings": _WEBDINGS,
        "dingbats": _ZAPF_DINGBATS,
        "monotypesorts": _ZAPF_DINGBATS,
    }
    return next(({32: " "} | codes for family, codes in families.items() if family in name), {})
