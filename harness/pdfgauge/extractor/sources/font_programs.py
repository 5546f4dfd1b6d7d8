"""What an embedded TrueType or OpenType font says of its glyphs.

Its cmap gives the plain glyphs' characters. Following its substitutions from there gives those of
joining forms, ligatures and conjuncts, which producers often map wrongly or not at all.
"""

import struct
import sys
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import TypeVar

from pdfgauge.extractor.sources import font_tables
from pdfgauge.extractor.sources.font_tables import Substitution
from pdfgauge.extractor.sources.glyph_names import named_text
from pdfgauge.text.characters import PRESENTATION_FORMS

# A few bytes of a table can list far more entries than any font has.
_MAX_ENTRIES = 100_000
_MAX_READINGS = 8
_MAX_DEPTH = 6
_MAX_READING_LENGTH = 20
# Older Indic fonts list the virama after a consonant that is written under or after the base.
_SUBJOINING = {b"blwf", b"pstf", b"pref"}
_JOINED_TO_NEXT = {b"init", b"medi"}
_NOT_JOINED_TO_NEXT = {b"fina", b"isol"}
_VIRAMA_CLASS = 9
# The reading of a glyph that is only a part of a letter, such as its dots.
_PART = ""

_Entry = TypeVar("_Entry")


class FontProgram:
    """Each table is read when it is needed, and only as far as it is sound."""

    def __init__(self, data: bytes) -> None:
        self._tables = defaultdict(bytes, font_tables.tables_of(data))
        self._derived: dict[int, list[str]] = {}

    @property
    def has_substitutions(self) -> bool:
        return bool(self._tables[b"GSUB"])

    def glyph_of_code(self, code: int) -> int:
        """Return the glyph that a code of a symbolic simple font selects, or 0."""
        return self._symbol_map.get(0xF000 + code) or self._symbol_map.get(code, 0)

    def readings(self, glyph: int) -> list[str]:
        """Return the texts that a glyph may stand for, the most direct first."""
        if not glyph or _PART in (readings := self._readings(glyph, _MAX_DEPTH)):
            return []
        return readings or list(filter(None, [named_text(self._names.get(glyph, ""))]))

    def ends_joining(self, glyph: int) -> bool:
        """Return whether a glyph is a letter's final or isolated form, and no other."""
        if not self.has_substitutions:
            texts = self._characters.get(glyph, [])
            has_joined_form = not self._letters_with_joined_forms.isdisjoint(map(_plain, texts))
            return has_joined_form and not any(map(_is_joined_form, texts))
        rules = self._rules_by_output.get(glyph, [])
        if any(features & _JOINED_TO_NEXT for _, _, features in rules):
            return False
        letters = [inputs for inputs, _, features in rules if features & _NOT_JOINED_TO_NEXT]
        return not self._joining_letters.isdisjoint([(glyph,), *letters])

    def _readings(self, glyph: int, depth: int) -> list[str]:
        if glyph in self._derived:
            return self._derived[glyph]
        readings = list(map(_plain, self._characters.get(glyph, ())))
        if not depth:
            return readings
        # It is stored first, since substitutions may lead back to the glyph.
        self._derived[glyph] = readings
        for inputs, _, features in self._rules_by_output.get(glyph, ()):
            choices = [self._readings(source, depth - 1) for source in inputs]
            for parts in islice(product(*choices), _MAX_READINGS):
                text = "".join(parts) if all(parts) else _PART
                if text and features & _SUBJOINING and _is_virama(text[-1]):
                    text = text[-1] + text[:-1]
                is_wanted = len(readings) < _MAX_READINGS and len(text) <= _MAX_READING_LENGTH
                if text not in readings and (is_wanted or text == _PART):
                    readings.append(text)
        return readings

    @cached_property
    def _characters(self) -> dict[int, list[str]]:
        characters = defaultdict(list)
        for code, glyph in _sound(
            font_tables.character_map(self._tables[b"cmap"], is_unicode=True)
        ):
            characters[glyph].append(chr(min(code, sys.maxunicode)))
        return characters

    @cached_property
    def _symbol_map(self) -> dict[int, int]:
        return dict(_sound(font_tables.character_map(self._tables[b"cmap"], is_unicode=False)))

    @cached_property
    def _names(self) -> dict[int, str]:
        return dict(_sound(font_tables.glyph_names(self._tables[b"post"])))

    @cached_property
    def _rules(self) -> list[Substitution]:
        return _sound(font_tables.substitutions(self._tables[b"GSUB"]))

    @cached_property
    def _rules_by_output(self) -> dict[int, list[Substitution]]:
        rules = defaultdict(list)
        for rule in self._rules:
            rules[rule[1]].append(rule)
        return rules

    @cached_property
    def _joining_letters(self) -> set[tuple[int, ...]]:
        return {
            inputs
            for inputs, _, features in self._rules
            if not _JOINED_TO_NEXT.isdisjoint(features)
        }

    @cached_property
    def _letters_with_joined_forms(self) -> set[str]:
        texts = (text for texts in self._characters.values() for text in texts)
        return set(map(_plain, filter(_is_joined_form, texts)))


def _plain(character: str) -> str:
    return PRESENTATION_FORMS.get(character, character)


def _is_joined_form(character: str) -> bool:
    return unicodedata.decomposition(character).startswith(("<initial>", "<medial>"))


def _is_virama(character: str) -> bool:
    return unicodedata.combining(character) == _VIRAMA_CLASS


def _sound(entries: Iterator[_Entry]) -> list[_Entry]:
    """Return the entries that precede any damage."""
    sound: list[_Entry] = []
    with suppress(struct.error):
        sound.extend(islice(entries, _MAX_ENTRIES))
    return sound
