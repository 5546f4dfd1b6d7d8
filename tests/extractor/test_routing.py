import os
import random
import re
import subprocess
import sys
from io import BytesIO

import numpy as np
import pikepdf
import pytest
from drawn import drawn, grid, text_at
from PIL import Image
from samples import core
from scans import fixture, lines_of, printed, saved, sources_of, truth_of, with_picture
from written import written

import pdfgauge

RIVER = fixture("en-river-article/typst*")
NOTE = ["The ferry leaves the north quay at noon.", "Bicycles travel free on every crossing."]
# Our own code with neither engine within its reach.
NO_ENGINE = "import sys; sys.modules['rapidocr'] = None; from pdfgauge.cli.main import main; main()"


@pytest.mark.parametrize(
    ("pattern", "sources"),
    [
        ("en-tenants-minutes/*mixed", {"text-layer", "ocr"}),
        ("en-river-article/*ocr-layer", {"text-layer"}),
    ],
)
def test_each_sentence_comes_once(pattern, sources):
    document = pdfgauge.extract(pdf := fixture(pattern))
    assert sources_of(document) == sources
    assert pdfgauge.score(truth_of(pdf), document.text).cer < 0.02
    text = " ".join(document.text.split())
    starts = re.findall(r"(?:\n|\. )([A-Z][a-z]+ [a-z]+ [a-z]+)", truth_of(pdf).text)
    assert len(starts) > 5
    assert [text.count(start) for start in starts] == [
        truth_of(pdf).text.count(start) for start in starts
    ]


@pytest.mark.parametrize("pattern", ["*/*wrong-to-unicode", "*/*no-to-unicode"])
def test_an_unusable_text_layer_gives_way_to_ocr(pattern):
    document = pdfgauge.extract(pdf := fixture(pattern))
    assert sources_of(document) == {"ocr"}
    assert pdfgauge.score(truth_of(pdf), document.text).cer < 0.05


def test_letters_shifted_along_the_alphabet_are_read_by_ocr():
    pdf = fixture("fr-article-abeilles/*permuted-to-unicode")
    assert pdfgauge.score(truth_of(pdf), pdfgauge.extract(pdf).text).cer < 0.01


def test_verify_catches_letters_that_are_only_swapped():
    with pikepdf.open(RIVER) as pdf:
        swaps = {b"0061": b"0065", b"0065": b"006F", b"006F": b"0061"}
        swaps |= {b"0074": b"0073", b"0073": b"0074"}
        for font in (item for item in pdf.objects if isinstance(item, pikepdf.Dictionary)):
            if table := font.get("/ToUnicode"):
                table.write(
                    re.sub(
                        rb"(?<=> <)\w{4}",
                        lambda code: swaps.get(code[0], code[0]),
                        table.read_bytes(),
                    )
                )
        pdf.save(file := BytesIO())
    assert pdfgauge.score(truth_of(RIVER), pdfgauge.extract(file.getvalue()).text).cer > 0.2
    verified = pdfgauge.extract(file.getvalue(), ocr="verify")
    assert pdfgauge.score(truth_of(RIVER), verified.text).cer < 0.02


@pytest.mark.parametrize("pattern", ["ar-water-notice/libreoffice*", "hi-school-notice/typst*"])
def test_verify_keeps_a_sound_text_layer(pattern):
    pdf = fixture(pattern)
    assert pdfgauge.extract(pdf, ocr="verify").text == pdfgauge.extract(pdf, ocr="never").text


def test_always_ignores_the_text_layer():
    document = pdfgauge.extract(RIVER, ocr="always", lang="en")
    assert sources_of(document) == {"ocr"}
    assert pdfgauge.score(truth_of(RIVER), document.text).cer < 0.01


