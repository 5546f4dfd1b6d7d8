from itertools import product
from random import Random

import pytest
import structure_faults as faults
from structure_faults import html, pipes, score, tabs

import pdfgauge
from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.scoring.structure import tree_distance
from pdfgauge.text.findings import STRUCTURE_KINDS

LEDGER = [
    ["Entry", "Paid", "Received"],
    ["Diesel", "310.40", ""],
    ["Mooring", "-75.00", ""],
    ["Charter", "", "880.00"],
    ["Salvage", "12.50", "64.10"],
]
TIDES = [["Port", "High water"], ["Oban", "06:12"], ["Mallaig", "06:47"]]
GROUPED = [
    ["", ("North", "colspan=2"), ("South", "colspan=2")],
    ["", "1", "2", "1", "2"],
    ["Cod", "11", "12", "13", "14"],
    ["Hake", "21", "22", "23", "24"],
]


def measured(truth, output):
    scored = score(truth, output)
    return scored.teds, scored.cell_recall


def named(scored):
    return {found.kind: found.example for found in scored.findings if found.kind in STRUCTURE_KINDS}


def changed(table, row, column, text):
    table = [list(cells) for cells in table]
    table[row][column] = text
    return table


@pytest.mark.parametrize("script", faults.WORDS)
def test_every_notation_of_a_table_is_perfect(script):
    def ragged(table):
        return html([line.rstrip("\t").split("\t") for line in tabs(table).split("\n")])

    def below_empty_head(table):
        return pipes([[""] * len(table[0]), *table])

    def with_empty_edge(table):
        return tabs([[*row, ""] for row in table])

    table = faults.random_table(Random(1), script, 12, 4)
    table[3][-1] = table[5][1] = ""
    notations = [html, pipes, tabs, ragged, below_empty_head, with_empty_edge]
    for truth, output in product(notations, repeat=2):
        scored = score(truth(table), output(table))
        assert (scored.teds, scored.cell_recall, named(scored)) == (1, 1, {})


def test_damage_costs_the_same_in_every_notation():
    for seed in range(10):
        truth = faults.random_table(random := Random(seed))
        output = faults.cells_shifted(faults.misread(truth, random), random)
        assert len({measured(html(truth), write(output)) for write in (html, pipes, tabs)}) == 1


@pytest.mark.parametrize("seed", range(20))
def test_teds_agrees_with_the_reference(seed):
    truth, output = faults.damaged_pair(Random(seed))
    expected = faults.reference_teds(truth, output)
    assert score(html(truth), html(output)).teds == pytest.approx(expected)


def test_a_large_table_scores_the_same_in_sections(monkeypatch):
    truth = output = faults.random_table(random := Random(2), height=60, width=4)
    for damage in (faults.misread, faults.row_lost, faults.rows_joined, faults.row_added):
        output = damage(output, random)
    whole = score(html(truth), html(output)).teds
    monkeypatch.setattr(tree_distance, "_MAX_NODE_PAIRS", 3000)
    assert score(html(truth), html(output)).teds == pytest.approx(whole)


@pytest.mark.parametrize(
    ("truth", "output", "is_right"),
    [
        ("harbour dues", "har-<br>bour<br>dues", True),
        ("駅前の店", "駅前<br>の店", True),
        ("fine", "ﬁne", True),
        ("駅前の店", "駅前 の店", False),
        ("-75.00", "75.00", False),
        ("ดี", "ด", False),
    ],
)
def test_a_cell_is_compared_as_cer_compares_text(truth, output, is_right):
    values = measured(*(html(changed(LEDGER, 1, 1, text)) for text in (truth, output)))
    assert [value == 1 for value in values] == [is_right, is_right]


