"""Our command on the scans of core, beside Tesseract's: ocr.py [PDF LANGUAGE]…"""

import sys
import time
from pathlib import Path

from common import timed_command

from pdfgauge.corpus.documents import BUILT_IN, load_corpus
from pdfgauge.external import raster, tesseract


def tesseract_seconds(pdf, language):
    """At 300 dpi, told the language, on one thread."""
    started = time.perf_counter()
    for image in raster.page_images(pdf.read_bytes(), 300):
        tesseract.read_page(image, tesseract.models_for(language), 300)
    return time.perf_counter() - started


def compare(job, scans):
    peer = sum(tesseract_seconds(*scan) for scan in scans) / len(scans)
    ours = [
        sum(timed_command("extract", pdf, *options(language))[0] for pdf, language in scans)
        / len(scans)
        for options in (
            lambda _: ["--jobs=1"],
            lambda tag: ["--jobs=1", "--lang", tag],
            lambda _: [],
        )
    ]
    print(
        f"| {job} | {peer:.2f} | " + " | ".join(f"{s:.2f} ({peer / s:.2f}x)" for s in ours) + " |"
    )


documents = [
    document
    for document in load_corpus(BUILT_IN / "core").documents
    if document.tags["scan"] != "none"
]
scans = [
    (document.path, document.tags["language"])
    for document in documents
    if document.tags["scan"] not in ("mixed", "ocr-layer")
]
print(
    "| Seconds a file | Tesseract | Ours, one core | Ours, one core, `--lang` | Ours, every core |"
)
print("|---|---|---|---|---|")
compare("Japanese", [scan for scan in scans if scan[1] == "ja"])
compare("Other scripts", [scan for scan in scans if scan[1] != "ja"])
for path, language in zip(sys.argv[1::2], sys.argv[2::2], strict=True):
    compare(Path(path).name, [(Path(path), language)])
