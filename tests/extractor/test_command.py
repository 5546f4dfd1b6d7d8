import json
import shutil
from io import BytesIO

import pikepdf
import pytest

import pdfgauge
from pdfgauge.corpus.documents import BUILT_IN

RIVER = next((BUILT_IN / "core").glob("en-river-article/typst*.pdf"))
SCAN = next((BUILT_IN / "core").glob("de-protokoll/*100dpi.pdf"))


def drawn(content):
    """The text of a page with this content, in which /F is Helvetica."""
    with pikepdf.new() as pdf:
        page = pdf.add_blank_page()
        name = pikepdf.Name
        font = {"Subtype": name.Type1, "BaseFont": name.Helvetica, "Encoding": name.WinAnsiEncoding}
        page.Resources.Font = pikepdf.Dictionary(F=pikepdf.Dictionary(Type=name.Font, **font))
        page.Contents = pdf.make_stream(b"BT /F 10 Tf 72 700 Td 12 TL " + content + b" ET")
        pdf.save(file := BytesIO())
    return pdfgauge.extract(file.getvalue())


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"[(red) -300 (b) 20 (oats)] TJ", "red boats"),
        (b"2 Tc (wide harbour) Tj", "wide harbour"),
        (b"3.5 Tc (NOTE 2024) Tj", "NOTE 2024"),
        (b"(Name: ______________) Tj 36 1 Td (Ann Lee) Tj", "Name: Ann Lee"),
        (b"(one) Tj " + b"20 0.7 Td (two) Tj " * 15, "one" + " two" * 15),
        (b"(bold) Tj 0.3 0 Td (bold) Tj", "bold"),
        (b"[(caf) -100 (\xb4) 440 (e noir)] TJ", "café noir"),
        (b"(10) Tj /F 6 Tf 4 Ts (2) Tj", "10²"),
        (
            b"(the boats lie in the har-) Tj (bour of the old town) '",
            "the boats lie in the harbour of the old town",
        ),
        (
            b"(we took the route B-) Tj (52 to the old town) '",
            "we took the route B-52 to the old town",
        ),
        (b"/Span <</ActualText (st)>> BDC (X) Tj EMC (op) Tj", "stop"),
        (b"(seen) Tj 2000 0 Td (off the paper) Tj", "seen"),
    ],
)
def test_what_is_drawn(content, text):
    assert drawn(content).text == f"{text}\n"


def test_a_glyph_with_no_character_is_counted():
    document = drawn(b"(a\\001b) Tj")
    assert document.text == "a\ufffdb\n"
    assert document.warnings == ["page 1: 1 glyph with no character, written as U+FFFD"]


def test_a_damaged_page_and_a_scan_cost_only_themselves(tmp_path, pdfgauge_command):
    with pikepdf.open(RIVER) as text, pikepdf.open(SCAN) as scan, pikepdf.new() as book:
        book.pages.extend([text.pages[0], text.pages[0], scan.pages[0], text.pages[0]])
        book.add_blank_page()
        book.pages[1].Contents = book.make_stream(b"not packed", Filter=pikepdf.Name.FlateDecode)
        book.save(tmp_path / "a.pdf", stream_decode_level=pikepdf.StreamDecodeLevel.none)
    done = pdfgauge_command(
        "extract", "a.pdf", "-T", "a.txt", "-J", "a.json", "--objects", "--ocr", "never"
    )
    assert done.returncode == 5
    assert "a.pdf: page 2: damaged" in done.err
    assert "a.pdf: page 3: no text layer" in done.err
    pages = (tmp_path / "a.txt").read_text().split("\f")
    assert pages == [whole := pdfgauge.extract(RIVER).text, "", "", whole, ""]
    stored = json.loads((tmp_path / "a.json").read_text())
    assert [page["status"] for page in stored["pages"]] == [
        "ok",
        "damaged",
        "no-text-layer",
        "ok",
        "blank",
    ]
    assert stored["pages"][0]["blocks"][0]["role"] == "heading"
    assert stored["objects"][str(stored["trailer"]["Root"]["ref"])]["Type"] == {"name": "Catalog"}


