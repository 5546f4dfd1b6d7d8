from itertools import groupby

import pytest

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.formats.markdown import parse_markdown
from pdfgauge.formats.text import parse_text, table_block, table_text
from pdfgauge.model.document import Block, Cell, Document, Page, Span

CELLS = [Cell("a", 0, 0, column_span=2), Cell("b", 0, 2), Cell("", 1, 0), Cell("c", 2, 1)]


@pytest.mark.parametrize(
    ("empty_places", "text"),
    [
        ("all", "a\t\tb\n\tc\t"),
        ("inner", "a\t\tb\n\tc"),
        ("none", "a\tb\nc"),
        ("terminated", "a\t\tb\t\n\t\t\t\n\tc\t\t"),
    ],
)
def test_empty_places_get_the_tabs_that_are_asked_for(empty_places, text):
    assert table_text(CELLS, empty_places) == text


def test_a_truth_is_read_as_paragraphs_and_tables():
    blocks = parse_text("Stock\r\n\n\tAn indented line\nitem\t\tprice\noak\tred\t730\nEnd").blocks
    assert [block.role for block in blocks] == ["paragraph", "paragraph", "table", "paragraph"]
    assert blocks[1].text == "An indented line"
    assert blocks[2].cells[1:4] == [Cell("", 0, 1), Cell("price", 0, 2), Cell("oak", 1, 0)]


def test_the_truth_of_a_document_lists_its_optional_parts():
    head = Block("running-head", "Port")
    item = Block("list-item", "船", marker="1.", spans=(Span("船", "ふね", "A ship.", 1),))
    first = Page(1, blocks=[head, item, table_block(CELLS, "all"), Block("page-number", "1")])
    second = Page(
        2, blocks=[head, table_block([Cell("", 0, 0)], "all"), Block("footnote", "A ship.")]
    )
    truth = Truth.of(Document([first, second]))
    assert (truth.text, truth.optional) == (
        "船\na\tb\nc\nA ship.\n",
        (
            OptionalPart("running-head", "Port", 2),
            OptionalPart("page-number", "1"),
            OptionalPart("bullet", "1."),
            OptionalPart("ruby", "ふね"),
            OptionalPart("note-mark", "1", 2),
        ),
    )


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("\tShare\t9%\nOak\t7\t", [[["", "Share", "9%"], ["Oak", "7", ""]]]),
        ("\tFee\r\nOak\t7\r\nSum\t\r\n", [[["", "Fee"], ["Oak", "7"], ["Sum", ""]]]),
        ("a\tb\tc\nSum\t\t\nd\te\tf", [[list("abc"), ["Sum", "", ""], list("def")]]),
        ("No.\tName\n1.\tOak", [[["No.", "Name"], ["1.", "Oak"]]]),
        ("a\tb\nc\td\n\ne\tf\ng\th", [[list("ab"), list("cd")], [list("ef"), list("gh")]]),
        ("a\tb\nc\td\fe\tf\ng\th", [[list("ab"), list("cd")], [list("ef"), list("gh")]]),
        ("\tOne line\n\tand another", []),
        ("Name:\tOak\nand a line", []),
        ("•\tOak\n\t\uf0b7\tAsh\n1.\tElm\n(b)\tFir", []),
    ],
)
@pytest.mark.parametrize("parse", [parse_text, parse_markdown])
def test_lines_with_tabs_are_a_table_unless_they_only_indent(parse, text, tables):
    found = [
        [[cell.text for cell in row] for _, row in groupby(block.cells, lambda cell: cell.row)]
        for block in parse(text).blocks
        if block.role == "table"
    ]
    assert found == tables
