"""Every metric by name, in the order of their columns."""

from importlib import import_module

from pdfgauge.corpus.olmocr_tests import OLMOCR_LABEL
from pdfgauge.errors import InputError
from pdfgauge.scoring.metrics.metric import Metric, ShownIn

# To add a metric, define `METRIC` in a new file of this folder, and list the file here.
_MODULES = (
    "cer",
    "cer_strict",
    "cer_unordered",
    "lost_characters",
    "wer",
    "search_recall",
    "value_recall",
    "row_recall",
    "teds",
    "cell_recall",
    "heading_f1",
    "pass_rate",
    "olmocr_pass_rate",
    "token_ratio",
)
_DECLARED = [import_module(f"{__package__}.{module}").METRIC for module in _MODULES]
METRICS: dict[str, Metric] = {metric.name: metric for metric in _DECLARED}
# Backends are ranked by it, unless the user picks another.
CER = METRICS["cer"]


def metrics_shown_in(table: ShownIn) -> list[Metric]:
    return [metric for metric in METRICS.values() if table in metric.shown_in]


def metric_of_assertion(label: str) -> Metric:
    """Return the metric in which the assertion with this label counts."""
    return METRICS["olmocr_pass_rate" if label.startswith(OLMOCR_LABEL) else "pass_rate"]


def ranking_metric(name: str) -> Metric:
    """Return the metric that `--rank-by` names."""
    choices = [metric.name for metric in METRICS.values() if not metric.is_count]
    if name.lower() not in choices:
        raise InputError(f"--rank-by: cannot take {name!r}; choose from {', '.join(choices)}")
    return METRICS[name.lower()]
