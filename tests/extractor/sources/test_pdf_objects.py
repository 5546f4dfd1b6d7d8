from io import BytesIO

import pikepdf
import playa
import pytest

from pdfgauge.extractor.sources.objects_as_json import plain_objects
from pdfgauge.extractor.sources.pdf_objects import PdfObjects


def with_second_object(body):
    pdf, entries = b"%PDF-1.4\n", b"0000000000 65535 f \n"
    for number, content in enumerate([b"<</Type/Catalog>>", body], 1):
        entries += b"%010d 00000 n \n" % len(pdf)
        pdf += b"%d 0 obj\n%b\nendobj\n" % (number, content)
    end = b"trailer <</Root 1 0 R/Size 3>>\nstartxref\n%d\n%%%%EOF\n" % len(pdf)
    return pdf + b"xref\n0 3\n" + entries + end


def assert_read_as_by_playa(pdf):
    assert list(plain_objects(PdfObjects(pdf))) == list(plain_objects(playa.Document(pdf)))


@pytest.mark.parametrize(
    "font",
    [
        b"<< /FirstChar 32 /Widths [ 250 0 333 ] /Zone 1 >>",
        b"<< /Widths [ ] >>",
        b"<< /Widths [ 277.8 -3 ] >>",
        b"<< /F1 << /Widths [ 250 ] >> >>",
        b"<< /Title (/Widths [ 250 ]) >>",
        b"<< /Title (a \\( b) /Name /A#20B >>",
    ],
)
def test_objects_in_a_stream_are_those_that_playa_reads(font):
    pdf = pikepdf.new()
    pdf.add_blank_page().Extra = pdf.make_indirect(pikepdf.Object.parse(font))
    pdf.save(file := BytesIO(), object_stream_mode=pikepdf.ObjectStreamMode.generate)
    assert_read_as_by_playa(file.getvalue())


@pytest.mark.parametrize(
    "body",
    [
        b"<</A[1 0 R 2 -.5 3. true false null]/B null/C<0aF1>/D(x y)/E/F#c3#a4/G[[1 2][]]>>",
        b"[<abc> <a b> (one\r\ntwo) (a (b) c) +1 / /\xe9 1.2.3 - 0 0 R]",
        b"[1 % 2\n 3]",
        b"(the word endobj in a string)",
        b"<< /Title (a stream\nof words) >>",
        b"<< /Odd >>",
        b"<< 1 2 >>",
        b"[1 2]]",
        b"2 0 R",
        b"42",
        b"<< /Length 3 >>\nstream\nabc\nendstream",
        b"<< /Length 2 >>\nstream\r\nabcdef\nendstream",
    ],
)
def test_unusual_and_damaged_objects_are_those_that_playa_reads(body):
    assert_read_as_by_playa(with_second_object(body))


def test_a_stream_whose_length_refers_to_itself_is_read_to_its_end():
    pdf = PdfObjects(with_second_object(b"<< /Length 2 0 R >>\nstream\nabc\nendstream"))
    assert pdf[2].buffer.strip() == b"abc"
