"""The operators and the syntax of content streams, and the pages that hold them."""

import zlib
from io import BytesIO

import pikepdf
import pytest
from drawn import text_at
from written import first_page, form, image, stream, words, written

import pdfgauge
from pdfgauge.extractor.params import ExtractorParams
from pdfgauge.extractor.sources.pdf import open_pdf


def source_page(pdf):
    with open_pdf(pdf, "a.pdf", []) as source:
        return next(source.pages(ExtractorParams(), [1]))


@pytest.mark.parametrize(
    ("operators", "left", "baseline", "right"),
    [
        ("50 200 Td (x) Tj", 50, 200, 55),
        ("50 200 Td 0 -20 TD T* (x) Tj", 50, 160, 55),
        ("50 200 Td 15 TL (x) '", 50, 185, 55),
        ('50 200 Td 15 TL 7 2 (- x) "', 67.11, 185, 72.11),
        ("50 200 Td 3 Tc (-) Tj (x) Tj", 56.33, 200, 61.33),
        ("50 200 Td 200 Tz [(-) -500 (x)] TJ", 66.66, 200, 76.66),
        ("50 200 Td [-1000] TJ 4 Ts (x) Tj", 60, 204, 65),
        ("9 9 Td 1 0 0 1 50 200 Tm q 30 30 Td Q (x) Tj", 50, 200, 55),
        ("% 1 1 Td\n50 % (no) Tj\n200 Td<7 8>Tj", 50, 200, 55),
        ("7 Td 1 50.-100 Td 0 300 Td Q BX 1 unknown EX (\\170) Tj", 50, 200, 55),
    ],
)
def test_text_operators_place_a_glyph(operators, left, baseline, right):
    piece = source_page(written(f"BT /F 10 Tf {operators} ET")).content.pieces[0][-1]
    assert piece.text == "x"
    found = piece.left, 300 - piece.middle - 3.6, piece.right
    assert found == pytest.approx((left, baseline, right), abs=0.01)


def test_strings_may_hold_brackets_and_operators():
    assert words(first_page(text_at(20, 200, r"a (b (c)) \) 5% Tj"))) == "a (b (c)) ) 5% Tj"


def test_an_array_may_span_two_streams():
    parts = stream("BT /F 11 Tf 20 200 Td [(Sum) -300"), stream("(42)] TJ ET")
    assert words(first_page("", *parts, page="/Contents[6 0 R 7 0 R]")) == "Sum 42"


@pytest.mark.parametrize(
    "picture", ["/W 12/H 1/BPC 8/CS/G ID  EI (no) Tj(", "/W 2/H 2/F/DCT ID \xff EI \x80(\xfe"]
)
def test_the_bytes_of_an_inline_image_are_skipped(picture):
    page = first_page(f"{text_at(20, 200, 'one')} BI {picture}\nEI {text_at(20, 100, 'two')}")
    assert (words(page), page.status) == ("one two", "ok")


def test_a_graphics_state_may_set_the_font():
    resources = "/ExtGState<</G<</Font[5 0 R 12]>>>>"
    assert words(first_page("/G gs BT 20 200 Td (\x805) Tj ET", resources=resources)) == "€5"


def test_each_use_of_an_actual_text_is_written_once():
    spans = [f"/Span/P BDC {text_at(20, y, 'a')} {text_at(26, y, 'b')} EMC " for y in (200, 100)]
    resources = "/Properties<</P<</ActualText<efbbbf c3a9>>>>>"
    assert words(first_page("".join(spans), resources=resources)) == "é é"


def test_a_form_keeps_its_state_to_itself_and_may_not_draw_itself():
    inner = form(f"Q Q {text_at(20, 200, 'in')} /X Do 1 g 3 Tr q")
    page = first_page(f"q /X Do {text_at(20, 100, 'out')}", inner, resources="/XObject<</X 6 0 R>>")
    assert words(page) == "in out"


def test_a_pattern_that_fills_the_page_is_read():
    def page(cell, size):
        entries = f"/PatternType 1/BBox[0 0 {size} {size}]/XStep {size}/YStep {size}"
        pattern = stream(cell, f"{entries}/Matrix[1 0 0 1 -{size} 0]")
        resources = "/Pattern<</P 6 0 R>>/XObject<</I 7 0 R>>"
        return first_page(
            "/Pattern cs /P scn 0 0 400 300 re f", pattern, image(), resources=resources
        )

    assert page("400 0 0 300 0 0 cm /I Do", 400).status == "no-text-layer"
    assert words(page(text_at(20, 200, "Tile"), 400)) == "Tile"
    assert page(text_at(2, 2, "Tile"), 30).status == "blank"


@pytest.mark.parametrize(
    ("entries", "size", "corner"),
    [
        ("/CropBox[100 100 300 250]", (200, 150), (20, 40.9)),
        ("/UserUnit 2", (800, 600), (240, 181.8)),
        ("/CropBox[100 100 300 250]/Rotate -270", (150, 200), (98.1, 20)),
        ("/CropBox[500 500 600 600]", (400, 300), (120, 90.9)),
    ],
)
def test_sizes_and_boxes_are_those_of_the_page_as_shown(entries, size, corner):
    page = first_page(text_at(120, 200, "Here"), page=entries)
    assert (page.width, page.height) == size
    assert page.blocks[0].box[:2] == pytest.approx(corner, abs=0.8)


