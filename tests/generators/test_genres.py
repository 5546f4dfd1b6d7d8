"""Genres: their planning, their truths, and the validation that holds a page to its truth."""

from dataclasses import replace

import pytest
from pikepdf import Pdf
from samples import core

from pdfgauge.corpus.documents import BUILT_IN, load_corpus
from pdfgauge.corpus.manifest import MANIFEST
from pdfgauge.errors import InputError
from pdfgauge.external.chromium import print_to_pdf
from pdfgauge.runs.generation import generate
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.finishing import MARKED_SUFFIX, finish
from pdfgauge_generators.genres.design import markup
from pdfgauge_generators.genres.templates import built_in_genres
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.producers.producer import Source, font_environment
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reprints import REPRINTS

# Each fault is a style that is added to the invoice's design, and what validation says of it.
FAULTS = {
    "sound": ("", None),
    "on another page": ("", None),
    "left out": (".subject{visibility:hidden}", "clipped: 0 of"),
    "white": (".subject{color:#fff;background:#fff}", "cannot all be seen"),
    "cut short": (".subject{width:5em;white-space:nowrap;overflow:hidden}", "clipped"),
    "cut in half": (
        ".subject{height:0.7em;line-height:1.2;padding:0;overflow:hidden}",
        "clipped by",
    ),
    "covered": (
        ".subject::after{content:'';position:absolute;inset:0 70% 0 10%;background:#000}"
        ".subject{position:relative}",
        "cannot all be seen",
    ),
    "columns reversed": (".items{direction:rtl}", "out of order"),
    "moved up": (".subject{position:absolute;top:0;left:0;font-size:5pt}", "out of order"),
    "added": (
        ".subject::after{content:' and a great deal more than the truth has'}",
        "not in the truth",
    ),
}


def write_suite(folder, *sets):
    (folder / "suite.toml").write_text("".join(f"[[set]]\n{lines}\n" for lines in sets))
    return folder / "suite.toml"


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    """The invoice's fixture, and a folder with its two renderings for each fault."""
    folder = tmp_path_factory.mktemp("faults")
    (fixture,) = plan_suite(write_suite(folder, 'genres = "invoice-en"'))
    pages = {
        folder / f"{name}{suffix}": markup(fixture.document, "chromium.css", is_marked=is_marked)
        + f"<style>{style}</style>"
        for name, (style, _) in FAULTS.items()
        for suffix, is_marked in ((".pdf", False), (MARKED_SUFFIX, True))
    }
    environment = font_environment([Source(fixture, "")], folder)
    for path, pdf in zip(pages, list(print_to_pdf(pages.values(), environment)), strict=True):
        path.write_bytes(pdf)
    return fixture, folder


def test_validation_passes_a_sound_page_and_fails_each_planted_fault(faulty):
    fixture, folder = faulty
    finish(replace(fixture, name="sound"), folder)
    assert "Balance due" in (folder / "sound.txt").read_text()
    for name, (_, message) in list(FAULTS.items())[2:]:
        with pytest.raises(FixtureError, match=f"^{name}: .*{message}"):
            finish(replace(fixture, name=name), folder)


def test_validation_fails_a_block_that_is_not_on_its_stated_page(faulty):
    fixture, folder = faulty
    html = fixture.document.html.replace("<article", '<article data-page="2"')
    with pytest.raises(FixtureError, match="is on page 1, not 2"):
        finish(
            replace(fixture, name="on another page", document=replace(fixture.document, html=html)),
            folder,
        )


def test_every_genre_is_in_arabic_japanese_and_english():
    names = built_in_genres()
    genres = {name.partition("-")[0] for name in names}
    assert len(genres) >= 8
    assert {f"{genre}-{language}" for genre in genres for language in ("ar", "ja", "en")} <= {
        *names
    }


def test_a_seed_changes_the_words_and_the_design_of_every_genre(tmp_path):
    suite = write_suite(tmp_path, 'genres = "*-en"\nproducers = "*"\nper_text = 1')
    first, again, other = (plan_suite(suite, seed=seed) for seed in (1, 1, 2))
    assert first == again
    for one, two in zip(first, other, strict=True):
        assert one.document.truth(1).text != two.document.truth(1).text
        design = PRODUCERS[one.treatment.producer].design_file
        same_words = replace(one.document, seed=two.document.seed)
        assert markup(one.document, design) != markup(same_words, design), one.name


def test_the_truths_give_each_metric_something_to_measure_in_each_direction():
    for script in ("arabic", "japanese", "latin"):
        truths = [
            entry.truth
            for entry in core()
            if entry.tags["genre"] != "prose" and entry.tags["script"] == script
        ]
        cells = [
            cell for truth in truths for table in truth.structure.tables for cell in table.cells
        ]
        assert {1, 2, 3} <= {head.level for truth in truths for head in truth.structure.headings}
        assert any(truth.floating for truth in truths)
        assert any(cell.row_span > 1 for cell in cells)
        assert any(cell.column_span > 1 for cell in cells)
        assert any(not cell.text for cell in cells)
    assert any(
        entry.tags["flow"] == "vertical" and entry.truth.structure.tables for entry in core()
    )


def test_tagging_and_reprints_change_the_file_but_not_the_truth(tmp_path):
    suite = write_suite(
        tmp_path,
        'genres = "letter-en"\nreprints = "*"\ntagging = "*"',
        'texts = "en-field-notice"\nproducers = ["libreoffice", "typst"]\ntagging = "*"',
    )
    assert generate(suite, tmp_path / "first") == 8
    entries = load_corpus(tmp_path / "first").documents
    assert len({entry.truth.sha256() for entry in entries}) == 2
    for entry in entries:
        with Pdf.open(tmp_path / "first" / f"{entry.name}.pdf") as pdf:
            assert ("/StructTreeRoot" in pdf.Root) == (entry.tags["tagging"] == "tagged")
            if entry.tags["reprint"] != "none":
                assert entry.tags["reprint"] in str(pdf.docinfo.Producer).lower()
    generate(suite, tmp_path / "second")
    first, second = (tmp_path / name / MANIFEST for name in ("first", "second"))
    assert first.read_text() == second.read_text()


def test_a_reprint_that_loses_text_fails():
    pdf = next((BUILT_IN / "core" / "en-field-notice").glob("chromium_one-*.pdf")).read_bytes()
    usual = REPRINTS["ghostscript"]
    with pytest.raises(FixtureError, match="page 1 looks different"):
        replace(usual, arguments=f"-dFILTERTEXT {usual.arguments}").applied(pdf)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('producers = "*"', "needs either texts or genres"),
        ('texts = "*"\ngenres = "*"', "needs either texts or genres"),
        ('genres = "poem"', "genres: unknown value 'poem'.*paper-ar"),
        ('genres = "paper"\nlayouts = "list"', "layouts goes only with texts"),
        ('texts = "*"\nhazards = "fields"', "hazards goes only with genres"),
        ('genres = "slides"', "no fixture can be made: .*impress"),
        ('texts = "en-*"\nproducers = "calc"', "no fixture can be made: .*only genres"),
        ('genres = "letter"\nreprints = "cairo"\ntagging = "tagged"', "no fixture.*has no tags"),
    ],
)
def test_a_mistake_in_a_suite_is_named(lines, message, tmp_path):
    with pytest.raises(InputError, match=rf"suite\.toml: set 1: {message}"):
        plan_suite(write_suite(tmp_path, lines))
