"""Finding tables on small pages, on which each character is half an em wide."""

from itertools import count, product

import pytest

from pdfgauge.extractor.layout.blocks import lay_out
from pdfgauge.extractor.page_content import PageContent, Tag, TaggedCell, TextPiece
from pdfgauge.extractor.params import ExtractorParams

TIMBER = [["Wood", "Planks", "Price"], ["Oak", "18", "4.50"], ["Ash", "", "3.20"], ["Elm", "7", ""]]
PROSE = ["The boats lie in the harbour and", "wait for the tide to turn before"]


class Sheet:
    """A page that is drawn in the order of the calls."""

    def __init__(self):
        self.content = PageContent(1, 6000, 3000, (0, 0, 6000, 3000))
        self._order = count(1)

    def text(self, text, x, y, angle=0, mcid=None):
        order, pieces = next(self._order), self.content.pieces.setdefault(angle, [])
        for at, letter in enumerate(text):
            left = x + 5 * at
            pieces.append(TextPiece(letter, left, left + 5, y, 10, "Serif", order=order, mcid=mcid))
        return self

    def rows(self, rows, xs=(5, 105, 205), top=510):
        """Draw cell after cell. A cell's lines are 12 points apart, and rows 8 more."""
        for row in rows:
            for x, cell in zip(xs, row, strict=False):
                for at, line in enumerate(cell.splitlines()):
                    self.text(line, x, top + 12 * at)
            top += 20 + 12 * max(cell.count("\n") for cell in row)
        return self

    def level(self, *ys, left=0, right=300):
        self.content.rules += [(left, y, right, y) for y in ys]
        return self

    def upright(self, *xs, top=500, bottom=580):
        self.content.rules += [(x, top, x, bottom) for x in xs]
        return self

    def blocks(self):
        return lay_out(self.content, ExtractorParams())

    def tables(self):
        texts = (block.text for block in self.blocks() if block.role == "table")
        return [[line.split("\t") for line in text.split("\n")] for text in texts]

    def spans(self):
        cells = (cell for block in self.blocks() for cell in block.cells)
        spans = {cell.text: (cell.row_span, cell.column_span) for cell in cells}
        return {text: span for text, span in spans.items() if span != (1, 1)}


@pytest.mark.parametrize(
    ("ys", "xs"),
    [
        ((), ()),
        ((500, 520, 580), ()),
        ((500, 520, 580), (100, 200)),
        ((500, 520, 540, 560, 580), (0, 100, 300)),
        ((500, 520, 540, 560, 580), (0, 100, 200, 300)),
    ],
)
def test_a_table_is_the_same_with_any_of_its_rules(ys, xs):
    assert Sheet().rows(TIMBER).level(*ys).upright(*xs).tables() == [TIMBER]


def test_a_boxed_head_keeps_its_body():
    sheet = Sheet().rows(TIMBER).level(500, 520).upright(0, 100, 200, 300, bottom=520)
    assert sheet.tables() == [TIMBER]


def test_a_table_that_is_drawn_by_column_keeps_its_rows():
    sheet = Sheet()
    for x, column in zip((5, 105, 205), zip(*TIMBER, strict=True), strict=True):
        sheet.rows([[cell] for cell in column], [x])
    assert sheet.tables() == [TIMBER]


def test_a_missing_rule_makes_a_span():
    sheet = Sheet().rows([["Timber"], ["Oak", "18", "m"], ["", "12", "kg"], ["Ash", "7", "m"]])
    sheet.level(500, 520, 560, 580).level(540, left=100).upright(0, 300).upright(100, 200, top=520)
    assert sheet.spans() == {"Timber": (1, 3), "Oak": (2, 1)}


def test_a_short_rule_shows_the_columns_of_a_head():
    sheet = Sheet().text("Stock", 150, 490).rows(TIMBER)
    sheet.level(480, 520, 580, right=240).level(500, left=100, right=240)
    assert sheet.spans() == {"Stock": (1, 2), "Wood": (2, 1)}


def test_wrapped_cells_and_section_titles_keep_their_rows():
    rows = [
        ["Wood", "Use", "Price"],
        ["Hardwoods"],
        ["Oak", "Keels and\nRibs", "4.50"],
        *TIMBER[2:],
    ]
    (table,) = Sheet().rows(rows).tables()
    assert table[1:3] == [["Hardwoods", "", ""], ["Oak", "Keels and Ribs", "4.50"]]


