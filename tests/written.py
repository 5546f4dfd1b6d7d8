"""Small PDFs that a test writes in PDF's own syntax."""

import pdfgauge

_FONT = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding/WinAnsiEncoding>>"


def stream(content, entries=""):
    return f"<<{entries}/Length {len(content)}>>stream\n{content}\nendstream"


def form(content, entries="/BBox[0 0 400 300]"):
    return stream(content, f"/Subtype/Form{entries}")


def image(entries="", side=40):
    size = f"/Width {side}/Height {side}/BitsPerComponent 8/ColorSpace/DeviceGray"
    return stream("x" * side * side, f"/Subtype/Image{size}{entries}")


def written(content, *objects, resources="", page="", catalog="", kids="3 0 R"):
    """Return a PDF with a page of 400 by 300 and the font /F. `objects` are numbered from 6."""
    bodies = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count 1/MediaBox[0 0 400 300]"
        f"/Resources<</Font<</F 5 0 R>>{resources}>>>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R{page}>>",
        stream(content),
        _FONT,
        *objects,
    ]
    numbered = "".join(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(bodies, 1))
    return f"%PDF-1.7\n{numbered}trailer <</Root 1 0 R/Size {len(bodies) + 1}>>\n%%EOF\n".encode(
        "latin-1"
    )


def first_page(content, *objects, **parts):
    return pdfgauge.extract(written(content, *objects, **parts), ocr="never").pages[0]


def words(page):
    return " ".join(page.text().split())
