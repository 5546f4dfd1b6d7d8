"""The kinds of file that a document can be."""

from enum import StrEnum
from pathlib import PurePath
from typing import Literal

ImageFormat = Literal["png", "jpg", "tif"]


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
_IMAGE_STARTS: dict[ImageFormat, tuple[bytes, ...]] = {
    "png": (b"\x89PNG\r\n",),
    "jpg": (b"\xff\xd8\xff",),
    "tif": (b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"),
}


def image_format(content: bytes) -> ImageFormat | None:
    """Return the format that a file's first bytes show, or None if they show none of ours."""
    return next(
        (name for name, starts in _IMAGE_STARTS.items() if content.startswith(starts)), None
    )
