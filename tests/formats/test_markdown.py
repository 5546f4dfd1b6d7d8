import pytest

from pdfgauge.formats.markdown import parse_markdown, plain_text


def test_headings_keep_their_levels_and_list_items_their_markers():
    markdown = "# Tides\n\nThe **high** tide.\n\n3) Moor\n   - gently\n\n### Notes\n\n    code\n"
    blocks = parse_markdown(markdown).blocks
    assert [(block.role, block.level, block.marker, block.text) for block in blocks] == [
        ("heading", 1, "", "Tides"),
        ("paragraph", 0, "", "The high tide."),
        ("list-item", 0, "3)", "Moor"),
        ("list-item", 0, "•", "gently"),
        ("heading", 3, "", "Notes"),
        ("paragraph", 0, "", "code"),
    ]


def test_a_table_keeps_its_empty_cells():
    table, after = parse_markdown("| | Low |\n|-|-|\n| Mon |\n\nAfter").blocks
    cells = [(cell.row, cell.column, cell.text) for cell in table.cells]
    assert cells == [(0, 0, ""), (0, 1, "Low"), (1, 0, "Mon"), (1, 1, "")]
    assert (table.role, after.text) == ("table", "After")


@pytest.mark.parametrize(
    ("markdown", "truth", "text"),
    [
        ("- - a\n-\n- b", "● x", "● ● a\n● \n● b\n"),
        ("- a", "", "a\n"),
        ("a\fb", "", "a\n\fb\n"),
        ("| | |\n|-|-|\n| a<br>b | |", "", "a\nb\t\t\n"),
        ("<div>a &amp; <b>b</b></div>\n\n![logo](x.png)", "", "a & b\n"),
    ],
)
def test_plain_text_is_what_a_reader_sees(markdown, truth, text):
    assert plain_text(markdown, truth) == text
