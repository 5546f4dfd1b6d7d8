"""A check that the private fields of playa that we use still work as we expect."""

from contextlib import suppress
from functools import cache

import playa

from pdfgauge.errors import PdfgaugeError

_CATALOG = b"%PDF-1.4\n1 0 obj <</Type/Catalog>> endobj\ntrailer <</Root 1 0 R>>\n"


@cache
def check_private_fields() -> None:
    """Raise PdfgaugeError if playa's private fields misbehave on a small, valid PDF.

    Without this check, a change in playa would look like damage in the user's file.
    """
    with suppress(Exception), playa.parse(_CATALOG) as pdf:
        if pdf.catalog and 1 in pdf._cached_objs:
            return
    raise PdfgaugeError(
        f"playa-pdf {playa.__version__} has changed private fields that we rely on; "
        "this is a fault in pdfgauge, please report it"
    )
