import struct
import zlib
from io import BytesIO

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageOps, TiffImagePlugin
from scans import printed, saved

import pdfgauge

LINE = "The reading room closes at six"
PAGE = printed([LINE], (700, 140))


def sideways_photograph():
    (exif := Image.Exif())[0x0112] = 6
    return saved(PAGE.rotate(90, expand=True), "JPEG", exif=exif)


def on_nothing(ink):
    return saved(Image.merge("LA", [Image.new("L", PAGE.size, ink), ImageOps.invert(PAGE)]))


def black_on_nothing_beside_a_white_box():
    image = Image.open(BytesIO(on_nothing(0)))
    image.paste((255, 255), (560, 10, 690, 130))
    return saved(image)


def with_thumbnails():
    thumbnail = PAGE.resize((350, 70))
    with TiffImagePlugin.AppendingTiffWriter(file := BytesIO()) as frames:
        for image, kind in ((thumbnail, 1), (PAGE, 0), (thumbnail, 1)):
            image.save(frames, "TIFF", dpi=(200, 200), tiffinfo={254: kind})
            frames.newFrame()
    return file.getvalue()


@pytest.mark.parametrize(
    "make",
    [
        sideways_photograph,
        lambda: on_nothing(0),
        lambda: on_nothing(255),
        black_on_nothing_beside_a_white_box,
        with_thumbnails,
        lambda: saved(PAGE.rotate(90, expand=True), "TIFF", tiffinfo={0x0112: 6}),
        lambda: saved(PAGE.convert("CMYK"), "JPEG"),
        lambda: saved(Image.fromarray(np.asarray(PAGE).astype(np.uint16) * 200 + 9000), "TIFF"),
        lambda: saved(printed([LINE], PAGE.size, ink=255, paper=30)),
    ],
)
def test_an_image_as_people_save_it(make, tmp_path):
    (path := tmp_path / "scan").write_bytes(make())
    document = pdfgauge.extract(path, lang="en")
    assert document.text == f"{LINE}\n"
    assert (document.pages[0].width, document.pages[0].height) == pytest.approx((252, 50.4), 0.01)


def test_a_fax_has_a_page_for_each_frame():
    first = PAGE.resize((700, 70)).convert("1", dither=Image.Dither.NONE)
    options = {"save_all": True, "append_images": [Image.new("1", first.size, 1), first]}
    first.save(file := BytesIO(), "TIFF", compression="group4", dpi=(200, 100), **options)
    document = pdfgauge.extract(file.getvalue(), lang="en")
    assert [page.status for page in document.pages] == ["ok", "blank", "ok"]
    assert pdfgauge.cer(f"{LINE} {LINE}", document.text) < 0.05


@pytest.mark.parametrize("side", [12_500, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0)
    png = (
        b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">II", zlib.crc32(header), 0) + b"IDAT"
    )
    with pytest.raises(pdfgauge.InputError, match="over the limit of 150,000,000 pixels"):
        pdfgauge.extract(png)


def test_so_are_those_of_an_image_in_a_pdf():
    with pikepdf.open(BytesIO(saved(PAGE, "PDF"))) as pdf:
        (image,) = pdf.pages[0].Resources.XObject.values()
        image.Width = image.Height = 60_000
        pdf.save(file := BytesIO())
    (warning,) = pdfgauge.extract(file.getvalue()).warnings
    assert "60,000 × 60,000 pixels is over the limit" in warning


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF"])
def test_half_an_image_is_refused(kind):
    whole = saved(PAGE, kind)
    with pytest.raises(pdfgauge.InputError, match="damaged or cut off"):
        pdfgauge.extract(whole[: len(whole) // 2])
