"""Looking a word up in pyspellchecker's list of a language."""

import gzip
from bisect import bisect_left
from functools import cache
from importlib.resources import files

import spellchecker


def is_listed(word: str, language: str) -> bool:
    """Return whether the language's list has this word, which must be in lower case."""
    entries, wanted = _word_list(language), word.encode()

    def word_after(place: int) -> bytes:
        start = entries.find(b'\n"', place) + 2
        return entries[start : entries.find(b'"', start)]

    places = range(entries.rfind(b'\n"'))
    return word_after(bisect_left(places, wanted, key=word_after)) == wanted


@cache
def _word_list(language: str) -> bytes:
    """Return a JSON object with one key on each line, in sorted order.

    It is searched as it is, since parsing it would take as long as ten pages.
    """
    return gzip.decompress((files(spellchecker) / f"resources/{language}.json.gz").read_bytes())
