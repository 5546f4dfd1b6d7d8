"""Detecting the script of a text, and guessing its language from that."""

import regex

_SAMPLE_CHARACTERS = 20_000
_LANGUAGES = {
    "latin": "en",
    "arabic": "ar",
    "hebrew": "he",
    "han": "zh-Hans",
    "hangul": "ko",
    "thai": "th",
    "devanagari": "hi",
    "cyrillic": "ru",
    "greek": "el",
    "bengali": "bn",
    "tamil": "ta",
}
_LETTERS = {script: regex.compile(rf"\p{{{script}}}") for script in _LANGUAGES}
_KANA = regex.compile(r"[\p{Hiragana}\p{Katakana}]")
_ANY_LETTER = regex.compile(r"\p{L}")
_PERSIAN_LETTERS = regex.compile("[یکپچژگ]")
_ARABIC_LETTERS = regex.compile("[يكة]")
_NAMES = {"han": "chinese", "hangul": "korean"}


def script_of(text: str) -> str:
    """Return the main script: `japanese`, `chinese`, `korean`, `arabic`, `latin`, … or `other`."""
    script = _main_script(text[:_SAMPLE_CHARACTERS])
    return _NAMES.get(script, script)


def language_of(text: str) -> str | None:
    """Return the commonest language of the text's script, as a BCP 47 tag."""
    sample = text[:_SAMPLE_CHARACTERS]
    script = _main_script(sample)
    if script == "japanese":
        return "ja"
    if script == "arabic" and _count(_PERSIAN_LETTERS, sample) > _count(_ARABIC_LETTERS, sample):
        return "fa"
    if script == "han" and _unencodable(sample, "big5") < _unencodable(sample, "gb2312"):
        return "zh-Hant"
    return _LANGUAGES.get(script)


def _main_script(sample: str) -> str:
    counts = {script: float(_count(letters, sample)) for script, letters in _LETTERS.items()}
    kana = _count(_KANA, sample)
    counts["other"] = _count(_ANY_LETTER, sample) - kana - sum(counts.values())
    if 50 * kana > counts["han"]:
        counts["japanese"] = kana + counts.pop("han")
    # Latin terms turn up in every script's documents; the reverse is rare.
    counts["latin"] /= 4
    return max(counts, key=counts.__getitem__)


def _count(letters: regex.Pattern[str], sample: str) -> int:
    return len(letters.findall(sample))


def _unencodable(sample: str, encoding: str) -> int:
    return sample.encode(encoding, "replace").count(b"?")
