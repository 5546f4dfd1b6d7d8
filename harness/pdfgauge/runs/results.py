"""From the attempts at one task to its result."""

from collections import Counter
from dataclasses import replace
from statistics import median

from pdfgauge.backends.worker import Extraction
from pdfgauge.corpus.truth import Truth, check_length
from pdfgauge.errors import InputError
from pdfgauge.runs.pool import Task
from pdfgauge.runs.records import Result, Unstable
from pdfgauge.scoring.scorer import METRICS, Score, score
from pdfgauge.scoring.settings import Settings


def result_of(
    task: Task, truth: Truth, attempts: list[Extraction], settings: Settings, tokenizer: str | None
) -> tuple[str, Result]:
    """The output to store and its result: a failure if there was one, else the commonest output."""
    attempts = list(map(_within_limit, attempts))
    counts = Counter(attempt.text for attempt in attempts)
    typical = max(attempts, key=lambda each: (each.status != "ok", counts[each.text]))
    scores = {
        text: score(
            truth,
            text,
            profile=settings.profile,
            unit=settings.unit,
            markdown=task.chosen.backend.writes_markdown,
            tokenizer=tokenizer,
        )
        for text in (counts if typical.status != "unsupported" else ())
    }
    scored = scores.get(typical.text)
    return typical.text, Result(
        document=task.document,
        backend=task.chosen.label,
        status=typical.status,
        metrics=scored.metrics if scored else {},
        causes=scored.causes if scored else {},
        findings=[each.kind for each in scored.findings]
        if scored and typical.status == "ok"
        else [],
        seconds=_median([each.seconds for each in attempts]),
        cpu_seconds=_median([each.cpu_seconds for each in attempts]),
        peak_mb=attempts[-1].peak_mb,
        start_up_seconds=attempts[0].start_up_seconds,
        confidence=typical.confidence,
        message=typical.message,
        unstable=_unstable(task, list(scores.values())) if len(scores) > 1 else None,
    )


def _within_limit(extraction: Extraction) -> Extraction:
    try:
        check_length(extraction.text, "the output")
    except InputError as error:
        return replace(extraction, status="error", text="", confidence=None, message=str(error))
    return extraction


def _median(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def _unstable(task: Task, scores: list[Score]) -> Unstable:
    ranges = {}
    for metric in METRICS:
        if values := [value for each in scores if (value := each.metrics[metric]) is not None]:
            ranges[metric] = (min(values), max(values))
    return Unstable(document=task.document, backend=task.chosen.label, ranges=ranges)
