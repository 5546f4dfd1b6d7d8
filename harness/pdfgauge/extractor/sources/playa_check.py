"""A check that the private fields of playa that we use still work as we expect."""

from contextlib import suppress
from functools import cache

import playa

from pdfgauge.errors import PdfgaugeError

_TWO_STRINGS = b"""%PDF-1.4
1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj
2 0 obj <</Type/Pages/Kids[3 0 R]/Count 1>> endobj
3 0 obj <</Type/Page/MediaBox[0 0 9 9]/Resources<</Font<</F 4 0 R>>>>/Contents 5 0 R>> endobj
4 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj
5 0 obj <</Length 27>> stream\nBT /F 1 Tf (a) Tj (b) Tj ET\nendstream endobj
trailer <</Root 1 0 R>>
"""


@cache
def check_private_fields() -> None:
    """Raise PdfgaugeError if playa's private fields misbehave on a small, valid PDF.

    Without this check, a change in playa would look like damage in the user's file.
    """
    with suppress(Exception), playa.parse(_TWO_STRINGS) as pdf:
        texts = pdf.pages[0].texts
        next(texts)._next_glyph_offset = (7, 0)
        if next(texts)._glyph_offset == (7, 0) and 4 in pdf._cached_objs and 4 in pdf._cached_fonts:
            return
    raise PdfgaugeError(
        f"playa-pdf {playa.__version__} has changed private fields that we rely on; "
        "this is a fault in pdfgauge, please report it"
    )
