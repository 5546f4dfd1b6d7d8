"""Character folding, which unifies forms that a reader takes for equal. Use it only to compare."""

import re
import unicodedata

import regex

from pdfgauge.text.characters import TATWEEL, VARIATION_SELECTOR_CLASS
from pdfgauge.text.fast_replacement import Replacer

_VARIATION_SELECTORS = re.compile(f"[{VARIATION_SELECTOR_CLASS}]")
# 10² is not 102, and 1½ is not 11⁄2.
_OUTSIDE_NUMERIC_FORMS = regex.compile(r"[^\p{dt=Super}\p{dt=Sub}\p{dt=Fraction}]+")
_narrow = Replacer({chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)})
straighten_quotes = Replacer(dict.fromkeys("“”„‟", '"') | dict.fromkeys("‘’‚‛", "'"))


def drop_ornaments(text: str) -> str:
    return _VARIATION_SELECTORS.sub("", text.replace(TATWEEL, ""))


def fold_compatible(text: str) -> str:
    """Apply NFKC, except to superscripts, subscripts and fractions."""
    # One character that needs work makes Python normalize all of a text, slowly. So full-width
    # ASCII goes first, and the rest by sentences: nothing composes with a full stop.
    return ".".join(map(_fold_sentence, _narrow(text).split(".")))


def _fold_sentence(text: str) -> str:
    if unicodedata.normalize("NFKC", text) == text:
        return text
    return _OUTSIDE_NUMERIC_FORMS.sub(lambda run: unicodedata.normalize("NFKC", run[0]), text)
