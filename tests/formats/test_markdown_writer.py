import random

import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin
from selectolax.lexbor import LexborHTMLParser

from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.formats.markdown import parse_markdown
from pdfgauge.formats.markdown_writer import markdown_by_page, markdown_pieces
from pdfgauge.formats.text import table_block
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import NO_BOX, Block, Cell, Line, Page

GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
GITHUB.use(footnote_plugin, inline=False).use(tasklists_plugin)
GITHUB.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
SIGNS = [*"*_|<>#&$`~[]()!\\-+=:.^;@/'", "**", "__", "~~", "```", "---", "$$", "]:", "](", "[ ]"]
WORDS = [
    "a",
    "x",
    "é",
    "語",
    "1",
    "1.",
    "2)",
    "amp",
    "&lt;",
    "<b>",
    "</b>",
    "<!--",
    "a@b.c",
    "http:",
]


def printed(role, text, **fields):
    return Block(role, text, lines=[Line(text, NO_BOX, "ltr", "", 10)], **fields)


def item(text, depth=0):
    return printed("list-item", text, marker=text.split()[0], depth=depth)


def table(*rows, **fields):
    cells = [Cell(text, y, x) for y, row in enumerate(rows) for x, text in enumerate(row)]
    return Block("table", table_block(cells, "all").text, cells=cells, **fields)


def document(*pages, running_heads=True):
    numbered = (Page(number, blocks=blocks) for number, blocks in enumerate(pages, 1))
    return ExtractedDocument(list(with_context(numbered)), running_heads)


def markdown(*blocks):
    return document(list(blocks)).markdown


def rendered(source):
    """The names of the elements that a renderer makes, and the words that it shows."""
    body = LexborHTMLParser(GITHUB.render(source)).body
    return [node.tag for node in body.traverse()][1:], body.text().split()


@pytest.mark.parametrize(
    ("block", "elements"),
    [
        (lambda text: printed("paragraph", text), "p"),
        (lambda text: printed("heading", text, level=2), "h2"),
        (lambda text: item(f"• {text}"), "ul li"),
        (lambda text: item(f"1. {text}"), "ol li"),
        (lambda text: printed("code", text), "pre code"),
        (lambda text: table([text, ""]), "table thead tr th th"),
        (lambda text: table_block([Cell(text, 0, 0, 1, 2)], "all"), "table tbody tr th"),
    ],
    ids=["paragraph", "heading", "bullet", "number", "code", "pipes", "html"],
)
def test_any_text_renders_as_itself(block, elements):
    choices = random.Random(19).choices
    for length in list(range(1, 15)) * 60:
        text = "".join(choices([*SIGNS, *WORDS, *" " * 10, *"\n" * 4], k=length))
        if text.strip():
            source = markdown(block(text))
            assert rendered(source) == (elements.split(), text.split()), (text, source)


@pytest.mark.parametrize(
    "text",
    [
        "AT&T costs $5, or $10 for R&D (see [1] and [2]).",
        "$ 5 and $ 10",
        "snake_case_name, a_b@c.org and C:\\Users\\me",
        "Name: ______ Date: ______",
        "2 * 3 * 4 < 25, x<y, a | b, #1 and ~5%",
        "The net* and the gross** amount",
        "-5 degrees in 1999. 3.5 more",
        "#hashtag",
    ],
)
def test_what_cannot_be_markup_gets_no_backslash(text):
    assert markdown(printed("paragraph", text)) == f"{text}\n"


@pytest.mark.parametrize(
    "text", ["$x$ or \\(y\\)", "$ a^2 $", "a ~b~ [^1]", "<title>", "a\tb\nc\td"]
)
def test_our_own_reader_sees_no_notation_in_text(text):
    (block,) = parse_markdown(markdown(printed("paragraph", text))).blocks
    assert (block.role, block.text.split()) == ("paragraph", text.split())


def test_headings_captions_notes_and_code():
    assert markdown(
        printed("heading", "1. Boats", level=1),
        printed("heading", "Deep", level=9),
        printed("ruby", "ふね"),
        printed("code", "if a:\n    b = '```'"),
        printed("caption", "Figure 1. A loop"),
        printed("footnote", "* In summer"),
    ) == (
        "# 1. Boats\n\n###### Deep\n\n````text\nif a:\n    b = '```'\n````\n\n"
        "Figure 1. A loop\n\n\\* In summer\n"
    )


