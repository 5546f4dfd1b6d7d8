"""The result of reading a web page."""

import json
import re
from dataclasses import asdict, dataclass, field, replace

from pdfgauge.formats.extracted_document import ExtractedDocument
from pdfgauge.formats.extracted_table import ExtractedTable
from pdfgauge.model.chunks import Chunk
from pdfgauge.model.document import Block
from pdfgauge.model.file_types import FileType

_URL = re.compile(r"https?://", re.IGNORECASE)
_HTML = re.compile(
    rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?(?>\s+|<\?xml.*?>|<!--.*?-->)*"
    rb"<(?:!doctype\s+html|html|head|body|meta|title)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


def is_url(source: str) -> bool:
    return bool(_URL.match(source))


def is_web_page(name: str, head: bytes) -> bool:
    """Return True if a file's name or first bytes show it to be HTML."""
    if head.startswith(b"%PDF-"):
        return False
    # Without its NULs, markup in UTF-16 reads as ASCII.
    return name.lower().endswith(FileType.HTML.suffixes) or bool(
        _HTML.match(head.replace(b"\0", b""))
    )


@dataclass(frozen=True)
class Rendering:
    """A record of what Chromium loaded. `url` holds no credentials, and is None for bytes."""

    url: str | None
    time: str
    dom_sha256: str
    waited_for: str


@dataclass(frozen=True)
class WebPage:
    """The main content. `text` has a line for each paragraph or row, and tabs between cells."""

    text: str
    # Scripts write its content, and they were not run.
    requires_render: bool = False
    # Each is one line that starts with the file or URL.
    warnings: list[str] = field(default_factory=list)
    # Some content is known to be missing, and a warning says why.
    is_incomplete: bool = False
    rendering: Rendering | None = None
    # The same content as blocks, on one page. It is not part of the JSON.
    document: ExtractedDocument = field(
        default_factory=lambda: ExtractedDocument([]), repr=False, compare=False
    )

    @property
    def markdown(self) -> str:
        return self.document.markdown

    @property
    def blocks(self) -> list[Block]:
        return self.document.blocks

    @property
    def chunks(self) -> list[Chunk]:
        return self.document.chunks

    @property
    def tables(self) -> list[ExtractedTable]:
        return self.document.tables

    def as_json(self) -> str:
        fields = asdict(replace(self, document=ExtractedDocument([])))
        del fields["document"]
        return json.dumps({"format": 1, **fields}, ensure_ascii=False) + "\n"
