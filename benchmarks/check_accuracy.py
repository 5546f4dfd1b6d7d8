"""How often `check` picks well, with the truths hidden: check_accuracy.py FOLDER | SEED

FOLDER holds the corpus pages/, and other valid reading orders in pages-second-order/. Every third
document in the order of names is one that nothing was tuned to. A SEED stands for a random sample
of the fixtures of `full` that have a text layer, generated with that seed.
"""

import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import pandas as pd
from real_documents import LIBRARIES, measure

import pdfgauge
from pdfgauge.check.checker import Checker, find_pdfs
from pdfgauge.check.verdicts import NEAR
from pdfgauge.jobs import job_count
from pdfgauge.progress import ignore_progress
from pdfgauge.runs.checkpoint import cache_alone
from pdfgauge_generators.planning import plan_suite
from pdfgauge_generators.rendering import render_corpus

SAMPLE = 100
FAR = 0.05
CANDIDATES = {"Without ours": LIBRARIES, "With ours": ["pdfgauge", *LIBRARIES]}


def picks_of(corpus: Path, cer: pd.DataFrame) -> pd.DataFrame:
    """Return each document's pick among the columns, and how far its CER is behind the least."""
    pdfs = find_pdfs([corpus])
    with cache_alone(use_cache=True) as checkpoint:
        checker = replace(Checker.ready(list(cer)), reads_all=False, checkpoint=checkpoint)
        verdicts = {file.name: verdict for file, verdict in checker.verdicts(pdfs)}
    rows = []
    for name, row in cer.iterrows():
        pick = verdicts[name].best
        own = row[pick] if pick in row else cer_of_ocr(corpus, name, pick) if pick else 1
        rows.append((pick, verdicts[name].confidence, own - row.min()))
    return pd.DataFrame(rows, cer.index, ["pick", "confidence", "behind"])


def cer_of_ocr(corpus: Path, name: str, backend: str) -> float:
    """Return the CER of the OCR that `check` advises where it finds the text layer wrong."""
    with tempfile.TemporaryDirectory() as scratch:
        return min(pdfgauge.run(corpus, backend, documents=[name], output=scratch).scores.cer[0], 1)


def print_accuracy(corpus: Path, *, has_third: bool) -> None:
    cer = measure(corpus, CANDIDATES["With ours"]).fillna(1)
    print(f"| Candidates | Documents | Within {NEAR} | `high` | `high`, and over {FAR} behind |")
    print("|---|---|--:|--:|--:|")
    for title, backends in CANDIDATES.items():
        picks = picks_of(corpus, cer[backends])
        parts = {"All": picks, "The untuned": picks.iloc[2::3]} if has_third else {"All": picks}
        for name, part in parts.items():
            good, high = (part.behind <= NEAR).sum(), part[part.confidence == "high"]
            wrong = (high.behind > FAR).sum()
            print(
                f"| {title} | {name} | {good} of {len(part)} | {len(high)} | {wrong} |", flush=True
            )


def generate_sample(seed: int, folder: Path) -> None:
    fixtures = [item for item in plan_suite("full", seed=seed) if item.tags["kind"] == "text"]
    sample = random.Random(seed).sample(fixtures, SAMPLE)
    render_corpus(sample, folder, "full", seed, job_count(None), ignore_progress)


if __name__ == "__main__":
    (source,) = sys.argv[1:]
    if source.isdecimal():
        with tempfile.TemporaryDirectory() as folder:
            generate_sample(int(source), Path(folder, "sample"))
            print_accuracy(Path(folder, "sample"), has_third=False)
    else:
        print_accuracy(Path(source, "pages"), has_third=True)
