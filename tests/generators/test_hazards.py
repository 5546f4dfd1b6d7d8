from random import Random

import pikepdf
import pypdfium2
import pytest
from selectolax.lexbor import LexborHTMLParser

from pdfgauge.runs.generation import generate
from pdfgauge.text.characters import ANY_NUMBER
from pdfgauge_generators.errors import UnsuitableError
from pdfgauge_generators.genres.document import write_document
from pdfgauge_generators.genres.hazards import HAZARDS

HIDING = ["white-text", "corrected-value", "clipped-text", "hidden-layer", "invisible-text"]
RESTYLING = ["fields", "line-numbers", "turned-heads", "two-columns"]


def article(content, language="en"):
    return LexborHTMLParser(f'<article lang="{language}">{content}</article>').css_first("article")


def truth_of(hazard, language="en"):
    return write_document(f"letter-{language}", "1", hazard, None).truth(page_count=1)


def page_text(path):
    """Return all the text of a page's own content, seen or not, and none of its annotations'."""
    with pypdfium2.PdfDocument(path) as pdf:
        return " ".join(pdf[0].get_textpage().get_text_range().split())


def instructions(path):
    with pikepdf.open(path) as pdf:
        return [
            pikepdf.unparse_content_stream([instruction])
            for instruction in pikepdf.parse_content_stream(pdf.pages[0])
        ]


@pytest.fixture(scope="module")
def letters(tmp_path_factory):
    """Render the English letter with each hazard of what is seen. Validation checks the pixels."""
    folder = tmp_path_factory.mktemp("hazards")
    hazards = [*HIDING, "blacked-out", "fields", "typed-note"]
    (folder / "suite.toml").write_text(f'[[set]]\ngenres = "letter-en"\nhazards = {hazards}')
    generate(folder / "suite.toml", folder / "corpus", jobs=1)
    return {hazard: next(folder.glob(f"corpus/*/*_{hazard}.pdf")) for hazard in hazards}


@pytest.mark.parametrize("language", ["ar", "en", "ja"])
def test_hidden_text_and_restyling_leave_the_truth_as_it_is(language):
    plain = truth_of("none", language).text
    assert {truth_of(hazard, language).text for hazard in HIDING + RESTYLING} == {plain}


@pytest.mark.parametrize("hazard", [*HIDING, "blacked-out"])
def test_hidden_text_is_in_the_pdf_but_not_in_the_truth(letters, hazard):
    root = write_document("letter-en", "0 letter-en 1", hazard, None).root()
    hidden = root.css_first("[data-hidden]").text()
    assert hidden in page_text(letters[hazard])
    assert hidden not in letters[hazard].with_suffix(".txt").read_text()


def test_each_way_of_hiding_is_the_one_that_it_is_named_for(letters):
    assert b"3 Tr" in instructions(letters["invisible-text"])
    assert b"/OC /Notes BDC" in instructions(letters["hidden-layer"])
    with pikepdf.open(letters["hidden-layer"]) as pdf:
        assert list(pdf.Root.OCProperties.D.OFF) == [pdf.pages[0].Resources.Properties.Notes]


def test_values_are_only_in_their_fields(letters):
    truth = letters["fields"].with_suffix(".txt").read_text()
    with pikepdf.open(letters["fields"]) as pdf:
        values = [field.value_as_string for field in pdf.acroform.fields]
        assert list(pdf.Root.AcroForm.Fields) == list(pdf.pages[0].Annots)
    assert len(values) == 5
    for value in values:
        assert value in truth
        assert value not in page_text(letters["fields"])


def test_a_typed_note_is_an_annotation_that_floats_in_the_truth(letters):
    with pikepdf.open(letters["typed-note"]) as pdf:
        [note] = pdf.pages[0].Annots
        assert note.Subtype == "/FreeText"
        text = str(note.Contents)
    assert text in letters["typed-note"].with_suffix(".truth.json").read_text()
    assert text not in page_text(letters["typed-note"])


@pytest.mark.parametrize(
    ("text", "amount"),
    [
        ("On 12.03.2024, A &amp; B paid £1,240.50.", "1,240.50"),
        ("合計12,000円", "12,000"),
        ("المبلغ ٣٬٦٥٠٫٢٥ ريال", "٣٬٦٥٠٫٢٥"),
        ('<i data-optional="figure">1,000</i> and -7.25', "7.25"),
    ],
)
def test_a_correction_covers_another_amount_of_the_same_length(text, amount):
    root = article(f"<p>{text}</p>")
    before = root.text()
    HAZARDS["corrected-value"].prepare(root, Random(0))
    old = root.css_first("[data-hidden]")
    assert old.prev.text() == amount != old.text()
    assert len(old.text()) == len(amount)
    old.decompose()
    assert root.text() == before


@pytest.mark.parametrize(
    "hazard", ["corrected-value", "blacked-out", "clipped-text", "fields", "drop-cap"]
)
def test_a_document_with_no_place_for_a_hazard_is_unsuitable(hazard):
    with pytest.raises(UnsuitableError):
        HAZARDS[hazard].prepare(article("<p>Room 12 <b data-field></b></p>"), Random(0))


def test_a_language_with_no_hidden_text_is_unsuitable():
    with pytest.raises(UnsuitableError, match="language fi"):
        HAZARDS["white-text"].prepare(article("<p>Hei</p>", "fi"), Random(0))


def test_line_numbers_are_one_optional_part_that_no_number_of_the_body_is_taken_for():
    parts = [part for part in truth_of("line-numbers").optional if part.kind == "line-number"]
    assert [(part.text, part.count) for part in parts] == [(ANY_NUMBER, 48)]
