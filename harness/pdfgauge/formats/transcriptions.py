"""Telling ALTO, PAGE XML and hOCR apart, and finding the OCR engine that a file names."""

import re
from dataclasses import dataclass

from lxml import etree

from pdfgauge.errors import InputError
from pdfgauge.files import decode
from pdfgauge.formats.alto import parse_alto
from pdfgauge.formats.hocr import parse_hocr, parse_hocr_markup
from pdfgauge.formats.page_xml import parse_page_xml
from pdfgauge.formats.safe_xml import Element, check_size, local_name, parse_xml
from pdfgauge.model.document import Document

_READERS = {"alto": parse_alto, "PcGts": parse_page_xml}
_START = re.compile(rb"[\xef\xbb\xbf\xfe\xff]*\s*<")
_XML_ROOT = re.compile(
    rb"[^<]*+(?:(?><!--.*?-->|<[?!][^<]*)\s*+)*+<(?:\w+:)?(?:alto|PcGts)\b", re.S
)
_HOCR_CLASS = re.compile(rb"""<\w+\s[^<>]*\bclass\s*=\s*["']?ocrx?_(?:page|line|word)\b""", re.I)
_HTML_ROOT = re.compile(rb"<html\b", re.I)
_MAKERS = etree.XPath(
    "//meta[@name='ocr-system']/@content"
    " | /*/*[local-name()='Description' or local-name()='Metadata']"
    "//*[local-name()='softwareName' or local-name()='Creator']/text()"
    " | /*/*/*[local-name()='MetadataItem']/@value"
)
_ENGINE = re.compile("tesseract|tesserocr|abbyy|kraken|ocropus|calamari|paddle|rapidocr", re.I)


@dataclass(frozen=True)
class Transcription:
    document: Document
    # The OCR engine that the file names as its maker, or "".
    engine: str


def is_transcription(data: bytes) -> bool:
    """Return True if a file is ALTO, PAGE XML or hOCR, whatever its name."""
    markup = _narrowed(data)
    return bool(_START.match(markup) and (_XML_ROOT.match(markup) or _HOCR_CLASS.search(markup)))


def parse_transcription(
    data: bytes, source: object, encoding: str = "utf-8", option: str = "--encoding"
) -> Transcription:
    """Read any of the three. XML declares its encoding, so `encoding` is only that of hOCR."""
    check_size(len(data), source)
    if not _START.match(markup := _narrowed(data)):
        raise InputError(f"{source}: is not ALTO, PAGE XML or hOCR, since it has no markup")
    is_xml = _XML_ROOT.match(markup)
    if not is_xml and _HOCR_CLASS.search(markup):
        root = parse_hocr_markup(decode(data, source, encoding, option), source)
        return Transcription(parse_hocr(root), _engine(root))
    if not is_xml and _HTML_ROOT.search(markup):
        raise InputError(f"{source}: is not ALTO, PAGE XML or hOCR, but HTML with no ocr_page")
    root = parse_xml(data, source)
    if not (parse := _READERS.get(local_name(root))):
        raise InputError(f"{source}: is not ALTO, PAGE XML or hOCR, but <{local_name(root)}>")
    return Transcription(parse(root), _engine(root))


def _narrowed(data: bytes) -> bytes:
    """Return bytes in which the tags of UTF-16 look like those of ASCII."""
    return data.replace(b"\0", b"")


def _engine(root: Element) -> str:
    return found[0].lower() if (found := _ENGINE.search(" ".join(_MAKERS(root)))) else ""
