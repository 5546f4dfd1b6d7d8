"""Facts about characters. A name that ends in _CLASS is the inside of a regex set."""

import unicodedata

import regex

TATWEEL = "\u0640"
SOFT_HYPHEN = "\u00ad"
NON_JOINER = "\u200c"
HYPHENS = "-\u2010" + SOFT_HYPHEN
# PDFium writes this noncharacter in place of a line-end hyphen and its break.
PDFIUM_HYPHEN = "\ufffe"
# In a truth, this is the gap that a word processor sets between CJK and Latin text.
QUARTER_EM_SPACE = "\u2005"
# In an optional part, these noncharacters stand for text that is known only in print.
ANY_NUMBER, ANY_WORD, ANY_YEAR = PLACEHOLDERS = "\ufdd0", "\ufdd1", "\ufdd2"

SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

BIDI_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
INVISIBLES = BIDI_MARKS + "\u061c\u200b\u2060\ufeff"

VARIATION_SELECTOR_CLASS = "\u180b-\u180d\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef"
RIGHT_TO_LEFT_CLASS = r"\p{Bidi_Class=R}\p{Bidi_Class=AL}"
# Scripts written without spaces. The long-vowel marks belong to no one script in Unicode.
UNSPACED_CLASS = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}ーｰﾞﾟ"
CJK_PUNCTUATION_CLASS = "\u3001-\u303f\u3099-\u309c゠・\ufe10-\ufe1f\ufe30-\ufe6f\uff01-\uffee"
CJK_CLASS = rf"\p{{Han}}\p{{Hiragana}}\p{{Katakana}}ー{CJK_PUNCTUATION_CLASS}"
CJK_CHARACTER = regex.compile(f"[{CJK_CLASS}]")
# What an extractor writes for a glyph with no character, and codes that mean nothing to a reader.
REPLACEMENT = "\ufffd"
UNMAPPED_CLASS = r"\ufffd\uffff\ud800-\udfff\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f"
PRIVATE_USE_CLASS = "\ue000-\uf8ff\U000f0000-\U0010ffff"

# Each radical of the CJK Radicals Supplement with its ideograph, as Unicode's
# Equivalent_Unified_Ideograph property gives it. NFKC maps only two of them.
_SUPPLEMENT = (
    "⺁厂 ⺂乛 ⺃乚 ⺄乙 ⺅亻 ⺆冂 ⺇𠘨 ⺈刀 ⺉刂 ⺊卜 ⺋㔾 ⺌小 ⺍小 ⺎兀 ⺏尣 ⺐尢 ⺑𡯂 ⺒巳 "
    "⺓幺 ⺔彑 ⺕𫜹 ⺖忄 ⺗心 ⺘扌 ⺙攵 ⺛旡 ⺜日 ⺝月 ⺞歺 ⺟母 ⺠民 ⺡氵 ⺢氺 ⺣灬 ⺤爫 ⺥爫 "
    "⺦丬 ⺧牛 ⺨犭 ⺩王 ⺪𤴔 ⺫目 ⺬示 ⺭礻 ⺮𥫗 ⺯糹 ⺰纟 ⺱罓 ⺲罒 ⺳㓁 ⺴冗 ⺵𦉫 ⺶羊 ⺷𦍌 "
    "⺸𦍋 ⺹耂 ⺺肀 ⺻聿 ⺼肉 ⺽𦥑 ⺾艹 ⺿艹 ⻀艹 ⻁虎 ⻂衤 ⻃覀 ⻄西 ⻅见 ⻆角 ⻇𧢲 ⻈讠 ⻉贝 "
    "⻊𧾷 ⻋车 ⻌辶 ⻍辶 ⻎辶 ⻏邑 ⻐钅 ⻑長 ⻒镸 ⻓长 ⻔门 ⻕𨸏 ⻖阝 ⻗雨 ⻘青 ⻙韦 ⻚页 ⻛风 "
    "⻜飞 ⻝食 ⻞𩙿 ⻟飠 ⻠饣 ⻡𩠐 ⻢马 ⻣骨 ⻤鬼 ⻥鱼 ⻦鸟 ⻧卤 ⻨麦 ⻩黄 ⻪黾 ⻫斉 ⻬齐 ⻭歯 "
    "⻮齿 ⻯竜 ⻰龙 ⻱龜 ⻲亀 ⻳龟 "
)


def _decomposed(first: int, last: int) -> dict[str, str]:
    forms = {}
    for character in map(chr, range(first, last + 1)):
        if (plain := unicodedata.normalize("NFKC", character)) != character:
            # NFKC gives a vowel mark a space or a tatweel to stand on.
            forms[character] = plain.lstrip(" " + TATWEEL)
    return forms


def _horizontal(vertical: str) -> str:
    code = int(unicodedata.decomposition(vertical).split()[1], 16)
    # A vertical bracket stands for the full-width one, though Unicode decomposes it to ASCII.
    return chr(code + 0xFEE0 if code < 0x80 else code)


RADICALS = _decomposed(0x2F00, 0x2FD5) | {pair[0]: pair[1] for pair in _SUPPLEMENT.split()}
PRESENTATION_FORMS = (
    # U+FDFC is the rial's currency sign.
    _decomposed(0xFB00, 0xFDFB)
    | _decomposed(0xFE70, 0xFEFC)
    | {
        character: _horizontal(character)
        for character in map(chr, range(0xFE10, 0xFE49))
        if unicodedata.decomposition(character).startswith("<vertical>")
    }
)


def without_spaces(text: str) -> str:
    return "".join(text.split())


def length_without_spaces(text: str) -> int:
    return len(without_spaces(text))
