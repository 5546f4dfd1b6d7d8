"""Our OCR beside Tesseract on a corpus of scans: scan_accuracy.py FOLDER [BACKEND]…

Ours is not told the language, and the others are. The truths of receipts are in capitals, so
their letter case is folded for all. Every third document in the order of names is untuned.
"""

import sys
import tempfile
from pathlib import Path

import pdfgauge
from pdfgauge.corpus.documents import load_corpus

OURS, TESSERACTS = "pdfgauge-ocr", ["tesseract", "tesseract-no-english"]

folder, *others = sys.argv[1:]
documents = {document.name: document for document in load_corpus(Path(folder)).documents}
with tempfile.TemporaryDirectory() as scratch:
    run = pdfgauge.run(folder, [OURS, *TESSERACTS, *others], output=scratch, jobs=1, no_cache=True)
    scores = run.scores
    cer = scores.pivot(index="document", columns="backend", values="cer")
    for name, document in documents.items():
        for label, backend in (
            run.backends.items() if document.tags.get("genre") == "receipt" else ()
        ):
            truth, output = document.truth.text.upper(), run.output(name, label).upper()
            cer.loc[name, label] = pdfgauge.cer(truth, output, markdown=backend.writes_markdown)

cer = cer.clip(upper=1)
seconds = scores.groupby("backend")["cpu_seconds"].mean()
failures = (scores["status"] != "ok").groupby(scores["backend"]).sum()
print(f"| Backend | All {len(cer)} | Untuned {len(cer[2::3])} | CPU s a page | Failures |")
print("|---|--:|--:|--:|--:|")
for label, mean in cer.mean().sort_values().items():
    third = cer[label].iloc[2::3].mean()
    print(f"| `{label}` | {mean:.3f} | {third:.3f} | {seconds[label]:.1f} | {failures[label]} |")
for label in TESSERACTS:
    lags = cer[OURS] - cer[label]
    print(
        f"\nAgainst `{label}`: {cer[OURS].mean() / cer[label].mean():.2f} of its error, in "
        f"{seconds[OURS] / seconds[label]:.2f} times its CPU time. More than 0.05 behind on "
        f"{(lags > 0.05).sum()} pages, and by {lags.max():.3f} at most."
    )