def sound_pages():
    """Yield tables whose cells look like junk if run together, and pages with photographs."""
    choose, numbers = random.Random(0).choice, np.random.default_rng(1)
    for cell in (
        lambda: choose(["Yes", "No"]),
        lambda: choose(["Ely", "Bath", "Hull", "York"]),
        lambda: "".join(choose("BCDFGHKLMN") for _ in range(4)) + f"-{choose(range(100, 999))}S",
    ):
        yield drawn(grid([[cell() for _ in range(6)] for _ in range(20)]))
    for shades, size in (((90, 160), (4, 12)), ((40, 110), (140, 430))):
        blobs = Image.fromarray(numbers.integers(*shades, size, np.uint8))
        yield with_picture(RIVER, blobs.resize((1300, 420)), (60, 40, 528, 191))


def test_no_sound_fixture_so_much_as_loads_the_ocr(tmp_path):
    script = (
        "import sys, pdfgauge; [pdfgauge.extract(path) for path in sys.argv[1:]]; "
        "print([name for name in sys.modules if name.startswith("
        "('pdfgauge.extractor.ocr.', 'scipy'))])"
    )
    sound = [entry.path for entry in core() if entry.tags["kind"] == "text"]
    for number, pdf in enumerate(sound_pages()):
        (path := tmp_path / f"{number}.pdf").write_bytes(pdf)
        sound.append(path)
    assert subprocess.check_output([sys.executable, "-c", script, *sound]).strip() == b"[]"


def test_a_page_of_text_loads_no_imaging_and_a_photograph_no_ocr_fallback(tmp_path):
    script = "import sys, pdfgauge; pdfgauge.extract(sys.argv[1]); print(*sys.modules)"
    (photograph := tmp_path / "a.pdf").write_bytes(list(sound_pages())[-1])
    for pdf, unwanted in ((RIVER, {"PIL", "pypdfium2", "numpy"}), (photograph, {"numpy"})):
        loaded = subprocess.check_output([sys.executable, "-c", script, pdf], text=True).split()
        assert not {*unwanted, "scipy", "pdfgauge.extractor.fallback.ocr_fallback"} & set(loaded)


def test_objects_are_listed_after_ocr(tmp_path, pdfgauge_command):
    pdf = fixture("en-tenants-minutes/*mixed")
    assert pdfgauge_command("extract", pdf, "-J", "a.json", "--objects").returncode == 0
    assert '"objects": {' in (tmp_path / "a.json").read_text()


def test_a_scanned_region_joins_the_text_of_its_page():
    document = pdfgauge.extract(with_picture(RIVER, printed(NOTE), (60, 40, 528, 191)))
    assert document.text.split() == (pdfgauge.extract(RIVER).text + " ".join(NOTE)).split()
    assert [line.text for line in lines_of(document) if line.source == "ocr"] == NOTE


def test_a_stamp_and_a_long_footer_do_not_hide_a_scan():
    with pikepdf.open(BytesIO(saved(printed(NOTE), "PDF", quality=90))) as pdf:
        page, name = pdf.pages[0], pikepdf.Name
        font = pikepdf.Dictionary(Type=name.Font, Subtype=name.Type1, BaseFont=name.Helvetica)
        page.add_resource(font, name.Font, name.F)
        footer = b"(This copy was supplied by the archive for private study alone.) ' " * 4
        stamp = b"BT /F 22 Tf 20 120 Td (CONFIDENTIAL COPY) Tj ET "
        page.contents_add(stamp + b"BT /F 10 Tf 12 TL 20 60 Td " + footer + b"ET")
        pdf.save(file := BytesIO())
    text = pdfgauge.extract(file.getvalue()).text
    assert [text.count(words) for words in (*NOTE, "CONFIDENTIAL", "archive")] == [1, 1, 1, 4]


def test_a_photograph_adds_nothing():
    blobs = np.random.default_rng(1).integers(0, 256, (30, 90), np.uint8)
    photograph = Image.fromarray(blobs).resize((1300, 420), Image.Resampling.BICUBIC)
    document = pdfgauge.extract(with_picture(RIVER, photograph, (60, 40, 528, 191)))
    assert (document.text, document.warnings) == (pdfgauge.extract(RIVER).text, [])


