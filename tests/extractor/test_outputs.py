import json
from importlib import metadata
from io import BytesIO

import pikepdf
import pytest
from drawn import drawn, grid, text_at
from PIL import Image

import pdfgauge
from pdfgauge.formats.json import page_json, read_json
from pdfgauge.model.chunks import with_context
from pdfgauge.model.document import Block, HiddenText, Page

WORDS = ["Oak.", "Ash *and* elm.", "Fir.", "Yew."]
ARTICLE = b"""<!doctype html><article><h1>Pool</h1><p>It opens on Monday,<br>for all ages.</p>
<h2>Rules</h2><ol start=3><li>Shower first<ul><li>with soap</ul><li>4.5 m is deep</ol>
<pre>a = 1\n  b</pre><table><tr><th>Day<th>Fee<tr><td>Monday<td>-5</table></article>"""


def book():
    with pikepdf.open(BytesIO(drawn("", pages=len(WORDS)))) as pdf:
        for page, words in zip(pdf.pages, WORDS, strict=True):
            page.Contents = pdf.make_stream(text_at(30, 200, words).encode())
        pdf.save(file := BytesIO())
    return file.getvalue()


BOOK = book()


@pytest.mark.parametrize(
    ("pages", "numbers"),
    [
        ("1-2,4", [1, 2, 4]),
        (" 4, 2 – 3,3", [2, 3, 4]),
        ("3-", [3, 4]),
        (2, [2]),
        ([4, 1, 1], [1, 4]),
    ],
)
def test_some_pages_keep_their_numbers(pages, numbers):
    document = pdfgauge.extract(BOOK, pages=pages)
    assert [block.page for block in document.blocks] == numbers
    assert document.text == "\f".join(f"{WORDS[number - 1]}\n" for number in numbers)


@pytest.mark.parametrize(
    ("pages", "message"),
    [
        *((pages, "write numbers and ranges") for pages in ("", "a", "1,,2", "-2", "1-2-3")),
        *((pages, "count from 1") for pages in ("0-2", [0], [])),
        ("3-1", "3-1 ends before it starts"),
        ([1.5], "whole numbers"),
        *((pages, "has 4 pages, so no page 5") for pages in ("5", "2-5", "5-", range(1, 6))),
    ],
)
def test_bad_pages_are_named(pages, message):
    with pytest.raises(pdfgauge.InputError, match=message):
        pdfgauge.extract(BOOK, pages=pages)


def test_some_frames_of_an_image():
    first, *others = (Image.new("L", (side, side), 255) for side in (100, 200, 400))
    first.save(file := BytesIO(), "TIFF", save_all=True, append_images=others, dpi=(144, 144))
    (page,) = pdfgauge.extract(file.getvalue(), pages=2, ocr="never").pages
    assert (page.number, page.width) == (2, 100)


def test_standard_input_gives_all_three_outputs_as_python_does(tmp_path, pdfgauge_command):
    outputs = ["-M", "-", "-T", "a.txt", "-J", "a.json", "--hidden"]
    done = pdfgauge_command("extract", "-", "--pages", "2,4", *outputs, stdin=BOOK)
    document = pdfgauge.extract(BOOK, pages="2,4")
    assert (done.returncode, done.out) == (0, "Ash \\*and\\* elm.\n\nYew.\n")
    assert (done.out, (tmp_path / "a.txt").read_text()) == (document.markdown, document.text)
    assert read_json((tmp_path / "a.json").read_text()) == document


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-", "standard input: the file is empty"),
        ("/dev/stdin", "/dev/stdin: the file is empty"),
        ("a.pdf --pages 9 -M a.md", "a.pdf: has 4 pages, so no page 9"),
        ("a.pdf -M - -T -", "named for two outputs"),
        (". -M a.md", "is a folder; name another for its outputs with -o"),
        ("a.pdf a.pdf", "2 files need a folder"),
        ("a.pdf -o out -M a.md", "with -o, use --format"),
        ("a.pdf --hidden", "--hidden needs a file for the JSON"),
    ],
)
def test_bad_usage_gets_one_line_and_writes_nothing(arguments, message, tmp_path, pdfgauge_command):
    (tmp_path / "a.pdf").write_bytes(BOOK)
    done = pdfgauge_command("extract", *arguments.split())
    assert (done.returncode, done.out, done.err.count("\n")) == (2, "", 1)
    assert message in done.err
    assert [path.name for path in tmp_path.iterdir()] == ["a.pdf"]


def test_a_table_has_its_page_and_box():
    rows = [["Tree", "Age", "Cost"], ["Oak", "18", "-5"], ["Ash", "12", "7"], ["Fir", "9", "8"]]
    (table,) = pdfgauge.extract(drawn(grid(rows), pages=2), pages=2).tables
    assert (table.page, round(table.box[0]), table.rows) == (2, 30, rows)


def test_each_block_stands_under_the_open_headings_of_earlier_pages():
    def page(number, *levels):
        roles = ["heading" if level else "paragraph" for level in levels]
        blocks = zip(roles, levels, strict=True)
        return Page(
            number, blocks=[Block(role, f"h{level}", level=level) for role, level in blocks]
        )

    pages = with_context([page(1, 1, 3, 0), page(2, 2, 0), page(4, 0)])
    paths = [" ".join(block.headings) for page in pages for block in page.blocks]
    assert paths == ["", "h1", "h1 h3", "h1", "h1 h2", ""]


def test_hidden_text_is_in_the_json_only_on_request():
    page = Page(hidden=[HiddenText("secret", (0, 0, 1, 1), "covered")])
    assert "secret" not in page_json(page, is_first=True)
    stored = page_json(page, is_first=True, hidden=True) + "]}"
    assert json.loads(stored)["pages"][0]["hidden"][0]["cause"] == "covered"
    assert read_json(stored).pages == [page]


def test_a_web_page_has_the_same_forms():
    page = pdfgauge.extract(ARTICLE)
    assert page.markdown.split("\n\n") == [
        "# Pool",
        "It opens on Monday,  \nfor all ages.",
        "## Rules",
        "3. Shower first\n   - with soap\n4. 4.5 m is deep",
        "```text\na = 1\n  b\n```",
        "| Day | Fee |\n| --- | --- |\n| Monday | -5 |\n",
    ]
    assert page.tables[0].headings == page.chunks[-1].headings == ("Pool", "Rules")


def test_the_version(pdfgauge_command):
    assert pdfgauge.__version__ == metadata.version("pdfgauge")
    assert pdfgauge_command("--version").out == f"pdfgauge {pdfgauge.__version__}\n"
