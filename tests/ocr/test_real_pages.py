"""What real scans have and simulated ones lack."""

import re

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont
from scans import fixture, image_of, printed, saved, truth_of

import pdfgauge
from pdfgauge.extractor.ocr.connected_components import Components
from pdfgauge.extractor.ocr.engines import Recognizer
from pdfgauge.extractor.ocr.line_detection import find_lines
from pdfgauge.extractor.ocr.preprocessing import preprocess
from pdfgauge.extractor.ocr.script_detection import ScriptGuess
from pdfgauge.text.languages import SCRIPTS, likely_language

BOTH_DETECTORS = pytest.mark.parametrize("engine", [None, "tesseract"])


def page_of(texts, size, font="LiberationSerif-Regular.ttf"):
    """Each text is (x, y, words) or (x, y, words, pixels)."""
    draw = ImageDraw.Draw(image := Image.new("L", size, 255))
    for x, y, words, *pixels in texts:
        draw.text((x, y), words, 0, ImageFont.truetype(font, *pixels or [30]))
    return image


@BOTH_DETECTORS
def test_columns_that_narrow_round_a_caption_are_read_in_turn(engine):
    left = [
        "The ferry left the harbour at dawn and turned",
        "north along the coast, past the old salt works and",
        "the lighthouse where the keeper",
        "still winds the lamp by hand on",
        "every evening of the year, and it",
        "reached the island some minutes before noon, when",
    ]
    right = [
        "the market had already closed and the fishermen",
        "were mending their nets on the quay, so that we had",
        "to walk up to the village and ask",
        "for bread at the only house that",
        "had smoke rising from its chimney",
        "on that cold and windy day in the middle of March.",
    ]
    texts = [(40, 40 + 38 * row, line) for row, line in enumerate(left)]
    texts += [(950 if 2 <= row < 5 else 730, 40 + 38 * row, line) for row, line in enumerate(right)]
    texts += [(580, 135, "The island ferry", 26), (580, 170, "in winter", 26)]
    text = pdfgauge.extract(saved(page_of(texts, (1440, 320))), engine=engine).text
    body = " ".join(text.replace("The island ferry", "").replace("in winter", "").split())
    assert pdfgauge.cer(" ".join(left + right), body) < 0.01


def test_page_numbers_in_a_column_of_contents_stay_with_their_titles():
    places = ["harbour", "market", "island", "village", "lighthouse", "salt works"]
    left = [(f"The road to the {place}", str(11 + row)) for row, place in enumerate(places)]
    right = [f"and the road to the {place} was closed all day," for place in places]
    texts = [(40, 40 + 38 * row, title) for row, (title, _) in enumerate(left)]
    texts += [(520, 40 + 38 * row, number) for row, (_, number) in enumerate(left)]
    texts += [(600, 40 + 38 * row, line) for row, line in enumerate(right)]
    below = [f"we could not reach the {place} that day" for place in places]
    texts += [(40, 300 + 38 * row, line) for row, line in enumerate(below)]
    texts += [(600, 300 + 38 * row, line) for row, line in enumerate(right)]
    text = pdfgauge.extract(saved(page_of(texts, (1280, 580))), lang="en").text
    expected = [*map(" ".join, left), *below, *right, *right]
    assert pdfgauge.cer(" ".join(expected), text) < 0.01


def test_ragged_lists_on_both_sides_of_a_rule_are_no_table():
    things = ["filter", "cover", "cable", "drum", "motor", "lamp", "dial", "hose", "tank", "seal"]
    left = [f"Take the {thing} out and wash it." for thing in things]
    right = [f"Put the dry {thing} back again." for thing in things]
    texts = [(60, 60 + 44 * row, line) for row, line in enumerate(left)]
    texts += [(640, 75 + 50 * row, line) for row, line in enumerate(right)]
    draw = ImageDraw.Draw(image := page_of(texts, (1160, 640)))
    for line in [(30, 40, 1130, 40), (30, 600, 1130, 600), (580, 40, 580, 600)]:
        draw.line(line, 0, 3)
    document = pdfgauge.extract(saved(image), lang="en")
    assert document.tables == []
    assert document.text.split() == " ".join(left + right).split()


