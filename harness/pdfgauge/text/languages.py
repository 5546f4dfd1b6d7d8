"""Languages, each with its script and its commonest words."""

import re
from collections import Counter
from collections.abc import Iterable

# Script detection tries them in this order. An Arabic model writes Persian in Arabic letters.
_LANGUAGES = {
    "Latin": {
        "en": "the and of to that with for is was from",
        "fr": "le les des et du une est dans pour sur au qui",
        "de": "der die und das ist den mit von für nicht auf",
        "es": "el los las y del por con una para",
        "pt": "os do da em não uma com dos para",
        "it": "il di che per della non sono gli nel",
        "nl": "het een van dat op niet voor zijn",
        "sv": "och att är på för",
        "da": "og er på til af",
        "pl": "w z nie się na że jest",
        "tr": "ve bir bu için ile olarak",
        "vi": "và của là có các được",
    },
    "Arabic": {
        "ar": r"في على إلى أن عن هذا هذه [وب]?ال\w\w+",
        "fa": r"از [کك]ه را در ا[یي]ن است با برا[یي] \w\w+ها[یي]",
        "ur": "کے کی میں ہے اور سے",
    },
    "Han": {"ja": "", "zh": "", "zh-Hant": ""},
    "Cyrillic": {"ru": "и что это как был", "uk": "і що це як був"},
    "Hebrew": {"he": ""},
    "Hangul": {"ko": ""},
    "Thai": {"th": ""},
    "Devanagari": {"hi": ""},
    "Greek": {"el": ""},
    "Bengali": {"bn": ""},
    "Tamil": {"ta": ""},
}
SCRIPTS = {tag: script for script, languages in _LANGUAGES.items() for tag in languages}
_COMMON_WORDS = {
    tag: re.compile(_LANGUAGES[script][tag].replace(" ", "|")) for tag, script in SCRIPTS.items()
}
_MIN_LEAD = 2


def likely_language(text: str, tags: Iterable[str]) -> str:
    """Return the language whose commonest words clearly lead in the text, or else "".

    Confidence cannot tell: a model drops another language's accents, and stays confident.
    """
    words = text.lower().split()
    counts = {
        tag: sum(1 for word in words if _COMMON_WORDS[tag].fullmatch(word))
        for tag in tags
        if tag in SCRIPTS
    }
    first, second, *_ = [*sorted(counts.values(), reverse=True), 0, 0]
    return max(counts, key=counts.__getitem__) if first >= second + _MIN_LEAD else ""


def latin_language(words: Counter[str]) -> str:
    """Return the language in Latin script that has the most of these words, English in a tie."""
    latin = _LANGUAGES["Latin"]
    return max(latin, key=lambda tag: sum(words[word] for word in latin[tag].split()))
