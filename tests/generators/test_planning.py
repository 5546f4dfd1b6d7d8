import re

import pytest

from pdfgauge.corpus.truth import OptionalPart
from pdfgauge.errors import InputError
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.source_reader import MAX_CHARACTERS


@pytest.fixture
def plan(tmp_path):
    def planned(content, name="suite.toml", **options):
        (tmp_path / name).write_text(content)
        return plan_suite(tmp_path / name, **options)

    return planned


def test_factors_are_crossed_and_what_cannot_be_made_is_skipped(plan):
    fixtures = plan(
        '[[set]]\ntexts = ["ja-ferry-*", "AR-invoice"]\n'
        'producers = ["chromium", "typst"]\nlayouts = ["one-column", "vertical"]'
    )
    assert [
        (fixture.tags["script"], fixture.treatment.producer, fixture.tags["layout"])
        for fixture in fixtures
    ] == [
        ("japanese", "chromium", "one-column"),
        ("japanese", "typst", "one-column"),
        ("japanese", "chromium", "vertical"),
        ("arabic", "chromium", "one-column"),
        ("arabic", "typst", "one-column"),
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[[set]\n", "not valid TOML.*line 1"),
        ("", r"needs at least one \[\[set\]\]"),
        ("name = 1", "unknown key 'name'"),
        ('[[set]]\ntext = "*"', "set 1: unknown key 'text'; choose from texts, genres, producers"),
        ('[[set]]\ntexts = "*"\nlayouts = "wavy"', "layouts: unknown value 'wavy'.*one-column"),
        ('[[set]]\ntexts = "*"\nper_text = 0', "per_text: .* 1"),
        ('[[set]]\ntexts = "ar-*"\nlayouts = "vertical"', "no fixture can be made: only CJK"),
        ('[[set]]\ntexts = "en-*"\nencodings = "type-3"', "only the producer pikepdf"),
    ],
)
def test_a_mistake_names_the_file_the_key_and_the_allowed_values(plan, content, message):
    with pytest.raises(InputError, match=rf"suite\.toml: .*{message}"):
        plan(content)


def test_the_truth_is_what_a_reader_of_the_markdown_sees(plan):
    markdown = (
        "---\ntitle: hidden\n---\n# Tides\n\n"
        "The **high** [tide](http://example.org)\nis <b>late.[^a]\n\n"
        "![picture](x.png)\n\n3. Moor\n   - gently\n\n"
        "| Day | Low | High |\n|-|-|-|\n| Mon | 1 | |\n| ^^ | All | << |\n\n[^a]: By an hour.\n"
    )
    truth = plan(markdown, "tides.md")[0].document.truth(1)
    assert truth.text == (
        "Tides\nThe high tide is <b>late.\nMoor\ngently\nDay\tLow\tHigh\nMon\t1\nAll\nBy an hour.\n"
    )
    assert truth.optional == (OptionalPart("bullet", "3."), OptionalPart("bullet", "•"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("\n\n", "holds no text"),
        ("a " * MAX_CHARACTERS, "over the limit"),
        ("w" * 200, "a word is wider.*: www"),
        ("| << | a |\n|-|-|\n| b | c |", "do not make a rectangle"),
    ],
    ids=["empty", "long", "wide", "merged"],
)
def test_a_text_that_cannot_be_set_is_refused(plan, content, message):
    with pytest.raises(InputError, match=f"mine.*{message}"):
        plan(content, "mine.md")


def test_symbols_and_foreign_words_get_a_font_and_only_producers_that_can_set_them(plan):
    fixtures = plan("Boats go → 東京 ✓ and on to the old port of חיפה again", "mixed.txt")
    assert {fixture.treatment.producer for fixture in fixtures} == {
        "chromium",
        "libreoffice",
        "typst",
    }
    assert len(fixtures[0].document.fonts.families) == 4


def test_a_seed_varies_paragraphs_numbers_sizes_and_fonts(plan):
    def documents(seed):
        return [fixture.document for fixture in plan('[[set]]\ntexts = "ar-*"', seed=seed)]

    assert documents(1) == documents(1) != documents(2)
    for plain, varied in zip(documents(0), documents(1), strict=True):
        before, after = plain.truth(1).text, varied.truth(1).text
        assert re.sub(r"\d", "", before) != re.sub(r"\d", "", after)
        assert set(re.findall(r"\d+", after)) - set(re.findall(r"\d+", before))
        assert plain.layout.font_size != varied.layout.font_size
    assert len({document.fonts for document in documents(1)}) > 1
    assert len({document.layout.margin for document in documents(1)}) > 1


def test_a_truth_declares_only_the_structure_that_is_drawn(plan, tmp_path):
    (tmp_path / "a.md").write_text("# 港\n\n## 船\n\n#### 帆\n\n海[^1]\n\n[^1]: 波")
    fixtures = plan(
        '[[set]]\ntexts = "a.md"\nlayouts = ["one-column", "footnotes"]\nlanguage = "ja"\n'
        'fonts = ["IPAMincho", "Noto Serif CJK JP"]'
    )
    for fixture in fixtures:
        truth = fixture.document.truth(page_count=1)
        # IPAMincho has no bold face.
        levels = (
            [1, 2] if fixture.document.fonts.families[0].bold.family == "IPAMincho" else [1, 2, 3]
        )
        assert [heading.level for heading in truth.structure.headings] == levels
        assert truth.floating == (("波",) if fixture.tags["layout"] == "footnotes" else ())
    assert len(fixtures) == 4
