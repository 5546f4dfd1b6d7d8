"""Reading and scoring long Word files: .venv/bin/python benchmarks/word.py"""

import sys
import tempfile
import time
from pathlib import Path
from random import Random
from string import ascii_lowercase

from pypdf import PdfWriter

sys.path.append(str(Path(__file__).parents[1] / "tests"))

import word_files as word

import pdfgauge
from pdfgauge.corpus.word_truth import word_truth

CLAUSES_ON_PAGE = 5


def contract(pages):
    """A body with a new number for each clause and a small table on each page, and its print."""
    random = Random(0)
    words = ["".join(random.choices(ascii_lowercase, k=random.randint(2, 9))) for _ in range(5000)]
    words += map(str, range(200))
    body, printed = [], []
    for page in range(1, pages + 1):
        lines = []
        for clause in range(CLAUSES_ON_PAGE + 1):
            text = " ".join(random.choices(words, k=70 if clause else 3))
            body.append(word.item(text, depth=min(clause, 1)))
            lines.append(f"{page}.{clause or ''} {text}")
        rows = [random.choices(words, k=2) for _ in range(2)]
        body.append(word.table(*(word.row(word.item(name, 2), value) for name, value in rows)))
        lines += (
            f"({2 * page - 1 + index}) {name}\t{value}" for index, (name, value) in enumerate(rows)
        )
        printed.append("\n".join(["Terms of Carriage", *lines, f"{page}\n"]))
    return "".join(body) + word.section(header1="default", footer1="default"), "\f".join(printed)


for pages in (30, 300):
    body, printed = contract(pages)
    files = word.members(
        body,
        numbering=word.numbering(
            word.level(0, "%1.") + word.level(1, "%1.%2"), word.level(0, "(%1)")
        ),
        header1=word.p("Terms of Carriage"),
        footer1=word.p(word.field("PAGE")),
    )
    with tempfile.TemporaryDirectory() as folder:
        pdf = PdfWriter()
        for _ in range(pages):
            pdf.add_blank_page(100, 100)
        pdf.write(Path(folder, "a.pdf"))
        path = word.write(Path(folder, "a.docx"), files)
        started = time.process_time()
        truth = word_truth(path, Path(folder, "a.pdf"))
    print(
        f"{pages} pages, {len(truth.optional):,} optional parts: "
        f"read in {time.process_time() - started:.2f} s"
    )
    for name, output in (("with", printed), ("without", truth.text)):
        started = time.process_time()
        cer = pdfgauge.score(truth, output).cer
        print(f"  an output {name} them: CER {cer:.5f} in {time.process_time() - started:.2f} s")
