import pytest

import pdfgauge
from pdfgauge.text.limits import MAX_CHARACTERS


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        ("", " \n\f"),
        ("two  words", "\ttwo\u00a0words\r\n"),
        ("Tides 4", "Tides . . . . . 4"),
        ("Tides....4", "Tides\n.\n.\n.\n.\n4"),
        ("Dredging 4\nIt starts in spring.", "Dredging......4\nIt starts in spring."),
        ("Nets etc. 4", "Nets etc. . . . . . 4"),
        ("潮汐 4", "潮汐……………4"),
        ("Name: Date:", "Name: _______ Date: _ _ _ _"),
        ("naïve", "nai\u0308ve"),
        ("駅前の店", "駅前\nの店"),
        ("駅前 商店", "駅前\r\n商店"),
        ("北口\n南口", "北口 南口"),
        ("定員40名", "定員\n40\f名"),
        ("他说：“好。”2025", "他说：“好。”\n2025"),
        ("바닷가 마을", "바닷\n가\n마을"),
        ("น้ำท่วม", "น้ำ\nท่วม"),
        ("and/or", "and/\nor"),
        ("3–5 May", "3–\n5 May"),
        ("בית־ספר", "בית־\nספר"),
        ("harbour", "har-\nbour"),
        ("harbour", "har\u2010 \nbour"),
        ("harbour", "har\ufffebour"),
        ("har-\nbour", "harbour"),
        ("run-off", "run\u00ad\noff"),
        ("run\u2010off", "run\u2010\noff"),
        ("Ein- und Ausfahrt", "Ein-\nund Ausfahrt"),
        ("B-52", "B\ufffe52"),
        ("co\u00adoperate", "cooperate"),
        ("rope\t-\nchain\t-4", "rope\n-\nchain\n-4"),
        ("春\t夏\t秋\t冬", "春\n夏\n秋\n冬"),
        ("有 有 有 有 有 有\n有", "有\n有 有 有 有 有 有"),
    ],
)
def test_layout_is_no_error(truth, output):
    score = pdfgauge.score(truth, output)
    assert (score.cer, score.cer_strict, score.wer) == (0, 0, 0)
    assert {score.search_recall, score.value_recall, score.row_recall} <= {1, None}


@pytest.mark.parametrize(
    ("truth", "output", "cer"),
    [
        ("", "x", 1),
        ("text", "", 1),
        ("ab", "abcdef", 2),
        ("harbour", "har\nbour", 1 / 7),
        ("har bour", "har-\nbour", 1 / 8),
        ("harbour", "har-bour", 1 / 7),
        ("rope\t-\nchain", "rope\nchain", 1 / 11),
        ("B52", "B-\n52", 1 / 3),
        ("駅前の店", "駅前 の店", 1 / 4),
        ("4\n5\n6", "456", 2 / 5),
        ("m³", "m3", 1 / 2),
        ("H₂O", "H2O", 1 / 3),
        ("½", "1⁄2", 3),
        ("so... on", "so on", 3 / 8),
        ("__init__", "init", 1 / 2),
        ("Case", "case", 1 / 4),
        ("١٢", "12", 1),
        ("خانه\u200cها", "خانهها", 1 / 7),
        ("قَلَم", "قلم", 2 / 5),
    ],
)
def test_damage_is_an_error(truth, output, cer):
    assert pdfgauge.cer(truth, output) == pytest.approx(cer)


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        ("قلم", "\u200f\ufeffقلم\u200b"),
        ("قلم", "قـلـم"),
        ("سلام", "ﺳﻼﻡ"),
        ("قُ", "ق\ufe78"),
        ("flour", "ﬂour"),
        ("西日", "⻄⽇"),
        ("ABC 12", "ＡＢＣ １２"),
        ("葛飾", "葛\U000e0100\n飾"),
        ("「雨」", "﹁雨﹂"),
        ("川の流れ", "川\nの\n流\nれ"),
        ("dock", "d\no\nc\nk"),
    ],
)
def test_what_clean_up_repairs_shows_only_in_the_strict_rate(truth, output):
    score = pdfgauge.score(truth, output)
    assert score.cer == 0 < score.cer_strict


def test_the_denominator_is_the_shortest_reading_whatever_the_output():
    assert pdfgauge.cer("北口\n南口", "北口 南X") == pdfgauge.cer("北口\n南口", "北口南X") == 1 / 4


def test_moving_a_page_break_changes_nothing():
    truth = "one two three four"
    assert pdfgauge.score(truth, "one twa\fthree four") == pdfgauge.score(
        truth, "one twa three\ffour"
    )


def test_the_simple_profile_is_the_common_recipe_and_no_more():
    assert pdfgauge.cer("10² قلم", "\u202b102\n\nقـلم", profile="simple") == 0
    assert pdfgauge.cer("駅前の店", "駅前\nの店", profile="simple") == 1 / 4
    assert pdfgauge.cer("国民", "国⺠", profile="simple") == 1 / 2


def test_graphemes_count_a_letter_with_its_marks_once():
    assert pdfgauge.cer("قَلَم", "قلَم", unit="grapheme") == pytest.approx(1 / 3)


def test_the_signature_names_the_rules_the_profile_and_the_unit():
    score = pdfgauge.score("a", "a", profile="simple", unit="grapheme")
    assert score.signature == "rules:2|profile:simple|unit:grapheme"


def test_an_unknown_profile_names_the_known_ones():
    with pytest.raises(pdfgauge.InputError, match="default, simple"):
        pdfgauge.cer("a", "a", profile="easy")


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(pdfgauge.InputError, match="over the limit of 5,000,000"):
        pdfgauge.cer("a", "a" * (MAX_CHARACTERS + 1))
