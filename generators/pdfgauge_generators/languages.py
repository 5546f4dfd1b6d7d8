"""The fonts, line heights and bullets that are usual for each script and language."""

RIGHT_TO_LEFT_SCRIPTS = {"arabic", "hebrew"}
CJK_SCRIPTS = {"japanese", "chinese", "korean"}

_LINE_HEIGHTS = {"latin": 1.3, "cyrillic": 1.3, "greek": 1.3, "hebrew": 1.4, "arabic": 1.65}
_LATIN_FONTS = ("Noto Serif", "Liberation Serif", "DejaVu Sans", "Liberation Sans", "Noto Sans")
_FONTS = {
    "arabic": ("Noto Naskh Arabic", "Amiri", "Noto Sans Arabic"),
    # Noto Naskh draws the Persian digits in their Urdu forms.
    "fa": ("Noto Sans Arabic", "Amiri"),
    "hebrew": ("Noto Serif Hebrew", "Noto Sans Hebrew", "DejaVu Sans"),
    "japanese": ("Noto Serif CJK JP", "IPAMincho", "Noto Sans CJK JP", "IPAGothic"),
    "chinese": ("Noto Serif CJK SC", "Noto Sans CJK SC"),
    "zh-Hant": ("Noto Serif CJK TC", "Noto Sans CJK TC"),
    "korean": ("Noto Sans CJK KR", "Noto Serif CJK KR"),
    "thai": ("Noto Serif Thai", "Noto Sans Thai"),
    "devanagari": ("Noto Serif Devanagari", "Noto Sans Devanagari"),
    "bengali": ("Noto Serif Bengali", "Noto Sans Bengali"),
    "tamil": ("Noto Serif Tamil", "Noto Sans Tamil"),
}
_GENRE_FONTS: dict[str, dict[str, tuple[str, ...]]] = {
    "latin": {
        "serif": ("Liberation Serif", "Noto Serif"),
        "sans": ("Liberation Sans", "Noto Sans"),
    },
    "arabic": {"serif": ("Noto Naskh Arabic", "Amiri"), "sans": ("Noto Sans Arabic",)},
    # Chromium embeds Noto's CJK fonts as Type 3, which makes a page four times as large.
    "japanese": {"serif": ("IPAMincho", "IPAPMincho"), "sans": ("IPAGothic", "IPAPGothic")},
}


def usual_line_height(script: str) -> float:
    """Return the height in ems. An unusually large one would mislead layout analysis."""
    return _LINE_HEIGHTS.get(script, 1.5)


def bullet_for(script: str) -> str:
    """Return ● for CJK, since Adobe's CJK collections have one glyph for • and the middle dot."""
    return "●" if script in CJK_SCRIPTS else "•"


def fonts_for(script: str, language: str) -> tuple[str, ...]:
    """Return the built-in fonts for a text, the default first."""
    return _FONTS.get(language) or _FONTS.get(script, _LATIN_FONTS)


def genre_fonts(script: str, style: str) -> tuple[str, ...]:
    """Return the fonts from which a genre's seed chooses; `style` is "serif" or "sans"."""
    return _GENRE_FONTS[script][style]
