"""The table of olmOCR-bench's own figures, for the terminal and for the report."""

from collections.abc import Iterator

from pdfgauge.compare.olmocr_figures import OlmocrFigures
from pdfgauge.runs.store import Run
from pdfgauge.text.display import count, printable

OLMOCR_TITLE = "olmOCR-bench by its own rules"


def olmocr_rows(run: Run, figures: OlmocrFigures) -> list[list[str]]:
    """Return the heads, the numbers of tests, and a row of percentages for each backend."""
    totals = {"overall": sum(figures.judged.values())}
    if figures.left_out:
        totals["at least"] = totals["overall"] + sum(figures.left_out.values())
    rows = [
        ["backend", *totals, *map(printable, figures.judged)],
        ["tests", *(f"{number:,}" for number in (*totals.values(), *figures.judged.values()))],
    ]
    for backend in figures.backends:
        means = [backend.overall, backend.at_least][: len(totals)]
        shares = (*means, *(backend.shares[group] for group in figures.judged))
        rows.append([run.title(backend.backend), *(f"{100 * share:.1f}" for share in shares)])
    return rows


def olmocr_notes(figures: OlmocrFigures) -> Iterator[str]:
    yield (
        f"The percentage of each file's tests that pass, on {count(figures.documents, 'document')}."
        " As on its leaderboard, overall is the mean over the files, not over the documents."
    )
    if not figures.left_out:
        return
    kinds = ", ".join(
        f"{count(number, 'test')} of {'formulas' if kind == 'math' else f'the type {kind!r}'}"
        for kind, number in figures.left_out.items()
    )
    files = ", ".join(figures.skipped_groups)
    yield printable(
        f"Left out: {kinds}{f', and with them all of {files}' if files else ''}. The leaderboard "
        'counts them, so compare file by file, or by "at least", which counts them as failed.'
    )
