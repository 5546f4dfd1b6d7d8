"""Time `pdfgauge report` and its front page as results grow, on copies of core by ten backends."""

import shutil
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
from common import timed_command
from playwright.sync_api import sync_playwright

import pdfgauge
from pdfgauge.compare.groups import ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.external.programs import require
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.summary_pages import write_front
from pdfgauge.runs.store import Run

BACKENDS = ["pdftotext", "pdftotext-layout", "pypdf", "pypdfium2", "pymupdf"]
UNTIL_DRAWN = """async () => {
  do await new Promise(requestAnimationFrame);
  while (!document.body.classList.contains("exploring"));
  await new Promise((resolve) => setTimeout(resolve));
}"""


def timed_report(run: Path, site: Path, *options: str) -> float:
    return timed_command("report", run, "-o", site, *options)[0]


def time_reports(core: Run, scratch: Path) -> None:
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


def enlarged(core: Run, size: int) -> Run:
    """Each backend twice, on `size` documents that have core's tags and each a text of its own."""
    documents, originals = [], {}
    for number, document in enumerate(islice(cycle(core.record.documents), size)):
        tags = document.tags | {"text": str(number)}
        name = f"{number}/{document.name}"
        documents.append(document.model_copy(update={"name": name, "tags": tags}))
        originals[name] = document.name
    backends = [
        backend.model_copy(update={"label": f"{backend.label}-{copy}"})
        for backend in core.record.backends
        for copy in "ab"
    ]
    copies = pd.DataFrame({"name": list(originals), "document": list(originals.values())})
    results = copies.merge(core.scores)
    results["document"] = results.pop("name")
    scores = pd.concat(
        [results.assign(backend=results["backend"] + f"-{copy}") for copy in "ab"],
        ignore_index=True,
    )
    # Repeated figures would compress far better than a real run's.
    figures = scores.select_dtypes("number").columns
    scores[figures] = scores[figures].mul(np.random.default_rng(0).uniform(0.9, 1, len(scores)), 0)
    record = core.record.model_copy(update={"documents": documents, "backends": backends})
    return Run(core.folder, record, scores)


def time_front_page(core: Run, folder: Path) -> None:
    ranker = Ranker(enlarged(core, 10_000))
    folder.mkdir()
    write_front(Site(folder, ranker, None, set(), list(ranked_groups(ranker))))
    megabytes = (folder / "explorer-data.js").stat().st_size / 1e6
    print(f"\nThe front page of 10,000 × 10 results, with {megabytes:.1f} MB of data:\n")
    time_steps(folder / "index.html")


def time_steps(page: Path) -> None:
    print("| Step | Until it is drawn, s | CPU of the page, s |\n|---|---|---|")
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=require("chromium")).new_page()
        (session := tab.context.new_cdp_session(tab)).send("Performance.enable")

        def cpu_seconds() -> float:
            metrics = session.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in metrics if metric["name"] == "ProcessTime")

        def choose(label: str, value: str) -> None:
            control = tab.get_by_label(label, exact=True)
            control.select_option(label=control.locator("option", has_text=value).text_content())

        steps = {
            "Open": lambda: tab.goto(page.as_uri()),
            "Filter": lambda: choose("script", "latin"),
            "Set a limit": lambda: choose("Licence", "Permissive"),
            "Sort the documents": lambda: tab.locator("#documents th button").nth(1).click(),
            "Filter to under 200 texts": lambda: choose("genre", "invoice"),
            "Reset": lambda: tab.locator("#reset").click(),
        }
        for name, step in steps.items():
            started, used = time.perf_counter(), cpu_seconds()
            step()
            tab.evaluate(UNTIL_DRAWN)
            print(f"| {name} | {time.perf_counter() - started:.2f} | {cpu_seconds() - used:.2f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        core = pdfgauge.run(backends=BACKENDS, output=Path(scratch, "core"), no_cache=True)
        time_reports(core, Path(scratch))
        time_front_page(core, Path(scratch, "front"))
