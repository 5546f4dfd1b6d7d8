from random import Random

import pytest
from samples import all_texts, rewrap

import pdfgauge
from pdfgauge.corpus.truth import OptionalPart, Truth

BODY = [
    "The lock keeper opens the upper gates at six in summer.",
    "Boats longer than twenty metres must book a day ahead.",
    "The basin is drained for repairs in the second week of March.",
]
NOTE = "Fees are waived for rowing boats and for canoes."
TRUTH = Truth("\n".join([BODY[0], NOTE, *BODY[1:]]), floating=(NOTE,))


def test_floating_blocks_are_free_between_any_two_blocks():
    random = Random(0)
    for text in all_texts() * 2:
        lines = text.splitlines()
        floating = random.sample([line for line in lines if "\t" not in line], 2)
        moved = list(lines)
        for block in floating:
            moved.remove(block)
            moved.insert(random.randrange(len(moved) + 1), block)
        output = rewrap("\n".join(moved), random, 30, hyphens=("-\n",))
        score = pdfgauge.score(Truth(text, floating=tuple(floating)), output)
        assert (score.cer, score.cer_strict, score.wer) == (0, 0, 0), text[:20]


def test_a_misread_block_costs_only_its_errors():
    output = "\n".join([*BODY, "Fces are waived for rowng boats and for canoes,"])
    assert pdfgauge.cer(TRUTH, output) == pytest.approx(3 / len(TRUTH.text))


@pytest.mark.parametrize("start", ["Boats longer\n", "Boats lon-\n"])
def test_inside_a_paragraph_it_costs_far_less_than_if_lost(start):
    rest = BODY[1].removeprefix(start.rstrip("-\n"))
    score = pdfgauge.score(TRUTH, f"{BODY[0]}\n{start}{NOTE}\n{rest}\n{BODY[2]}")
    assert 0 < score.cer < pdfgauge.cer(TRUTH, "\n".join(BODY)) / 10
    assert (score.cer_unordered, score.causes["order"]) == (0, score.cer_strict)


def test_it_is_free_at_a_page_break_among_the_optional_parts():
    optional = (OptionalPart("page-number", "7"), OptionalPart("running-head", "Canal rules"))
    output = f"{BODY[0]}\nBoats longer\n{NOTE}\n7\n\fCanal rules\n{BODY[1][13:]}\n{BODY[2]}"
    assert pdfgauge.cer(Truth(TRUTH.text, optional, (NOTE,)), output) == 0


@pytest.mark.parametrize("copies", [0, 2])
def test_it_must_appear_once(copies):
    output = "\n".join([*BODY, *[NOTE] * copies])
    assert pdfgauge.cer(TRUTH, output) == pytest.approx((len(NOTE) + 1) / len(TRUTH.text))


def test_a_pull_quote_is_told_from_the_sentence_that_it_repeats():
    quote = "must book a day ahead."
    truth = Truth("\n".join([quote, *BODY]), floating=(quote,))
    assert pdfgauge.cer(truth, "\n".join([*BODY, quote])) == 0
    lost = pdfgauge.cer(truth, "\n".join(BODY))
    assert lost == pytest.approx((len(quote) + 1) / len(truth.text))


def test_short_labels_float_one_by_one():
    labels = ("gates", "6", "basin")
    truth = Truth("\n".join([BODY[0], *labels, *BODY[1:]]), floating=labels)
    assert pdfgauge.cer(truth, "\n".join(["basin 6", *BODY, "gates"])) == 0


def test_the_simple_profile_lets_nothing_float():
    assert pdfgauge.cer(TRUTH, "\n".join([*BODY, NOTE]), profile="simple") > 0.3


def test_a_block_that_equals_a_whole_paragraph_is_told_from_it():
    truth = Truth("\n".join([*BODY[:2], BODY[0], BODY[2]]), floating=(BODY[0],))
    assert pdfgauge.cer(truth, "\n".join([*BODY, BODY[0]])) == 0


def test_equal_blocks_each_float():
    truth = Truth(f"\n{NOTE}\n".join(BODY), floating=(NOTE, NOTE))
    assert pdfgauge.cer(truth, "\n".join([NOTE, *BODY, NOTE])) == 0
    assert pdfgauge.cer(truth, "\n".join([NOTE, *BODY, NOTE[:-1]])) == 1 / len(truth.text)


@pytest.mark.parametrize(
    ("lines", "is_free"),
    [([NOTE, "Ask at the office by the bridge."], False), (["Weir", "Quay"], True)],
)
def test_the_order_inside_a_block_counts_except_among_labels(lines, is_free):
    truth = Truth("\n".join([BODY[0], *lines, *BODY[1:]]), floating=("\n".join(lines),))
    assert pdfgauge.cer(truth, "\n".join([lines[0], *BODY, lines[1]])) == 0
    score = pdfgauge.score(truth, "\n".join([*BODY, *reversed(lines)]))
    assert (score.cer == 0, score.cer_unordered) == (is_free, 0)


def test_a_note_may_stand_before_the_repeated_head_of_a_table():
    head, rows = "Lock\tFee", ["Upper\t4", "Middle\t5", "Upstream\t6"]
    truth = Truth("\n".join([BODY[0], NOTE, head, *rows]), floating=(NOTE,))
    output = "\n".join([BODY[0], head, *rows[:2], NOTE, f"\f{head}", rows[2]])
    assert pdfgauge.cer(truth, output) == 0
