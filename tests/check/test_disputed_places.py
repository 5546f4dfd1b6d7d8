import unicodedata

import pytest

from pdfgauge.check.disputed_places import disputed_places
from pdfgauge.check.ocr_reference import OcrWord

FIRST = "The ferry leaves the northern harbour at half past six,\nand takes twenty-five minutes."
SECOND = "Tickets cost 12.50 for adults, while children travel free\non every day of the week."
THIRD = "Bicycles are carried on the lower deck whenever there is room\nfor them beside the cars."
PAGE = f"{FIRST}\n\n{SECOND}\n\n{THIRD}"


def found(base, **readings):
    places = disputed_places(base, readings, [])
    return [(base[place.start : place.end], place.readings) for place in places]


@pytest.mark.parametrize(
    "other",
    [
        PAGE.replace("\n", " "),
        PAGE.replace(" ", "   ").replace("\n", "\r\n"),
        PAGE.replace("northern", "nor-\nthern").replace("twenty-", "twenty-\n"),
        PAGE.replace("harbour", "har\ufffebour").replace("six,", "six ,"),
        f"# {FIRST}\n\n- {SECOND.replace('adults', '**adults**')}\n\n<p>{THIRD}</p>",
        PAGE.replace("cost 12.50 for", "| cost | 12\\.50 |\n|---|:-:|\n| for"),
        PAGE.replace("cost ", "cost ........ ").replace("five", "ﬁve"),
        f"{THIRD}\n{FIRST}\n{SECOND}",
    ],
)
def test_layout_notation_and_order_are_no_dispute(other):
    assert found(PAGE, other=other) == found(other, page=PAGE) == []


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("half past", "halfpast"), ("twenty-five", "twentyfive"), ("harbour", "harb our")],
)
def test_glued_and_split_words_are_disputed(right, wrong):
    readings = {"same": PAGE, "other": PAGE.replace(right, wrong)}
    assert found(PAGE, **readings) == [(right, {"same": right, "other": wrong})]


def test_readings_that_differ_only_in_layout_are_spelt_alike():
    readings = {"wrapped": PAGE.replace("five", "ﬁ-\nve"), "other": PAGE.replace("five", "fine")}
    assert found(PAGE, **readings) == [("five", {"wrapped": "five", "other": "fine"})]


def test_added_text_goes_with_the_word_before_it():
    assert found(PAGE, other=PAGE.replace("12.50", "-12.50")) == [("cost", {"other": "cost -"})]
    assert found("", other="Late\nnews") == [("", {"other": "Late news"})]


def test_a_moved_or_lost_block_does_not_hide_a_small_dispute():
    moved = f"{THIRD}\n{SECOND.replace('adults', 'adu1ts')}\n{FIRST}"
    assert found(PAGE, moved=moved) == [("adults", {"moved": "adu1ts"})]
    lost = f"{FIRST}\nfor them beside the cars."
    assert ("adults", {"moved": "adu1ts", "lost": ""}) in found(PAGE, moved=moved, lost=lost)


def test_a_hopeless_output_is_left_out_unless_there_is_no_other():
    readings = {"same": PAGE, "typo": PAGE.replace("deck", "dock"), "junk": PAGE[::-1]}
    assert found(PAGE, **readings) == [("deck", {"same": "deck", "typo": "dock"})]
    assert len(found(PAGE, empty="")) == 3


@pytest.mark.parametrize(
    ("base", "right", "wrong"),
    [
        ("フェリーは毎朝六時に北の港を出て、\n二十五分で島に着きます。", "港", "巷"),
        ("تغادر العبارة الميناء الشمالي في الصباح\nوتصل إلى الجزيرة ظهرا", "الميناء", "ءانيملا"),
        (unicodedata.normalize("NFD", "Le café est **déjà** fermé ce soir"), "soir", "noir"),
    ],
)
def test_offsets_are_those_of_the_base_in_any_script(base, right, wrong):
    other = unicodedata.normalize("NFC", base.replace(right, wrong))
    assert found(base, other=other) == [(right, {"other": wrong})]


def test_boxes_come_from_the_words_that_ocr_read_in_its_own_order():
    lines = f"{THIRD}\n{SECOND.replace('adults', 'aduIts')}".split("\n")
    words = [
        OcrWord(text, (column / 20, row / 10, (column + 1) / 20, (row + 1) / 10), 0.9, 1, row)
        for row, line in enumerate(lines)
        for column, text in enumerate(line.split())
    ]
    other = PAGE.replace("for adults", "foradults").replace("northern", "southern")
    unread, read = disputed_places(PAGE, {"other": other}, words)
    assert unread.boxes == []
    assert read.boxes == [(3 / 20, 0.2, 5 / 20, 0.3)]
