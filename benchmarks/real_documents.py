"""Accuracy on other people's documents: real_documents.py FOLDER [SET]…

FOLDER holds pages/, tables/, web/ and formats/word/, each a corpus; whole/, with PDFs that
have no truth; and other valid reading orders in pages-second-order/. Every third document in the
order of names is one that nothing was tuned to.
"""

import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import pandas as pd
from cell_adjacency import adjacency_f1
from common import timed_command

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.corpus.truth_files import read_truth
from pdfgauge.scoring.output import Output

LIBRARIES = [
    "pdfminer",
    "pdfplumber",
    "pdftotext",
    "pdftotext-layout",
    "pymupdf",
    "pypdf",
    "pypdfium2",
]
SETS = {
    "pages": [
        "pdfgauge",
        *LIBRARIES,
        "liteparse-markdown",
        "pdf-inspector",
        "pdf-oxide",
        "pdftext",
        "pymupdf4llm",
    ],
    "tables": ["pdfgauge", "liteparse-markdown", "markitdown", "pdf-inspector", "pymupdf4llm"],
    "web": ["pdfgauge", "resiliparse", "trafilatura"],
}
STRUCTURE_METRICS = {
    "tables": ["adjacency_f1", "teds", "cell_recall"],
    "formats/word": ["heading_f1"],
}


def measure(corpus: Path, backends: list[str]) -> pd.DataFrame:
    """Return the capped CER as documents × backends, by the better of two valid orders."""
    with tempfile.TemporaryDirectory() as scratch:
        run = pdfgauge.run(corpus, backends, output=scratch)
        cer = run.scores.pivot(index="document", columns="backend", values="cer")
        for path in corpus.with_name(f"{corpus.name}-second-order").glob("*.txt"):
            for label, backend in run.backends.items():
                output, markdown = run.output(path.stem, label), backend.writes_markdown
                other = pdfgauge.cer(read_truth(path)[0], output, markdown=markdown)
                cer.loc[path.stem, label] = min(cer.loc[path.stem, label], other)
    return cer.clip(upper=1)


def print_means(name: str, cer: pd.DataFrame, left_out: Sequence[str] = ()) -> None:
    cer, third = (part[~part.index.isin(left_out)] for part in (cer, cer.iloc[2::3]))
    print(f"\n| {name} | All {len(cer)} | The untuned {len(third)} |\n|---|--:|--:|")
    for backend, mean in cer.mean().sort_values().items():
        print(f"| {backend} | {mean:.3f} | {third[backend].mean():.3f} |", flush=True)


def print_structure_scores(corpus: Path, backends: list[str], metrics: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        run = pdfgauge.run(corpus, backends, output=scratch)
        scores = run.scores
        if "adjacency_f1" in metrics:
            truths = {document.name: document.truth for document in load_corpus(corpus).documents}
            f1s = []
            for name, label in zip(scores["document"], scores["backend"], strict=True):
                markdown = run.backends[label].writes_markdown
                output = Output.read(run.output(name, label), truths[name], markdown=markdown)
                f1s.append(adjacency_f1(truths[name].structure.tables, output.structure.tables))
            scores = scores.assign(adjacency_f1=f1s)
    for metric in metrics:
        table = scores.pivot(index="document", columns="backend", values=metric)
        print_means(metric, table)


def print_ocr_overhead(folder: Path) -> None:
    """Print the command's time with and without OCR, and whether OCR gave more text."""
    print("\n| File | `--ocr never`, s | Default, s | Ratio | Text |\n|---|--:|--:|--:|---|")
    for pdf in sorted(folder.glob("*.pdf")):
        with tempfile.TemporaryDirectory() as scratch:
            outputs = {mode: Path(scratch, mode) for mode in ("never", "auto")}
            seconds: dict[str, list[float]] = {mode: [] for mode in outputs}
            for _ in range(5):
                for mode, output in outputs.items():
                    seconds[mode].append(
                        timed_command("extract", pdf, "--ocr", mode, "-T", output)[0]
                    )
                if seconds["auto"][0] > 3 * seconds["never"][0]:
                    break
            text = "same" if len({path.read_bytes() for path in outputs.values()}) == 1 else "more"
        never, auto = map(min, seconds.values())
        print(
            f"| {pdf.name} | {never:.2f} | {auto:.2f} | {auto / never:.2f} | {text} |", flush=True
        )


if __name__ == "__main__":
    folder, *names = sys.argv[1:]
    for name in names or [*SETS, "formats/word", "whole"]:
        if name == "whole":
            print_ocr_overhead(Path(folder, name))
            continue
        if name in STRUCTURE_METRICS:
            print_structure_scores(Path(folder, name), SETS["tables"], STRUCTURE_METRICS[name])
            continue
        cer = measure(Path(folder, name), SETS[name])
        # No backend without OCR can read these.
        documents = load_corpus(Path(folder, name)).documents
        unreadable = [
            entry.name for entry in documents if entry.tags.get("kind") == "unrecoverable"
        ]
        print_means(name, cer, unreadable)
