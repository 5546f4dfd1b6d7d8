"""Assertions forgive what `cer` forgives, and nothing else."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import Levenshtein

import pdfgauge
from pdfgauge.corpus.assertion_files import parse_assertions
from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.scoring.assertions.near_matches import near_matches


def failed(toml, output, *, markdown=False):
    truth = Truth("", is_whole=False, assertions=parse_assertions(toml, Path("a.checks.toml")))
    return list(pdfgauge.score(truth, output, markdown=markdown).failed_assertions)


def both(text):
    return "\n".join(
        f"{kind} = {json.dumps(text, ensure_ascii=False)}" for kind in ("present", "absent")
    )


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("the harbour dues", "See the har-\nbour\ndues."),
        ("well-known port", "a well-\nknown port"),
        ("B-52", "the B-\n52"),
        ("fine boat", "a ﬁne bo\u200bat"),
        ('the "Gull\'s" mast', "the “Gull’s” mast"),
        ("Stock 3", "Stock . . . . . 3"),
        ("Stock ........ 3", "Stock 3"),
        ("駅前の店", "その駅前\nの店で"),
        ("1900", "合計１９００円"),
        ("서울", "서울에서"),
        ("ตลาด", "ไปตลาดน้ำ"),
        ("ຕະຫຼາດ", "ໄປຕະຫຼາດນ້ຳ"),
        ("سلام", "قال ﺳﻼم"),
        ("-5", "down to -5."),
        ("5", "$5, or 5%"),
        ("5", "pages 3-5"),
        ("5", "- 5 boats"),
        ("1,900.50", "Total\t1,900.50"),
        ("harbour", "the harbour¹ is"),
        ("harbour", "the harbour1 is"),
        ("Total:", "Total:12"),
    ],
)
def test_a_text_is_found_through_layout(text, output):
    assert failed(both(text), output) == ["absent 1"]


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("-5", "up to 5"),
        ("-5", "up to - 5"),
        ("5", "down to -5"),
        ("5", "down to −$5"),
        ("$5", "down to -$5"),
        ("900", "1900"),
        ("900", "1,900"),
        ("900", "900.50"),
        ("5", "by .5"),
        ("1", "1½"),
        ("-1.5", "15"),
        ("B52", "B-\n52"),
        ("port", "report"),
        ("port", "ports"),
        ("A", "A4"),
        ("Port", "port"),
        ("red boat", "redboat"),
        ("redboat", "red boat"),
        ("駅前の店", "駅前 の店"),
        ("m³", "m3"),
        ("कम", "कमी"),
        ("काम", "कम"),
        ("น้ำ", "นำ"),
        ("سلام", "مالس"),
        ("the red boat", "e"),
    ],
)
def test_damage_and_pieces_of_words_are_not_found(text, output):
    assert failed(both(text), output) == ["present 1"]


def test_a_hyphen_at_a_lines_end_is_read_as_suits_the_output():
    assert failed(both("known"), "well-\nknown") == []


def test_an_empty_output_passes_nothing():
    assert failed(both("Page 3"), " \n") == ["present 1", "absent 1"]


def test_markdown_is_read_as_it_renders():
    toml = 'present = ["Stock of 5 m² here", "• oak"]\nabsent = ["example"]'
    output = "# **Stock** of 5 m<sup>2</sup> [here](http://example.org)\n\n- oak\n"
    assert failed(toml, output, markdown=True) == []
    assert failed(toml, output) == ["present 1", "present 2", "absent 1"]


@pytest.mark.parametrize(
    ("options", "output", "is_found"),
    [
        ("max_edits = 1", "the grey herun flew", True),
        ("max_edits = 1", "the gray herun flew", False),
        ("max_edits = 1", "the greyherun flew", False),
        ("max_edits = 1", "the grey he-\nrun flew", True),
        ("ignore_case = true", "GREY HERON", True),
        ("whole_words = false", "grey herons", True),
        ("first = 12", "A grey heron flew", True),
        ("first = 11", "A grey heron flew", False),
        ("last = 15", "A grey heron flew", True),
        ("last = 14", "A grey heron flew", False),
        ("page = 2", "one\fgrey heron\f", True),
        ("page = 1", "one\fgrey heron\f", False),
        ("page = 2", "no page breaks, grey heron", True),
    ],
)
def test_options(options, output, is_found):
    assert (not failed(f'[[present]]\ntext = "grey heron"\n{options}', output)) == is_found


def test_dashes_differ_unless_they_are_ignored():
    toml = 'present = ["3-5 m", {text = "3-5 m", ignore_dashes = true}]'
    assert failed(toml, "3–5 m") == ["present 1"]


def test_order_needs_each_text_after_the_one_before():
    toml = 'order = [["oak", "ash", "elm"], ["elm", "oak"], ["oak", "oak"], ["oak", "fir"]]'
    assert failed(toml, "oak ash elm") == ["order 2", "order 3", "order 4"]
    assert failed(toml, "elm oak ash oak elm fir") == []


def test_beside_a_truth_a_running_head_may_interrupt_and_can_still_be_forbidden():
    toml = 'present = "boats sail home"\nabsent = "Port News"'
    head = (OptionalPart("running-head", "Port News"),)
    truth = Truth("red boats sail home", head, assertions=parse_assertions(toml, Path()))
    result = pdfgauge.score(truth, "red boats\n\fPort News\nsail home")
    assert (result.cer, result.pass_rate) == (0, 0.5)
    assert result.failed_assertions == {"absent 1": '"Port News"'}


def test_assertions_alone_give_no_cer_and_no_invented_table():
    truth = Truth("", is_whole=False, assertions=parse_assertions('present = "oak"', Path()))
    result = pdfgauge.score(truth, "oak\t7\nash\t4")
    assert {name for name, value in result.metrics.items() if value is not None} == {"pass_rate"}
    assert result.findings == []


CELL = '[[cell]]\ntext = "-7"\nunder = ["2024", "Q2"]\nbeside = ["Wood", "ash"]\nleft = "6"'
TABS = "\t\t2023\t2024\t\n\t\tQ4\tQ1\tQ2\nWood\toak\t1\t2\t3\n\tash\t5\t6\t-7\n"
PIPES = "|||2023|2024||\n|-|-|-|-|-|\n|||Q4|Q1|**Q2**|\n|Wood|oak|1|2|3|\n||ash|5|6|-7|\n"
HTML = (
    "<table><tr><th colspan=2 rowspan=2></th><th>2023</th><th colspan=2>2024</th></tr>"
    "<tr><th>Q4</th><th>Q1</th><th>Q2</th></tr>"
    "<tr><td rowspan=2>Wood</td><td>oak</td><td>1</td><td>2</td><td>3</td></tr>"
    "<tr><td>ash</td><td>5</td><td>6</td><td>-7</td></tr></table>"
)
ONE_HEAD_ROW = "Kind\tTree\t2024 Q1\t2024 Q2\nWood\tash\t6\t-7\n"


@pytest.mark.parametrize("table", [TABS, PIPES, HTML, ONE_HEAD_ROW])
def test_a_cell_is_found_in_any_notation_and_only_in_its_place(table):
    markdown = "\t" not in table
    assert failed(CELL, table, markdown=markdown) == []
    for old, new in [("-7", "7"), ("-7", "-77"), ("Q2", "Q3"), ("2024", "2025"), ("ash", "elm")]:
        assert failed(CELL, table.replace(old, new), markdown=markdown) == ["cell 1"]
    for old, new in [("Q2", "Q1"), ("2024", "2023"), ("ash", "oak"), ("left", "above")]:
        assert failed(CELL.replace(old, new), table, markdown=markdown) == ["cell 1"]


@pytest.mark.parametrize(
    ("output", "holds"),
    [
        ("Wood\tNet price\noak\t3\n\fash\t7\nelm\t9\n", True),
        ("Wood\tNet price\noak\t3\n\fWood\tNet price\nash\t7\n", True),
        ("Wood\tNet price\noak\t3\n\fWood\tWeight\nash\t7\n", False),
        ("Wood\tNet price\noak\t3\nAnother table\nash\t7\nelm\t9\n", False),
        ("Wood\tNet\n\tprice\nash\t7\n", True),
        ("Net price\tWood\n7\tash\n", True),
        ("Wood\tNet price\nash\t\n\t7\n", False),
        ("Wood\tNet price\tTax\nash\t\t7\n", False),
        ("Wood\tNet price\t\noak\t1\t2\nash\t3\t7\n", False),
        ("Wood\tTax\tNet price\nash\t\t\n\t1\t7\n", False),
        ("Wood Net price\nash 7\n", False),
    ],
)
def test_pieces_of_tables_and_misplaced_cells(output, holds):
    toml = '[[cell]]\ntext = "7"\nunder = "Net price"\nbeside = "ash"'
    assert (not failed(toml, output)) == holds


def test_the_columns_of_a_right_to_left_table_may_come_in_either_order():
    toml = '[[cell]]\ntext = "7"\nunder = "מחיר"\nright = "אלון"'
    assert failed(toml, "עץ\tמחיר\nאלון\t7") == failed(toml, "מחיר\tעץ\n7\tאלון") == []
    assert failed('[[cell]]\ntext = "7"\nright = "oak"', "Wood\tQty\noak\t7") == ["cell 1"]


WORDS = st.sampled_from(["harbour", "well-known", "1,900", "-5", "駅前の店", "مرفأ", "नाव", "it’s"])


@given(st.lists(WORDS, min_size=1, max_size=8), st.data())
def test_where_cer_is_zero_every_run_of_words_is_present(words, data):
    forms = {"harbour": "har-\nbour", "well-known": "well-\nknown", "駅前の店": "駅前\nの店"}
    output = "".join(
        data.draw(st.sampled_from([word, forms.get(word, word)]))
        + data.draw(st.sampled_from(" \n\t"))
        for word in words
    )
    assert pdfgauge.cer(" ".join(words), output) == 0
    start = data.draw(st.integers(0, len(words) - 1))
    stop = data.draw(st.integers(start + 1, len(words)))
    assert failed(both(" ".join(words[start:stop])), output) == ["absent 1"]


@given(st.text("abc", min_size=1, max_size=5), st.text("abc", max_size=12), st.integers(0, 2))
def test_near_matches_are_those_of_an_exhaustive_search(wanted, text, max_edits):
    expected = []
    for end in range(len(text) + 1):
        edits, start = min(
            (Levenshtein.distance(wanted, text[at:end]), at) for at in range(end + 1)
        )
        expected += [(start, end, edits)] if edits <= max_edits else []
    assert near_matches(wanted, text, max_edits) == expected
