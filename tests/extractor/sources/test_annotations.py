"""Fields, boxes and typed notes are written where they stand."""

import pytest
from drawn import text_at
from written import first_page, form, words

LABELS = text_at(20, 205, "Name:") + text_at(20, 150, "End")
STATES = "/AP<</N<</Yes 7 0 R/Off 7 0 R>>>>"


def page_with(entries, shown="", content=LABELS, **parts):
    annotation = f"<</Rect[60 200 260 218]/DA(/F 11 Tf){entries}>>"
    appearance = form(text_at(2, 5, shown), "/BBox[0 0 200 18]/Resources<</Font<</F 5 0 R>>>>")
    page = "/Annots[6 0 R 99 0 R]" + parts.pop("page", "")
    return first_page(content, annotation, appearance, page=page, **parts)


@pytest.mark.parametrize(
    ("entries", "shown", "expected"),
    [
        ("/FT/Tx/V(Ann Lee)/AP<</N 7 0 R>>", "Ann Lee", "Ann Lee"),
        ("/FT/Tx/V(Ann Lee)", "", "Ann Lee"),
        ("/Parent<</FT/Tx/V<feff05e905dc05d505dd>>>", "", "שלום"),
        ("/FT/Tx/V(21)/AP<</N 7 0 R>>", "12", "21"),
        ("/FT/Tx/V()/AP<</N 7 0 R>>", "Stale", ""),
        ("/FT/Tx/AP<</N 7 0 R>>", "Printed", "Printed"),
        ("/FT/Tx/V(1240.5)/AA<</F<<>>>>/AP<</N 7 0 R>>", "$1,240.50", "$1,240.50"),
        ("/FT/Tx/V(99)/AA<</F<<>>>>/AP<</N 7 0 R>>", "$1,240.50", "99"),
        ("/FT/Tx/Ff 16777216/V(4471)/AP<</N 7 0 R>>", "4   4   7   1", "4471"),
        ("/FT/Tx/Ff 8192/V(secret)/AP<</N 7 0 R>>", "secret", ""),
        ("/FT/Ch/V(de)/Opt[[(fr)(France)][(de)(Germany)]]", "", "Germany"),
        (f"/FT/Btn/V/Yes/AS/Yes{STATES}", "4", "☒"),
        (f"/FT/Btn/V/Yes/AS/Off{STATES}", "", "☒"),
        (f"/FT/Btn/AS/Off{STATES}", "", "☐"),
        (f"/Parent<</FT/Btn/Ff 32768/V/Yes>>{STATES}", "", "☒"),
        (f"/Parent<</FT/Btn/Ff 32768/V/No>>{STATES}", "", "☐"),
    ],
)
def test_a_field_stands_beside_its_label(entries, shown, expected):
    page = page_with(f"/Subtype/Widget{entries}", shown)
    assert sorted(words(page).split()[:-1]) == sorted(f"Name: {expected}".split())
    assert (words(page).split()[-1], page.hidden) == ("End", [])


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ("/Subtype/FreeText/Contents(Other)/AP<</N 7 0 R>>", "Name: Shown End"),
        ("/Subtype/FreeText/Contents(Typed)", "Name: Typed End"),
        ("/Subtype/Stamp/AP<</N 7 0 R>>", "Name: Shown End"),
        ("/Subtype/Text/Contents(Closed)/AP<</N 7 0 R>>", "Name: End"),
    ],
)
def test_only_notes_that_show_are_written(entries, expected):
    assert words(page_with(entries, "Shown")) == expected


def test_a_field_turns_with_its_page():
    assert words(page_with("/Subtype/Widget/FT/Tx/V(Ann)", page="/Rotate 90")) == "Name: Ann End"


def test_a_long_value_is_wrapped_in_its_box():
    value = " ".join(f"word{number}" for number in range(20))
    page = page_with(f"/Subtype/Widget/FT/Tx/Ff 4096/V({value})/Rect[60 20 260 100]", content="")
    (block,) = page.blocks
    assert (words(page), len(block.lines)) == (value, 4)
    assert block.box[2] <= 260


def test_a_box_replaces_the_one_that_is_printed_under_it():
    font = "<</Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[111/uni2610]>>>>"
    resources = f"/Resources<</Font<</F{font}>>>>"
    page = page_with(
        "/Subtype/Widget/FT/Btn/AS/Yes", content=text_at(156, 205, "o"), page=resources
    )
    assert words(page) == "☒"


def test_a_hidden_field_is_hidden_text():
    page = page_with("/Subtype/Widget/FT/Tx/V(Ann)/F 2")
    assert words(page) == "Name: End"
    assert [(text.text, text.cause) for text in page.hidden] == [("Ann", "switched-off")]


@pytest.mark.parametrize(
    ("entries", "is_kept"),
    [
        ("/Subtype/Square/IC[0]", False),
        ("/Subtype/Square/IC[0]/CA .4", True),
        ("/Subtype/Highlight", True),
    ],
)
def test_only_an_opaque_annotation_covers_text(entries, is_kept):
    page = page_with(entries, content=LABELS + text_at(70, 205, "Ann"))
    assert ("Ann" in words(page)) == is_kept


@pytest.mark.parametrize(
    ("entries", "expected"),
    [("/C[0 0 0]", "End"), ("/C[1 1 0]", "Name: End"), ("/C[0 0 0]/CA .4", "Name: End")],
)
def test_only_a_black_highlight_hides_text(entries, expected):
    highlight = "/Subtype/Highlight/BM/Multiply/QuadPoints[18 218 60 218 18 200 60 200]"
    assert words(page_with(highlight + entries)) == expected
