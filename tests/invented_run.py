"""A run with invented scores, in which each rule on fairness decides some choice of documents.

The tag `case` names the rule that a document is there for.
"""

from datetime import UTC, datetime

import numpy as np
import pandas as pd

from pdfgauge.corpus.documents import BUILT_IN_TEXT, ORIGIN
from pdfgauge.corpus.draft_record import DRAFTED_BY, OURS
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS, COLUMNS
from pdfgauge.runs.prices import parse_prices
from pdfgauge.runs.records import BackendRecord, DocumentRecord, Doubt, Machine, RunRecord
from pdfgauge.runs.store import Run
from pdfgauge.scoring.settings import RULES_VERSION

# Each backend's licence, usual CER, seconds a page and price.
BACKENDS = {
    "own": ("MIT", 0.01, 0.03, 0),
    "reader": ("Apache-2.0", 0.02, 3.0, 0.002),
    "copyleft": ("AGPL-3.0", 0.04, 0.02, 0),
    "gnu": ("GPL-2.0-or-later", 0.08, 0.01, 0),
    "free": ("MIT OR Apache-2.0", 0.12, 0.05, 0),
    "quick": ("BSD-3-Clause", 0.16, 0.002, 0),
    "script": ("unknown", 0.2, 0.1, None),
}
WRITE_MARKDOWN = ("own", "free")
CASES = {
    "plain": 510,
    "built-in": 24,
    "tags": 9,
    "drafted-by-ours": 4,
    "drafted": 4,
    "copied": 10,
    "marked": 3,
    "uneven": 10,
    "unsupported": 9,
    "skipped": 9,
    "tables": 9,
    "checks": 3,
    "scan": 12,
}
_DOUBTS = {"copied": Doubt(kind="copy", backends=("quick",)), "marked": Doubt(kind="marked")}


def invented_run(folder):
    random = np.random.default_rng(7)
    documents = [
        _document(case, number, random) for case, size in CASES.items() for number in range(size)
    ]
    rows = [_result(document, label, random) for document in documents for label in BACKENDS]
    record = RunRecord(
        pdfgauge="0",
        started=datetime(2027, 1, 1, tzinfo=UTC),
        signature=f"rules:{RULES_VERSION}",
        profile="default",
        unit="codepoint",
        encoding="utf-8",
        lang=None,
        tokenizer=None,
        corpora=["invented"],
        corpus_sha256="0",
        timeout=None,
        jobs=1,
        repeat=1,
        machine=Machine.this_one(),
        backends=list(map(_backend, BACKENDS)),
        documents=documents,
        unstable=[],
        memory_mb=1000,
        cached=0,
    )
    return Run(folder, record, pd.DataFrame(rows).reindex(columns=COLUMNS))


def _backend(label):
    licence, *_, price = BACKENDS[label]
    return BackendRecord(
        label=label,
        name=label,
        spec=f"{label}==1.0",
        version="1.0",
        dependencies={},
        options={"sort": True} if label == "free" else {},
        licence=licence,
        runtime="Python",
        is_ocr=label == "reader",
        writes_markdown=label in WRITE_MARKDOWN,
        start_up_seconds=0.1,
        usage="" if label == "quick" else f"{label} file.pdf",
        is_ours=label == "own",
        price=None if price is None else parse_prices({label: price})[label],
    )


def _document(case, number, random):
    tags = {
        "kind": "scan" if case == "scan" else "text",
        "case": case,
        "layout": str(random.choice(["one-column", "two-columns"])),
        "producer": str(random.choice(["chromium", "typst"])),
        "script": str(random.choice(["latin", "thai"], p=[0.9, 0.1])),
        "text": f"{case} {number // 2 if case in ('plain', 'built-in') else number}",
    }
    if case == "built-in":
        tags[ORIGIN] = BUILT_IN_TEXT
    if case.startswith("drafted"):
        tags[DRAFTED_BY] = OURS if case == "drafted-by-ours" else "own"
    return DocumentRecord(
        name=f"{case}/{number}",
        pdf_sha256="0",
        truth_sha256="0",
        pages=int(random.integers(1, 4)),
        tags=tags,
        truth_kind=case if case in ("tags", "tables", "checks") else "txt",
        is_whole=case not in ("tables", "checks"),
        doubt=_DOUBTS.get(case),
    )


def _result(document, label, random):
    case, number = document.name.split("/")
    _, usual, seconds, price = BACKENDS[label]
    row = {"document": document.name, "backend": label, "status": "ok"}
    row |= dict.fromkeys(["findings", "message", "failed_assertions"], "")
    if (case, label) == ("skipped", "reader"):
        return row | {"status": "skipped"}
    if (case, label, number) == ("unsupported", "copyleft", "0"):
        return row | {"status": "unsupported"}
    cer = usual * random.uniform(0.5, 1.5)
    if case == "scan" and label != "reader":
        cer = 1
    elif (case, label) == ("copied", "quick"):
        cer = 0
    elif (case, label) == ("uneven", "script"):
        cer = 0.9 if number in "01" else 0
    elif (case, label, number) == ("plain", "gnu", "3"):
        # One backend's worst document is otherwise easy, and over the cap.
        cer = 2.5
    elif (case, label) == ("plain", "script") and int(number) % 50 == 9:
        cer, row["status"] = 1, "error"
    if (case, number) == ("plain", "4"):
        cer = 0.3 if label == "quick" else 0
    row |= {"seconds": document.pages * seconds * random.uniform(0.8, 1.2), "peak_mb": 50 + usual}
    row["usd"] = np.nan if price is None else document.pages * price
    structure = random.uniform(0.4, 1) if label in WRITE_MARKDOWN else 0
    if case == "tables" or (document.is_whole and int(number) % 3 == 0):
        row |= {"teds": structure, "cell_recall": structure / 2, "row_recall": random.uniform()}
    if case == "checks":
        row["pass_rate"] = random.integers(5) / 4
    if document.is_whole:
        strict = cer + (0.1 if label == "gnu" else 0)
        shares = strict * random.dirichlet(np.ones(len(CAUSE_COLUMNS)))
        row |= dict(zip(CAUSE_COLUMNS.values(), shares, strict=True))
        row |= {"cer": cer, "cer_strict": strict, "cer_unordered": cer * random.uniform()}
        row |= {"search_recall": random.uniform(), "heading_f1": structure}
        row["value_recall"] = random.uniform() if int(number) % 2 else np.nan
    return row
