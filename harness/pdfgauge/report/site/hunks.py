"""The passages in which two outputs differ, each with some text around it."""

from collections.abc import Iterator
from dataclasses import dataclass

from rapidfuzz.distance import Opcode, Postfix, Prefix

from pdfgauge.scoring.distance import edits
from pdfgauge.scoring.error_spans import LocatedErrors

_CONTEXT = 60
# A hunk ends once it is this long, so that the old and the new text stay level.
_LENGTH = 400
_MAX_SHOWN = 2_000
# Between two changes of letters, a match of up to this length is taken to be chance.
_MAX_CHANCE_MATCH = 3


@dataclass(frozen=True)
class Hunk:
    old: LocatedErrors
    new: LocatedErrors
    # How many characters differ.
    size: int


def hunks_between(old: str, new: str) -> list[Hunk]:
    """Return the hunks in order. White space counts, since it may be all that changed."""
    groups = list(_groups(_changes(old, new)))
    hunks = []
    for index, group in enumerate(groups):
        first, last = group[0], group[-1]
        since = groups[index - 1][-1].src_end if index else 0
        until = groups[index + 1][0].src_start if index + 1 < len(groups) else len(old)
        before, after = old[since : first.src_start], old[last.src_end : until]
        context = _context_length(before[::-1]), _context_length(after)
        lost = [(step.src_start, step.src_end) for step in group]
        added = [(step.dest_start, step.dest_end) for step in group]
        size = sum(end - start for start, end in lost + added)
        hunks.append(Hunk(_excerpt(old, lost, *context), _excerpt(new, added, *context), size))
    return hunks


def _changes(old: str, new: str) -> list[Opcode]:
    """Return the stretches that differ, joining those that only a chance match parts."""

    def has_text(step: Opcode) -> bool:
        changed = old[step.src_start : step.src_end] + new[step.dest_start : step.dest_end]
        return not changed.isspace()

    runs: list[list[Opcode]] = []
    for step in edits(old, new).as_opcodes():
        if step.tag == "equal":
            continue
        last = runs[-1][-1] if runs else None
        is_near = last and step.src_start - last.src_end <= _MAX_CHANCE_MATCH
        # Where only white space changed, the letters between are really the same.
        if last and is_near and has_text(last) and has_text(step) and not _is_long(runs[-1]):
            runs[-1].append(step)
        else:
            runs.append([step])
    return [_joined(run, old, new) for run in runs]


def _joined(steps: list[Opcode], old: str, new: str) -> Opcode:
    """Return the steps as one, less the ends that agree, which an alignment may have scattered."""
    start, end = steps[0].src_start, steps[-1].src_end
    new_start, new_end = steps[0].dest_start, steps[-1].dest_end
    lost, added = old[start:end], new[new_start:new_end]
    tail = Postfix.similarity(lost, added)
    head = min(Prefix.similarity(lost, added), min(len(lost), len(added)) - tail)
    return Opcode("replace", start + head, end - tail, new_start + head, new_end - tail)


def _is_long(steps: list[Opcode]) -> bool:
    return steps[-1].src_end - steps[0].src_start > _LENGTH


def _context_length(text: str) -> int:
    """Return how much of the text's start to show. A cut word's letters would change shape."""
    if len(text) <= _CONTEXT:
        return len(text)
    spaces = (index for index in range(_CONTEXT, _CONTEXT // 2, -1) if text[index].isspace())
    return next(spaces, _CONTEXT)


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