def test_a_locked_file_takes_its_password(tmp_path, pdfgauge_command):
    with pikepdf.open(RIVER) as pdf:
        pdf.save(tmp_path / "a.pdf", encryption=pikepdf.Encryption(user="sésame", owner="x"))
    assert "a.pdf: it needs a password" in pdfgauge_command("extract", "a.pdf").err
    assert "password is wrong" in pdfgauge_command("extract", "a.pdf", "--password", "no").err
    done = pdfgauge_command("extract", "a.pdf", "--password", "sésame")
    assert (done.returncode, done.out) == (0, pdfgauge.extract(RIVER).text)


@pytest.mark.parametrize("content", [b"", b"plain words", RIVER.read_bytes()[:400]], ids=len)
def test_a_file_that_is_no_pdf_gets_one_line_and_harms_no_output(
    content, tmp_path, pdfgauge_command
):
    (tmp_path / "a.pdf").write_bytes(content)
    (tmp_path / "a.txt").write_text("mine")
    done = pdfgauge_command("extract", "a.pdf", "-T", "a.txt")
    assert (done.returncode, done.err.count("\n")) == (2, 1)
    assert done.err.startswith("pdfgauge: a.pdf: ")
    assert (tmp_path / "a.txt").read_text() == "mine"


def test_the_input_is_never_overwritten(tmp_path, pdfgauge_command):
    shutil.copyfile(RIVER, tmp_path / "a.pdf")
    (tmp_path / "link").symlink_to("a.pdf")
    assert pdfgauge_command("extract", "a.pdf", "-J", "link").returncode == 2
    assert (tmp_path / "a.pdf").read_bytes() == RIVER.read_bytes()


def changed(change, pages=3):
    with pikepdf.open(RIVER) as source, pikepdf.new() as pdf:
        pdf.pages.extend([source.pages[0]] * pages)
        change(pdf)
        pdf.save(file := BytesIO())
    return pdfgauge.extract(file.getvalue(), running_heads=False)


@pytest.mark.parametrize("box", [[0, 0, 0, 0], ["a", "b", "c", "d"]])
def test_a_broken_crop_box_loses_nothing(box):
    document = changed(lambda pdf: setattr(pdf.pages[1].obj, "CropBox", box))
    assert [page.text() for page in document.pages] == [pdfgauge.extract(RIVER).text] * 3


def test_a_figure_that_changes_from_page_to_page_is_no_running_head():
    def add_feet(pdf):
        font = pikepdf.Dictionary(Subtype=pikepdf.Name.Type1, BaseFont=pikepdf.Name.ArialMT)
        for number, page in enumerate(pdf.pages):
            page.add_resource(font, pikepdf.Name.Font, pikepdf.Name.Foot)
            page.Contents = pdf.make_stream(
                f"BT /Foot 9 Tf 72 815 Td ({37 * number} in total) Tj 0 -790 Td "
                f"(Sheet {number}) Tj 0 400 Td (The body) Tj ET".encode()
            )

    assert changed(add_feet).text.split("\f")[1] == "37 in total\n\nThe body\n"


@pytest.mark.parametrize("revision", [3, 4, 6])
@pytest.mark.parametrize("password", ["10€", "пароль", "كلمة123"])
def test_a_password_in_any_script(tmp_path, revision, password):
    source = next((BUILT_IN / "core").glob("en-river-article/typst*.pdf"))
    is_encodable = revision == 6 or password == "10€"
    # Other tools store the UTF-8 of what PDFDocEncoding lacks.
    stored = password if is_encodable else password.encode().decode("pdfdoc")
    with pikepdf.open(source) as pdf:
        options = {"R": revision, "aes": revision > 3, "metadata": revision > 3}
        pdf.save(tmp_path / "a.pdf", encryption=pikepdf.Encryption("x", stored, **options))
    assert (
        pdfgauge.extract(tmp_path / "a.pdf", password=password).text
        == pdfgauge.extract(source).text
    )
    with pytest.raises(pdfgauge.InputError, match="the password is wrong"):
        pdfgauge.extract(tmp_path / "a.pdf", password="合言葉")


def test_two_outputs_with_long_names_that_start_alike(tmp_path, pdfgauge_command):
    source, stem = next((BUILT_IN / "core").glob("en-river-article/typst*.pdf")), "報" * 80
    assert (
        pdfgauge_command("extract", source, "-T", f"{stem}.txt", "-J", f"{stem}.json").returncode
        == 0
    )
    assert (tmp_path / f"{stem}.txt").read_text() == pdfgauge.extract(source).text
