from random import Random

import pytest
from samples import core, rewrap

import pdfgauge
from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.text.characters import ANY_NUMBER

REPORT = Truth(
    "Harbour Report\nBerth 2 was dredged in May.\nRepaint the crane\nThe total is 1",
    (
        OptionalPart("running-head", "Harbour Report", 2),
        OptionalPart("page-number", "1"),
        OptionalPart("page-number", "2"),
        OptionalPart("bullet", "•"),
    ),
)
STORY = Truth("古い灯台はとうだいと読む。", (OptionalPart("ruby", "とうだい"),))


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        (REPORT, REPORT.text),
        (
            REPORT,
            "Harbour Report\nHarbour Report\nBerth 2 was dred-\n1\fHarbour  Report\nged in May.\n"
            "•Repaint the crane\nThe total is 1\n2\n",
        ),
        (REPORT, f"1 Harbour Report 2\n•\n{REPORT.text}"),
        (STORY, "古い灯台とうだいはとうだいと読む。"),
        (STORY, "とうだい\n古い灯台はとうだいと読む。"),
        (STORY, "古い灯台 と\nう\nだ\nい はとうだいと読む。"),
    ],
)
def test_optional_parts_are_free_to_appear_or_not(truth, output):
    score = pdfgauge.score(truth, output)
    assert (score.cer, score.cer_strict, score.wer, score.search_recall) == (0, 0, 0, 1)


def test_a_running_head_may_have_compatibility_ideographs():
    parts = OptionalPart("running-head", "換気論文集 第1号"), OptionalPart("page-number", "1")
    truth = Truth("窓を開ける。", parts)
    assert pdfgauge.score(truth, f"換気\uf941文集 第1号\n{truth.text}").cer == 0


def errors(output, metric="cer"):
    return round(getattr(pdfgauge.score(REPORT, output), metric) * len(REPORT.text))


def test_a_part_is_free_only_as_often_as_it_is_on_the_page():
    assert errors(REPORT.text + "\n•\n•") == len(" •")


def test_the_bodys_own_copy_is_not_optional():
    assert errors(REPORT.text.replace("Berth 2", "Berth")) == len(" 2")


def test_a_page_number_glued_to_a_value_is_damage():
    assert pdfgauge.score(REPORT, REPORT.text + "2").value_recall == 1 / 2


def test_a_page_number_is_not_taken_out_of_the_number_that_follows_it():
    truth = Truth("Year Sum\n2020 5\n2021 9", (OptionalPart("page-number", "2"),))
    assert pdfgauge.cer(truth, "Year Sum\n2020 5\n2\n\f2021 9") == 0


def test_a_number_after_a_long_leader_is_not_taken_for_the_page_number():
    truth = Truth("Tides 2\nFares 3\nHigh Tides\nFares rise.", (OptionalPart("page-number", "2"),))
    assert pdfgauge.cer(truth, f"Tides{'.' * 120}2\nFares 3\nHigh Tides\n2\nFares rise.") == 0


def test_a_misread_running_head_costs_only_its_errors():
    assert errors(REPORT.text + "\nHarbour Reporl") == 2


def test_a_line_of_the_body_is_not_taken_for_a_misread_head():
    truth = Truth("See the Harbour Reports for more", REPORT.optional)
    assert pdfgauge.cer(truth, "See the\nHarbour Reports\nfor more") == 0


def test_a_note_mark_may_follow_a_word_but_not_change_one():
    truth = Truth("Some 250 boats sank", (OptionalPart("note-mark", "1"),))
    assert {
        pdfgauge.cer(truth, text) for text in ("Some 250 boats1 sank", "Some 250¹ boats sank")
    } == {0}
    assert pdfgauge.score(truth, "Some 2501 boats sank").value_recall == 0
    assert pdfgauge.cer(truth, "Some 250 bo1ats sank") > 0


def test_a_dash_for_a_bullet_leaves_hyphens_alone():
    truth = Truth("harbour fees\nquay rules", (OptionalPart("bullet", "-", 2),))
    assert pdfgauge.cer(truth, "har-\nbour fees\n- quay rules") == 0


def test_the_simple_profile_knows_no_optional_parts():
    assert pdfgauge.cer(REPORT, REPORT.text + "\n2", profile="simple") > 0


def test_every_fixtures_parts_are_free_between_any_of_its_lines():
    random = Random(0)
    for truth in (document.truth for document in core() if document.truth.optional):
        lines = rewrap(truth.text, random, 30).splitlines()
        for part in truth.optional:
            for number in range(1, part.count + 1):
                printed = part.text.replace(ANY_NUMBER, str(number))
                lines.insert(random.randrange(len(lines) + 1), printed)
        assert pdfgauge.score(truth, "\n".join(lines)).cer_strict == 0, truth.optional


@pytest.mark.parametrize("head", ["Wood\tPlanks\tPrice\n", "Year\t2024\t2025\nWood\tsold\tsold\n"])
def test_a_table_may_repeat_its_head_after_a_page_break(head):
    upper, lower = "oak\t7\t4.50\nash\t4\t3.20\n", "elm\t9\t5.10\nfir\t2\t1.75\n"
    truth = head + upper + lower
    score = pdfgauge.score(truth, f"{head}{upper}\f{head}{lower}")
    assert (score.cer, score.cer_strict, score.teds, score.findings) == (0, 0, 1, [])
    assert pdfgauge.cer(truth, f"{head}{upper}{head}{lower}".replace("\t", " ")) == 0
    assert pdfgauge.cer(truth, truth * 2) > 0.99
    assert pdfgauge.cer(truth, head + upper + upper + lower) > 0.2


def test_a_repeated_head_is_free_above_a_row_of_one_cell():
    head, upper, lower = "Timber\tLogs\n", "Hardwood\noak\t7\nash\t4\n", "elm\t9\nfir\t2\n"
    truth = head + upper + lower
    assert pdfgauge.cer(truth, f"{head}{upper}\f{head}{lower}") == 0
    assert pdfgauge.cer(truth, truth * 2) > 0.99


def test_a_head_whose_wrapped_cells_are_interleaved_costs_only_once():
    upper, lower = "oak\t7\t4.50\nash\t4\t3.20\n", "elm\t9\t5.10\nfir\t2\t1.75\n"
    truth = "Kind of timber\tLogs sawn\tPrice per log\n" + upper + lower
    head = "Kind of Logs Price per\ntimber sawn log\n"
    once = pdfgauge.cer(truth, head + upper + lower)
    assert 0 < once == pdfgauge.cer(truth, f"{head}{upper}\f{head}{lower}")
