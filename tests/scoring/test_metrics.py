import pytest
from tokenizers import Tokenizer

import pdfgauge


@pytest.mark.parametrize(
    ("truth", "output", "recall"),
    [
        ("red boats sail home", "home sail boats RED", 1),
        ("red boats sail home", "redboats sail home", 1 / 2),
        ("fine boats", "ﬁne boats", 1 / 2),
        ("red boats", "red bo\u200bats", 1 / 2),
        ("boats sail", "sail bo-\nats", 1),
        ("川の流れ", "川の 流れ", 2 / 3),
        ("川の流れ", "川\nの\n流\nれ", 0),
        ("日本", "⽇本", 0),
        ("…", "…", None),
    ],
)
def test_search_recall(truth, output, recall):
    assert pdfgauge.score(truth, output).search_recall == recall


@pytest.mark.parametrize(
    ("truth", "output", "recall"),
    [
        ("730 15", "73015", 0),
        ("730 15", "15 730", 1),
        ("pay 730 now", "pay730 now", 0),
        ("合計 730 円", "合計730円", 1),
        ("size A4", "size A 4", 1),
        ("9 and 9", "9 and 8", 1 / 2),
        ("4.75", "4. 75", 0),
        ("fell -3 points", "fell 3 points", 0),
        ("on 2025-06-01", "on 01-06-2025", 0),
        ("on 2025-06-01", "on 2025-\n06-01", 1),
        ("٣٤", "\u202a٣٤\u202c", 1),
        ("125", "1\n2\n5", 0),
        ("ask desk@example.net.", "ask desk@exam-\nple.net.", 1),
        ("ask desk@example.net", "ask desk@example. net", 0),
        ("see https://example.org/a.", "see https://example.org/\na", 1),
        ("see https://example.org/a", "see https://example.org/ a", 0),
        ("差額は-5円", "差額は5円", 0),
        ("at $.50", "at $50", 0),
        ("no figures", "12", None),
    ],
)
def test_value_recall(truth, output, recall):
    assert pdfgauge.score(truth, output).value_recall == recall


@pytest.mark.parametrize(
    ("output", "recall"),
    [
        ("Stock\nred oak   730  15\nash 42 6", 1),
        ("ash\n42\n6\nred\noak\n730\n15", 1),
        ("red oak 73015\nash 42 6", 1 / 2),
        ("red oak 730 15\nash 42 67", 1 / 2),
        ("15 730 red oak\n6 42 ash", 0),
        ("red oak\nash\n730\n42\n15\n6", 0),
    ],
)
def test_row_recall(output, recall):
    assert pdfgauge.score("Stock\nred oak\t730\t15\nash\t42\t6", output).row_recall == recall


@pytest.mark.parametrize(
    ("truth", "output"),
    [
        ("oak\t1\nash\t2", "oak 1,000\nash 2"),
        ("-5\toak\nash\t2", "5 oak\nash 2"),
        ("5\toak\nash\t2", "-5 oak\nash 2"),
        ("oak\t-\nash\t2", "oak\nash 2"),
        ("oak\tA-\nash\tB-", "oak A-\nash X-"),
    ],
)
def test_a_change_at_either_end_loses_that_row_alone(truth, output):
    assert pdfgauge.score(truth, output).row_recall == 1 / 2


def test_markdown_spells_bullets_and_raised_digits_as_the_truth_does():
    output = "<h1>Area</h1>\n\n- 4 m<sup>2</sup>"
    for truth in ("Area\n• 4 m²", "Area\n4 m2"):
        assert pdfgauge.cer(truth, output, markdown=True) == 0


def test_rows_need_tabs_between_cells_and_count_each_time():
    assert pdfgauge.score("\tAn indented line", "x").row_recall is None
    assert pdfgauge.score("a\t1\na\t1", "a 1").row_recall == 1 / 2


def test_wer_counts_words_after_clean_up():
    assert pdfgauge.score("fine red boats sail", "ﬁne rod bo-\nats").wer == 2 / 4


def test_markdown_is_read_as_its_reader_sees_it():
    truth = "Stock\n1. Count a*b <stock> & more\nitem\tprice\nred oak\t730"
    output = (
        "# **Stock**\n\n<!-- image -->\n\n![logo](x.png)\n\n"
        "1. [Count](http://example.org) a\\*b <stock> &amp; more\n\n"
        "| item | price |\n|---|--:|\n| red<br>oak | `730` |\n"
    )
    score = pdfgauge.score(truth, output, markdown=True)
    assert (score.cer, score.cer_strict, score.row_recall) == (0, 0, 1)
    assert pdfgauge.cer(truth, output) > 0.5


@pytest.fixture
def word_tokenizer(tmp_path):
    definition = """{
        "version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"},
        "truncation": {"max_length": 2, "stride": 0, "strategy": "LongestFirst"},
        "model": {"type": "WordLevel", "vocab": {"?": 0}, "unk_token": "?"}
    }"""
    Tokenizer.from_str(definition).save(str(tmp_path / "words.json"))
    return str(tmp_path / "words.json")


def test_token_ratio(word_tokenizer):
    def ratio(output):
        return pdfgauge.score("red boats sail", output, tokenizer=word_tokenizer).token_ratio

    assert ratio("red bo-\nats sail") == 1
    assert ratio("r e d boats sail \ud800") == 2
    assert pdfgauge.score("a", "a").token_ratio is None


def test_a_missing_tokenizer_file_is_named(tmp_path):
    with pytest.raises(pdfgauge.InputError, match=r"gone\.json: No such file"):
        pdfgauge.score("a", "a", tokenizer=str(tmp_path / "gone.json"))
