"""A run's failures in full, as plain text. They may quote the user's documents."""

from collections.abc import Collection, Iterator

from pdfgauge.errors import InputError
from pdfgauge.runs.records import UNSCORED
from pdfgauge.runs.store import Run
from pdfgauge.text.display import printable


def failure_lines(run: Run, backends: Collection[str], documents: Collection[str]) -> Iterator[str]:
    """Yield each failure with its traceback. Naming backends or documents narrows the list."""
    failed = run.scores[~run.scores["status"].isin(["ok", *UNSCORED])]
    for column, names in (("backend", backends), ("document", documents)):
        for name in sorted(set(names) - set(run.scores[column])):
            raise InputError(f"{run.folder}: has no {column} called {name}")
        if names:
            failed = failed[failed[column].isin(list(names))]
    for row in failed.to_dict("records"):
        yield printable(f"== {row['backend']}: {row['status']} on {row['document']}")
        details = run.traceback(row["document"], row["backend"]) or row["message"]
        yield from map(printable, details.expandtabs().splitlines())
        yield ""
    if failed.empty:
        yield "No failures."