def test_a_rule_across_the_page_ends_both_columns():
    places = ["harbour", "market", "island", "village"]
    blocks = [
        [
            f"The road to the {place} was closed",
            "for most of the winter, so that",
            "we all had to go round by the",
            f"coast to reach the {place}.",
        ]
        for place in places
    ]
    texts = [
        (40 + 520 * (index % 2), 40 + 200 * (index // 2) + 38 * row, line)
        for index, lines in enumerate(blocks)
        for row, line in enumerate(lines)
    ]
    ImageDraw.Draw(image := page_of(texts, (1060, 440))).line((40, 215, 1020, 215), 0, 3)
    text = pdfgauge.extract(saved(image), lang="en").text
    assert text.split() == " ".join(line for lines in blocks for line in lines).split()


@BOTH_DETECTORS
def test_a_column_of_single_digits_is_not_taken_for_a_vertical_line(engine):
    names = ["Rope", "Anchor", "Lamp", "Chain", "Paddle", "Bucket", "Compass", "Flag"]
    rows = [("Shelf", "Item", "Price")]
    rows += [(str(9 - row), name, f"{11 + 7 * row}.{row}5") for row, name in enumerate(names)]
    texts = [
        (60 + 250 * column, 40 + 36 * row, cell)
        for row, cells in enumerate(rows)
        for column, cell in enumerate(cells)
    ]
    document = pdfgauge.extract(saved(page_of(texts, (800, 420))), engine=engine)
    assert document.text.splitlines() == ["\t".join(cells) for cells in rows]


def test_cells_on_halftone_shading_keep_their_decimal_points():
    rows = ["Month\tRain\tChange", "March\t80.91\t-3.5", "April\t47.25\t12.4", "May\t63.08\t-7.2"]
    pixels = np.array(printed(rows, (1100, 320)))
    for y in (0, 1):
        for x in (0, 1):
            pixels[30 + y : 290 : 5, 420 + x : 1050 : 5] = 0
    text, truth = pdfgauge.extract(saved(Image.fromarray(pixels))).text, "\n".join(rows)
    assert re.sub(r"\d", "0", text.strip()) == re.sub(r"\d", "0", truth)
    assert pdfgauge.cer(truth, text) < 0.02


def test_a_headline_a_pale_line_and_a_list_come_as_markdown():
    body = "The harbour office asks all owners to do the following before the winter:"
    items = ["Take in the sails and the flags", "Double the lines at the bow"]
    texts = [(40, 20, "Storm Warning", 110), (40, 180, body)]
    texts += [(90, 240 + 44 * row, f"•    {item}") for row, item in enumerate(items)]
    image = page_of(texts, (1100, 460))
    font = ImageFont.truetype("LiberationSerif-Regular.ttf", 30)
    ImageDraw.Draw(image).text((40, 380), "Printed for the harbour board", 185, font)
    lines = pdfgauge.extract(saved(image)).markdown.splitlines()
    wanted = ["# Storm Warning", body, *(f"- {item}" for item in items)]
    assert list(filter(None, lines)) == [*wanted, "Printed for the harbour board"]


def test_a_bar_and_a_dashed_line_are_not_named_as_illegible_text():
    lines = ["The harbour office is open from eight until four", "", "and closed on Sundays"]
    draw = ImageDraw.Draw(image := printed(lines))
    draw.rectangle((50, 260, 700, 280), 0)
    for x in range(50, 900, 16):
        draw.rectangle((x, 120, x + 11, 123), 0)
    document = pdfgauge.extract(saved(image), engine="tesseract")
    assert (document.text.split(), document.warnings) == (" ".join(lines).split(), [])


@pytest.mark.parametrize(
    ("text", "has_words"),
    [
        ("TOTAL Sales CASH Change Rounding 80.91", True),
        ("Topogckon coBeT paccmoTpen Bonpoc", False),
    ],
)
def test_a_faint_receipt_is_known_for_english_by_its_words(text, has_words):
    guess = ScriptGuess(Recognizer("tesseract", "en", "Latin"), False, 0.35, text)
    assert guess.has_words == has_words


def test_french_keeps_its_accents_though_the_english_model_is_sure_of_it():
    lines = ["Le maire et les élèves sont allés à la fête", "du village, où une pièce est jouée"]
    assert pdfgauge.extract(saved(printed(lines))).text.split() == " ".join(lines).split()


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The ferry and the island", "en"),
        ("Le bac et les îles", "fr"),
        ("وصلت السفينة إلى الميناء", "ar"),
        ("کشتی از بندر رفت و در دریا است", "fa"),
        ("Total 80.91", ""),
        ("the Gare du Nord", ""),
    ],
)
def test_common_words_name_a_language_only_if_they_clearly_lead(text, language):
    assert likely_language(text, SCRIPTS) == language


@pytest.mark.parametrize("pattern", ["ar-water-notice/typst*", "ja-ferry*/chromium_vertical_*jp"])
def test_tesseract_alone_reads_a_skewed_page_in_arabic_or_vertical_japanese(pattern):
    image = image_of(pdf := fixture(pattern), 200).rotate(3, 3, fillcolor=255)
    document = pdfgauge.extract(saved(image), engine="tesseract")
    assert pdfgauge.score(truth_of(pdf), document.text).cer < 0.08


def test_a_detected_line_of_no_width_is_dropped():
    page = preprocess(page_of([(40, 40, "The ferry left the harbour at dawn")], (700, 400)))
    no_rules = np.empty((0, 4), int)
    lines = find_lines(page, Components.of(page.ink), [(600, 150, 600, 300)], no_rules)
    assert [line.is_leftover for line in lines] == [True]
