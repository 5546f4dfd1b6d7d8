"""How much faster 200 pages are sent at once than one at a time, when a reply takes 200 ms."""

import os
import runpy
import tempfile
import time
from pathlib import Path

from common import book, cpu_seconds_of_commands, timed_command

from pdfgauge.corpus.documents import BUILT_IN

PAGES, LATENCY_SECONDS = 200, 0.2
stand_in = runpy.run_path(str(Path(__file__).parents[1] / "tests/chat_server.py"))


def corpora(top: Path) -> dict[str, Path]:
    source = next((BUILT_IN / "core/en-river-article").glob("typst*.pdf")).read_bytes()
    # A comment at the end makes each file another, since copies would be sent only once.
    sets = {
        f"{PAGES} PDFs of one page": [source + b"%% %d\n" % number for number in range(PAGES)],
        f"One PDF of {PAGES} pages": [book([source], PAGES)],
    }
    for name, pdfs in sets.items():
        (top / name).mkdir()
        for number, pdf in enumerate(pdfs):
            (top / name / f"{number}.pdf").write_bytes(pdf)
            truth = "The pool opens again.\n\n" * (PAGES // len(pdfs))
            (top / name / f"{number}.txt").write_text(truth)
    return {name: top / name for name in sets}


def seconds(folder: Path, settings: str) -> tuple[float, float]:
    """Return the wall time and the CPU time of a whole `pdfgauge run`."""
    cpu_before = cpu_seconds_of_commands()
    with stand_in["chat_server"]() as server:
        server.reply = lambda _: time.sleep(LATENCY_SECONDS) or stand_in["completion"]()
        arguments = "-b", server.spec + settings, "--no-cache", "-o", folder.parent / "run"
        taken, _ = timed_command("run", folder, *arguments)
        assert len(server.requests) == PAGES
    return taken, cpu_seconds_of_commands() - cpu_before


with tempfile.TemporaryDirectory() as scratch:
    print("| Corpus | `parallel=1` | Default | Times as fast | The default's CPU time |")
    print("|---|--:|--:|--:|--:|")
    for name, folder in corpora(Path(scratch)).items():
        (slow, _), (fast, cpu) = seconds(folder, " parallel=1"), seconds(folder, "")
        cells = name, f"{slow:.1f} s", f"{fast:.1f} s", f"{slow / fast:.1f}", f"{cpu:.1f} s"
        print(f"| {' | '.join(cells)} |", flush=True)
# The default is limited by the CPU, so the ratio means little on a busy machine.
print(f"\nLoad: {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")
