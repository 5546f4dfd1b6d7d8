from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import all_texts, rewrap, texts_by_script

from pdfgauge.text import direction
from pdfgauge.text.symptoms import examine, reversal_against


def kinds(text):
    return {symptom.kind for symptom in examine(text)}


def test_no_truth_has_a_symptom_however_it_is_wrapped():
    random = Random(0)
    for text in all_texts():
        for width in (10, 25, 60, 10_000):
            assert examine(wrapped := rewrap(text, random, width)) == []
            assert list(reversal_against(text, wrapped)) == []


@pytest.mark.parametrize(
    "turn", [direction.reverse_all, direction.reverse_keeping_runs, direction.reverse_each_word]
)
def test_reversed_letters_are_found_in_every_right_to_left_text(turn):
    for text in texts_by_script()["arabic"] + texts_by_script()["hebrew"]:
        lines = rewrap(text, Random(0), 50).splitlines()
        assert "letters-reversed" in kinds("\n".join(map(turn, lines)))


def test_a_reference_shows_words_in_reverse_order():
    for text in texts_by_script()["arabic"] + texts_by_script()["hebrew"]:
        turned = "\n".join(map(direction.reverse_word_order, text.splitlines()))
        assert "words-reversed" in dict(reversal_against(text, turned))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("the ﬁrst boat", "presentation-forms"),
        ("本⽇は晴れ", "radicals"),
        ("\u202bسلام\u202c", "invisible-characters"),
        ("b(cid:7)at", "unmapped-glyphs"),
        ("Theboatsleavetheharbourateighteverymorninginsummer and return", "words-glued"),
        ("\n".join("港の待合室にはいつも潮のにおいが漂う"), "one-character-a-line"),
        ("HHaarrbboouurr fees", "text-doubled"),
        (
            "Harbour fees rise\nHarbour fees rise\nBoats leave early\nBoats leave early",
            "text-doubled",
        ),
        ("Ԕΰഀඥ һӍΉী ರһӍΉ ဍഀඥ", "characters-wrong"),
    ],
)
def test_each_symptom(text, kind):
    assert kinds(text) == {kind}


@pytest.mark.parametrize(
    "text",
    [
        "Donaudampfschifffahrtsgesellschaftskapitän",
        "الـ API في عام ١٤٤٥هـ",
        "Not applicable here\nNot applicable here",
        "Use `a`, `b`, `c`, `d` or `e`.",
        "\n".join("123456789012345"),
    ],
)
def test_what_only_looks_like_one(text):
    assert examine(text) == []


@given(st.text())
def test_any_text_can_be_examined(text):
    assert all(0 <= symptom.share <= 1 for symptom in examine(text))
