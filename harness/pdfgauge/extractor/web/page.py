"""The result of reading a web page."""

import json
import re
from dataclasses import asdict, dataclass

from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.model.file_types import FileType

_HTML = re.compile(
    rb"(?is)(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?>\s+|<\?xml.*?>|<!--.*?-->)*"
    rb"<(?:!doctype\s+html|html|head|body|meta|title)[\s>]"
)


def is_url(source: str) -> bool:
    return source.lower().startswith(("http://", "https://"))


def is_web_page(name: str, head: bytes) -> bool:
    """Return True if a file's name or first bytes show it to be HTML."""
    # Without its NULs, markup in UTF-16 reads as ASCII.
    is_html = name.lower().endswith(FileType.HTML.suffixes) or _HTML.match(head.replace(b"\0", b""))
    return bool(is_html) and not head.startswith(b"%PDF-")


@dataclass(frozen=True)
class Rendering:
    """A record of what Chromium loaded. `url` holds no credentials, and is None for bytes."""

    url: str | None
    time: str
    dom_sha256: str
    waited_for: str


@dataclass(frozen=True, kw_only=True)
class WebPage(ExtractedDocument):
    """The main content as a document of one page, and what may be missing from it."""

    name: str
    problems: list[str]
    requires_render: bool = False
    is_incomplete: bool = False
    rendering: Rendering | None = None

    @property
    def warnings(self) -> list[str]:
        return [f"{self.name}: {problem}" for problem in self.problems]

    def as_json(self) -> str:
        keys = ("text", "requires_render", "warnings", "is_incomplete", "rendering")
        fields = {"format": 1} | {key: getattr(self, key) for key in keys}
        return json.dumps(fields, ensure_ascii=False, default=asdict) + "\n"
