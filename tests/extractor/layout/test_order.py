"""Reading order, on pages whose lines are drawn in a chosen order. A glyph is half an em wide."""

from dataclasses import replace
from random import Random

import pytest

from pdfgauge.extractor.layout.blocks import lay_out
from pdfgauge.extractor.layout.drawing_order import is_order_doubtful, is_order_useless
from pdfgauge.extractor.layout.segments import find_segments
from pdfgauge.extractor.page_content import PageContent, Tag, TextPiece
from pdfgauge.extractor.params import ExtractorParams

PROSE = "and the boats lie in the old harbour"


def lines(texts, x, y, size=10, step=1.2):
    return [
        TextPiece(text, x, x + len(text) * size / 2, y + step * size * row, size, "Serif")
        for row, text in enumerate(texts)
    ]


def prose(name, x, y, count=6, size=10, words=PROSE):
    return lines([f"{name}{row} {words}" for row in range(count)], x, y, size)


def centred(texts, middle, y):
    return [
        replace(line, left=middle - line.right / 2, right=middle + line.right / 2)
        for line in lines(texts, 0, y)
    ]


def blocks_of(*parts, turned=(), **content):
    drawn = [line for part in parts for line in part]
    pieces = {0: [replace(line, order=10 * place) for place, line in enumerate(drawn, 1)]}
    pieces |= {270: list(turned)} if turned else {}
    page = PageContent(1, 600, 800, (0, 0, 600, 800), pieces, **content)
    return lay_out(page, ExtractorParams())


def words_of(*parts):
    return [word for part in parts for line in part for word in line.text.split()]


def read(*parts, **content):
    return words_of(*(block.lines for block in blocks_of(*parts, **content)))


TITLE = lines(["Harbour news for the spring and the summer"], 50, 120, 18)
LEFT, RIGHT = prose("a", 50, 160), prose("b", 300, 160)


@pytest.mark.parametrize(
    "drawn",
    [
        [TITLE, LEFT, RIGHT],
        [LEFT, RIGHT, TITLE],
        [RIGHT, TITLE, LEFT],
        [TITLE, *zip(LEFT, RIGHT, strict=True)],
        [Random(1).sample(TITLE + LEFT + RIGHT, 13)],
    ],
    ids=["in order", "title last", "right first", "row by row", "shuffled"],
)
def test_columns_follow_their_title_however_they_are_drawn(drawn):
    assert read(*drawn) == words_of(TITLE, LEFT, RIGHT)


def test_right_to_left_columns_start_at_the_right_however_they_are_drawn():
    left, right = (
        lines([" ".join([word] * 8)] * 6, x, 160) for word, x in (("אאא", 50), ("בבב", 300))
    )
    assert read(left, right) == words_of(right, left)


def test_a_grid_of_boxes_is_read_as_it_is_drawn():
    one, two = prose("a", 50, 160, 3), prose("b", 300, 160, 3)
    three, four = prose("c", 50, 260, 3), prose("d", 300, 260, 3)
    for drawn in ([one, two, three, four], [one, three, two, four]):
        assert read(*drawn) == words_of(*drawn)


def test_tags_decide_what_geometry_leaves_open_and_no_more():
    boxes = [
        prose(name, x, y, 3)
        for name, x, y in zip("abcd", (50, 300) * 2, (160, 160, 260, 260), strict=True)
    ]
    marked = [
        [replace(line, mcid=mcid) for line in part] for mcid, part in enumerate([*boxes, TITLE])
    ]
    tags = {mcid: Tag(place, mcid) for place, mcid in enumerate([0, 2, 1, 3, 4])}
    assert read(*marked, tags=tags) == words_of(TITLE, boxes[0], boxes[2], boxes[1], boxes[3])


