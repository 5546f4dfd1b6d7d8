"""What `diff` finds: a verdict on each file, and the outcome of them all."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum

from pdfgauge.errors import NOT_COMPARABLE, REGRESSION


class State(StrEnum):
    NEWLY_FAILING = "newly failing"
    WORSE = "worse"
    UNSURE = "unsure"
    FIXED = "fixed"
    BETTER = "better"
    NOT_COMPARED = "not compared"
    SAME = "same"

    def fails(self, *, is_strict: bool) -> bool:
        return self in (State.NEWLY_FAILING, State.WORSE) or (is_strict and self is State.UNSURE)


@dataclass(frozen=True)
class Difference:
    """One way in which the outputs differ. `example` is None unless content may be shown."""

    kind: str
    message: str
    example: str | None = None


@dataclass(frozen=True)
class FileDiff:
    file: str
    state: State
    # Why it has that state, in a few words.
    basis: str = ""
    pages: int | None = None
    # Counted from 1. There are none where an output does not show where its pages end.
    changed_pages: list[int] = field(default_factory=list)
    ocr_pages: list[int] = field(default_factory=list)
    cause: str | None = None
    differences: list[Difference] = field(default_factory=list)
    reproduce: str = ""


@dataclass(frozen=True)
class Side:
    backend: str
    version: str


@dataclass(frozen=True)
class DiffOutcome:
    old: Side
    new: Side
    is_strict: bool
    # The gravest first.
    files: list[FileDiff]

    @property
    def counts(self) -> dict[State, int]:
        found = Counter(file.state for file in self.files)
        return {state: found[state] for state in State}

    @property
    def exit_code(self) -> int:
        if any(file.state.fails(is_strict=self.is_strict) for file in self.files):
            return REGRESSION
        return NOT_COMPARABLE if self.counts[State.NOT_COMPARED] == len(self.files) else 0
