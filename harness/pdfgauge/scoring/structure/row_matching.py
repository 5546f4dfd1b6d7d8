"""Finding each row of a truth's table in an output's, whatever became of the columns."""

from collections import Counter

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel

from pdfgauge.scoring.structure.grid import Grid, has_letter
from pdfgauge.scoring.structure.matching import Matches, Matrix, match_items, text_similarity

_MIN_SIMILARITY = 0.25
_COMPARED_CHARACTERS = 200


def match_rows(truth: Grid, output: Grid) -> Matches:
    """Match rows by their labels, so that values beside another label are wrong, then by cells."""
    own, other = labels(truth), labels(output)
    labelled = {own[label]: other[label] for label in own if label in other}
    # If few labels are found, the output's first column is another one.
    known = labelled if 2 * len(labelled) > len(own) else {}
    return match_items(truth.row_texts, output.row_texts, _similarity, known)


def labels(grid: Grid) -> dict[str, int]:
    """Return the row of each text with a letter that comes once in the first column."""
    cells = [cell for cell in grid.filled if cell.column == 0]
    counts = Counter(cell.text for cell in cells)
    return {
        cell.text: cell.row
        for cell in cells
        if counts[cell.text] == 1 and cell.row_span == 1 and has_letter(cell.text)
    }


def _similarity(truth: list[tuple[str, ...]], output: list[tuple[str, ...]]) -> Matrix:
    """Return the mean of the share of equal cells and the similarity of the rows' texts."""
    codes: dict[str, int] = {}
    # What two sorted lists have in common in order is all that they have in common.
    bags = [
        [sorted(codes.setdefault(text, len(codes)) for text in row) for row in rows]
        for rows in (truth, output)
    ]
    texts = [[" ".join(row)[:_COMPARED_CHARACTERS] for row in rows] for rows in (truth, output)]
    shared = process.cdist(bags[0], bags[1], scorer=Indel.normalized_similarity)
    mean = (shared + text_similarity(texts[0], texts[1])) / 2
    return np.where(mean >= _MIN_SIMILARITY, mean, 0)
