"""The result of one backend on one document, from its attempts."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from statistics import median

from pdfgauge.backends.extraction import Extraction
from pdfgauge.runs.records import SKIPPED, Result, Unstable
from pdfgauge.runs.scoring_job import ScoreSummary
from pdfgauge.scoring.metrics.registry import METRICS


def result_of(
    document: str, backend: str, attempts: list[Extraction], score: Callable[[str], ScoreSummary]
) -> tuple[str, Result]:
    """Return the text and Result of a failed attempt if any, else of the commonest output."""
    counts = Counter(attempt.text for attempt in attempts)
    typical = max(attempts, key=lambda attempt: (attempt.status != "ok", counts[attempt.text]))
    scores = {text: score(text) for text in counts if typical.status != "unsupported"}
    if typical.status != "ok" and scores:
        scores[typical.text] = _as_failed(scores[typical.text])
    scored = scores.get(typical.text)
    return typical.text, Result(
        document=document,
        backend=backend,
        status=typical.status,
        metrics=scored.metrics if scored else {},
        causes=scored.causes if scored else {},
        findings=scored.findings if scored and typical.status == "ok" else [],
        failed_assertions=scored.failed_assertions if scored else [],
        seconds=_median([attempt.seconds for attempt in attempts]),
        cpu_seconds=_median([attempt.cpu_seconds for attempt in attempts]),
        peak_mb=attempts[-1].peak_mb,
        start_up_seconds=attempts[0].start_up_seconds,
        message=typical.message,
        traceback=typical.traceback,
        confidence=typical.confidence,
        input_tokens=typical.input_tokens,
        output_tokens=typical.output_tokens,
        unstable=_unstable(document, backend, list(scores.values())) if len(scores) > 1 else None,
    )


def skipped_result(document: str, backend: str) -> Result:
    return Result(
        document=document,
        backend=backend,
        status=SKIPPED,
        metrics={},
        causes={},
        findings=[],
        failed_assertions=[],
        seconds=None,
        cpu_seconds=None,
        peak_mb=None,
        start_up_seconds=None,
        message="OCR runs on a PDF with a readable text layer only if it is named with -b",
    )


def _as_failed(empty: ScoreSummary) -> ScoreSummary:
    """Return the score of an empty output, without credit for the text that had to be absent."""
    measured = (name for name, value in empty.metrics.items() if value is not None)
    zeros = {name: 0.0 for name in measured if METRICS[name].higher_is_better}
    return replace(empty, metrics=empty.metrics | zeros)


def _median(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return median(known) if known else None


def _unstable(document: str, backend: str, scores: list[ScoreSummary]) -> Unstable:
    ranges = {}
    for metric in scores[0].metrics:
        if values := [value for score in scores if (value := score.metrics[metric]) is not None]:
            ranges[metric] = (min(values), max(values))
    return Unstable(document=document, backend=backend, ranges=ranges)
