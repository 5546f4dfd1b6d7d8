"""Time `pdfgauge report` as the results grow, on copies of core read by ten backends."""

import shutil
import tempfile
from itertools import cycle, islice
from pathlib import Path

from common import timed_command

import pdfgauge

BACKENDS = ["pdftotext", "pdftotext-layout", "pypdf", "pypdfium2", "pymupdf"]


def timed_report(run: Path, site: Path, *options: str) -> float:
    return timed_command("report", run, "-o", site, *options)[0]


with tempfile.TemporaryDirectory() as scratch:
    core = pdfgauge.run(backends=BACKENDS, output=Path(scratch, "core"), no_cache=True)
    print("| Results | Scores only, s | With content, s | Front page, kB |\n|---|---|---|---|")
    for size in (100, 1000):
        top = Path(scratch, str(size))
        for folder in ("corpus", *BACKENDS):
            (top / folder).mkdir(parents=True)
        for number, document in enumerate(islice(cycle(core.record.documents), size)):
            name = f"{number}.txt"
            shutil.copyfile(core.pdf(document), top / "corpus" / f"{number}.pdf")
            (top / "corpus" / name).write_text(core.truth(document.name).text)
            for backend in BACKENDS:
                output = core.output(document.name, backend)
                (top / backend / name).write_text(output, errors="surrogatepass")
        stored = [f"{name}-{copy}=dir:{top / name}" for name in BACKENDS for copy in "ab"]
        run = pdfgauge.run(top / "corpus", stored, output=top / "run", no_cache=True)
        plain = timed_report(run.folder, top / "site")
        whole = timed_report(run.folder, top / "site", "--include-content")
        kilobytes = (top / "site/index.html").stat().st_size / 1000
        print(f"| {size:,} × 10 | {plain:.1f} | {whole:.1f} | {kilobytes:.0f} |")
