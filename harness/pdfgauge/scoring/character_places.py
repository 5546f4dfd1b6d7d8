"""Finding each character of a text in another form of that text."""

import re

from pdfgauge.scoring.distance import edits

# For each character of a text, its index in the other form, or ABSENT.
Places = list[int]
ABSENT = -1

_WHITESPACE = re.compile(r"\s")


def places_in(text: str, other: str) -> Places:
    """Return the places in a form that has the same order. All whitespace counts as equal."""
    places = [ABSENT] * len(text)
    spaced = (_WHITESPACE.sub(" ", form) for form in (text, other))
    for source, target, size in edits(*spaced).as_matching_blocks():
        places[source : source + size] = range(target, target + size)
    return places


def places_of_lines(text: str, other: str) -> Places:
    """Return the places in a form that holds the same lines in another order."""
    places, taken = [ABSENT] * len(text), bytearray(len(other))
    searched: dict[str, int] = {}
    # Longest first, since a short line may also be a part of a long one.
    for line in sorted(re.finditer(r"\S(?:.*\S)?", text), key=lambda line: -len(line[0])):
        start = other.find(line[0], searched.get(line[0], 0))
        while start >= 0 and taken.find(1, start, start + len(line[0])) >= 0:
            start = other.find(line[0], start + 1)
        if start >= 0:
            searched[line[0]] = end = start + len(line[0])
            taken[start:end] = b"\1" * (end - start)
            places[line.start() : line.end()] = range(start, end)
    return places


def chained(first: Places, second: Places) -> Places:
    """Return the places in a third form, given those in the second and the second's in it."""
    return [ABSENT if place == ABSENT else second[place] for place in first]
