"""Fast replacement of rare characters."""

import re
from collections.abc import Mapping


class Replacer:
    """A faster `str.translate`, for texts in which few of the table's characters occur."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table
        self._pattern = re.compile(f"[{re.escape(''.join(table))}]")

    def found_in(self, text: str) -> list[str]:
        return self._pattern.findall(text)

    def __call__(self, text: str) -> str:
        for character in set(self.found_in(text)):
            text = text.replace(character, self._table[character])
        return text
