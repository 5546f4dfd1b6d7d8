"""The sentences that say what a run's costs are, and what they leave out."""

from collections.abc import Iterator

from pdfgauge.runs.folder_layout import USD
from pdfgauge.runs.records import UNSCORED
from pdfgauge.runs.store import Run
from pdfgauge.text.display import count


def price_notes(run: Run) -> Iterator[str]:
    """Yield nothing for a run without prices."""
    if not run.has_prices:
        return
    tried = run.scores[~run.scores["status"].isin(UNSCORED)]
    uncounted = tried["backend"][tried[USD].isna()].tolist()
    free, unpriced = [], []
    for label, backend in run.backends.items():
        if not backend.price:
            unpriced.append(backend.title)
        elif backend.price.per_page == 0:
            free.append(backend.title)
        else:
            yield f"{backend.title} is priced at {backend.price.text}."
            if number := uncounted.count(label):
                unit = "tokens" if backend.price.per_page is None else "pages"
                yield f"Its cost leaves out {count(number, 'document')} with no count of {unit}."
    if free:
        yield f"No fee: {', '.join(free)}. The machine and any licence are not counted."
    if unpriced:
        yield f"No price was given, so the cost is unknown: {', '.join(unpriced)}."
    yield "Cached outputs and failed documents count at their price."
