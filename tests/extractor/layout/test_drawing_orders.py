"""Pages that are drawn row by row or at random, so that only their geometry gives their order."""

from random import Random

import pytest
from drawn import drawn, text_at

import pdfgauge

GERMAN = [
    "Im Hafen warten seit Montag drei",
    "Boote auf neue Planken und zwei",
    "Masten aus der Werft neben dem",
    "Leuchtturm am Ende der Mole.",
]
ENGLISH = [
    "The boats lie in the harbour and",
    "wait for the tide to turn before",
    "they put out to sea with all their",
    "nets and crews at break of day.",
]
TIMBER = [["Wood", "Planks", "Price"], ["Oak", "18", "4.50"], ["Ash", "9", "3.20"]]
TIMBER += [["Elm", "7", "2.80"], ["Fir", "30", "1.10"]]


def column(lines, x, top=390):
    return [(x, top - 14 * row, line) for row, line in enumerate(lines)]


def row_by_row(texts):
    return sorted(texts, key=lambda text: (-text[1], text[0]))


def shuffled(texts):
    return Random(3).sample(texts, len(texts))


def extracted(texts, shapes=""):
    return pdfgauge.extract(drawn("".join(text_at(*text) for text in texts) + shapes), ocr="never")


def words_of(texts):
    return " ".join(text for _, _, text in texts).split()


@pytest.mark.parametrize("order", [row_by_row, shuffled])
@pytest.mark.parametrize(
    "lines", [GERMAN * 3, [*ENGLISH, "Tides."]], ids=["with many capitals", "short"]
)
def test_columns_of_prose_are_read_in_turn(order, lines):
    texts = column(lines, 30) + column(lines, 300)
    document = extracted(order(texts))
    assert (document.text.split(), document.tables) == (words_of(texts), [])


@pytest.mark.parametrize("order", [row_by_row, shuffled])
def test_a_ruled_table_takes_nothing_from_the_next_column(order):
    cells = [
        (35 + 70 * place, 250 - 17 * row, cell)
        for row, line in enumerate(TIMBER)
        for place, cell in enumerate(line)
    ]
    rules = [f"30 {261 - 17 * row} m 240 {261 - 17 * row} l S " for row in range(6)]
    rules += [f"{x} 261 m {x} 176 l S " for x in range(30, 241, 70)]
    texts = column(ENGLISH * 2, 30) + cells + column(ENGLISH * 4, 300)
    document = extracted(order(texts), "".join(rules))
    assert [table.rows for table in document.tables] == [TIMBER]
    assert document.text.split() == words_of(texts)


def test_notes_in_boxes_with_lines_to_their_places_are_no_table():
    texts = column(["Boats", "Ropes", "Sails"], 30) + column(["Changed", "Moved", "Added"], 445)
    boxes = "440 359 120 42 re S 440 387 m 560 387 l S 30 373 m 560 373 l S"
    assert extracted(texts, boxes).tables == []
