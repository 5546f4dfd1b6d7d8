"""A quick test of whether a truth and an output come from the same document."""

import unicodedata

import regex

_NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")
_MIN_LETTERS = 40
_SAMPLES, _SAMPLE_LENGTH = 100, 8
_MIN_SHARE_OF_RUNS = 0.15
# A short cell is often found by chance, so more of the cells must be.
_MIN_CELL_LENGTH = 4
_MIN_SHARE_OF_CELLS = 0.8


def are_related(truth: str, output: str) -> bool | None:
    """Look for samples of the truth's letters and digits, or return None if either has too few."""
    wanted, given = _letters(truth), _letters(output)
    if min(len(wanted), len(given)) < _MIN_LETTERS:
        return None
    starts = range(0, len(wanted) - _SAMPLE_LENGTH, _step(len(wanted)))
    runs = [wanted[start : start + _SAMPLE_LENGTH] for start in starts]
    if _share_found(runs, given) >= _MIN_SHARE_OF_RUNS:
        return True
    # An output that reads a table down its columns has the cells, but no run across them.
    rows = (line.split("\t") for line in truth.splitlines() if "\t" in line)
    texts = (_letters(cell) for row in rows for cell in row)
    cells = [text for text in texts if len(text) >= _MIN_CELL_LENGTH]
    return bool(cells) and _share_found(cells[:: _step(len(cells))], given) >= _MIN_SHARE_OF_CELLS


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", unicodedata.normalize("NFKC", text).casefold())


def _step(length: int) -> int:
    return max(length // _SAMPLES, 1)


def _share_found(samples: list[str], text: str) -> float:
    return sum(sample in text for sample in samples) / len(samples)
