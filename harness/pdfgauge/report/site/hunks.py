"""The passages in which two outputs differ, each with some text around it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Opcode

from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.error_spans import LocatedErrors

_CONTEXT = 60
# A hunk ends once it is this long, so that the old and the new text stay level.
_LENGTH = 400
_MAX_SHOWN = 2_000


@dataclass(frozen=True)
class Hunk:
    old: LocatedErrors
    new: LocatedErrors
    # How many characters differ.
    size: int


def hunks_between(old: str, new: str) -> list[Hunk]:
    """Return the hunks in order. White space counts, since it may be all that changed."""
    groups = list(_groups([step for step in edits(old, new).as_opcodes() if step.tag != "equal"]))
    hunks = []
    for index, group in enumerate(groups):
        first, last = group[0], group[-1]
        since = groups[index - 1][-1].src_end if index else 0
        until = groups[index + 1][0].src_start if index + 1 < len(groups) else len(old)
        context = min(first.src_start - since, _CONTEXT), min(until - last.src_end, _CONTEXT)
        lost = [(step.src_start, step.src_end) for step in group]
        added = [(step.dest_start, step.dest_end) for step in group]
        size = sum(end - start for start, end in lost + added)
        hunks.append(Hunk(_excerpt(old, lost, *context), _excerpt(new, added, *context), size))
    return hunks


def _groups(steps: list[Opcode]) -> Iterator[list[Opcode]]:
    group: list[Opcode] = []
    for step in steps:
        if group and (
            step.src_start - group[-1].src_end > 2 * _CONTEXT
            or step.src_start - group[0].src_start > _LENGTH
        ):
            yield group
            group = []
        group.append(step)
    if group:
        yield group


def _excerpt(text: str, spans: list[tuple[int, int]], before: int, after: int) -> LocatedErrors:
    start, end = spans[0][0] - before, spans[-1][1] + after
    differs = bytearray(end - start)
    for first, last in spans:
        differs[first - start : last - start] = b"\x01" * (last - first)
    end = min(end, start + _MAX_SHOWN)
    head, tail = "…" if start else "", "…" if end < len(text) else ""
    marks = bytes(len(head)) + differs[: end - start] + bytes(len(tail))
    return LocatedErrors(head + text[start:end] + tail, marks)
