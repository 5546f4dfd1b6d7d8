"""Scoring in a worker, so that it uses every core, and stops when the run does."""

import json
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib import metadata

from pdfgauge.backends.backend import Backend, Own, Request
from pdfgauge.corpus.truth import OptionalPart, Truth
from pdfgauge.scoring.causes import Cause

# Our files and the libraries that can move a score.
SOURCES = ("scoring", "text", "corpus/truth.py", "runs/scoring_job.py", "formats", "model")
_LIBRARIES = ("markdown-it-py", "rapidfuzz", "regex")


@dataclass(frozen=True)
class Scored:
    """What a run keeps of a score. It holds no text."""

    metrics: dict[str, float | None]
    causes: dict[Cause, float]
    findings: list[str]


def library_versions() -> dict[str, str]:
    # Python's own tables of Unicode count too.
    python = ".".join(map(str, sys.version_info[:2]))
    return {"Python": python} | {name: metadata.version(name) for name in _LIBRARIES}


def question(truth: Truth, output: str, **settings: str | bool | None) -> bytes:
    """`settings` are those of `score`."""
    optional = [(part.kind, part.text, part.count) for part in truth.optional]
    asked = json.dumps([truth.text, optional, output, settings], ensure_ascii=False)
    return asked.encode("utf-8", "surrogatepass")


def answer(request: Request) -> Iterator[str]:
    from pdfgauge.scoring.scorer import score

    text, optional, output, settings = json.loads(request.pdf)
    scored = score(Truth(text, tuple(OptionalPart(*part) for part in optional)), output, **settings)
    kinds = [each.kind for each in scored.findings]
    yield json.dumps(asdict(Scored(scored.metrics, scored.causes, list(kinds))))


SCORER = Backend("scorer", answer, Own(), "")
