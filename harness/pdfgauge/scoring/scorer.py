"""The public functions `score` and `cer`, which measure an output against its truth."""

from dataclasses import asdict, dataclass
from typing import Any

from pdfgauge.corpus.truth import Truth, check_length, parse_truth
from pdfgauge.model.document import Document
from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.comparison import Comparison
from pdfgauge.scoring.diagnosis.attribution import diagnose
from pdfgauge.scoring.diagnosis.findings import text_examples
from pdfgauge.scoring.metrics.cer import normalized_cer
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.scoring.output import Output
from pdfgauge.scoring.settings import Settings
from pdfgauge.scoring.structure.findings import structure_examples
from pdfgauge.text.findings import Finding, findings_of


@dataclass(frozen=True)
class Score:
    """The metrics of one output, each also an attribute, and the causes of its errors.

    A metric with nothing to measure is None. `causes` sums to `cer_strict`.
    """

    metrics: dict[str, float | None]
    causes: dict[Cause, float]
    findings: list[Finding]
    signature: str
    # The description of each assertion that failed, keyed by a label such as "present 2".
    failed_assertions: dict[str, str]

    def __getattr__(self, name: str) -> Any:
        if name not in METRICS:
            raise AttributeError(f"'Score' object has no attribute {name!r}")
        return self.metrics[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.metrics]

    def as_dict(self) -> dict[str, object]:
        """Return the score as plain data, with the metrics at the top level."""
        fields = asdict(self)
        return {**fields.pop("metrics"), **fields}


def cer(
    truth: str | Truth,
    output: str,
    *,
    profile: str = "default",
    unit: str = "codepoint",
    truth_format: str = "text",
    markdown: bool = False,
) -> float:
    """Return the character error rate that is left after clean-up, with layout forgiven."""
    settings = Settings.named(profile, unit)
    return normalized_cer(
        Comparison(*_checked_texts(truth, output, truth_format, markdown), settings)
    )


def score(
    truth: str | Truth,
    output: str | Document,
    *,
    profile: str = "default",
    unit: str = "codepoint",
    truth_format: str = "text",
    markdown: bool = False,
    tokenizer: str | None = None,
) -> Score:
    """Return every metric, the causes of the error, and findings in plain words."""
    settings = Settings.named(profile, unit)
    comparison = Comparison(
        *_checked_texts(truth, output, truth_format, markdown), settings, tokenizer
    )
    is_whole = comparison.truth.is_whole
    metrics = {
        name: metric.measure(comparison) if is_whole or not metric.needs_whole_text else None
        for name, metric in METRICS.items()
    }
    labels = comparison.failed_assertions + comparison.failed_olmocr_tests
    failed = {label: comparison.truth.descriptions[label] for label in labels}
    if not is_whole:
        # Assertions alone say nothing of the tables that the output may have.
        examples = structure_examples(comparison) if comparison.truth.text else {}
        return Score(metrics, {}, findings_of(examples), settings.signature, failed)
    cer_strict = metrics["cer_strict"] or 0.0
    diagnosis = diagnose(comparison)
    examples = text_examples(comparison, diagnosis) if cer_strict else {}
    findings = findings_of(examples | structure_examples(comparison))
    return Score(metrics, diagnosis.shares_of(cer_strict), findings, settings.signature, failed)


def _checked_texts(
    truth: str | Truth, output: str | Document, truth_format: str, markdown: bool
) -> tuple[Truth, Output]:
    check_length(truth if isinstance(truth, str) else truth.text, "the truth")
    check_length(output if isinstance(output, str) else output.text, "the output")
    if isinstance(truth, str):
        truth = parse_truth(truth, truth_format)
    return truth, Output.read(output, truth, markdown=markdown)
