import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pdfgauge.corpus.draft_record import draft_comment, draft_tags
from pdfgauge.corpus.truth import parse_truth
from pdfgauge.model.document import Cell
from pdfgauge.review.editor_blocks import (
    EditorBlock,
    blocks_of_markdown,
    blocks_of_text,
    check_read_back,
    truth_markdown,
)
from pdfgauge.review.table_columns import cells_of

PIECES = [
    *"*_`~$\\|#<>&[]()!-+=:.^1a ",
    *("<b>", "</aside>", "</table>", "<!--", "-->", "&amp;", "[^1]", "$x^2$", "\\(x\\)", "```"),
    *("---", "1. ", "- ", "[x] ", "<a@b.org>", "كلمة", "日本", "𠮷"),
]
LINE = st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(
    lambda pieces: " ".join("".join(pieces).split()) or "a"
)
LINES = st.lists(LINE, min_size=1, max_size=3).map("\n".join)
BLOCK = st.one_of(
    st.builds(EditorBlock, role=st.just("heading"), text=LINE, level=st.integers(1, 6)),
    st.sampled_from(["paragraph", "aside", "running-head"]).flatmap(
        lambda role: LINES.map(lambda text: EditorBlock(role=role, text=text))
    ),
    st.tuples(st.sampled_from(["a", "[x] ", "1. ", "7) "]), LINES).map(
        lambda parts: EditorBlock(role="list-item", text="".join(parts))
    ),
    st.tuples(LINE, LINE, LINE, st.booleans()).map(lambda own: table(*own)),
)


def table(head, left, right, spans):
    first = [Cell(head, 0, 0, 1, 2)] if spans else [Cell(head, 0, 0), Cell("", 0, 1)]
    return EditorBlock(role="table", cells=[*first, Cell(left, 1, 0), Cell(right, 1, 1)])


@settings(max_examples=150)
@given(st.lists(BLOCK, min_size=1, max_size=3))
def test_any_text_is_read_back_as_it_was_typed(blocks):
    markdown = f"{draft_comment({'drafted_by': 'x'})}\n\n{truth_markdown(blocks)}"
    assert blocks_of_markdown(markdown) == blocks
    check_read_back(blocks, markdown)


def test_roles_mean_in_the_truth_what_the_editor_says():
    roles = {"running-head": "Page 3", "heading": "Fares", "aside": "Dogs go free"}
    blocks = [EditorBlock(role=role, text=text) for role, text in roles.items()]
    truth = parse_truth(truth_markdown(blocks + blocks_of_text("• Single\n• Return")), "markdown")
    assert (truth.text, truth.floating) == (
        "Fares\nDogs go free\nSingle\nReturn\n",
        ("Dogs go free",),
    )
    assert {part.text for part in truth.optional} == {"Page 3", "•"}
    assert [heading.text for heading in truth.structure.headings] == ["Fares"]


def test_a_label_cannot_end_the_record():
    tags = {"drafted_by": "a --> <b>\n"}
    markdown = f"{draft_comment(tags)}\n\nText"
    assert (draft_tags(markdown), parse_truth(markdown, "markdown").text) == (tags, "Text\n")


@pytest.mark.parametrize(
    "lines",
    [
        "\tAdult fare\tChild\nDay ticket\t$ 4.50\t2\nWeek\t\t9",
        "             Adult fare   Child\n"
        "Day ticket       $ 4.50       2\n"
        "Week                          9",
    ],
)
def test_lines_become_cells(lines):
    texts = ["", "Adult fare", "Child", "Day ticket", "$ 4.50", "2", "Week", "", "9"]
    assert [cell.text for cell in cells_of(lines)] == texts


def test_lines_with_no_gaps_are_cut_round_their_numbers():
    cells = cells_of("Day ticket $ 4.50 2 %\nWeek pass A4 9\nYear 1 2 or 3")
    texts = ["Day ticket", "$ 4.50", "2 %", "Week pass", "A4", "9", "Year", "1", "2 or 3"]
    assert [cell.text for cell in cells] == texts
