"""Two texts in, a score out."""

from dataclasses import dataclass
from itertools import count

from rapidfuzz.distance import Levenshtein

from pdfgauge.corpus.truth import Truth, check_length
from pdfgauge.scoring.alignment import Fit, fit
from pdfgauge.scoring.causes import Cause
from pdfgauge.scoring.diagnosis.attribution import diagnose
from pdfgauge.scoring.diagnosis.findings import find
from pdfgauge.scoring.graphemes import one_character_each
from pdfgauge.scoring.line_breaks import LoneLines, shortest_reading
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.scoring.metrics.row_recall import row_recall, table_rows
from pdfgauge.scoring.metrics.search_recall import search_recall
from pdfgauge.scoring.metrics.token_ratio import token_ratio
from pdfgauge.scoring.metrics.value_recall import value_recall
from pdfgauge.scoring.normalization import NORMALIZED, STRICT
from pdfgauge.scoring.settings import Settings, Unit
from pdfgauge.text.findings import Finding


@dataclass(frozen=True)
class Score:
    """A metric with nothing to measure is None. `causes` sums to `cer_strict`."""

    cer: float
    cer_strict: float
    wer: float
    search_recall: float | None
    value_recall: float | None
    row_recall: float | None
    token_ratio: float | None
    causes: dict[Cause, float]
    findings: list[Finding]
    signature: str

    @property
    def metrics(self) -> dict[str, float | None]:
        return {name: getattr(self, name) for name in METRICS}


def cer(
    truth: str | Truth,
    output: str,
    *,
    profile: str = "default",
    unit: str = "codepoint",
    markdown: bool = False,
) -> float:
    """The character error rate that is left after clean-up, with layout forgiven."""
    settings = Settings.named(profile, unit)
    normalized = NORMALIZED[settings.profile]
    texts = normalized.unmarked(*_accept(truth, output, markdown))
    return _error_rate(normalized.mark(*texts, LoneLines.FORGIVEN), settings.unit)


def score(
    truth: str | Truth,
    output: str,
    *,
    profile: str = "default",
    unit: str = "codepoint",
    markdown: bool = False,
    tokenizer: str | None = None,
) -> Score:
    """Every metric, the causes of the error, and findings in plain words."""
    settings = Settings.named(profile, unit)
    normalized, strict = NORMALIZED[settings.profile], STRICT[settings.profile]
    truth, output = _accept(truth, output, markdown)

    cleaned = normalized.unmarked(truth, output)
    uncleaned = strict.unmarked(truth, output)
    forgiving = normalized.mark(*cleaned, LoneLines.FORGIVEN)
    folded = normalized.mark(*cleaned, LoneLines.SPACED)
    as_is = strict.mark(*uncleaned, LoneLines.SPACED)
    # For most outputs two or all three of these are the same texts.
    fits = {pair: fit(*pair) for pair in {forgiving, folded, as_is}}

    cer_strict = _error_rate(as_is, settings.unit, fits[as_is])
    diagnosis = diagnose(*uncleaned, strict, fits)
    return Score(
        cer=_error_rate(forgiving, settings.unit, fits[forgiving]),
        cer_strict=cer_strict,
        wer=_word_error_rate(shortest_reading(folded[0]), fits[folded]),
        search_recall=search_recall(*as_is),
        value_recall=value_recall(shortest_reading(folded[0]), fits[folded]),
        row_recall=row_recall(table_rows(cleaned[0]), normalized.mark_truth, folded[1]),
        token_ratio=(
            token_ratio(tokenizer, fits[as_is].truth, fits[as_is].output) if tokenizer else None
        ),
        causes=diagnosis.shares_of(cer_strict),
        findings=find(*uncleaned, diagnosis) if cer_strict else [],
        signature=settings.signature,
    )


def _accept(truth: str | Truth, output: str, markdown: bool) -> tuple[Truth, str]:
    if isinstance(truth, str):
        truth = Truth(truth)
    check_length(truth.text, "the truth")
    check_length(output, "the output")
    if markdown:
        from pdfgauge.formats.markdown import plain_text

        output = plain_text(output, truth.text)
    return truth, output


def _error_rate(marked: tuple[str, str], unit: Unit, fitted: Fit | None = None) -> float:
    if unit is Unit.GRAPHEME:
        marked, fitted = one_character_each(*marked), None
    return _rate((fitted or fit(*marked)).distance, len(shortest_reading(marked[0])))


def _word_error_rate(shortest_truth: str, fitted: Fit) -> float:
    # As numbers, since rapidfuzz would compare strings by hashes that may collide.
    numbers: dict[str, int] = {}
    fresh = count()
    truth, output = (
        list(map(numbers.setdefault, text.split(), fresh)) for text in (fitted.truth, fitted.output)
    )
    errors = Levenshtein.distance(truth, output, score_hint=fitted.distance)
    return _rate(errors, len(shortest_truth.split()))


def _rate(errors: int, length: int) -> float:
    return errors / length if length else float(errors > 0)
