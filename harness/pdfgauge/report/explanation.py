"""One score as plain text."""

from collections.abc import Iterator

from pdfgauge.scoring.metrics.metric import Metric
from pdfgauge.scoring.metrics.registry import CER, METRICS
from pdfgauge.scoring.scorer import Score
from pdfgauge.text.display import printable


def explanation_lines(score: Score) -> Iterator[str]:
    for name, value in score.metrics.items():
        if value is not None:
            yield f"{name:<14} {value:.4f}"
        elif _may_apply(METRICS[name], score):
            yield f"{name:<14} nothing to measure"
    if score.cer_strict:
        yield "\nCauses of cer_strict"
        for cause, share in sorted(score.causes.items(), key=lambda entry: -entry[1]):
            if share:
                yield f"  {cause:<13}{share:.4f}  {share / score.cer_strict:4.0%}"
    if score.failed_assertions:
        yield "\nFailed assertions"
    for label, description in score.failed_assertions.items():
        yield f"  {label}: {printable(description)}"
    if score.findings:
        yield "\nFindings"
    for finding in score.findings:
        yield f"  {finding.message}.\n    Example: {finding.example}"
        if finding.remedy:
            yield f"    Remedy: {finding.remedy}."
    yield f"\nSignature: {score.signature}"


def _may_apply(metric: Metric, score: Score) -> bool:
    """Return True if it is worth a line to say that the metric has nothing to measure."""
    is_whole = score.metrics[CER.name] is not None
    return is_whole and not metric.needs_tokenizer and metric.name != "olmocr_pass_rate"
