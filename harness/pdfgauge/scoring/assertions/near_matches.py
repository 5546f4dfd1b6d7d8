"""Approximate search for a text inside another, by Sellers' algorithm."""

from typing import NamedTuple

import numpy as np


class NearMatch(NamedTuple):
    start: int
    end: int
    edits: int


def near_matches(wanted: str, text: str, max_edits: int) -> list[NearMatch]:
    """Return, for each place where a near match ends, the longest of those with fewest edits."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), dtype="<u4")
    # One number holds both a path's edits and its start, so that a minimum keeps them together.
    edit = len(text) + 1
    row = np.arange(edit, dtype=np.int64)
    insertions = row * edit
    for character in wanted:
        diagonal = row[:-1] + np.where(codes == ord(character), 0, edit)
        row += edit
        np.minimum(row[1:], diagonal, out=row[1:])
        row = np.minimum.accumulate(row - insertions) + insertions
    edits, starts = np.divmod(row, edit)
    ends = np.flatnonzero(edits <= max_edits)
    return list(map(NearMatch, starts[ends].tolist(), ends.tolist(), edits[ends].tolist()))
