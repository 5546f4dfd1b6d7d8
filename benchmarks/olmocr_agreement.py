"""Compare our verdicts by olmOCR-bench's rules with those of the `olmocr` package.

Usage: olmocr_agreement.py FOLDER PYTHON [BACKEND...]

FOLDER is a copy of the benchmark. PYTHON has the package, in an environment of its own:
    pip install --no-deps olmocr==0.4.27
    pip install beautifulsoup4 fuzzysearch numpy playwright rapidfuzz tqdm
"""

import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

import pdfgauge
from pdfgauge.corpus.olmocr_tests import JUDGED_TYPES, OlmocrTest, label_of
from pdfgauge.runs.folder_layout import FAILED, split_labels
from pdfgauge.scoring.olmocr.verdicts import failed_tests
from pdfgauge.scoring.output import page_of

BACKENDS = ["pdftotext", "pypdf", "pymupdf4llm"]
PERTURBATIONS = 40

# The package reads the benchmark's own lines, so that our reader is checked too.
PACKAGE = """
import json, sys
from pathlib import Path
from olmocr.bench.tests import BaselineTest, load_single_test

paths = Path(sys.argv[1]).rglob("*.jsonl")
lines = (line for path in paths for line in path.read_text("utf-8").split("\\n") if line.strip())
tests = {test["id"]: test for test in map(json.loads, lines)}
default = BaselineTest(id="baseline", pdf="a.pdf", page=1, type="baseline")
verdicts = []
for name, output in json.load(sys.stdin):
    test = load_single_test(tests[name]) if name in tests else default
    verdicts.append(bool(test.run(output.replace("\\r\\n", "\\n").replace("\\r", "\\n"))[0]))
print(json.dumps(verdicts))
"""


def misspelt(text: str, rng: random.Random) -> str:
    for _ in range(rng.choice([0, 0, 0, 1, 2, 3, 6])):
        at = rng.randrange(len(text) + 1)
        added = rng.choice(["", "x", " ", "\n", "*", "**", "_", "<br>", "–", "’"])
        text = text[:at] + added + text[at + rng.randrange(2) :]
    return text.upper() if rng.random() < 0.05 else text


def table_for(test: OlmocrTest, rng: random.Random) -> str:
    """Return a table that passes the test, or nearly does, in pipes or in HTML with spans."""
    rows = [
        ["", "a", test.top_heading, "b"],
        ["c", "d", test.up, "e"],
        [test.left_heading, test.left, test.cell, test.right],
        ["f", "g", test.down, "h"],
    ]
    rows = [[misspelt(text, rng) for text in row if rng.random() < 0.95] for row in rows]
    rows = [row for row in rows if rng.random() < 0.9]
    if rng.random() < 0.4:
        lines = ["| " + " | ".join(row) + " |" for row in rows]
        return "\n".join([*lines[:1], "|---|---|", *lines[1:]])

    def cell(text: str) -> str:
        tag = rng.choice(["td", "td", "th"])
        span = rng.choice([""] * 12 + [" colspan=2", " rowspan=2", " rowspan=3 colspan=2"])
        return f"<{tag}{span}>{escape(text)}</{tag}>"

    lines = [f"<tr>{''.join(map(cell, row))}</tr>" for row in rows]
    head = rng.randrange(3)
    return f"<table><thead>{''.join(lines[:head])}</thead>{''.join(lines[head:])}</table>"


def perturbed(test: OlmocrTest, output: str, rng: random.Random) -> Iterator[str]:
    for _ in range(PERTURBATIONS):
        lines = [line for line in output.split("\n") if rng.random() < 0.9]
        if rng.random() < 0.5:
            lines = rng.sample(lines, rng.randrange(len(lines) + 1))
        added = [table_for(test, rng)] if test.type == "table" else []
        added += [misspelt(text, rng) for text in (test.text, test.before, test.after) if text]
        for text in added:
            lines.insert(rng.choice([0, len(lines), rng.randrange(len(lines) + 1)]), f"\n{text}\n")
        ending = rng.choice(["", "", "", "語", "ab " * rng.randrange(28, 34), "![a b c](d.png)"])
        yield ("\n".join(lines) if rng.random() < 0.95 else "") + ending


def main(folder: str, python: str, *backends: str) -> int:
    rng = random.Random(0)
    cases: list[tuple[str, OlmocrTest, str, bool]] = []
    with tempfile.TemporaryDirectory() as scratch:
        run = pdfgauge.run(folder, list(backends or BACKENDS), output=Path(scratch, "run"))
        for row in run.scores.to_dict("records"):
            output = run.output(row["document"], row["backend"])
            for index, test in enumerate(run.truth(row["document"]).olmocr_tests):
                if test.type in JUDGED_TYPES:
                    passes = label_of(index) not in split_labels(row[FAILED])
                    cases.append((row["backend"], test, output, passes))
                    cases += [
                        ("perturbed", test, text, not failed_tests([test], text))
                        for text in perturbed(test, output, rng)
                    ]
    # The package is given each page of a longer PDF by itself.
    given = json.dumps([(test.id, page_of(output, test.page)) for _, test, output, _ in cases])
    printed = subprocess.check_output([python, "-c", PACKAGE, folder], input=given, text=True)
    tally: Counter[tuple[str, str, str]] = Counter()
    for (source, test, _, ours), theirs in zip(cases, json.loads(printed), strict=True):
        tally[source, test.type, "differ" if ours != theirs else "pass" if ours else "fail"] += 1
        if ours != theirs:
            print(f"{source}, {test.id}: the package says {theirs}")
    print(f"{'output':<14}{'type':<10}  pass  fail differ")
    for source, kind in sorted({key[:2] for key in tally}):
        counts = (tally[source, kind, verdict] for verdict in ("pass", "fail", "differ"))
        print(f"{source:<14}{kind:<10}" + "".join(f"{number:>6}" for number in counts))
    return int(any(verdict == "differ" for _, _, verdict in tally))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 2 else __doc__)
