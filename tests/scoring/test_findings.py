from random import Random

import pytest
from faults import WAYS
from samples import is_prose, rewrap, texts_by_script

import pdfgauge
from pdfgauge.corpus.truth import Truth
from pdfgauge.text.findings import KINDS, STRUCTURE_KINDS

COLUMNS = "\n".join(
    [
        *("Ferries leave the quay", "whenever tides allow it", "and return before dusk"),
        *("unless the wind rises", "Buses wait by the clock", "to carry people inland"),
        *("through narrow valleys", "toward the market town"),
    ]
)
ACROSS = "\n".join(
    map(" ".join, zip(COLUMNS.split("\n")[:4], COLUMNS.split("\n")[4:], strict=True))
)
VERTICAL = ["港を出た船は北へ進む", "空には白い雲が流れて", "遠くに島の影が見えた"]

# Glued words are a symptom, which only `check` reports.
TEXT_KINDS = sorted(KINDS.keys() - STRUCTURE_KINDS.keys() - {"words-glued"})
CASES = {
    "no-text": ("A line.", " \f", "missing", "A line."),
    "page-missing": (COLUMNS, COLUMNS[:46] + "\f\f" + COLUMNS[70:], "missing", "and return"),
    "passage-missing": (COLUMNS, COLUMNS[:47] + COLUMNS[70:], "missing", "19 characters from"),
    "paragraph-interrupted": (
        Truth("Ferries leave the quay.\nDogs go free.", floating=("Dogs go free.",)),
        "Ferries leave\nDogs go free.\nthe quay.",
        "order",
        "Dogs go free.",
    ),
    "sign-changed": ("due -$796.50", "due $796.50", "missing", "“$796.50” for “-$796.50”"),
    "quotes-changed": ("it’s", "it's", "forms", "“'” for “’”"),
    "unmapped-glyphs": ("A line.", "A (cid:7)ine.", "unmapped", "(cid:7)"),
    "letters-reversed": ("لا سفر قبل 30 يوما", "اموي 30 لبق رفس ﻻ", "reversed", "لا سفر قبل 30"),
    "words-reversed": ("הספינה עזבה את הנמל", "הנמל את עזבה הספינה", "reversed", "הספינה עזבה"),
    "columns-interleaved": (COLUMNS, ACROSS, "order", "Buses wait"),
    "vertical-read-across": (
        "".join(VERTICAL),
        "\n".join(map(" ".join, zip(*VERTICAL[::-1], strict=True))),
        "order",
        "雲が流れて",
    ),
    "out-of-order": (COLUMNS, COLUMNS[92:] + "\n" + COLUMNS[:92], "order", "Ferries leave"),
    "one-character-a-line": ("川の流れ", "川\nの\n流\nれ", "spacing", "川⏎の⏎流⏎れ"),
    "text-doubled": ("Fares rise", "FFaarreess rise", "duplicated", "FFaarreess"),
    "digits-reversed": ("السعر ٧٣٠ دينارا", "السعر ٠٣٧ دينارا", "reversed", "“٠٣٧” for “٧٣٠”"),
    "cells-glued": ("oak\t730\t15", "oak 73015", "spacing", "“73015” for “730 15”"),
    "lam-alef-swapped": ("وصل الطلاب", "وصل الطالب", "reversed", "“الطالب” for “الطلاب”"),
    "brackets-mirrored": ("נמל (קטן) בצפון", "נמל )קטן( בצפון", "reversed", ")קטן("),
    "punctuation-wrong-side": ("وصلت السفينة.", ".وصلت السفينة", "reversed", ".وصلت"),
    "marks-detached": ("قَلَم", "ق َلَم", "spacing", "U+064E"),
    "presentation-forms": ("a fine day", "a ﬁne day", "forms", "U+FB01"),
    "radicals": ("日本の山", "⽇本の山", "forms", "U+2F47"),
    "invisible-characters": ("נמל", "\u202bנמל\u202c", "invisible", "<U+202B>"),
    "soft-hyphens": ("harbour", "har\u00adbour", "invisible", "U+00AD"),
    "width-changed": ("第１回", "第1回", "forms", "“1” for “１”"),
    "text-missing": ("the red boat", "the boat", "missing", "red boat"),
    "text-added": ("the red boat", "the big red boat", "extra", "big red"),
    "characters-wrong": ("the red boat", "the rod boat", "misread", "rod"),
    "spaces-wrong": ("the red boat", "the redboat", "spacing", "redboat"),
}


@pytest.mark.parametrize("kind", TEXT_KINDS)
def test_each_finding_is_raised_with_an_example(kind):
    truth, output, cause, example = CASES[kind]
    score = pdfgauge.score(truth, output)
    assert score.findings[0].kind == kind
    assert example in score.findings[0].example
    assert max(score.causes, key=score.causes.get) == cause


def test_a_column_mix_up_is_not_booked_to_spacing():
    random = Random(0)
    for text in texts_by_script()["latin"]:
        score = pdfgauge.score(text, WAYS["order"][0](rewrap(text, random, 40), random))
        assert score.causes["spacing"] < 0.03 * score.cer_strict
        # The rows of a bank statement are so alike that some are matched to another's place.
        assert score.causes["order"] > (0.97 if is_prose(text) else 0.85) * score.cer_strict


def test_a_line_is_turned_back_before_its_ligatures_are_expanded():
    score = pdfgauge.score("لا كلام عن GPS بعد 2024", "2024 دعب GPS نع مﻼك ﻻ")
    assert score.causes["reversed"] + score.causes["forms"] == pytest.approx(score.cer_strict)


def test_a_small_table_read_by_columns_is_out_of_order():
    before = texts_by_script()["latin"][0]
    score = pdfgauge.score(
        before + "Item\tQty\nHex bolt\t4\nNut", before + "Item\nHex bolt\nNut\nQty\n4"
    )
    assert score.causes["order"] == score.cer_strict
    assert [finding.kind for finding in score.findings] == ["out-of-order", "no-structure"]


def test_two_faults_each_get_their_share():
    score = pdfgauge.score("fine red boats sail", "ﬁne red bxats sail")
    assert score.causes["forms"] == pytest.approx(2 / 19)
    assert score.causes["misread"] == pytest.approx(1 / 19)


def test_words_misplaced_within_their_lines_are_not_called_columns():
    lines = [line.split(" ", 1) for line in COLUMNS.split("\n")]
    score = pdfgauge.score(COLUMNS, "\n".join(f"{rest} {first}" for first, rest in lines))
    assert "columns-interleaved" not in [finding.kind for finding in score.findings]
