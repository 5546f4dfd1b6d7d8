"""Spaces, hyphens, raised digits and drop caps, from pages that each test draws."""

import pytest
from drawn import drawn, text_at

import pdfgauge
from pdfgauge.extractor.layout.bidi import logical_order
from pdfgauge.extractor.layout.line_joining import Frame, paragraph
from pdfgauge.extractor.layout.segments import find_segments
from pdfgauge.extractor.page_content import Style, TextPiece
from pdfgauge.extractor.params import ExtractorParams


def text_of(content):
    return pdfgauge.extract(drawn(content), ocr="never").text.strip()


def shown(operators):
    return text_of(f"BT /F 10 Tf 30 200 Td {operators} ET")


def piece(text, left, middle=0):
    return TextPiece(text, left, left + 5 * len(text), middle, 10, "Serif")


def segments_of(pieces):
    return find_segments(pieces, [], ExtractorParams(), is_rough=False)


def joined(*lines):
    segments = segments_of([piece(line, 0, 12 * row) for row, line in enumerate(lines)])
    frame = Frame.of(segments, 0, is_vertical=False)
    return paragraph([[segment] for segment in segments], frame).text


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("the long-", "term plan", "the long-term plan"),
        ("the infil-", "tration rate", "the infiltration rate"),
        ("forty-", "two of them", "forty-two of them"),
        ("with-", "out it", "without it"),
        ("the acryl-", "amide", "the acrylamide"),
        ("the pre-", "press stage", "the prepress stage"),
        ("a dataset and a data-", "set", "a dataset and a dataset"),
        ("a co-operative co-", "operative", "a co-operative co-operative"),
        ("the up-", "to-date list", "the up-to-date list"),
        ("the high-resolu-", "tion map", "the high-resolution map"),
        ("the Anglo-", "Saxon", "the Anglo-Saxon"),
        ("INFOR-", "MATION", "INFORMATION"),
        ("the pre-", "and post-war years", "the pre- and post-war years"),
        ("the dem-", "and for it", "the demand for it"),
        ("die Kinder und wir war-", "ten", "die Kinder und wir warten"),
        ("il est peut-", "être une fois", "il est peut-être une fois"),
        ("ele disse-", "-lhe", "ele disse-lhe"),
        ("see https://example.org/in-", "side now", "see https://example.org/in-side now"),
        ("see https://example.", "org/a now", "see https://example.org/a now"),
        ("see https://example.org/", "for more", "see https://example.org/ for more"),
        ("see www.example.org.", "Then go", "see www.example.org. Then go"),
    ],
)
def test_a_wrap(first, second, expected):
    assert joined(first, second) == expected


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("[(very) -125 (tight) -125 (words)] TJ", "very tight words"),
        ("(a b c within) Tj [-120 (4) -120 (days)] TJ", "a b c within 4 days"),
        ("(tiny) Tj /F 0.001 Tf ( ) Tj /F 10 Tf [-170 (space here)] TJ", "tiny space here"),
        ("3 Tc (IT IS SPACED) Tj", "IT IS SPACED"),
        ("[(I) -250 (T) -250 ( ) -250 (I) -250 (S) -250 ( ) -250 (S) -250 (O)] TJ", "IT IS SO"),
        ("(withi) Tj 4 Tc [(n4d) 400] TJ 0 Tc (ays) Tj", "within 4 days"),
    ],
)
def test_spaces(operators, expected):
    assert shown(operators) == expected


@pytest.mark.parametrize(
    ("before", "rise", "small", "after", "expected"),
    [
        ("in 2019", 4, "12", " it", "in 2019¹² it"),
        ("in 2019.", 4, "3", " It", "in 2019.³ It"),
        ("40 km", 4, "2", " each", "40 km² each"),
        ("per h", 4, "-1", " each", "per h⁻¹ each"),
        ("as shown.", 4, "12", " It", "as shown.12 It"),
        ("", 4, "1", "Department of Art", "1 Department of Art"),
        ("pure H", -2, "2", "O", "pure H₂O"),
        ("page 1", 0, "2", " it", "page 12 it"),
    ],
)
def test_small_digits(before, rise, small, after, expected):
    operators = f"({before}) Tj /F 7 Tf {rise} Ts ({small}) Tj /F 10 Tf 0 Ts ({after}) Tj"
    assert shown(operators) == expected


def test_a_drop_cap_opens_the_first_line_whatever_is_drawn_first():
    lines = [
        "nce upon a time there was a",
        "page that had a large letter at",
        "the start of its first paragraph.",
    ]
    body = [text_at(66, 300 - 13 * row, line) for row, line in enumerate(lines)]
    cap = "BT /F 44 Tf 30 274 Td (O) Tj ET\n"
    assert text_of("".join(reversed(body)) + cap) == "O" + " ".join(lines)


def test_numbers_with_no_drawn_space_are_two_segments():
    pieces = [piece("No", 0), piece(" ", 10), piece("12", 15), piece("345", 31)]
    first, second = segments_of(pieces)
    assert [(word.text, word.left, word.right) for word in first.words()] == [
        ("No", 0, 10),
        ("12", 15, 25),
    ]
    assert second.text == "345"


def test_text_that_is_drawn_twice_is_bold_and_comes_once():
    (segment,) = segments_of([piece("Title", 0), piece("Title", 0.3)])
    assert (segment.text, segment.style) == ("Title", Style.BOLD)


def test_a_number_before_bracketed_latin_text_stays_before_it():
    assert logical_order(list("(Top 10) 2017 ماع"), right_to_left=True) == "عام 2017 (Top 10)"