def test_shading_parts_rows_whose_lines_are_evenly_spaced():
    sheet = Sheet()
    lines = [["Wood", "Use"], ["Oak", "Keels"], ["Red", "Ribs"], ["Ash", "Oars"], ["Elm", "Piles"]]
    for at, line in enumerate([*lines, ["Fir", "Masts"]]):
        sheet.rows([line], top=510 + 12 * at)
    sheet.content.fills += [(0, 516, 200, 540), (0, 552, 200, 564)]
    assert sheet.tables()[0][1] == ["Oak Red", "Keels Ribs"]


def test_leaders_currency_signs_and_tight_figures():
    rows = [[f"{name} . . . . . . .", "$", "1,200 3.5"] for name in ("Oak", "Ash", "Elm")]
    (table,) = Sheet().rows(rows, (5, 105, 140)).tables()
    assert table == [[name, "$ 1,200", "3.5"] for name in ("Oak", "Ash", "Elm")]


def test_a_right_to_left_table_starts_at_the_right():
    (table,) = Sheet().rows([["1", "בא"], ["9", "דג"], ["4", "וה"]]).tables()
    assert table == [["אב", "1"], ["גד", "9"], ["הו", "4"]]


def test_a_turned_head_is_in_its_cell():
    sheet = Sheet().rows([["Wood"], *TIMBER[1:]]).text("Planks", 470, -150, angle=90)
    sheet.text("Price", 470, -250, angle=90).level(460, 520, 540, 560, 580)
    assert sheet.upright(0, 100, 200, 300, top=460).tables() == [TIMBER]
    assert len(sheet.blocks()) == 1


def test_a_caption_and_a_note_inside_the_border_are_outside_the_table():
    sheet = Sheet().text("Table 1: Timber", 5, 490).rows(TIMBER).text("Source: the yard", 5, 590)
    sheet.level(480, 500, 520, 540, 560, 580, 600).upright(0, 300, top=480, bottom=600)
    assert sheet.upright(100, 200).tables() == [TIMBER]
    assert len(sheet.blocks()) == 3


def test_a_table_beside_prose_takes_none_of_it():
    sheet = Sheet().rows([["\n".join(PROSE + PROSE[1:] * 10)]], [400], top=486).rows(TIMBER)
    assert sheet.tables() == [TIMBER]


def test_passages_that_start_level_in_each_row_are_a_table():
    passage = "\n".join(PROSE)
    (table,) = Sheet().rows([[passage, passage]] * 3, (5, 205)).tables()
    assert table == [[" ".join(PROSE)] * 2] * 3


def test_tags_give_a_table_that_geometry_would_not():
    sheet, rows = Sheet(), [["Name:", "Ada"], ["Town:", "Hull"]]
    for mcid, (row, column) in enumerate(product(range(2), repeat=2)):
        sheet.text(rows[row][column], 100 * column, 510 + 20 * row, mcid=mcid)
        cell = TaggedCell(1, row, column, 1, 1)
        sheet.content.tags[mcid] = Tag(mcid, mcid + 2, cell=cell)
    assert sheet.tables() == [rows]
    assert Sheet().rows(rows).tables() == []


@pytest.mark.parametrize(
    "rows",
    [
        [["•", "Oak planks"]] * 3,
        [["1.", "Oak planks"], ["2.", "Ash oars"], ["3.", "Elm piles"]],
        [["Preface", "1"], ["The harbour", "4"], ["The boats", "19"]],
        [[str(tick), "", str(tick / 10)] for tick in (80, 60, 40, 20, 0)],
        [["Ada Marsh\n4 Quay Lane\nHull", "Tom Reed\n9 Mill Road\nLeeds"]],
        [["\n".join(PROSE + PROSE[1:] * 6), "", "\n".join(PROSE + PROSE[1:] * 6)]],
    ],
    ids=["bullets", "numbers", "contents", "axes", "addresses", "prose"],
)
def test_what_only_looks_like_a_table_is_none_and_loses_no_text(rows):
    blocks = Sheet().rows(rows).blocks()
    assert not any(block.cells for block in blocks)
    words = {word for row in rows for cell in row for word in cell.split() if word.isalpha()}
    assert words <= {word for block in blocks for word in block.text.split()}


def test_a_typed_rule_parts_the_head_and_is_no_cell():
    assert Sheet().rows([TIMBER[0], ["-" * 48], *TIMBER[1:]]).tables() == [TIMBER]


