"""The section on OCR against the quality of the scan."""

from collections import Counter

from pdfgauge.compare.curves import Curves, curves_of
from pdfgauge.report.site import charts
from pdfgauge.report.site.blocks import Chart, DisplayCell, Section, Table, headings
from pdfgauge.report.site.tables import backend_cell, number
from pdfgauge.report.wording import apart_notes
from pdfgauge.runs.store import Run
from pdfgauge.text.display import count, some_of

_MAX_TEXTS_NAMED = 4
_ABOUT = (
    "Each point is a mean over the same pages, scanned at that step. Curves in one chart cover the "
    "same documents, so a backend that lacks a script is only in a chart without it. Confidence is "
    "each engine's own figure, and 0 where it failed: compare it with that engine's CER, not with "
    "another engine's confidence."
)


def curves_section(run: Run) -> Section | None:
    drawn: list[Chart] = []
    seen: Counter[str] = Counter()
    for curves in curves_of(run):
        seen[name := curves.degradation.name] += 1
        drawn.append(_chart(run, curves, f"curves-{name}-{seen[name]}"))
    return Section("curves", "OCR and scan quality", [_ABOUT, *drawn]) if drawn else None


def _chart(run: Run, curves: Curves, name: str) -> Chart:
    degradation, texts = curves.degradation, curves.texts
    panels = {"CER": curves.cer, "Confidence": curves.confidence}
    rows = [
        [backend_cell(run, backend), DisplayCell(measure), *map(number, means[backend])]
        for measure, means in panels.items()
        for backend in means.columns
    ]
    named = some_of(texts, _MAX_TEXTS_NAMED)
    caption = f"OCR against {degradation.name}: {count(len(texts), 'text')} ({named})"
    steps = [f"{step} {degradation.unit}" for step in curves.cer.index]
    documents = [entry for entry in run.record.documents if entry.tags.get("text") in texts]
    notes = apart_notes(run, documents, curves.cer.columns)
    table = Table(caption, headings("Backend", "Measure", *steps), rows, notes)
    engines = [backend.title for backend in run.record.backends if backend.is_ocr]
    axis = f"{degradation.name.capitalize()}, {degradation.unit}"
    return Chart(name, charts.lines(table, axis, list(curves.cer.index), engines), table)