def test_lists_nest_and_keep_the_numbers_of_the_page():
    items = [("9. a", 0), ("10. b", 0), ("• c", 1), ("3) d", 2), ("(i) e", 1), ("1. f", 0)]
    source = markdown(*(item(*entry) for entry in items), item("5. g"), item("☒ h"))
    assert GITHUB.render(source).replace("\n", "").replace("<p>", "").replace("</p>", "") == (
        '<ol start="9"><li>a</li><li>b<ul><li>c<ol start="3"><li>d</li></ol></li></ul>(i) e</li>'
        '</ol><!-- --><ol><li>f</li></ol><!-- --><ol start="5"><li>g</li></ol>☒ h'
    )


def test_only_a_table_with_spans_is_html():
    assert markdown(table(["Tree", ""], ["a|b", "-5"])) == (
        "| Tree |  |\n| --- | --- |\n| a\\|b | -5 |\n"
    )
    cells = [Cell("Tree", 0, 0, 2), Cell("Age", 0, 1, 1, 2), Cell("<1", 1, 1), Cell("Oak", 2, 0)]
    assert markdown(table_block(cells, "all")).splitlines() == [
        "<table>",
        '<tr><th rowspan="2">Tree</th><th colspan="2">Age</th></tr>',
        "<tr><th>&lt;1</th><th></th></tr>",
        "<tr><td>Oak</td><td></td><td></td></tr>",
        "</table>",
    ]


def cut_pages():
    return [
        [
            printed("running-head", "Report --> 1"),
            printed("paragraph", "Boats lie in the har-", is_continued=True),
            printed("footnote", "¹ A note"),
        ],
        [
            printed("running-head", "Report --> 2"),
            printed("paragraph", "bour.", continues=True, joint="hyphen"),
            table(["Boat", "Age"], ["Ann", "3"], is_continued=True),
        ],
        [
            table(["Boat", "Age"], ["Bea", "4"], continues=True, repeated_rows=1),
            printed("paragraph", "End"),
        ],
    ]


def test_blocks_are_joined_over_pages_and_a_running_head_is_shown_once():
    body = ["Boats lie in the harbour.", "¹ A note"]
    end = ["| Boat | Age |\n| --- | --- |\n| Ann | 3 |\n| Bea | 4 |", "End\n"]
    assert document(*cut_pages(), running_heads=False).markdown.split("\n\n") == body + end
    parts = document(*cut_pages()).markdown.split("\n\n")
    assert parts == ["Report --> 1", *body, "<!-- Report --&gt; 2 -->", *end]


def test_chunks_are_whole_and_start_where_their_first_parts_do():
    assert [(chunk.page, chunk.text) for chunk in document(*cut_pages()).chunks] == [
        (1, "Boats lie in the harbour."),
        (1, "¹ A note"),
        (2, "Boat\tAge\nAnn\t3\nBea\t4"),
        (3, "End"),
    ]


def test_nothing_is_joined_over_a_page_that_was_not_read():
    first, second, _ = document(*cut_pages()).pages
    second.number = 5
    assert "har-\n" in ExtractedDocument(list(with_context([first, second]))).markdown


def test_the_parts_by_page_are_the_whole_and_none_is_empty():
    whole = document(*cut_pages())
    parts = markdown_by_page(whole.pages)
    assert (len(parts), "".join(parts), parts[2]) == (3, whole.markdown, "\nEnd\n")
    whole.pages[2].blocks.pop()
    assert markdown_by_page(whole.pages) == [whole.markdown]


def test_an_endless_table_is_written_as_it_comes():
    def pages():
        for number in range(1, 100):
            flags = {"is_continued": True, "continues": number > 1, "repeated_rows": 1}
            yield Page(number, blocks=[table(["Page"], [str(number)], **flags)])
        pytest.fail("all pages were read")

    _, first = next(markdown_pieces(with_context(pages())))
    assert first.splitlines()[2:] == [f"| {number} |" for number in range(1, 51)]