@pytest.mark.parametrize(
    ("row", "column", "text", "is_right"),
    [
        (1, 0, "Diesel¹", True),
        (1, 0, "Diesel1", True),
        (1, 0, "– Diesel", True),
        (1, 1, "310.401", False),
        (1, 1, "–310.40", False),
    ],
)
def test_optional_parts_are_not_held_against_a_cell(row, column, text, is_right):
    truth = Truth(tabs(LEDGER), (OptionalPart("note-mark", "1"), OptionalPart("bullet", "–")))
    scored = pdfgauge.score(truth, tabs(changed(LEDGER, row, column, text)))
    assert (scored.cell_recall == 1) == is_right


def test_tables_are_paired_by_content():
    truth = f"{pipes(LEDGER)}\n\n{pipes(TIDES)}"
    assert measured(truth, f"{html(TIDES)}\n\n{html(LEDGER)}") == (1, 1)
    assert measured(truth, html(TIDES)) == (0.5, 4 / 13)
    assert measured(pipes(TIDES), truth) == (0.5, 1)
    assert measured(pipes(TIDES), f"{pipes(TIDES)}\n\n{pipes(TIDES)}") == (0.5, 1)


def test_many_tables_with_the_same_words_are_paired():
    tables = [[["Day", "Open"], ["Monday", "yes"], ["Friday", word]] for word in ["yes", "no"] * 40]
    assert measured(*("\n\n".join(map(write, tables)) for write in (pipes, html))) == (1, 1)


@pytest.mark.parametrize("write", [html, pipes, tabs])
@pytest.mark.parametrize("depth", [1, 2])
def test_a_table_may_go_on_over_a_page_break(write, depth):
    table = LEDGER if depth == 1 else faults.with_group_head(LEDGER, spans=False)
    head, first, rest = table[:depth], table[:-2], table[-2:]
    for output in (
        write(first + head + rest),
        f"{write(first)}\n\nPage 2\n\n{write(head + rest)}",
        f"{write(first)}\n\f{write(rest)}",
        f"{write(first)}\n\f{write(head + rest)}",
    ):
        scored = score(pipes(table), output)
        assert (scored.teds, scored.cell_recall, named(scored)) == (1, 1, {})


def test_a_head_may_stand_alone_at_the_foot_of_a_page():
    assert measured(pipes(LEDGER), f"{pipes(LEDGER[:1])}\n\f{pipes(LEDGER)}") == (1, 1)
    assert score(pipes(LEDGER), pipes(LEDGER[:1] + LEDGER)).teds < 1


def test_pieces_on_one_page_with_no_repeated_head_are_a_split():
    scored = score(pipes(LEDGER), f"{html(LEDGER[:3])}\n\n{html(LEDGER[3:])}")
    assert scored.teds == pytest.approx(13 / 21 / 2)
    assert named(scored) == {"table-split": "another table starts at “Charter | 880.00”"}


def test_a_row_like_the_first_is_not_taken_for_part_of_a_repeated_head():
    table = [["Day", "Open"], ["any", "yes"], ["some", "no"], ["any", "yes"], ["none", "no"]]
    assert measured(html(table), html(table[:3] + table[:1] + table[3:])) == (1, 1)
    assert score(html(table), html(table + table)).teds < 1


def test_merged_tables_keep_their_cells():
    tables = [faults.random_table(Random(seed), width=4) for seed in range(12)]
    scored = score("\n\n".join(map(html, tables)), html([row for rows in tables for row in rows]))
    assert scored.teds < 0.1
    assert (scored.cell_recall, set(named(scored))) == (1, {"tables-merged"})


