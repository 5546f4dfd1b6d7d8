import lxml.html
import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.report.site.error_marks import extra_characters, marked
from pdfgauge.scoring.error_spans import locate_errors
from pdfgauge.scoring.settings import Profile


def shown(truth, output, optional=(), markdown=False):
    ours, theirs = locate_errors(Truth(truth, optional), output, Profile.DEFAULT, markdown=markdown)
    extra = frozenset(extra_characters(ours.text, theirs.text))
    html = f"<div>{marked(ours, 'del')}<div>{marked(theirs, 'ins', extra)}</div></div>"
    return lxml.html.fromstring(html)


def marks(*arguments, **options):
    page = shown(*arguments, **options)
    return [[element.text_content() for element in page.iter(tag)] for tag in ("del", "ins")]


@pytest.mark.parametrize(
    ("truth", "output", "expected"),
    [
        ("a red boat", "a red\nboot", [["a"], ["o"]]),
        ("وصل القطار مبكرا", "وصل القظار مبكرا", [["القطار"], ["القظار"]]),
        ("وصل القطار", "وصل الق\u200bطار", [[], ["القطارU+200B"]]),
        ("שָׁלוֹם רב", "שׁלוֹם רב", [["שָׁ"], []]),
        ("قطار", "\ufed7\ufec4ار", [["قطار"], ["\ufed7\ufec4ار"]]),
        ("नई किताब", "नई कीताब", [["कि"], ["की"]]),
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


TEXTS = st.text("ab <&لاَم\u200d\u0301日ि", max_size=20)


@given(TEXTS, TEXTS)
def test_marking_keeps_the_text_and_splits_no_grapheme(truth, output):
    _, located = locate_errors(Truth(truth), output, Profile.DEFAULT, markdown=False)
    pieces = list(lxml.html.fromstring(f"<pre>|\n{marked(located, 'ins')}</pre>").itertext())
    assert "".join(pieces) == f"|\n{located.text}"
    graphemes = [cluster for piece in pieces for cluster in regex.findall(r"\X", piece)]
    assert graphemes[2:] == regex.findall(r"\X", located.text)
