"""Fast replacement of rare characters."""

import re
from collections.abc import Mapping

# Searching for so few characters one by one is quicker than a pattern.
_MAX_SEARCHED_APART = 12


class Replacer:
    """A faster `str.translate`, for texts in which few of the table's characters occur."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        self._pattern = re.compile(f"[{re.escape(''.join(table))}]")

    def found_in(self, text: str) -> list[str]:
        return self._pattern.findall(text)

    def __call__(self, text: str) -> str:
        is_small = len(self._table) <= _MAX_SEARCHED_APART
        for character in self._table if is_small else set(self.found_in(text)):
            text = text.replace(character, self._table[character])
        return text
