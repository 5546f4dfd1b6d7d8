"""Telling a compound's hyphen from one that only breaks a word at a line's end."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from pdfgauge.text.languages import latin_language
from pdfgauge.text.word_lists import is_listed


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN_START = re.compile(r"\b\w+-$")
# Only these write many compounds with a hyphen.
_LANGUAGES_WITH_LISTS = "en", "fr"
# These are words, or are listed as such, but are written solid with the rest of a word.
_PREFIXES = _words("""
    ab ad an anti auto be bi bio co com con contra counter de di dis down electro em en ex extra
    fore geo hydro hyper infra inter intra macro meta micro mid mini mis mono multi nano neo
    out over para per photo poly pre pro re semi sub super sur tele trans tri ultra un under uni
    up
""")
_SUFFIXES = _words("""
    able age ally ant ants ate ated ates ding dom est ful hood ing ion ions ism ist less let ling
    man men ness ping ship sing ted ting tic tics tin ton tor tors ward wise
""")
# These take a hyphen even beside a word that the list lacks, or in a word that it has solid.
_FIRST_ELEMENTS = _words("cross half high long low quasi self short well")
_LAST_ELEMENTS = _words("""
    associated aware based dependent derived driven free friendly induced level linked mediated
    oriented related resistant scale sensitive specific type
""")
# Shorter words are too like syllables, but for these.
_MIN_ELEMENT_LENGTH = 3
_SHORT_ELEMENTS = _words("by ci il in là of to up")
_MIN_PARTICIPLE_LENGTH = 8
# So few capitals that spell no word are a code or a pair of abbreviations.
_MAX_CODE_LENGTH = 6


class Spellings:
    """How one page and its language spell words. The page is read when a word is first broken."""

    def __init__(self, text: str) -> None:
        self._text = text

    def keeps_hyphen(self, before: str, after: str) -> bool:
        """Return whether a hyphen stays between these two, each of letters and inner hyphens."""
        if after[0].isupper() and not (before.isupper() and after.isupper()):
            return True
        *earlier, start = before.lower().split("-")
        rest, *later = after.lower().split("-")
        hyphenated, solid = self._counts[f"{start}-{rest}"], self._counts[start + rest]
        if hyphenated != solid:
            return hyphenated > solid
        if len(start) == 1 or len(rest) == 1:
            return start.isascii()
        if not self._language:
            return bool(earlier or later)
        if is_listed(start + rest, self._language):
            return False
        if after.isupper() and not self._is_word(start) and len(start + rest) <= _MAX_CODE_LENGTH:
            return True
        if start in _FIRST_ELEMENTS or (rest in _LAST_ELEMENTS and start not in _PREFIXES):
            return True
        if earlier or later:
            return self._is_word(start) or self._is_word(rest)
        if start in _PREFIXES or rest in _SUFFIXES:
            return False
        # A participle takes a hyphen after any word, even a name that no list has.
        is_participle = len(rest) >= _MIN_PARTICIPLE_LENGTH and rest.endswith(("ed", "ing"))
        return self._is_element(rest) and (is_participle or self._is_element(start))

    def _is_element(self, word: str) -> bool:
        is_long = len(word) >= _MIN_ELEMENT_LENGTH or word in _SHORT_ELEMENTS
        return is_long and self._is_word(word)

    def _is_word(self, word: str) -> bool:
        # The end of the broken word is itself counted once.
        return self._counts[word] > 1 or is_listed(word, self._language)

    @cached_property
    def _counts(self) -> Counter[str]:
        """The page's words, and the pairs of elements in its compounds, in lower case."""
        lines = self._text.lower().split("\n")
        whole = (_BROKEN_START.sub("", line) if line.endswith("-") else line for line in lines)
        counts = Counter(_WORD.findall("\n".join(whole)))
        for compound in [word for word in counts if word.count("-") > 1]:
            counts.update(map("-".join, pairwise(compound.split("-"))))
        return counts

    @cached_property
    def _language(self) -> str:
        """The page's language if a list of its words is used, else nothing."""
        language = latin_language(self._counts)
        return language if language in _LANGUAGES_WITH_LISTS else ""
