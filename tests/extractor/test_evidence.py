import json
from io import BytesIO

import pikepdf
import pypdfium2
import pytest
from scans import fixture, image_of, lines_of, printed, saved, truth_of

import pdfgauge

PRICES = fixture("en-price-list/pymupdf_interleaved_*serif")


def scan_of(image, dpi, rotate):
    """The image lies turned in the file, and /Rotate sets it right."""
    with pikepdf.open(
        BytesIO(saved(image.rotate(rotate, expand=True), "PDF", dpi, quality=90))
    ) as pdf:
        pdf.pages[0].Rotate = rotate
        pdf.save(file := BytesIO())
    return file.getvalue()


def source_text(box, slack):
    """What the PDF that was scanned has in a box, by a reader other than ours."""
    with pypdfium2.PdfDocument(PRICES) as document:
        page = document[0]
        text, height = page.get_textpage(), page.get_height()
        inside = ""
        for index in range(text.count_chars()):
            left, bottom, right, top = text.get_charbox(index)
            is_across = box[0] - slack <= left and right <= box[2] + slack
            if is_across and box[1] - slack <= height - top and height - bottom <= box[3] + slack:
                inside += text.get_text_range(index, 1)
    return "".join(inside.split())


@pytest.mark.parametrize(("dpi", "rotate"), [(150, 0), (300, 90)])
def test_a_scanned_table_has_its_cells_and_each_box_lies_on_its_words(dpi, rotate):
    document = pdfgauge.extract(scan_of(image_of(PRICES, dpi), dpi, rotate))
    (table,) = [block for block in document.pages[0].blocks if block.role == "table"]
    assert table.text.splitlines() == [
        row for row in truth_of(PRICES).text.splitlines() if "\t" in row
    ]
    for cell in table.cells:
        assert source_text(cell.box, slack=1) == "".join(cell.text.split())
    for line in lines_of(document):
        assert pdfgauge.cer(source_text(line.box, slack=1), "".join(line.text.split())) < 0.08
        assert line.box[3] - line.box[1] < 1.2 * line.size


@pytest.mark.parametrize("degrees", [4, 90, 183])
def test_boxes_follow_a_turned_scan(degrees):
    words = "Deliveries stop on the last Friday"
    image = printed([words, "", "", "Collections go on through the winter as usual"])
    found = lines_of(pdfgauge.extract(saved(image.rotate(degrees, 3, True, fillcolor=255))))
    alone = printed([words]).rotate(degrees, 3, True, fillcolor=255)
    ink = alone.point(lambda grey: grey < 128).getbbox()
    assert found[0].text == words
    # A slanted line's box holds all of its corners, also those without ink.
    assert found[0].box == pytest.approx([side * 72 / 200 for side in ink], abs=3)


def test_doubtful_numbers_are_listed_and_left_as_they_are(tmp_path, pdfgauge_command):
    rows = ["Timber\tPrice a metre", "Oak\t18.50", "Ash\t1,214.00", "Elm\t2175", "Yew\t37.25"]
    image = printed([*rows, "", "Please quote order 48391 when you call the yard"], (1300, 500))
    smudge = (338, 380, 445, 425)
    image.paste(image.crop(smudge).reduce(6).resize((107, 45), 0), smudge)
    (tmp_path / "a.png").write_bytes(saved(image))
    done = pdfgauge_command("extract", "a.png", "-T", "-", "-J", "a.json", "--engine", "tesseract")
    assert (done.returncode, done.out.splitlines()[:5]) == (0, rows)
    assert "a.png: page 1: OCR may have misread numbers" in done.err
    (page,) = json.loads((tmp_path / "a.json").read_text())["pages"]
    misfit, blurred = page["review"]
    assert (misfit["text"], misfit["reason"]) == ("2175", "its column has the form 0.00")
    assert blurred["reason"] == "low confidence"
    assert blurred["box"] == pytest.approx([side * 72 / 200 for side in smudge], abs=8)
    line = page["blocks"][0]["lines"][0]
    facts = [line[key] for key in ("file", "page", "source", "engine")]
    assert facts == ["a.png", 1, "ocr", "tesseract"]
    assert 0.8 < line["confidence"] <= 1
