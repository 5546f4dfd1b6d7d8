import pytest

import pdfgauge


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        ("-$796.50", "$796.50"),
        ("$-796.50", "$796.50"),
        ("($5)", "$5"),
        ("$(1,250)", "$1,250"),
        ("(12.50)", "12.50"),
        ("(12,50) €", "12,50 €"),
        ("12.50-", "12.50"),
        ("12.50", "12.50-"),
        ("−5", "5"),
        ("–5", "5"),
        ("△300", "300"),
        ("-5%", "-5"),
        ("٥٪", "٥"),
        ("16,00 €", "16,00"),
        ("£40", "€40"),
        ("300円", "300"),
    ],
)
def test_a_value_includes_its_sign_and_its_unit(truth, output):
    score = pdfgauge.score(f"came to {truth} in all", f"came to {output} in all")
    assert score.value_recall == 0
    assert "sign-changed" in [finding.kind for finding in score.findings]


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        ("−5", "-5"),
        ("(5.00)", "-5.00"),
        ("-$5", "$-5"),
        ("$ 900\t$ 120", "$900 $120"),
        ("2019\t$ 900", "2019 $900"),
        ("7 €\t9 €", "7€\n9€"),
        ("15 %", "15%"),
        ("(2019)", "2019"),
        ("(15%)", "15%"),
        ("(see 4.5)", "see 4.5"),
        ("rope\t-\t4", "rope 4"),
    ],
)
def test_another_way_to_write_a_value_is_the_same_value(truth, output):
    assert pdfgauge.score(f"Total {truth} now", f"Total {output} now").value_recall == 1


def test_brackets_round_a_whole_number_are_a_sign_in_a_cell():
    truth = "Item\tResult\nFreight\t(500)"
    assert pdfgauge.score(truth, "Item Result\nFreight (500)").value_recall == 1
    assert pdfgauge.score(truth, "Item Result\nFreight 500").value_recall == 0


def test_a_row_must_end_where_its_line_does():
    truth = "oak\t7\nash\t4"
    assert pdfgauge.score(truth, "oak 7\nash\n4").row_recall == 1
    assert pdfgauge.score(truth, "oak 7 ash 4").row_recall == 0.5


@pytest.mark.parametrize("line", ["残高 900.00{}。", "الرصيد ٩٠٠{}، فقط", "शेष ९००{}।"])
def test_a_trailing_sign_counts_before_the_punctuation_of_any_script(line):
    assert pdfgauge.score(line.format("-"), line.format("")).value_recall == 0
