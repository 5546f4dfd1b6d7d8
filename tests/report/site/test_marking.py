import lxml.html
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.report.site.error_marks import extra_characters, marked, with_marks
from pdfgauge.report.site.level_rows import level_rows
from pdfgauge.scoring.error_spans import LocatedErrors, locate_errors
from pdfgauge.scoring.settings import Profile


def rows_of(truth, output, optional=(), floating=(), markdown=False):
    truth = Truth(truth, optional, floating)
    return level_rows(locate_errors(truth, output, Profile.DEFAULT, markdown=markdown))


def shown(truth, output, *arguments, **options):
    extra = frozenset(extra_characters(truth, output))
    html = "".join(
        with_marks(*row.truth, "del", frozenset()) + with_marks(*row.output, "ins", extra)
        for row in rows_of(truth, output, *arguments, **options)
    )
    return lxml.html.fromstring(f"<div>{html}</div>")


def marks(*arguments, **options):
    page = shown(*arguments, **options)
    return [[element.text_content() for element in page.iter(tag)] for tag in ("del", "ins")]


@pytest.mark.parametrize(
    ("truth", "output", "expected"),
    [
        ("a red boat", "a red\nboot", [["a"], ["o"]]),
        ("وصل القطار مبكرا", "وصل القظار مبكرا", [["القطار"], ["القظار"]]),
        ("وصل القطار", "وصل الق\u200bطار", [["القطار"], ["القطارU+200B"]]),
        ("שָׁלוֹם רב", "שׁלוֹם רב", [["שָׁ"], ["\u05e9\u05c1"]]),
        ("قطار", "\ufed7\ufec4ار", [["قطار"], ["\ufed7\ufec4ار"]]),
        ("नई किताब", "नई कीताब", [["कि"], ["की"]]),
        ("oak\t12\t7", "oak127", [["\t", "\t"], ["", ""]]),
        ("a boat", "a red boat", [[""], ["red "]]),
        ("so then they left", "so they left", [["then "], [""]]),
        ("وصل القطار", "وصلالقطار", [[" "], ["وصلالقطار"]]),
        ("駅前の店です", "駅前の\n店です", [[], []]),
        ("the harbour wall", "the har-\nbour wall", [[], []]),
    ],
)
def test_marks_cover_whole_graphemes_and_joined_words_but_no_layout(truth, output, expected):
    assert marks(truth, output) == expected


def test_what_the_score_forgives_is_shown_but_not_marked():
    head = (OptionalPart("running-head", "Harbour Report"),)
    assert marks("oak and ash", "Harbour Report\noak and asp", head) == [["h"], ["p"]]
    assert marks("Stock of oak", "# **Stock** of oat", markdown=True) == [["k"], ["t"]]


def test_a_look_alike_is_named():
    assert (
        shown("本日は晴れ", "本⽇は晴れ").find(".//abbr").get("title")
        == "U+2F47 KANGXI RADICAL SUN"
    )


FIRST, SECOND = "The ferry leaves the north pier at dawn.\n", "Tickets are sold on board.\n"
NOTE = "Dogs travel free, but must be kept on a lead.\n"


def test_a_lost_line_faces_only_a_mark():
    rows = rows_of(FIRST + NOTE + SECOND, FIRST + SECOND)
    assert [(row.truth.text, row.output.text) for row in rows] == [
        (FIRST + NOTE, FIRST),
        (SECOND, SECOND),
    ]
    assert rows[0].output.marks == [(len(FIRST), len(FIRST), 1)]


@pytest.mark.parametrize("order", ["{note}{first}{second}", "{first}{second}{note}"])
def test_a_floating_block_stands_beside_its_truth_with_its_own_errors(order):
    note = NOTE.replace("kept", "kelt")
    texts = FIRST + NOTE + SECOND, order.format(first=FIRST, second=SECOND, note=note)
    rows = rows_of(*texts, floating=(NOTE.strip(),))
    assert [row.output.text for row in rows] == [FIRST, note, SECOND]
    assert sum(row.is_moved for row in rows) == 1
    assert marks(*texts, floating=(NOTE.strip(),)) == [["p"], ["l"]]


@pytest.mark.parametrize("opener", ["# ", "- ", "1. ", "> **", "|", "<table><tr><td>"])
def test_markup_that_opens_a_line_stays_in_its_row(opener):
    closer = {"> **": "**", "|": "|\n|-|"}.get(opener, "")
    second = f"{opener}{SECOND.strip()}{closer}\n"
    rows = rows_of(FIRST + SECOND, f"{FIRST}\n{second}", markdown=True)
    assert [row.output.text for row in rows] == [f"{FIRST}\n", second]


def test_marks_without_numbers_come_from_a_byte_for_each_character():
    assert marked(LocatedErrors("a<bc", b"\0\1\1\0"), "ins") == "a<ins>&lt;b</ins>c"


TEXTS = st.text("ab \n-#<&لاَم\u200d\u0301日ि", max_size=20)


@given(TEXTS, TEXTS)
def test_marking_keeps_the_text_and_splits_no_grapheme(truth, output):
    aligned = locate_errors(Truth(truth), output, Profile.DEFAULT, markdown=False)
    rows = level_rows(aligned)
    assert "".join(row.truth.text for row in rows) == aligned.truth
    for side in (0, 1):
        numbers = {mark.number for row in rows for mark in row[side].marks}
        assert numbers == set(range(1, len(aligned.errors) + 1))
    html = "<br>".join(with_marks(*row.output, "ins", frozenset()) for row in rows)
    pieces = list(lxml.html.fromstring(f"<pre>|\n{html}</pre>").itertext())
    assert "".join(pieces) == f"|\n{aligned.output}"
    graphemes = [cluster for piece in pieces for cluster in regex.findall(r"\X", piece)]
    assert graphemes[2:] == regex.findall(r"\X", aligned.output)