@pytest.mark.parametrize(
    ("output", "right"),
    [
        (changed(LEDGER, 0, 1, "Pald"), 9),
        (changed(LEDGER, 2, 0, "Moorinq"), 8),
        ([[row[0], "x", *row[1:]] for row in LEDGER], 9),
        ([[row[0], row[2]] for row in LEDGER], 6),
        ([row[1:] for row in LEDGER], 0),
        (changed(LEDGER, 2, 0, ""), 7),
        (changed(LEDGER, 2, 0, "Moor"), 8),
        (changed(LEDGER, 0, 0, ""), 5),
        ([[row[0][::-1], *row[1:]] for row in LEDGER], 5),
        ([*LEDGER[:2], ["Note", "1", "2"], *LEDGER[2:]], 9),
        (LEDGER[:1] + LEDGER[2:], 7),
        ([["Table 4", "", ""], *LEDGER], 9),
        ([[row[0], row[2], row[1]] for row in LEDGER], 9),
        (LEDGER[:1] + [[row[0], row[2], row[1]] for row in LEDGER[1:]], 4),
        ([["Entry", "Received", "Paid"], *LEDGER[1:]], 4),
        ([[row[0], " ".join(row[1:])] for row in LEDGER], 4),
        (changed(changed(LEDGER, 1, 0, "Mooring"), 2, 0, "Diesel"), 7),
        (LEDGER[1:], 0),
    ],
)
def test_damage_costs_only_the_cells_that_it_touches(output, right):
    assert score(html(LEDGER), html(output)).cell_recall == right / 9


def test_columns_with_the_same_head_are_told_apart_by_their_group():
    flat = [["", "North", "", "South", ""], *GROUPED[1:]]
    assert score(html(GROUPED), pipes(flat)).cell_recall == 1
    swapped = [[row[0], *row[3:], *row[1:3]] for row in GROUPED[2:]]
    assert score(html(GROUPED), html(GROUPED[:2] + swapped)).cell_recall == 0.2
    assert score(html(GROUPED), pipes(flat[:2] + swapped)).cell_recall == 0.2


@pytest.mark.parametrize(
    "top", [["", "North", "", "South", ""], ["", *["North"] * 2, *["South"] * 2]]
)
def test_spans_are_flattened_against_a_truth_that_cannot_hold_them(top):
    assert measured(pipes([top, *GROUPED[1:]]), html(GROUPED)) == (1, 1)


def test_a_table_with_no_head_counts_its_first_row():
    table = [["Net", "40.00"], ["Tax", "8.00"], ["Due", "48.00"]]
    assert score(html(table), html(table[1:])).cell_recall == 4 / 6


def test_a_truth_that_omits_its_empty_cells_does_not_say_where_they_are():
    truth = tabs([filter(None, row) for row in LEDGER])
    assert measured(truth, html(LEDGER)) == measured(truth, truth) == (1, 1)


def test_a_row_of_absurd_length_is_still_compared():
    table = [[f"h{index}" for index in range(300)], [str(index) for index in range(300)]]
    assert measured(tabs(table), html(table)) == (1, 1)
    assert max(measured(tabs(table), html(changed(table, 1, 250, "x")))) < 1


def test_findings_show_the_fault():
    swapped = LEDGER[:1] + [[row[0], row[2], row[1]] for row in LEDGER[1:]]
    scored = score(pipes(LEDGER), pipes(swapped))
    assert named(scored) == {"values-under-wrong-head": "“310.40” is under “Received”, not “Paid”"}
    scored = pdfgauge.score(tabs(TIDES).replace("\t", " "), pipes(TIDES), markdown=True)
    assert (scored.teds, named(scored)) == (None, {"table-invented": "“Port | High water”"})


def test_plain_text_gets_one_finding():
    truth = f"# Tides\n\n{pipes(TIDES)}"
    output = "Tides\n" + tabs(TIDES).replace("\t", " ")
    scored = pdfgauge.score(truth, output, truth_format="markdown")
    assert (scored.teds, scored.cell_recall, scored.heading_f1) == (0, 0, 0)
    assert [finding.kind for finding in scored.findings] == ["no-structure"]


def test_each_planted_fault_lowers_its_metric_and_is_named():
    trials = list(faults.planted_faults(Random(1), 3 * len(faults.FAULTS) * len(faults.WORDS)))
    assert all(fell for _, fell, _ in trials)
    wrong = [(kind, names) for kind, _, names in trials if names != {kind}]
    assert len(wrong) <= 0.05 * len(trials), wrong


def test_a_row_without_its_label_is_named():
    scored = score(html(LEDGER), tabs(changed(LEDGER, 2, 0, "")))
    assert named(scored) == {"row-label-lost": "“-75.00” has no “Mooring” beside it"}