def test_an_area_is_rasterized_in_the_units_of_the_page():
    pdf = written("100 100 50 50 re f", page="/UserUnit 2/CropBox[50 50 200 200]")
    with open_pdf(pdf, "a.pdf", []) as source:
        picture = next(source.pages(ExtractorParams(), [1])).rasterize(
            (102, 102, 198, 198), True, 72
        )
    assert picture.getextrema() == (0, 0)
    assert picture.width == pytest.approx(96, abs=1)


def test_a_page_needs_no_type_and_a_missing_one_is_named():
    pdf = written(text_at(20, 200, "Text"), "<</Contents 4 0 R>>", kids="3 0 R 99 0 R 6 0 R")
    document = pdfgauge.extract(pdf, ocr="never")
    assert document.text == "Text\n\f\fText\n"
    assert [page.status for page in document.pages] == ["ok", "damaged", "ok"]


@pytest.mark.parametrize(
    ("second", "damage"),
    [
        (stream("(never closed"), "does not end"),
        (
            stream(zlib.compress(bytes(range(256))).decode("latin-1")[:9], "/Filter/FlateDecode"),
            "unpacked",
        ),
        ("null", "missing"),
    ],
)
def test_the_text_before_damage_is_kept(second, damage):
    page = first_page(text_at(20, 200, "Kept"), second, page="/Contents[4 0 R 6 0 R]")
    assert (words(page), page.status) == ("Kept", "damaged")
    assert damage in page.damage


def test_objects_are_read_from_object_streams():
    with pikepdf.open(BytesIO(written(text_at(20, 200, "Packed")))) as pdf:
        pdf.save(file := BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
    assert pdfgauge.extract(file.getvalue()).text == "Packed\n"


@pytest.mark.parametrize(
    ("content", "rules", "fills"),
    [
        ("20 20 m 200 20 l S 20 50 200 1 re f", 2, 0),
        ("1 G 1 g 20 20 200 50 re B", 0, 0),
        (".8 g 20 20 200 50 re f 30 30 99 20 re f", 0, 1),
        (".8 g 20 20 200 50 re f 1 G 20 40 m 220 40 l S", 1, 1),
        ("30 40 m 200 40 l S 1 g 20 20 200 50 re f", 0, 0),
        ("0 0 5 5 re W n 20 20 200 50 re B", 0, 0),
        ("20 20 200 50 re 21 21 198 48 re f*", 4, 0),
        (".8 G 20 w 20 40 m 220 40 l S", 0, 1),
        (".8 g 0 0 400 300 re f 20 20 m 200 20 l 90 90 l 0 g f", 0, 0),
    ],
)
def test_rules_and_fills_are_those_that_show(content, rules, fills):
    found = source_page(written(content)).content
    assert (len(found.rules), len(found.fills)) == (rules, fills)


@pytest.mark.parametrize("content", ["/X Do", "BT /G 9 Tf ET"])
def test_an_object_that_the_file_lacks_is_damage(content):
    resources = "/XObject<</X 99 0 R>>/Font<</F 5 0 R/G 99 0 R>>"
    page = first_page(f"{content} {text_at(20, 200, 'Kept')}", resources=resources)
    assert (words(page), page.status) == ("Kept", "damaged")


def test_a_wrong_checksum_is_damage_and_a_missing_one_is_not():
    packed = zlib.compress(text_at(20, 200, "Pay 120").encode(), 0).decode("latin-1")
    for data, status in (packed.replace("120", "720"), "damaged"), (packed[:-4], "ok"):
        page = first_page("", stream(data, "/Filter/FlateDecode"), page="/Contents 6 0 R")
        assert page.status == status


@pytest.mark.parametrize("node", ["<</Type/Pages/Kids 99 0 R>>", "<</Type/Pages/Count 2>>"])
def test_a_branch_of_pages_that_is_lost_is_named(node):
    pdf = written(text_at(20, 200, "Text"), node, kids="3 0 R 6 0 R")
    assert [page.status for page in pdfgauge.extract(pdf).pages] == ["ok", "damaged"]


@pytest.mark.parametrize("entry", ["/UserUnit {}", "/MediaBox[0 0 {} 300]", "/Rotate {}"])
def test_a_page_whose_measures_overflow_keeps_its_text(entry):
    page = first_page(text_at(50, 200, "Prices"), page=entry.format("9" * 400 + ".0"))
    assert (page.status, words(page)) == ("ok", "Prices")


def test_a_strings_escapes_are_undone():
    page = first_page(text_at(50, 200, "\\(a\\) \\142\\\nc\\\\ \\d\\7770 caf\\351"))
    assert words(page) == "(a) bc\\ d0 café"
