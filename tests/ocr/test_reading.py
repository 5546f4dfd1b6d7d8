import numpy as np
import pytest
from PIL import Image, ImageOps
from scans import fixture, image_of, lines_of, printed, saved, truth_of

import pdfgauge
from pdfgauge.external.raster import page_images
from pdfgauge.text.scripts import script_of


@pytest.mark.parametrize(
    ("pattern", "direction", "engine", "most"),
    [
        ("ar-date-palms/chromium_three-columns*", "rtl", "tesseract", 0.05),
        ("ja-pottery-article/*vertical-ruby*", "ttb", "tesseract+rapidocr", 0.04),
        ("fa-metro-article/typst*", "rtl", "tesseract", 0.06),
        ("zh-Hans-tea-report/typst*", "ltr", "rapidocr", 0.02),
        ("ko-tidal-flats/*title-across*", "ltr", "tesseract", 0.05),
        ("de-artikel-schifffahrt/*justified*", "ltr", "tesseract", 0.02),
    ],
)
def test_script_direction_and_order_are_found_from_a_skewed_page(pattern, direction, engine, most):
    pdf = fixture(pattern)
    first, *rest = (
        image.rotate(2, 3, fillcolor=255) for image in page_images(pdf.read_bytes(), 200)
    )
    document = pdfgauge.extract(saved(first, "TIFF", save_all=True, append_images=rest), jobs=1)
    assert pdfgauge.score(truth_of(pdf), document.text).cer < most
    longest = max(lines_of(document), key=lambda line: len(line.text))
    assert (longest.direction, longest.engine) == (direction, engine)


def test_vowelled_hebrew_is_not_taken_for_another_script():
    document = pdfgauge.extract(fixture("he-garden-story/lualatex*"), ocr="always")
    assert script_of(document.text) == "hebrew"


def test_square_hebrew_letters_are_not_taken_for_thai():
    lines = ["משרד הנמל פתוח ב-18 במאי (Marina) בשעה 08:30", "הסכום 4,820 ש״ח כולל מע״מ ו-19% הנחה"]
    image = printed(lines).reduce(3).rotate(3, 3, fillcolor=255)
    assert script_of(pdfgauge.extract(saved(image, dpi=67)).text) == "hebrew"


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


MINUTES = [
    "The harbour committee met on Tuesday",
    "to discuss the repair of the quay.",
    "Engineers reported that twelve piles",
    "had rotted under the northern end.",
]


def in_shadow(page):
    return Image.fromarray((np.asarray(page) * np.linspace(0.45, 1, page.width)).astype(np.uint8))


def with_the_lid_open(page):
    return ImageOps.expand(page, (60, 60, 700, 500), 12)


def beside_a_photograph(page):
    blobs = np.random.default_rng(2).integers(0, 256, (7, 9), np.uint8)
    page.paste(Image.fromarray(blobs).resize((330, 260), Image.Resampling.BICUBIC), (720, 30))
    return page


@pytest.mark.parametrize("spoil", [in_shadow, with_the_lid_open, beside_a_photograph])
def test_pages_as_scanners_and_cameras_give_them(spoil):
    document = pdfgauge.extract(saved(spoil(printed(MINUTES, (1100, 330)))), lang="en")
    assert document.text.split() == " ".join(MINUTES).split()


def test_descenders_do_not_break_up_a_table_of_numbers():
    rows = ["Item\tQuantity\tPrice", "Rope\t12\t14.50", "Anchor\t35\t220.00", "Lamp\t40\t19.75"]
    assert pdfgauge.extract(saved(printed(rows)), lang="en").text.splitlines() == rows
