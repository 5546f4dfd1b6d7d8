"""The layout's stages on small inputs, in which each character is half an em wide."""

from dataclasses import replace

import pytest

from pdfgauge.extractor.layout.blocks import lay_out
from pdfgauge.extractor.layout.line_joining import Frame
from pdfgauge.extractor.layout.paragraphs import paragraphs
from pdfgauge.extractor.layout.reading_order import reading_order
from pdfgauge.extractor.layout.segments import Segment, find_segments
from pdfgauge.extractor.layout.vertical_text import split_vertical
from pdfgauge.extractor.page_content import PageContent, TextPiece
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.roles.stage import with_roles
from pdfgauge.model.document import Page

PARAMS = ExtractorParams()
PROSE = "the boats lie in the harbour"


def piece(text, x, y, size=10):
    return TextPiece(text, x, x + len(text) * size / 2, y, size, "Serif")


def segment(text, x, y, size=10):
    right = x + len(text) * size / 2
    return Segment(list(text), x, y - size / 2, right, y + size / 2, size, "Serif")


def frame_of(segments):
    return Frame.of(segments, 0, is_vertical=False)


def segment_texts(pieces, dividers=(), params=PARAMS):
    return [found.text for found in find_segments(pieces, list(dividers), params, is_rough=False)]


def page_of(number, pieces):
    content = PageContent(number, 600, 800, (0, 0, 600, 800), {0: pieces})
    return Page(number, 600, 800, lay_out(content, PARAMS))


@pytest.mark.parametrize(
    ("x", "y", "texts"),
    [
        (15, 0, ["redboat"]),
        (18, 0, ["red boat"]),
        (30, 0, ["red", "boat"]),
        (15, 12, ["red", "boat"]),
    ],
)
def test_the_gap_decides_between_a_word_a_space_and_a_new_segment(x, y, texts):
    assert segment_texts([piece("boat", x, y), piece("red", 0, 0)]) == texts


def test_the_gutter_is_a_parameter():
    pieces = [piece("red", 0, 0), piece("boat", 30, 0)]
    assert segment_texts(pieces, params=replace(PARAMS, gutter=2)) == ["red boat"]


def test_no_segment_crosses_a_rule():
    pieces = [piece("red", 0, 0), piece("boat", 18, 0)]
    assert segment_texts(pieces, [(16, -9, 17, 9)]) == ["red", "boat"]


def test_a_bold_copy_is_dropped_and_a_mark_joins_its_letter():
    assert segment_texts([piece("bold", 0, 0), piece("bold", 0.3, 0)]) == ["bold"]
    assert segment_texts([piece("e", 0, 0), piece("\u0301", 0, 0)]) == ["e\u0301"]


def test_small_kana_over_ideographs_are_ruby():
    pieces = [piece("漢字", 0, 20), piece("かんじ", 0, 12, size=5)]
    found = find_segments(pieces, [], PARAMS, is_rough=False)
    assert [(part.text, part.is_ruby) for part in found] == [("漢字", False), ("かんじ", True)]


@pytest.mark.parametrize(("right_to_left", "order"), [(False, "TaaabbB"), (True, "TbbBaaa")])
def test_columns_are_read_one_after_the_other_below_their_title(right_to_left, order):
    segments = [segment("T" + PROSE * 2, 0, 0)]
    for x, starts in ((0, "aaa"), (170, "bbB")):
        segments += [segment(start + PROSE, x, 30 + 12 * row) for row, start in enumerate(starts)]
    parts = [
        part for part, _ in reading_order(segments, {}, [], PARAMS, right_to_left=right_to_left)
    ]
    assert "".join(line.text[0] for rows in parts for (line,) in rows) == order


@pytest.mark.parametrize(
    ("lines", "texts"),
    [
        ([PROSE, "at noon"], [f"{PROSE} at noon"]),
        (["the boats lie in the har-", "bour"], [PROSE]),
        (["a well-known and well-", "known"], ["a well-known and well-known"]),
        (["It ends.", PROSE], ["It ends.", PROSE]),
        ([PROSE, "• oak"], [PROSE, "• oak"]),
        ([PROSE, PROSE, "", PROSE], [f"{PROSE} {PROSE}", PROSE]),
        (["港" * 20, "船"], ["港" * 20 + "船"]),
    ],
)
def test_lines_join_into_paragraphs(lines, texts):
    segments = [segment(text, 0, 12 * row) for row, text in enumerate(lines) if text]
    content = PageContent(1, 600, 800, (0, 0, 600, 800))
    blocks = paragraphs([[line] for line in segments], frame_of(segments), PARAMS, content)
    assert [block.text for block in blocks] == texts


@pytest.mark.parametrize(
    ("text", "step", "vertical"),
    [("港の船", 10, "港の船"), ("港の船", 16, ""), ("港の", 10, ""), ("abc", 10, "")],
)
def test_only_a_tight_stack_of_cjk_is_vertical(text, step, vertical):
    pieces = [piece(character, 0, step * row) for row, character in enumerate(text)]
    across, down = split_vertical(pieces, PARAMS)
    assert "".join(found.text for found in down) == vertical
    assert len(across) + len(down) == len(text)


def test_vertical_lines_are_read_from_the_right():
    pieces = [
        piece(character, x, 100 + 10 * row)
        for x, text in ((100, "波の音"), (116, "港の船"))
        for row, character in enumerate(text)
    ]
    blocks = page_of(1, pieces).blocks
    assert [(block.text, block.direction) for block in blocks] == [
        ("港の船", "ttb"),
        ("波の音", "ttb"),
    ]


def test_size_and_place_give_headings_and_footnotes():
    body = [piece(PROSE, 50, y) for y in (200, 212)]
    pieces = [piece("Boats", 50, 170, size=16), *body, piece("1 See the chart.", 50, 700, size=8)]
    roles = [block.role for block in next(with_roles([page_of(1, pieces)], PARAMS)).blocks]
    assert roles == ["heading", "paragraph", "footnote"]


@pytest.mark.parametrize(
    ("heads", "role"),
    [
        (["Annual report", "Annual report"], "running-head"),
        (["Sheet 7", "Sheet 8"], "running-head"),
        (["Total 37", "Total 74"], "paragraph"),
        (["Annual report", "Harbour dues"], "paragraph"),
        (["- 1 -", "Page 2 of 2"], "page-number"),
    ],
)
def test_a_line_in_the_margin_is_furniture_if_it_repeats_or_counts(heads, role):
    pages = [
        page_of(number, [piece(head, 50, 30), piece(PROSE, 50, 400)])
        for number, head in enumerate(heads, 1)
    ]
    marked = with_roles(pages, PARAMS)
    assert [[block.role for block in page.blocks] for page in marked] == [[role, "paragraph"]] * 2


def test_labels_with_amounts_of_like_length_stay_apart():
    lines = ["Fare to the island 120", "Bicycle and trailer 15", "Total to be paid 135"]
    pieces = [piece(line, 50, 100 + 12 * row) for row, line in enumerate(lines)]
    content = PageContent(1, 400, 300, (0, 0, 400, 300), {0: pieces})
    assert "\n".join(block.text for block in lay_out(content, PARAMS)).splitlines() == lines
