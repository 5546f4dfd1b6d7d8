"""Numbers that a person should look at. None is ever corrected."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import regex

from pdfgauge.external.ocr_words import Word
from pdfgauge.extractor.recognized import Recognized
from pdfgauge.model.document import Block, Cell, Doubt

_SURE = 0.9
_NUMBER = regex.compile(r"\d+(?:[.,:/٫٬-]\d+)*")
# With any groups of thousands, which only the larger numbers of a column have.
_WHOLE_PART = regex.compile(r"(?<![\d.,٫])[-−+]?\d+(?:[,.'٬ ]\d{3}(?!\d)|,\d\d(?=,\d))*")
_MIN_ALIKE = 2


def doubts(block: Block, parts: list[Recognized]) -> Iterator[Doubt]:
    listed = []
    for cell, usual in _misfits(block.cells):
        if inside := [each for each in parts if _is_in(each, cell)]:
            listed += inside
            confidence = min(word.confidence for each in inside for word in each.line.words)
            reason = f"its column has the form {usual}"
            yield Doubt(cell.text, cell.box, round(confidence, 3), reason)
    for part in (each for each in parts if each not in listed):
        for number, words in _numbers(part.line.words):
            if (confidence := min(word.confidence for word in words)) < _SURE:
                yield Doubt(number, part.box_of(words), round(confidence, 3), "low confidence")


def _numbers(words: list[Word]) -> Iterator[tuple[str, list[Word]]]:
    owners = [word for word in words for _ in " " * word.follows_space + word.text]
    text = "".join(" " * word.follows_space + word.text for word in words)
    for number in _NUMBER.finditer(text):
        yield number[0], owners[number.start() : number.end()]


def _misfits(cells: list[Cell]) -> Iterator[tuple[Cell, str]]:
    """In a column of numbers, each cell below the heading that is not written as most are."""
    columns = defaultdict(list)
    for cell in cells:
        if cell.text and cell.column_span == 1 and (cell.row or _NUMBER.match(cell.text)):
            columns[cell.column].append(cell)
    for column in columns.values():
        forms = [_form(cell.text) for cell in column]
        usual, alike = Counter(forms).most_common(1)[0]
        if "0" in usual and alike >= _MIN_ALIKE and 2 * alike >= len(column):
            yield from ((c, usual) for c, form in zip(column, forms, strict=True) if form != usual)


def _form(text: str) -> str:
    """£1,250.50 has the form £0.00."""
    return regex.sub(r"\d", "0", _WHOLE_PART.sub("0", text))


def _is_in(part: Recognized, cell: Cell) -> bool:
    left, top, right, bottom = part.box
    x, y = (left + right) / 2, (top + bottom) / 2
    return cell.box[0] <= x <= cell.box[2] and cell.box[1] <= y <= cell.box[3]