def test_the_lines_of_ruled_cells_that_are_drawn_whole_are_one_row():
    addresses = ["Ada Marsh\nQuay Lane\nHull\nEngland", "Tom Reed\nMill Road\nLeeds\nEngland"]
    sheet = Sheet().rows([["From", "To"], ["Yard", "Mill"], addresses]).level(500, 520, 540, 600)
    (table,) = sheet.upright(0, 100, 300, bottom=600).tables()
    assert table[2:] == [[address.replace("\n", " ") for address in addresses]]


def test_vertical_rules_that_stop_short_of_the_horizontal_ones_leave_a_table_whole():
    sheet = Sheet().rows(TIMBER).level(497, 520, 560, 583)
    for top, bottom in ((501, 518), (524, 558), (564, 581)):
        sheet.upright(100, top=top, bottom=bottom)
    assert sheet.tables() == [TIMBER]


def test_a_column_of_numbers_before_one_that_rises_is_no_table_of_contents():
    rows = [["Oak", "18", "4"], ["Ash", "12", "7"], ["Elm", "9", "12"]]
    assert Sheet().rows(rows).tables() == [rows]


def test_a_label_that_is_centred_beside_rows_of_words_does_not_join_them():
    rows = [["", "Oak", "Keels"], ["", "Ash", "Oars"], ["", "Elm", "Piles"], ["", "Fir", "Masts"]]
    sheet = Sheet().rows([["Kind", "Name", "Use"]]).level(500, 520, 600)
    (table,) = sheet.text("Wood", 5, 560).rows(rows, top=530).tables()
    assert [row[1:] for row in table[1:]] == [row[1:] for row in rows]


def test_a_running_head_and_the_prose_under_it_are_no_part_of_a_table():
    sheet = Sheet().rows([["2", "", "Timber"]], top=440)
    sheet.rows([["\n".join([PROSE[0] + " there"] * 3)]], top=464)
    assert sheet.rows(TIMBER).tables() == [TIMBER]


def test_the_stretched_lines_of_references_are_no_table():
    sheet = Sheet().rows([["[Ash15]", "A. Ash, The boats of the old harbour, 2015."]], xs=(5, 60))
    stretched = [["[Elm16]", "B. Elm,", "Piles", "and"], ["", "Planks,", "Hull,", "2016."]]
    sheet.rows(stretched, xs=(5, 60, 160, 250), top=530)
    sheet.rows([["[Oak17]", "C. Oak,", "Keels", "2017."]], xs=(5, 60, 160, 250), top=570)
    assert sheet.tables() == []


def test_a_table_above_a_stretched_line_does_not_cut_it_into_columns():
    sheet = Sheet().rows(TIMBER).level(500, 520, 580)
    words = [PROSE[0], "wait.", "They sail.", "We row.", "So"]
    sheet.rows([words], (5, 180, 215, 275, 320), 640).text(PROSE[1], 5, 652)
    sheet.text("Then they rest.", 5, 664)
    assert " ".join(words) in " ".join(block.text for block in sheet.blocks())


def test_a_rule_in_the_margin_makes_no_table_of_the_prose_beside_it():
    sheet = Sheet().rows([[".\n".join(PROSE * 8)]]).level(495, right=260)
    sheet.text("Harbour", 200, 510).text("12", 200, 534).text("163", 200, 570)
    sheet.level(588, left=172, right=260)
    assert sheet.tables() == []


def test_the_title_of_a_form_between_rules_is_no_table():
    sheet = Sheet().rows([["Form 4\nHull", "\nFor the year", "Received\nChecked"]])
    sheet.content.pieces[0].append(TextPiece("Levy", 105, 145, 506, 16, "Serif", order=3))
    assert sheet.level(530).upright(100, 200, top=495, bottom=530).tables() == []


def test_turned_labels_in_one_line_each_span_their_rows():
    rows = [["", *row] for row in (["Oak", "18"], ["Ash", "12"], ["Iron", "7"], ["Lead", "9"])]
    sheet = Sheet().rows(rows).level(500, 540, 580).level(520, 560, left=100)
    sheet.text("Wood", 510, -50, angle=90).text("Metal", 548, -50, angle=90)
    (table,) = sheet.upright(0, 100, 200, 300).tables()
    assert [row[0] for row in table] == ["Wood", "", "Metal", ""]
    assert sheet.spans() == {"Wood": (2, 1), "Metal": (2, 1)}


def test_stacked_labels_take_no_figures_from_the_rows_between_them():
    rows = [[str(number), "木材の長さ", str(9 - number)] for number in range(1, 5)]
    sheet = Sheet()
    for top in (440, 620):
        for at, glyph in enumerate("申請者"):
            sheet.text(glyph, 5, top + 10 * at)
    assert sheet.rows(rows).tables() == [rows]