def test_an_engine_that_fails_costs_only_the_picture(tmp_path, pdfgauge_command):
    (tmp_path / "a.pdf").write_bytes(with_picture(RIVER, printed(NOTE), (60, 40, 528, 191)))
    (tmp_path / "eng.traineddata").write_text("not a model")
    done = pdfgauge_command("extract", "a.pdf", env=os.environ | {"TESSDATA_PREFIX": str(tmp_path)})
    assert (done.returncode, done.out) == (5, pdfgauge.extract(RIVER).text)
    assert "page 1: it needs OCR, but that failed (tesseract" in done.err


def test_a_page_that_takes_too_long_is_named_and_its_text_layer_kept(tmp_path, pdfgauge_command):
    (tmp_path / "a.pdf").write_bytes(with_picture(RIVER, printed(NOTE), (60, 40, 528, 191)))
    for engine in ("tesseract", "rapidocr"):
        done = pdfgauge_command("extract", "a.pdf", "--page-timeout", 0.05, "--engine", engine)
        assert (done.returncode, done.out) == (5, pdfgauge.extract(RIVER).text)
        assert "page 1: it needs OCR, but that had not finished after 0.05 s" in done.err


def test_the_search_for_a_second_script_ends(tmp_path):
    choose = random.Random(1).choice
    codes = [
        "".join(choose("BCDFGHKLMNPRSTVWXZ") for _ in range(4))
        + "-"
        + "".join(choose("0158") for _ in range(3))
        + choose("BIOS")
        for _ in range(120)
    ]
    (tmp_path / "a.pdf").write_bytes(drawn(grid(zip(*[iter(codes)] * 6, strict=True))))
    command = [
        sys.executable,
        "-m",
        "pdfgauge",
        "extract",
        "a.pdf",
        "--ocr=always",
        "--page-timeout=inf",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=200)
    assert len(set(done.stdout.split()) & set(codes)) > 30


def test_without_an_engine_the_unread_pages_are_named():
    command = [sys.executable, "-c", NO_ENGINE, "extract", fixture("en-tenants-minutes/*mixed")]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | {"PATH": ""})
    assert done.returncode == 5
    assert re.search(r"pages? 2\b.*no OCR engine is installed.*tesseract-ocr", done.stderr)
    assert [bool(page) for page in done.stdout.split("\f")][:2] == [True, False]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ocr": "sometimes"}, "choose from auto, verify, always, never"),
        ({"lang": "ar", "engine": "rapidocr"}, "--lang ar: rapidocr lacks it"),
        ({"lang": "xx"}, "no installed engine has it"),
        ({"engine": "abbyy"}, "choose from tesseract, rapidocr"),
        ({"render": True}, "not a web page"),
    ],
)
def test_wrong_options_are_refused(options, message):
    with pytest.raises(pdfgauge.InputError, match=message):
        pdfgauge.extract(saved(printed(NOTE)), **options)


def test_a_stamp_annotation_does_not_hide_the_scan_under_it():
    with pikepdf.open(BytesIO(saved(printed(NOTE), "PDF", quality=90))) as pdf:
        name, box = pikepdf.Name, [20, 80, 200, 150]
        blot = pdf.make_stream(b"20 80 180 70 re f", Subtype=name.Form, BBox=box)
        stamp = pikepdf.Dictionary(Subtype=name.Stamp, Rect=box, AP=pikepdf.Dictionary(N=blot))
        pdf.pages[0].Annots = [pdf.make_indirect(stamp)]
        pdf.save(file := BytesIO())
    assert pdfgauge.extract(file.getvalue(), lang="en").text.split() == " ".join(NOTE).split()


def test_ocr_does_not_read_what_an_annotation_blacks_out():
    lines = text_at(20, 200, NOTE[0]) + text_at(20, 150, NOTE[1])
    box = "<</Subtype/Square/Rect[15 140 300 168]/IC[0 0 0]>>"
    pdf = written(lines, box, page="/Annots[6 0 R]/CropBox[10 100 350 250]")
    assert pdfgauge.extract(pdf, ocr="always", lang="en").text.strip() == NOTE[0]
