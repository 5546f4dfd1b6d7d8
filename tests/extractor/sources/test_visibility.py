"""Text that a reader does not see is left out, and all that a reader sees is kept."""

from contextlib import closing
from random import Random

import pypdfium2
import pytest
from drawn import text_at
from written import first_page, form, image, words, written

HEAD = "A title that is too long to be only the stamp on a scan"
TITLE, WORD = text_at(20, 270, HEAD), text_at(100, 100, "word")
BOX, OVER_WORD = "90 90 60 30 re", "60 0 0 30 90 90 cm"
DISC = "80 105 m 80 140 160 140 160 105 c 160 70 80 70 80 105 c"
ROUNDED = "90 90 m 150 90 l 155 90 155 95 155 95 c 155 120 l 90 120 l h"
OBJECTS = (
    "<</Type/OCG>>",
    "<</Type/OCG>>",
    image(),
    image("/SMask 8 0 R"),
    form(f"/Solid gs {BOX} f", "/BBox[0 0 400 300]/Group<</S/Transparency>>"),
    form(WORD, "/BBox[0 0 50 50]"),
    form(WORD, "/BBox[0 0 400 300]/OC 7 0 R"),
)
PARTS = {
    "resources": "/XObject<</Picture 8 0 R/Masked 9 0 R/Group 10 0 R/Cut 11 0 R/Layer 12 0 R>>"
    "/ExtGState<</Clear<</ca 0>>/Half<</ca .5>>/Solid<</ca 1>>/Multiply<</BM/Multiply>>"
    "/Soft<</SMask<</S/Alpha/G 10 0 R>>>>/Difference<</BM/Difference>>>>"
    "/ColorSpace<</Spot[/Separation/Gold/DeviceGray<</FunctionType 2/N 1/Domain[0 1]"
    "/C0[1]/C1[0]>>]>>"
    "/Shading<</S<</ShadingType 2/ColorSpace/DeviceGray/Coords[0 0 400 0]"
    "/Function<</FunctionType 2/N 1/Domain[0 1]>>>>>>"
    "/Properties<</On 6 0 R/Off 7 0 R/Any<</Type/OCMD/OCGs[6 0 R 7 0 R]>>"
    "/All<</Type/OCMD/OCGs[6 0 R 7 0 R]/P/AllOn>>/Not<</Type/OCMD/VE[/Not 6 0 R]>>>>",
    "catalog": "/OCProperties<</OCGs[6 0 R 7 0 R]/D<</OFF[7 0 R]>>>>",
}


def page_with(content):
    return first_page(TITLE + content, *OBJECTS, **PARTS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"0 0 50 50 re W n {WORD}", "clipped"),
        ("/Cut Do", "clipped"),
        (f"1 0 0 1 400 0 cm {WORD}", "off-page"),
        (f"{WORD} {BOX} f", "covered"),
        (f"{WORD} 1 g 90 90 18 30 re 108 90 40 30 re f", "covered"),
        (f"{WORD} {ROUNDED} f", "covered"),
        (f"{WORD} 14 w 90 104 m 150 104 l S", "covered"),
        (f"{WORD} {OVER_WORD} /Picture Do", "covered"),
        (f"q 400 0 0 250 0 0 cm /Picture Do Q {WORD} {OVER_WORD} /Picture Do", "covered"),
        (f"q 400 0 0 250 0 0 cm /Picture Do Q {BOX} f 3 Tr {WORD}", "covered"),
        (f"1 g {WORD}", "same-colour"),
        (f"0 0 0 0 k {WORD}", "same-colour"),
        (f"0 0 1 rg {BOX} f {WORD}", "same-colour"),
        (f"{DISC} f 1 g {BOX} f {WORD}", "same-colour"),
        (f"3 Tr {WORD}", "invisible"),
        (f"7 Tr {WORD}", "invisible"),
        (f"/Clear gs {WORD}", "invisible"),
        (f"/OC/Off BDC /OC/On BDC EMC {WORD} EMC", "switched-off"),
        (f"/OC/All BDC {WORD} EMC", "switched-off"),
        (f"/OC/Not BDC {WORD} EMC", "switched-off"),
        ("/Layer Do", "switched-off"),
    ],
)
def test_hidden_text_is_kept_apart_with_its_cause(content, cause):
    page = page_with(content)
    assert words(page) == HEAD
    assert [(text.text, text.cause) for text in page.hidden] == [("word", cause)]
    assert list(page.warnings()) == [f"hidden text is left out ({cause})"]
    assert not page.is_incomplete


