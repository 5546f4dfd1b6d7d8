"""What kind of PDF a file is. It runs as a backend does, since a damaged file may crash PDFium."""

import json
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from pdfgauge.backends.backend import Backend, Library, Request


@dataclass(frozen=True)
class Survey:
    """Of the pages that were looked at, counted from 0, those of each kind. The rest are blank."""

    pages: int | None = None
    looked_at: int = 0
    with_text: list[int] = field(default_factory=list)
    # Pictures or drawings, with no text layer.
    without_text: list[int] = field(default_factory=list)
    # Among those with text: scans whose text is an earlier OCR's.
    with_hidden_text: list[int] = field(default_factory=list)
    needs_password: bool = False
    # Why it could not be opened, if not for want of a password.
    damage: str = ""

    @property
    def is_scan(self) -> bool:
        return len(self.without_text) >= max(len(self.with_text), 1)

    @property
    def is_locked(self) -> bool:
        return self.needs_password and self.pages is None


def survey_or_copy(request: Request) -> Iterator[str]:
    from pdfgauge.external import pdfium

    passwords = json.loads(str(request.options["passwords"]))
    try:
        document, needs_password = pdfium.open_pdf(request.pdf, passwords)
    except pdfium.UnreadableError as error:
        damage = "" if error.is_locked else str(error)
        yield json.dumps(asdict(Survey(needs_password=error.is_locked, damage=damage)))
        return
    with document:
        if "copy" in request.options:
            pages = json.loads(str(request.options["copy"]))
            yield b64encode(pdfium.unlocked_copy(document, pages)).decode()
            return
        step = -(-len(document) // int(request.options["max_pages"]))
        kinds = {
            index: pdfium.page_kind(document, index) for index in range(0, len(document), step)
        }
        survey = Survey(
            pages=len(document),
            looked_at=len(kinds),
            with_text=[index for index, kind in kinds.items() if kind in ("text", "hidden text")],
            without_text=[index for index, kind in kinds.items() if kind == "no text"],
            with_hidden_text=[index for index, kind in kinds.items() if kind == "hidden text"],
            needs_password=needs_password,
        )
        yield json.dumps(asdict(survey))


SURVEY = Backend(
    "survey", survey_or_copy, Library("pypdfium2"), "", options={"passwords": "[]", "max_pages": 1}
)
