"""A Word file's zip archive: its XML parts, and the relationships between them."""

import posixpath
import zlib
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from pdfgauge.errors import InputError
from pdfgauge.formats.docx.elements import attribute, child, children
from pdfgauge.formats.safe_xml import Element, check_size, parse_xml

MAX_RATIO = 500
# A smaller part does no harm at any ratio.
_MIN_SUSPECT_BYTES = 1_000_000
# These say how the zip is damaged, or that it is encrypted or of a newer version.
_ZIP_ERRORS = (BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"
# What these hold is printed as if they were not there.
_WRAPPERS = ("AlternateContent", "Choice", "sdt", "sdtContent", "customXml", "smartTag")


class Part(NamedTuple):
    name: str
    root: Element


class Package:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self.archive = ZipFile(path)
        except _ZIP_ERRORS:
            raise InputError(f"{path}: {_why_unreadable(path)}") from None
        self._members = {
            member.filename.lower().replace("\\", "/"): member for member in self.archive.infolist()
        }
        self._unpacked = 0
        self._relationships: dict[str, dict[str, str]] = {}

    def related(self, source: str, key: str) -> Part | None:
        """Return the part that `source` refers to by this id or type, such as "styles"."""
        if source not in self._relationships:
            self._relationships[source] = self._read_relationships(source)
        if not (name := self._relationships[source].get(key)):
            return None
        if (root := self._read(name)) is None:
            raise InputError(f"{self.path}: damaged, as its part {name!r} is missing")
        for choices in list(root.iter("{*}AlternateContent")):
            # The later ones say the same again, for older programs.
            del choices[1:]
        etree.strip_elements(root, "{*}sdtPr", "{*}sdtEndPr")
        etree.strip_tags(root, *("{*}" + wrapper for wrapper in _WRAPPERS))
        return Part(name, root)

    def main_part(self) -> Part:
        main = self.related("", "officeDocument")
        if main is None or child(main.root, "body") is None:
            raise InputError(f"{self.path}: a zip archive, but not a Word document")
        return main

    def root_of(self, source: str, key: str) -> Element | None:
        part = self.related(source, key)
        return part.root if part else None

    def _read_relationships(self, source: str) -> dict[str, str]:
        folder, name = posixpath.split(source)
        targets = {}
        listed = self._read(posixpath.join(folder, "_rels", f"{name}.rels"))
        for relationship in children(listed, "Relationship"):
            if attribute(relationship, "TargetMode") != "External":
                target = posixpath.join("/", folder, attribute(relationship, "Target"))
                kind = attribute(relationship, "Type").rpartition("/")[2]
                for key in (attribute(relationship, "Id"), kind):
                    targets[key] = posixpath.normpath(target).lstrip("/")
        return targets

    def _read(self, name: str) -> Element | None:
        member = self._members.get(name.lower()) or self._members.get(unquote(name).lower())
        if not member:
            return None
        self._unpacked += member.file_size
        check_size(self._unpacked, self.path)
        source = f"{self.path}: its part {name!r}"
        if member.file_size > max(_MIN_SUSPECT_BYTES, MAX_RATIO * member.compress_size):
            raise InputError(f"{source} unpacks to over {MAX_RATIO} times its size")
        if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise InputError(f"{source} is compressed in a way that Word does not read")
        try:
            with self.archive.open(member) as file:
                # With a size, no more is unpacked than the archive declares.
                data = file.read(member.file_size)
        except _ZIP_ERRORS:
            raise InputError(f"{source} is damaged or encrypted") from None
        return parse_xml(data, source)


def _why_unreadable(path: Path) -> str:
    try:
        with path.open("rb") as file:
            start = file.read(len(_COMPOUND_FILE))
    except OSError as error:
        return str(error.strerror)
    if start == _COMPOUND_FILE:
        return "encrypted, or in the old .doc format; save it as .docx without a password"
    if start.startswith(b"PK"):
        return "cut off before its end, or damaged"
    return "not a Word file (.docx)" if start else "is empty"