@pytest.mark.parametrize(
    "content",
    [
        f"q 0 0 50 50 re W n Q {WORD}",
        f"{BOX} f 1 g {WORD}",
        f"{DISC} f 1 g {WORD}",
        f"20 w 90 104 m 150 104 l S 1 g {WORD}",
        "".join(f"90 {y} 60 1 re f " for y in range(90, 120)) + f"1 g {WORD}",
        f"q {BOX} W n /S sh Q 1 g {WORD}",
        f"q {OVER_WORD} /Picture Do Q 1 g {WORD}",
        f"1 g 2 Tr {WORD}",
        f"1 g /Difference gs {WORD}",
        f"/Spot cs 1 scn {WORD}",
        f".9 g {WORD}",
        f"q 1 g 1 G 2 Tr {WORD} Q {WORD}",
        f"{WORD} /Half gs {BOX} f",
        f"{WORD} /Half gs /Group Do",
        f"{WORD} /Multiply gs 1 1 0 rg {BOX} f",
        f"{WORD} /Soft gs {BOX} f",
        f"{WORD} {OVER_WORD} /Masked Do",
        f"{WORD} 90 103 60 1 re f",
        f"{WORD} 80 80 80 50 re {BOX} f*",
        f"{WORD} 80 80 m 160 80 l 160 90 l 90 90 l 90 130 l 80 130 l f",
        f"{WORD} 80 80 80 50 re {BOX} W* n 0 0 400 200 re f",
        f"{WORD} /OC/Off BDC {BOX} f EMC",
        f"/OC/Any BDC {WORD} EMC",
        f"7 Tr {WORD} /S sh",
        # A scan with its OCR text over it or under it, and letters drawn as outlines.
        f"q 400 0 0 250 0 0 cm /Picture Do Q 3 Tr {WORD}",
        f"{WORD} 1 g 0 0 400 250 re f 400 0 0 250 0 0 cm /Picture Do",
        f"q {OVER_WORD} /Picture Do Q /Clear gs {WORD}",
        f"100 100 m 100 108 107 108 107 100 c f 3 Tr {WORD}",
    ],
)
def test_text_that_shows_is_kept(content):
    page = page_with(content)
    assert (words(page), page.hidden) == (f"{HEAD} word", [])


def test_a_white_digit_shows_on_a_glyph():
    disc = "BT /F 60 Tf 92 82 Td (\x95) Tj ET "
    assert "7" in words(page_with(f"{disc} 1 g {text_at(100, 100, '7')}"))


def test_part_of_a_string_is_hidden_with_its_box():
    page = first_page(f"{text_at(20, 100, 'Paid to Ann Lee today')} 57 97 41 12 re f")
    assert words(page) == "Paid to today"
    (hidden,) = page.hidden
    assert hidden.text == "Ann Lee"
    assert hidden.box == pytest.approx((57, 190, 98, 202), abs=3.5)


def test_a_corrected_value_is_hidden_whole_though_some_digits_stay():
    old, new = (
        "".join(text_at(100 + 6 * at, 100, digit) for at, digit in enumerate(value))
        for value in ("450", "750")
    )
    page = first_page(f"{old} q 1 g {BOX} f Q {new}")
    assert (words(page), [text.text for text in page.hidden]) == ("750", ["450"])


def test_an_actual_text_does_not_give_hidden_glyphs_away():
    span = f"/Span<</ActualText(to Ann)>>BDC {text_at(20, 100, 'to Ann')} EMC"
    assert words(first_page(f"{span} 31 97 41 12 re f")) == "to"


def test_invisible_text_on_a_background_picture_is_no_scan():
    lines = "".join(text_at(20, y, "A line that the reader sees") for y in (200, 180))
    page = page_with(f"q 400 0 0 250 0 0 cm /Picture Do Q {lines} 3 Tr {WORD}")
    assert [text.text for text in page.hidden] == ["word"]


def test_a_page_that_is_painted_over_too_often_keeps_its_text():
    coats = "0 0 400 250 re f " * 3000
    assert words(page_with(f"{coats} 1 g {WORD}")) == f"{HEAD} word"
    assert first_page(coats).status == "blank"


def random_painting(random):
    colour = random.choice(["0 g 0 G", "1 g 1 G", "1 0 0 rg 1 0 0 RG"])
    x, y = random.randrange(60, 105), random.randrange(70, 100)
    box = f"{x} {y} {random.randrange(60, 90)} {random.randrange(40, 60)} re"
    state = random.choice(["", "", "", "/Half gs", "/Multiply gs", "/Clear gs", f"{DISC} W n"])
    shapes = [f"{box} f", f"{box} {BOX} f*", f"{DISC} f", f"{ROUNDED} f", f"30 w {box} S"]
    return f"q {colour} {state} {random.choice([*shapes, f'{OVER_WORD} /Picture Do'])} Q "


def pixels(content):
    with closing(pypdfium2.PdfDocument(written(TITLE + content, *OBJECTS, **PARTS))) as pdf:
        return pdf[0].render(crop=(90, 90, 280, 180)).to_numpy().astype(int)


def test_no_glyph_is_dropped_that_pdfium_shows():
    random, dropped = Random(19), 0
    for _ in range(150):
        under, over = (
            "".join(random_painting(random) for _ in range(random.randrange(3))) for _ in "12"
        )
        glyph = f"q {random.choice('01')} g {text_at(100, 100, 'H')} Q "
        if "H" not in words(page_with(under + glyph + over)):
            dropped += 1
            changed = abs(pixels(under + glyph + over) - pixels(under + over)).max(axis=2) > 30
            # The whole letter has about 30 such pixels, and one of its stems may show.
            assert changed.sum() <= 16, under + glyph + over
    assert 30 < dropped < 120
