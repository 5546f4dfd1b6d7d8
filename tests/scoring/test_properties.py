import json
from itertools import product
from random import Random

import jiwer
import pytest
from dinglehopper import character_error_rate
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import all_texts, rewrap, texts_by_script

import pdfgauge
from pdfgauge.scoring.alignment import align
from pdfgauge.scoring.line_breaks import MARKER, READINGS, mark_breaks
from pdfgauge.text.findings import STRUCTURE_KINDS

# Characters that some rule treats specially, to be met far more often than by chance.
_AWKWARD = (
    "ab1٢ \t\n\r\f-‐\u00ad\ufffe/־\u202b\u200b\u200cـبلاﻻﹶﱞ\u064e日⽇あ。（ｶﾞ한ᄒก้ำ²ﬁ\u0301¨\ufe0f"
    "\ud800\x00\ufffd.@():"
)
any_text = st.text(st.sampled_from(_AWKWARD), max_size=40) | st.text(st.characters(), max_size=40)
_ENDS = ("\n", "\r\n", " \n", "\n\n  ", "\f")
_HYPHENS = ("-\n", "\u00ad\n", "\u2010 \r\n", "\ufffe")


def plain_distance(first, second):
    row = list(range(len(second) + 1))
    for number, ours in enumerate(first, 1):
        above, row = row, [number]
        for place, theirs in enumerate(second):
            row.append(min(above[place + 1] + 1, row[-1] + 1, above[place] + (ours != theirs)))
    return row[-1]


def readings(marked):
    pieces = [READINGS.get(piece, [piece]) for piece in MARKER.split(marked)]
    return {"".join(choice) for choice in product(*pieces)}


@pytest.mark.parametrize("seed", range(4))
def test_any_rewrapping_of_any_corpus_text_is_perfect(seed):
    random = Random(seed)
    for text in all_texts():
        # A row of a truth ends where its line does, so rows stay as they are.
        truth = "\n".join(
            rewrap(line, random, 25, hyphens=_HYPHENS[:1])
            if seed % 2 and "\t" not in line
            else line
            for line in text.splitlines()
        )
        output = rewrap(text, random, random.randrange(10, 70), _ENDS, _HYPHENS)
        score = pdfgauge.score(truth, output, unit=("codepoint", "grapheme")[seed // 2])
        assert (score.cer, score.cer_strict, score.wer) == (0, 0, 0), text[:20]
        # Wrapping a table's rows does change the table.
        assert {finding.kind for finding in score.findings} <= STRUCTURE_KINDS.keys()
        assert {score.search_recall, score.value_recall, score.row_recall} <= {1, None}, text[:20]


@settings(max_examples=600)
@given(any_text, any_text, st.sampled_from(["default", "simple"]), st.booleans(), st.booleans())
def test_any_two_strings_get_a_sound_score(truth, output, profile, graphemes, markdown):
    options = {"profile": profile, "unit": ("codepoint", "grapheme")[graphemes]}
    score = pdfgauge.score(truth, output, markdown=markdown, **options)
    assert score.cer == pdfgauge.cer(truth, output, markdown=markdown, **options) >= 0
    assert 0 <= score.cer_unordered <= score.cer
    assert min(score.causes.values()) >= 0
    assert sum(score.causes.values()) == pytest.approx(score.cer_strict)
    for recall in (score.search_recall, score.value_recall, score.row_recall):
        assert recall is None or 0 <= recall <= 1
    assert json.loads(json.dumps(score.as_dict(), allow_nan=False).encode())["cer"] == score.cer


@settings(max_examples=600)
@given(any_text)
def test_a_text_scores_perfectly_against_itself(text):
    score = pdfgauge.score(text, text)
    assert (score.cer, score.cer_strict, score.wer) == (0, 0, 0)
    assert {score.search_recall, score.value_recall, score.row_recall} <= {1, None}


@settings(max_examples=600)
@given(any_text, st.booleans())
def test_clean_is_idempotent(text, nfkc):
    once = pdfgauge.clean(text, nfkc=nfkc)
    assert pdfgauge.clean(once, nfkc=nfkc) == once


@given(st.text("abc ", max_size=60), st.text("abc ", max_size=60))
def test_the_distance_is_exact_where_no_break_offers_a_choice(truth, output):
    truth, output = mark_breaks(truth), mark_breaks(output)
    assert align(truth, output).distance == plain_distance(truth, output)


def test_the_hint_does_not_change_a_long_distance():
    random = Random(0)
    truth = " ".join(all_texts()[0].split())[:700]
    for rate in (0.01, 0.1, 0.5):
        output = "".join(
            random.choice(["", "x", "yz"]) if random.random() < rate else c for c in truth
        )
        assert align(truth, output).distance == plain_distance(truth, output)


_few_choices = st.text("あいa1 \n-", max_size=14).filter(
    lambda text: len(readings(mark_breaks(text))) <= 28
)


@settings(max_examples=300)
@given(_few_choices, _few_choices)
def test_the_distance_is_never_below_the_best_of_all_readings(truth, output):
    truth, output = mark_breaks(truth), mark_breaks(output)
    best = min(plain_distance(*pair) for pair in product(readings(truth), readings(output)))
    alignment = align(truth, output)
    assert alignment.truth in readings(truth)
    assert alignment.output in readings(output)
    assert alignment.distance >= plain_distance(alignment.truth, alignment.output) >= best
    assert (alignment.distance == 0) == (best == 0)


_plain_line = st.lists(st.text("abcשלב日本1,", min_size=1, max_size=6), min_size=1).map(" ".join)


@given(_plain_line, _plain_line)
def test_cer_and_wer_equal_jiwers_on_plain_text(truth, output):
    score = pdfgauge.score(truth, output)
    assert score.cer == score.cer_strict == pytest.approx(jiwer.cer(truth, output))
    assert score.wer == pytest.approx(jiwer.wer(truth, output))


_clusters = st.lists(
    st.sampled_from(["a", "q\u0323\u0307", "בָּ", "بَ", "ب", "ก้", "कि", "日"]), min_size=1
)


@given(_clusters.map("".join), _clusters.map("".join))
def test_grapheme_cer_equals_dinglehoppers(truth, output):
    expected = character_error_rate(truth, output)
    assert pdfgauge.cer(truth, output, unit="grapheme") == pytest.approx(expected)


def test_grapheme_cer_equals_dinglehoppers_in_every_script():
    random = Random(0)
    for text in all_texts():
        # The time that dinglehopper takes grows with the square of the length.
        truth = " ".join(text[:1200].split())
        output = " ".join("".join(letter for letter in truth if random.random() > 0.05).split())
        expected = character_error_rate(truth, output)
        assert pdfgauge.score(truth, output, unit="grapheme").cer_strict == pytest.approx(expected)


@pytest.mark.parametrize("script", ["korean", "japanese", "latin"])
def test_a_long_wrapped_text_is_charged_only_for_its_errors(script):
    random = Random(0)
    truth = "".join(texts_by_script()[script]) * 3
    output = list(rewrap(truth, random, 20, hyphens=_HYPHENS))
    inner = [
        at for at in range(1, len(output) - 1, 97) if "".join(output[at - 1 : at + 2]).isalpha()
    ]
    for at in inner:
        output[at] = "#"
    assert align(mark_breaks(truth), mark_breaks("".join(output))).distance == len(inner) > 10
