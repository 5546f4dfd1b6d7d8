"""Images in corpora, runs and reports."""

import pytest
from PIL import Image
from PIL.ExifTags import Base
from scans import printed

import pdfgauge
from pdfgauge.errors import InputError
from pdfgauge.external import tesseract
from pdfgauge.report.site.builder import write_report

FIRST, SECOND = "The pool opens on Monday morning.", "Lockers take a coin and return it."
NAMING = "cmd:basename {pdf}"


@pytest.fixture
def images(tmp_path):
    (folder := tmp_path / "images").mkdir()
    first, second = (printed([line]).convert("1", dither=0) for line in (FIRST, SECOND))
    first.save(folder / "fax.TIFF", save_all=True, append_images=[second], compression="group4")
    (folder / "fax.txt").write_text(f"{FIRST} {SECOND}")
    (exif := Image.Exif())[Base.Orientation] = 6
    # A PNG under another format's name, as downloads often are.
    printed([FIRST]).rotate(90, expand=True).save(folder / "photo.jpg", "PNG", exif=exif)
    (folder / "photo.txt").write_text(FIRST)
    return folder


def test_ocr_reads_every_page_and_a_text_backend_is_unsupported(images, tmp_path):
    backends = ["tesseract", "pypdf", NAMING]
    run = pdfgauge.run(images, backends, documents=["fax"], output=tmp_path / "run")
    (document,) = run.record.documents
    assert (document.tags["kind"], document.pages) == ("scan", 2)
    assert [page.strip() for page in run.output("fax", "tesseract").split("\f")] == [FIRST, SECOND]
    results = run.scores.set_index("backend")
    assert results["confidence"]["tesseract"] > 0.8
    assert tuple(results.loc["pypdf", ["status", "message"]]) == (
        "unsupported",
        "it takes no images",
    )
    assert run.output("fax", "cmd:basename") == "document.tif\n"


def test_the_run_and_the_report_name_an_image_by_its_format(images, tmp_path):
    run = pdfgauge.run(images, [NAMING], output=tmp_path / "run")
    copies = sorted(path.name for path in (run.folder / "documents").iterdir())
    assert copies == ["fax.tif", "photo.png"]

    site = write_report(run, tmp_path / "site", include_content=True).parent
    assert len(list(site.glob("documents/fax*.webp"))) == 2
    with Image.open(next(site.glob("documents/photo*.webp"))) as thumbnail:
        assert thumbnail.width > thumbnail.height
    assert (
        next(site.glob("documents/photo*.png")).read_bytes() == (images / "photo.jpg").read_bytes()
    )

    private = write_report(run, tmp_path / "private").parent
    assert {path.suffix for path in (private / "documents").iterdir()} == {".html"}
    with pytest.raises(InputError, match="holds private files"):
        write_report(run, images)


def test_bad_images_are_named(images, tmp_path, caplog):
    whole = (images / "photo.jpg").read_bytes()
    (images / "cut.png").write_bytes(whole[: len(whole) // 2])
    (images / "words.png").write_text("no picture")
    Image.new("1", (13_000, 12_000)).save(images / "huge.png")
    for name in ("cut", "words", "huge"):
        (images / f"{name}.txt").write_text(FIRST)
    run = pdfgauge.run(images, [NAMING], output=tmp_path / "run")
    assert [document.name for document in run.record.documents] == ["cut", "fax", "photo"]
    cut, huge, words = caplog.messages
    assert "cut.png: the image is damaged or cut off" in cut
    assert "huge.png, since it cannot be opened: over the limit of 150,000,000 pixels" in huge
    assert "words.png, since it is not a PNG, JPEG or TIFF image" in words


def test_tesseract_is_given_nothing_but_images():
    with pytest.raises(ValueError, match="not a PNG"):
        tesseract.read_file(b"no picture", ["eng"], tesseract.AUTO_ORIENTATION)
