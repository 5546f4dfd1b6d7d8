"""Tesseract's models, for the adapters that use them. Workers import this."""

from pdfgauge.backends.backend import Program, Request, UnsupportedError
from pdfgauge.external import tesseract

TESSERACT = Program("tesseract", data=tesseract.data_files)


def models_of(request: Request) -> list[str]:
    """Return the models for the document's language, and for English if `add_english` is set."""
    if request.language is None:
        raise UnsupportedError("the language is unknown; name it with --lang")
    if not (models := tesseract.models_for(request.language)):
        raise UnsupportedError(f"Tesseract has no model for {request.language} installed")
    if request.options.get("add_english") and "eng" not in models:
        models += tesseract.models_for("en")
    return models


def has_models() -> bool:
    return bool(tesseract.installed_models() - {"osd"})
