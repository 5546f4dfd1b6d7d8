import json

import pytest
from drawn import drawn, grid, text_at

import pdfgauge
from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.formats.json import json_end, page_json, read_json
from pdfgauge.model.document import Block, OcrLine, Page, ReviewItem

PDF = drawn(grid([["Oak", "18"], ["Ash", "12"]]) + text_at(30, 200, "Prices"), pages=2)


def written(document):
    pages = (page_json(page, is_first=page.number == 1) for page in document.pages)
    return "".join([*pages, *json_end()])


def test_what_the_command_writes_is_read_back_whole(tmp_path, pdfgauge_command):
    (tmp_path / "a.pdf").write_bytes(PDF)
    assert pdfgauge_command("extract", "a.pdf", "-J", "a.json", "--objects").returncode == 0
    assert read_json((tmp_path / "a.json").read_text()) == pdfgauge.extract(PDF)


def test_ocr_evidence_and_damage_survive_the_round_trip():
    box = (1.5, 2, 30, 12)
    line = OcrLine("٤٢", box, "rtl", "", 10, file=None, page=1, confidence=0.4, engine="tesseract")
    scan = Page(1, 595, 420, [Block("paragraph", "٤٢", box, "rtl", [line])], unread="that failed")
    scan.review, scan.ocr_failed = [ReviewItem("٤٢", box, 0.4, "low confidence")], True
    document = ExtractedDocument([scan, Page(2, status="damaged", damage="cut off")])
    assert read_json(written(document)) == document
    assert written(read_json(written(document))) == written(document)


def test_numbers_that_overflow_leave_the_json_valid():
    huge = "1" + "0" * 200 + ".0"
    pdf = drawn(text_at(30, 200, "Prices") + f"BT {huge} Tz /F {huge} Tf 30 100 Td (a) Tj ET")
    (page,) = pdfgauge.extract(pdf, ocr="never").pages
    text = "".join([page_json(page, is_first=True, hidden=True), *json_end()])
    assert None in json.loads(text, parse_constant=pytest.fail)["pages"][0]["hidden"][0]["box"]
    assert "Prices" in read_json(text).text


def test_fields_that_older_files_lack_get_their_defaults():
    stored = json.loads(written(document := pdfgauge.extract(PDF)))
    for page in stored["pages"]:
        del page["unread"], page["review"], page["ocr_failed"]
        for line in (line for block in page["blocks"] for line in block["lines"]):
            del line["source"]
    assert read_json(json.dumps(stored)) == document


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        '{"format": 2, "pages": []}',
        '{"format": 1, "text": ""}',
        '{"format": 1, "pages": [{}]}',
    ],
)
def test_other_json_is_refused(text):
    with pytest.raises(pdfgauge.InputError, match="not the JSON of an extracted"):
        read_json(text)