def test_an_author_band_comes_before_both_columns():
    first = centred(["Ann Lee", "The Harbour Office", "Hull"], 150, 100)
    second = centred(["Bo Park", "The Repair Yard", "Busan"], 400, 100)
    assert read(first, LEFT, second, RIGHT) == words_of(first, second, LEFT, RIGHT)


def test_a_shaded_box_is_read_whole():
    heads = [lines([name, "side"], x, 150) for name, x in (("Port", 60), ("Sea", 310))]
    bodies = [prose(name, x, 260, 3) for name, x in (("a", 60), ("b", 310))]
    fills = [(50, 130, 280, 320), (300, 130, 530, 320)]
    assert read(*heads, *bodies, fills=fills) == words_of(heads[0], bodies[0], heads[1], bodies[1])


def test_headings_on_one_line_go_with_their_columns():
    one, two = lines(["Boats"], 50, 135, 14), lines(["Ropes"], 300, 135, 14)
    assert read(one, two, LEFT, RIGHT) == words_of(one, LEFT, two, RIGHT)


def test_a_value_drawn_after_the_form_joins_its_label():
    labels, value = lines(["Name:", "Home port:", "Flag:"], 50, 160), lines(["Hull"], 150, 172)
    assert read(labels, value) == ["Name:", "Home", "port:", "Hull", "Flag:"]


def test_a_sidebar_floats_after_the_paragraph_that_flows_round_it():
    wide = f"{PROSE} {PROSE}"
    start = prose("a", 50, 160, 2, words=wide) + prose("b", 50, 184, 4)
    end = prose("c", 50, 232, 3, words=wide)
    sidebar = lines(["In brief, all the", "boats are back."], 300, 196)
    assert read(start, sidebar, end) == words_of(start, end, sidebar)
    floating = [block.lines for block in blocks_of(start, sidebar, end) if block.floating_group]
    assert words_of(*floating) == words_of(sidebar)


def test_a_note_at_a_columns_foot_follows_the_sentence_that_runs_past_it():
    note = lines(["1 The harbour office counts them each week."], 50, 250, 8)
    assert read(LEFT, note, RIGHT) == words_of(LEFT, RIGHT, note)


@pytest.mark.parametrize(("count", "is_furniture"), [(20, True), (6, False)])
def test_only_a_long_count_in_the_margin_is_line_numbers(count, is_furniture):
    numbers = lines([str(number + 1) for number in range(count)], 20, 160)
    blocks = blocks_of(*zip(numbers, prose("a", 50, 160, count), strict=True))
    furniture = [block.text for block in blocks if block.role == "page-number"]
    assert furniture == (words_of(numbers) if is_furniture else [])


@pytest.mark.parametrize(("size", "place"), [(24, 0), (7, -1)])
def test_turned_text_in_the_margin_comes_first_only_if_it_is_a_title(size, place):
    assert read(LEFT, turned=lines(["Starters"], -300, 25, size))[place] == "Starters"


def judged(test, pieces):
    params = ExtractorParams()
    numbered = [replace(piece, order=place) for place, piece in enumerate(pieces, 1)]
    return test(find_segments(numbered, [], params, is_rough=False), params)


def test_drawing_is_useless_only_if_most_long_lines_alternate_or_jump():
    left, right = prose("a", 50, 100, 12), prose("b", 300, 106, 12)
    assert judged(is_order_useless, sorted(left + right, key=lambda line: line.middle))
    assert judged(is_order_useless, Random(1).sample(left + right, 24))
    assert not judged(is_order_useless, left + right)
    assert not judged(is_order_useless, prose("a", 50, 100, 48)[::4])
    assert not judged(
        is_order_useless, [left[0], right[0], left[1], right[1], *left[2:], *right[2:]]
    )


def test_a_few_lines_that_alternate_make_the_drawing_doubtful():
    rows = sorted(prose("a", 50, 100, 3) + prose("b", 300, 106, 3), key=lambda line: line.middle)
    assert judged(is_order_doubtful, rows)
    assert not judged(is_order_useless, rows)
