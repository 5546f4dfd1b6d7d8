"""The kinds of file that a document can be."""

from enum import StrEnum
from pathlib import PurePath


class FileType(StrEnum):
    PDF = "pdf"
    HTML = "html"
    IMAGE = "image"

    @property
    def suffixes(self) -> tuple[str, ...]:
        return _SUFFIXES[self]

    @classmethod
    def by_suffix(cls, path: PurePath) -> "FileType | None":
        return next((kind for kind in cls if path.suffix.lower() in kind.suffixes), None)


_SUFFIXES = {
    FileType.PDF: (".pdf",),
    FileType.HTML: (".html", ".htm", ".xhtml"),
    FileType.IMAGE: (".png", ".jpg", ".jpeg", ".tif", ".tiff"),
}
