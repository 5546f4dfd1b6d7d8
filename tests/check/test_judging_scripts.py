"""Judging Arabic and vertical text, where OCR is poor and the backends' faults are others."""

from dataclasses import replace
from pathlib import Path

import pytest

from pdfgauge.backends.extraction import Extraction
from pdfgauge.backends.specs import choose
from pdfgauge.check.assessment import judge
from pdfgauge.check.checker import find_pdfs
from pdfgauge.check.content_evidence import content_loss
from pdfgauge.check.evidence import Evidence
from pdfgauge.check.gathering import Gatherer
from pdfgauge.check.ocr_reference import OcrReference, OcrWord
from pdfgauge.check.order_evidence import order_evidence

CORE = Path(__file__).parents[2] / "corpora" / "core"
ARABIC = [
    "لا تقبل الشركة استبدال البضاعة إلا في غلافها الأصلي",
    "تشمل الأسعار النقل والتركيب داخل حدود المدينة وضواحيها",
    "يسري الضمان ثلاث سنوات على الهياكل المعدنية والأقفال",
]
KOREAN = ["작업 시간은 오전 25분부터", "택배는 각 동 보관함에서", "새 승강기에는 CCTV 조명"]


def reference_of(lines, box_of=lambda line, word: (0, 0, 0, 0), confidence=0.9):
    words = tuple(
        OcrWord(word, box_of(row, place), confidence, 0, row)
        for row, line in enumerate(lines)
        for place, word in enumerate(line.split())
    )
    return OcrReference("ar", confidence, "\n".join(lines), "", words)


def leftwards(line, word):
    return 0.82 - word / 12, 0.2 + line / 30, 0.9 - word / 12, 0.22 + line / 30


def turned(reference):
    """Return the reference of the same page, turned a quarter turn clockwise."""
    words = []
    for word in reference.words:
        left, top, right, bottom = word.box
        words.append(replace(word, box=(1 - bottom, left, 1 - top, right)))
    return replace(reference, words=tuple(words))


@pytest.fixture(scope="module")
def best_of():
    paths = find_pdfs([next(CORE.glob("ar-annual-report/chromium*arabic.pdf"))])
    (file,) = Gatherer(1).open(paths, ())

    def best(reference, texts):
        """Return the place of the text that is picked."""
        backends, _ = choose(["pdfminer", "pdfplumber", "pypdf"][: len(texts)])
        labels = [backend.label for backend in backends]
        outputs = {label: Extraction("ok", text) for label, text in zip(labels, texts, strict=True)}
        evidence = Evidence(file, [0], outputs=outputs, references={0: reference})
        return labels.index(judge(evidence, backends).best)

    return best


def test_a_right_to_left_page_is_judged_however_it_is_turned():
    reference = reference_of(ARABIC, leftwards)
    for _ in range(4):
        assert order_evidence("\n".join(ARABIC), [reference]).loss == 0
        assert order_evidence("\n".join(reversed(ARABIC)), [reference]).loss > 0.3
        reference = turned(reference)


def test_swapped_letters_cost_their_edits_and_not_their_words():
    references = [reference_of(["لا ولا إلا"])]
    assert content_loss("ال وال إال", references) == pytest.approx(6 / 11)


def test_korean_that_ocr_reads_without_spaces_is_not_held_against_the_spaces():
    glued = [line.replace(" ", "") for line in KOREAN]
    assert content_loss("\n".join(KOREAN), [reference_of(glued)]) < 0.05
    assert content_loss("\n".join(glued), [reference_of(KOREAN)]) > 0.15


def test_vertical_text_may_have_one_character_a_line():
    assert content_loss("\n".join("".join(KOREAN)), [reference_of(KOREAN)]) < 0.05
    assert content_loss("\n".join("ferry"), [reference_of(["ferry"])]) > 0.5


def test_long_junk_from_most_backends_does_not_silence_ocr(best_of):
    right = "\n".join(ARABIC)
    junk = " ".join(["سبت", "نجم", "كتب", "قمر"] * 40)
    assert best_of(reference_of(ARABIC, leftwards), [junk, junk, right]) == 2


def test_where_ocr_is_poor_a_plain_fault_does_not_win(best_of):
    right = "\n".join(ARABIC)
    misread = [
        " ".join("".join(chr(ord(letter) + 1) for letter in word) for word in line.split())
        for line in ARABIC
    ]
    reference = reference_of(misread, leftwards, confidence=0.4)
    assert best_of(reference, ["لا", right]) == 1
    assert best_of(reference, [right[::-1], right]) == 1
