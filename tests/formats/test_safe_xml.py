import pytest

from pdfgauge.errors import InputError
from pdfgauge.formats.safe_xml import MAX_BYTES, MAX_DEPTH, check_size, local_name, parse_xml


@pytest.mark.parametrize(
    "data",
    [
        b'\n<?xml version="1.0"?><a xmlns="urn:x">caf<!-- note -->&#233;</a>',
        b'<!DOCTYPE a SYSTEM "absent.dtd"><a>caf\xc3\xa9</a>',
        b'<?xml version="1.0" encoding="ISO-8859-1"?><a>caf\xe9</a>',
        "<a>café</a>".encode("utf-16"),
        "<a>café</a>".encode("utf-8-sig"),
    ],
)
def test_harmless_xml_is_read(data):
    root = parse_xml(data, "a.xml")
    assert (local_name(root), root.text) == ("a", "café")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "cannot be read as XML"),
        (b"<a><b></a>", "cannot be read as XML.*line 1"),
        (b'<!DOCTYPE a [<!ENTITY e "x">]><a b="&e;"/>', "entities"),
        (b'<!DOCTYPE a SYSTEM "absent.dtd"><a>&nbsp;</a>', "entities"),
        (b'<!DOCTYPE a SYSTEM "absent.dtd"><a b="caf&eacute;"/>', "entities"),
        (b"<a>" * (MAX_DEPTH + 2) + b"</a>" * (MAX_DEPTH + 2), "nested over 256"),
    ],
)
def test_bad_xml_is_refused_with_its_source_and_cause(data, cause):
    with pytest.raises(InputError, match=f"^a.xml: .*{cause}"):
        parse_xml(data, "a.xml")


def test_a_file_that_xml_refers_to_is_not_read(tmp_path):
    (tmp_path / "other.txt").write_text("<unclosed")
    address = (tmp_path / "other.txt").as_uri()
    assert parse_xml(f'<!DOCTYPE a SYSTEM "{address}"><a>b</a>'.encode(), "a.xml").text == "b"
    with pytest.raises(InputError, match="entities"):
        parse_xml(f'<!DOCTYPE a [<!ENTITY e SYSTEM "{address}">]><a>&e;</a>'.encode(), "a.xml")


def test_too_much_xml_is_refused():
    with pytest.raises(InputError, match="over the limit of 100,000,000"):
        check_size(MAX_BYTES + 1, "a.xml")
