"""The user's choices for OCR. Importing this loads no OCR."""

from dataclasses import dataclass

from pdfgauge.errors import InputError
from pdfgauge.jobs import job_count

_MODES = ("auto", "verify", "always", "never")


@dataclass(frozen=True)
class OcrSettings:
    mode: str
    language: str | None
    engine: str | None
    jobs: int | None
    page_timeout: float

    def check(self) -> None:
        """Raise InputError if a choice is not valid."""
        job_count(self.jobs)
        if not self.page_timeout > 0:
            raise InputError("--page-timeout must be a number of seconds above 0")
        if self.mode not in _MODES:
            raise InputError(f"--ocr {self.mode}: choose from {', '.join(_MODES)}")
        if self.mode != "never" and (self.language or self.engine):
            from pdfgauge.extractor.ocr.engines import check_choice

            check_choice(self.language, self.engine)
