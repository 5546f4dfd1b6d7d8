from dataclasses import replace

import pytest
from structure_faults import markdown, score

import pdfgauge
from pdfgauge.corpus.truth import OptionalPart, Truth, parse_truth
from pdfgauge.model.structure import Heading, Structure

TEXTS = ["Harbour dues", "1.1 Who pays and when", "Small craft", "Exemptions", "Pilots", "Fees"]
LEVELS = [1, 2, 3, 2, 1, 2]
TRUTH = markdown(zip(LEVELS, TEXTS, strict=True))


@pytest.mark.parametrize(
    ("levels", "expected"),
    [
        ([2, 3, 4, 3, 2, 3], 1),
        ([1, 3, 6, 3, 1, 3], 1),
        ([3, 2, 3, 2, 1, 2], 11 / 12),
        ([1, 3, 3, 2, 1, 2], 11 / 12),
        ([1, 0, 3, 2, 1, 2], 10 / 11),
        ([0, 2, 3, 2, 1, 2], 10 / 11),
        ([2, 2, 2, 2, 2, 2], 9 / 12),
        ([3, 2, 1, 2, 3, 2], 9 / 12),
        ([0, 0, 0, 0, 0, 0], 0),
    ],
)
def test_levels_count_relative_to_each_other(levels, expected):
    assert score(TRUTH, markdown(zip(levels, TEXTS, strict=True))).heading_f1 == expected


@pytest.mark.parametrize(
    "heading",
    [
        "Who pays and when",
        "1.1 WHO PAYS AND WHEN",
        "1.1 Who pavs and when",
        "1.1 Who pays\n\n## and when",
        "1.1 Who pavs\n\n## and when",
        "1.1\n\n## Who pays and when",
    ],
)
def test_a_heading_is_found_despite_its_form(heading):
    assert score(TRUTH, TRUTH.replace(TEXTS[1], heading)).heading_f1 == 1


def test_short_headings_are_not_mistaken_for_each_other():
    assert score("# 概要\n\n# 収支報告", "# 概況\n\n# 収攴報告").heading_f1 == 0.5


def test_a_repeated_heading_is_matched_in_its_own_place():
    outline = [(1, "Notes"), (1, "Tides"), (2, "Notes"), (2, "Winds"), (3, "Notes")]
    assert score(markdown(outline), markdown(outline[1:])).heading_f1 == 8 / 9


def test_a_running_head_as_a_heading_neither_earns_nor_costs():
    running = OptionalPart("running-head", "Port of Oban", 2)
    truth = replace(parse_truth(TRUTH, "markdown"), optional=(running,))
    for count, expected in ((2, 1), (3, 12 / 13)):
        output = TRUTH + "\n\n# Port of Oban" * count
        assert pdfgauge.score(truth, output, markdown=True).heading_f1 == expected


def test_any_level_is_right_where_the_truth_does_not_know_it():
    truth = Truth("Tides\nWinds", declared=Structure((Heading(0, "Tides"), Heading(0, "Winds"))))
    assert pdfgauge.score(truth, "### Tides\n\n# Winds", markdown=True).heading_f1 == 1


def test_a_plain_truth_says_nothing_of_headings():
    scored = pdfgauge.score("Tides\nThey turn.", "# Tides\n\nThey turn.", markdown=True)
    assert (scored.heading_f1, scored.findings) == (None, [])


def test_a_wrong_level_is_shown_beside_another_heading():
    [finding] = score("# Tides\n\n## Neaps", "# Tides\n\n# Neaps").findings
    assert finding.example == "“Tides” is level with “Neaps”, not above it"
