"""Assertions: single facts that an output must show, where nobody typed the whole truth."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import astuple, dataclass, replace
from typing import Literal

AssertionKind = Literal["present", "absent", "order", "cell"]


@dataclass(frozen=True)
class Assertion:
    kind: AssertionKind
    # One text, or for `order` two or more.
    texts: tuple[str, ...]
    name: str = ""
    # The heads of a cell's column, and the labels of its row.
    under: tuple[str, ...] = ()
    beside: tuple[str, ...] = ()
    # The texts of the cells that touch it.
    above: str = ""
    below: str = ""
    left: str = ""
    right: str = ""
    # How many characters of each text may be wrong.
    max_edits: int = 0
    ignore_case: bool = False
    # If it is true, every dash and the minus sign read as a hyphen.
    ignore_dashes: bool = False
    # If it is false, a text may start or end inside a word, though never inside a number.
    whole_words: bool = True
    # If one is not 0, only so many characters at that end of the output are searched.
    first: int = 0
    last: int = 0
    # The page to search, from 1, or 0 for all.
    page: int = 0

    @property
    def neighbours(self) -> dict[str, str]:
        sides = {"above": self.above, "below": self.below, "left": self.left, "right": self.right}
        return {side: text for side, text in sides.items() if text}

    @property
    def all_texts(self) -> tuple[str, ...]:
        return (*self.texts, *self.under, *self.beside, *self.neighbours.values())

    @property
    def facts(self) -> tuple[object, ...]:
        """All that its verdict depends on."""
        return astuple(replace(self, name=""))

    @property
    def description(self) -> str:
        words = [f"{self.name}:"] if self.name else []
        words.append(" before ".join(f'"{text}"' for text in self.texts))
        words += [f'under "{text}"' for text in self.under]
        words += [f'beside "{text}"' for text in self.beside]
        words += [f'{side}="{text}"' for side, text in self.neighbours.items()]
        return " ".join(" ".join(words).split())


def labelled(assertions: Iterable[Assertion]) -> dict[str, Assertion]:
    """Key the assertions by labels that hold none of their text, such as "present 2"."""
    counts: Counter[str] = Counter()
    by_label = {}
    for assertion in assertions:
        counts[assertion.kind] += 1
        by_label[f"{assertion.kind} {counts[assertion.kind]}"] = assertion
    return by_label
