"""Find out which PDF text extractor reads your documents right, and why the others fail."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pdfgauge.errors import InputError
    from pdfgauge.extractor.pipeline import extract
    from pdfgauge.runs.benchmark import run
    from pdfgauge.scoring.scorer import cer, score
    from pdfgauge.text.cleanup import clean

    __version__: str

__all__ = ["InputError", "__version__", "cer", "clean", "extract", "run", "score"]

# Loaded on first use: workers import this package, and must need only the standard library.
_MODULES = {
    "InputError": "pdfgauge.errors",
    "cer": "pdfgauge.scoring.scorer",
    "clean": "pdfgauge.text.cleanup",
    "extract": "pdfgauge.extractor.pipeline",
    "run": "pdfgauge.runs.benchmark",
    "score": "pdfgauge.scoring.scorer",
}


def __getattr__(name: str) -> object:
    if name == "__version__":
        return import_module("importlib.metadata").version("pdfgauge")
    if name not in _MODULES:
        raise AttributeError(f"module 'pdfgauge' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_MODULES[name]), name)
    return globals()[name]
