"""How a run's time and the coordinator's memory grow with the documents: scaling.py [SIZE…]"""

import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from common import timed_command

from pdfgauge.corpus.documents import BUILT_IN, load_corpus

# The fastest extractor, so that the time is the harness's. It extracts once; all eight are stored.
BACKENDS = [word for number in range(8) for word in ("-b", f"copy{number}=pypdfium2")]

core = [
    document
    for document in load_corpus(BUILT_IN / "core").documents
    if document.tags["kind"] == "text"
]
print(
    "| Documents | Run, s | ms a document | Coordinator, MB | Second run, s | Gate, s | Report, s |"
)
print("|---|---|---|---|---|---|---|")
for size in map(int, sys.argv[1:] or (1000, 10_000)):
    with tempfile.TemporaryDirectory() as scratch:
        (corpus := Path(scratch, "corpus")).mkdir()
        for number, document in enumerate(islice(cycle(core), size)):
            # No two are the same to the cache.
            (corpus / f"{number}.pdf").write_bytes(document.path.read_bytes() + b"%% %d\n" % number)
            (corpus / f"{number}.txt").write_text(f"{document.truth.text}{number}\n", "utf-8")
        run, baseline = Path(scratch, "run"), Path(scratch, "baseline.json")
        (seconds, megabytes), (again, later) = (
            timed_command("run", corpus, *BACKENDS, "-o", run, cache=Path(scratch))
            for _ in range(2)
        )
        timed_command("gate", run, "--baseline", baseline, "--accept")
        gate, _ = timed_command("gate", run, "--baseline", baseline)
        report, _ = timed_command("report", run, "-o", Path(scratch, "site"))
        figures = f"{seconds:.1f} | {1000 * seconds / size:.1f} | {max(megabytes, later):.0f}"
        print(f"| {size:,} | {figures} | {again:.1f} | {gate:.1f} | {report:.1f} |", flush=True)
