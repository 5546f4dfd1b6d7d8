"""Scoring as a worker's job, so that it uses every core, and stops when the run does."""

import sys
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from pdfgauge.corpus.truth import Truth
from pdfgauge.scoring.causes import Cause

# Our files and the libraries that can move a score.
SOURCES = (
    "scoring",
    "text",
    "formats",
    "model",
    "corpus/assertions.py",
    "corpus/olmocr_tests.py",
    "corpus/truth.py",
    "runs/scoring_job.py",
)
_LIBRARIES = (
    "beautifulsoup4",
    "markdown-it-py",
    "mdit-py-plugins",
    "numpy",
    "rapidfuzz",
    "regex",
    "selectolax",
)


@dataclass(frozen=True)
class ScoreSummary:
    """What a run keeps of a score. It holds no text."""

    metrics: dict[str, float | None]
    causes: dict[Cause, float]
    findings: list[str]
    failed_assertions: list[str]


def library_versions() -> dict[str, str]:
    # Python's own tables of Unicode count too.
    python = ".".join(map(str, sys.version_info[:2]))
    return {"Python": python} | {name: metadata.version(name) for name in _LIBRARIES}


def summarize_score(payload: tuple[Truth, str, dict[str, Any]]) -> ScoreSummary:
    """Score an output against its truth, with these keywords of `score`."""
    from pdfgauge.scoring.scorer import score

    truth, output, settings = payload
    scored = score(truth, output, **settings)
    kinds: list[str] = [finding.kind for finding in scored.findings]
    return ScoreSummary(scored.metrics, scored.causes, kinds, list(scored.failed_assertions))
