"""How often the verdicts of `pdfgauge diff` are right.

    python benchmarks/diff_accuracy.py scored FOLDER   # PDFs beside their truths
    python benchmarks/diff_accuracy.py changes FOLDER  # any PDFs

`scored` compares each pair of five backends, and holds each verdict to the truth's CERs.
`changes` tries a planted fault, real upgrades, and a backend against itself.
Every third document in the order of names is also counted apart, as it was not tuned to.
"""

import shutil
import sys
import tempfile
from collections import Counter
from itertools import combinations
from pathlib import Path

import pypdf

import pdfgauge
from pdfgauge.backends.specs import resolve
from pdfgauge.check.checker import find_pdfs
from pdfgauge.diff.differ import compare
from pdfgauge.diff.settings import DiffSettings
from pdfgauge.diff.verdicts import State

BACKENDS = ["pdfminer", "pdftotext", "pymupdf", "pypdf", "pypdfium2"]
# A difference of CER that is clear.
CLEAR = 0.02
CHECKOUT = '[project]\nname = "pypdf"\nversion = "99"\n[tool.setuptools.packages.find]\n'
THRESHOLD = "= .475 * self.font.space_width"


def states(pdfs: dict[str, Path], old: str, new: str) -> dict[str, State]:
    outcome = compare(pdfs, resolve(old), resolve(new), DiffSettings(jobs=1))
    return {file.file: file.state for file in outcome.files}


def show(title: str, found: list[tuple[str, str]], pdfs: dict[str, Path]) -> None:
    """Print how often each label was found, given the label of each document."""
    aside = sorted(pdfs)[2::3]
    every, third = (
        Counter(label for name, label in found if name in names) for names in (pdfs, aside)
    )
    print(
        title, *(f"  {label}: {every[label]} ({third[label]})" for label in sorted(every)), sep="\n"
    )


def scored(folder: Path, scratch: Path) -> None:
    pdfs, found = find_pdfs([folder]), []
    scores = pdfgauge.run(folder, BACKENDS, output=scratch / "run", jobs=1).scores
    cer = scores.set_index(["document", "backend"])["cer"].clip(upper=1)
    for old, new in combinations(BACKENDS, 2):
        for name, state in states(pdfs, old, new).items():
            growth = cer[name, new] - cer[name, old]
            label = str(state)
            if state in (State.BETTER, State.WORSE) and abs(growth) < CLEAR:
                label = "better or worse"
            elif state in (State.BETTER, State.WORSE):
                label = "right" if (growth > 0) == (state is State.WORSE) else "wrong"
            found.append((name, f"CER {'near' if abs(growth) < CLEAR else 'apart'}, {label}"))
    show("Pairs of backends", found, pdfs)


def changes(folder: Path, scratch: Path) -> None:
    shutil.copytree(Path(pypdf.__file__).parent, scratch / "sixfold/pypdf")
    (scratch / "sixfold/pyproject.toml").write_text(CHECKOUT)
    source = scratch / "sixfold/pypdf/_text_extraction/_text_extractor.py"
    code = source.read_text()
    assert THRESHOLD in code
    source.write_text(code.replace(THRESHOLD, f"{THRESHOLD} * 6"))
    pdfs, sixfold = find_pdfs([folder]), f"pypdf@{scratch / 'sixfold'}"
    pairs = {
        "pypdf, with six times its threshold for a space": ("pypdf", sixfold),
        "The reverse": (sixfold, "pypdf"),
        "pypdf 6.16.0 to 6.16.1": ("pypdf==6.16.0", "pypdf==6.16.1"),
        "pypdfium2 5.11.0 to 5.12.1": ("pypdfium2==5.11.0", "pypdfium2==5.12.1"),
        # As a command, so that pdfgauge cannot know that both sides are the same.
        "pdfminer against itself": ("cmd:pdf2txt.py {pdf}", "cmd:pdf2txt.py -t text {pdf}"),
    }
    for title, pair in pairs.items():
        show(title, [(name, str(state)) for name, state in states(pdfs, *pair).items()], pdfs)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        {"scored": scored, "changes": changes}[sys.argv[1]](Path(sys.argv[2]), Path(temporary))
