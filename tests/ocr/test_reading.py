import pytest
from scans import fixture, image_of, lines_of, printed, saved, truth_of

import pdfgauge
from pdfgauge.programs.raster import page_images


@pytest.mark.parametrize(
    ("pattern", "direction", "engine", "most"),
    [
        ("ar-date-palms/chromium_three-columns*", "rtl", "tesseract", 0.05),
        ("ja-pottery-article/*vertical-ruby*", "ttb", "tesseract+rapidocr", 0.04),
        ("zh-Hans-tea-report/typst*", "ltr", "rapidocr", 0.02),
        ("ko-tidal-flats/*title-across*", "ltr", "tesseract", 0.05),
        ("de-artikel-schifffahrt/*justified*", "ltr", "tesseract", 0.02),
    ],
)
def test_script_direction_and_order_are_found_from_a_skewed_page(pattern, direction, engine, most):
    pdf = fixture(pattern)
    first, *rest = (each.rotate(2, 3, fillcolor=255) for each in page_images(pdf.read_bytes(), 200))
    document = pdfgauge.extract(saved(first, "TIFF", save_all=True, append_images=rest), jobs=1)
    assert pdfgauge.score(truth_of(pdf), document.text).cer < most
    longest = max(lines_of(document), key=lambda line: len(line.text))
    assert (longest.direction, longest.engine) == (direction, engine)


def test_an_engine_is_not_used_for_a_script_that_it_lacks():
    arabic = saved(image_of(fixture("ar-water-notice/typst*"), 150))
    document = pdfgauge.extract(arabic, engine="rapidocr")
    assert (document.text, document.pages[0].status) == ("", "no-text-layer")
    assert "it needs OCR, but" in document.warnings[0]


def test_a_script_that_no_engine_has_is_named():
    russian = [
        "Городской совет рассмотрел вопрос о ремонте моста через реку",
        "и принял решение начать работы в апреле следующего года.",
        "Жители соседних домов получат уведомления заранее.",
    ]
    document = pdfgauge.extract(saved(printed(russian)), engine="rapidocr")
    assert document.text == ""
    assert "no engine in use has the Cyrillic script" in document.warnings[0]


def test_two_scripts_on_a_page_and_any_number_of_jobs():
    lines = [
        "The harbour office is open from eight until four on weekdays.",
        "Berths for visiting boats must be booked a day ahead.",
        "Fresh water and power are at the end of each pontoon.",
        "",
        "משרד הנמל פתוח בכל ימי השבוע משמונה בבוקר",
    ]
    one, two = (pdfgauge.extract(saved(printed(lines)), jobs=jobs) for jobs in (1, 2))
    assert pdfgauge.cer("\n".join(lines), one.text) < 0.02
    assert one == two
