from io import BytesIO

import pikepdf
import playa
import pytest

from pdfgauge.extractor.sources.objects_as_json import plain_objects
from pdfgauge.extractor.sources.pdf_objects import PdfObjects


@pytest.mark.parametrize(
    "font",
    [
        b"<< /FirstChar 32 /Widths [ 250 0 333 ] /Zone 1 >>",
        b"<< /Widths [ ] >>",
        b"<< /Widths [ 277.8 -3 ] >>",
        b"<< /F1 << /Widths [ 250 ] >> >>",
        b"<< /Title (/Widths [ 250 ]) >>",
    ],
)
def test_objects_in_a_stream_are_those_that_playa_reads(font):
    pdf = pikepdf.new()
    pdf.add_blank_page().Extra = pdf.make_indirect(pikepdf.Object.parse(font))
    pdf.save(file := BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
    ours, theirs = PdfObjects(file.getvalue()), playa.Document(file.getvalue())
    assert list(plain_objects(ours)) == list(plain_objects(theirs))
