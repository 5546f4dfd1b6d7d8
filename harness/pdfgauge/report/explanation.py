"""One score as plain text."""

from collections.abc import Iterator

from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.scoring.scorer import Score
from pdfgauge.text.display import printable


def explanation_lines(score: Score) -> Iterator[str]:
    for name, value in score.metrics.items():
        if value is not None:
            yield f"{name:<14} {value:.4f}"
        elif not METRICS[name].needs_tokenizer:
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
