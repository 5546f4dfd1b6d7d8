"""Whether `core` orders the usual libraries as real pages do: prediction.py FOLDER

FOLDER is as for real_documents.py.
"""

import sys
import tempfile
from itertools import combinations
from pathlib import Path

import pandas as pd
from real_documents import measure

import pdfgauge
from pdfgauge.corpus.documents import load_corpus
from pdfgauge.text.scripts import script_of

LIBRARIES = ["pdfminer", "pdfplumber", "pdftotext", "pymupdf", "pypdf", "pypdfium2"]
CLEAR_DIFFERENCE = 0.05


def main(pages: Path) -> None:
    real = measure(pages, LIBRARIES)
    entries = load_corpus(pages).documents
    latin = [entry.name for entry in entries if script_of(entry.truth.text) == "latin"]
    with tempfile.TemporaryDirectory() as scratch:
        only = {"script": "latin", "kind": "text"}
        scores = pdfgauge.run(backends=LIBRARIES, only=only, output=scratch).scores
    core = scores.pivot(index="document", columns="backend", values="cer").clip(upper=1)
    sets = {"core, Latin": core, "Real, Latin": real.loc[latin], "Real, all": real}
    means = pd.DataFrame({f"{name} ({len(cer)})": cer.mean() for name, cer in sets.items()})
    print(means.sort_values(means.columns[-1]).round(3).to_string())
    predicted = core.mean()
    for name in means.columns[1:]:
        pairs = [
            (better, worse)
            for better, worse in combinations(means[name].sort_values().index, 2)
            if means[name][worse] - means[name][better] > CLEAR_DIFFERENCE
        ]
        wrong = [pair for pair in pairs if predicted[pair[0]] >= predicted[pair[1]]]
        print(f"{name}: {len(pairs) - len(wrong)} of {len(pairs)} clear pairs; wrong: {wrong}")


if __name__ == "__main__":
    main(Path(sys.argv[1], "pages"))
