"""Rendering fixtures on every core, validating each, and storing the corpus."""

import logging
import tempfile
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from io import BytesIO
from pathlib import Path

from loky import ProcessPoolExecutor
from pikepdf import Pdf

from pdfgauge.corpus.manifest import generated_files, write_manifest
from pdfgauge.corpus.truth_files import write_truth
from pdfgauge.external.programs import version_of
from pdfgauge.folders import replacing
from pdfgauge.progress import OnProgress
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.fixture import Fixture
from pdfgauge_generators.postprocessing import LOCKS, locked, reproducible, turned
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.scans import SCANS, scanned
from pdfgauge_generators.validation import validate

_POLL_SECONDS = 0.25


def render_corpus(
    fixtures: Sequence[Fixture],
    folder: Path,
    suite: str,
    seed: int,
    jobs: int,
    on_progress: OnProgress,
) -> None:
    renderers = _renderer_versions(fixtures)
    passages = (passage for fixture in fixtures for passage in fixture.document.passages())
    faces = {span.face for passage in passages for span in passage.spans}
    with replacing(folder, generated_files) as staging:
        _render_all(fixtures, staging.resolve(), jobs, on_progress)
        fonts = dict(sorted((face.postscript_name, face.version) for face in faces))
        write_manifest(staging, suite, seed, renderers, fonts)


def _renderer_versions(fixtures: Sequence[Fixture]) -> dict[str, str]:
    producers = sorted({fixture.producer for fixture in fixtures})
    versions = {name: PRODUCERS[name].version() for name in producers}
    if any(SCANS[fixture.scan].ocr_layer for fixture in fixtures if fixture.scan in SCANS):
        versions["tesseract"] = version_of("tesseract")
    return versions


def _render_all(fixtures: Sequence[Fixture], folder: Path, jobs: int, report: OnProgress) -> None:
    report("Rendering", 0, len(fixtures))
    # Workers grow by the fonts that they keep, and loky then replaces them, which does no harm.
    warnings.filterwarnings("ignore", "A worker was restarted")
    pool = ProcessPoolExecutor(jobs)
    try:
        with tempfile.TemporaryDirectory(prefix="pdfgauge-", ignore_cleanup_errors=True) as scratch:
            rendering = {
                pool.submit(_render_batch, batch, folder, Path(scratch))
                for batch in _batches(fixtures)
            }
            finishing: set[Future[None]] = set()
            unseen = {f"{fixture.name}.pdf": fixture for fixture in fixtures}
            while unseen or finishing:
                done, _ = wait(rendering | finishing, _POLL_SECONDS, FIRST_COMPLETED)
                for task in done:
                    task.result()
                rendering, finishing = rendering - done, finishing - done
                # The other cores finish each PDF while the renderer is at the next.
                for name in [name for name in unseen if (folder / name).exists()]:
                    finishing.add(pool.submit(finish, unseen.pop(name), folder))
                report("Rendering", len(fixtures) - len(unseen) - len(finishing), len(fixtures))
    finally:
        pool.shutdown(kill_workers=True)


def _batches(fixtures: Sequence[Fixture]) -> Iterator[list[Fixture]]:
    """Yield batches of one producer each, largest first, so that small ones fill idle cores."""
    names = dict.fromkeys(fixture.producer for fixture in fixtures)
    for name in sorted(names, key=lambda name: -PRODUCERS[name].batch_size):
        own = [fixture for fixture in fixtures if fixture.producer == name]
        count = -(-len(own) // PRODUCERS[name].batch_size)
        yield from (own[start::count] for start in range(count))


def _render_batch(batch: list[Fixture], folder: Path, scratch: Path) -> None:
    pdfs = PRODUCERS[batch[0].producer].render(batch, Path(tempfile.mkdtemp(dir=scratch)))
    for fixture, pdf in zip(batch, pdfs, strict=True):
        path = folder / f"{fixture.name}.pdf"
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".part").write_bytes(pdf)
        path.with_suffix(".part").rename(path)


def finish(fixture: Fixture, folder: Path) -> None:
    """Validate the rendered PDF, apply the fixture's last steps to it, and write its truth."""
    # playa warns of each oddity that we put into a PDF on purpose.
    logging.getLogger("playa").setLevel(logging.ERROR)
    path, document = folder / f"{fixture.name}.pdf", fixture.document
    pdf = path.read_bytes()
    with Pdf.open(BytesIO(pdf)) as opened:
        truth = document.truth(page_count=len(opened.pages))
    try:
        validate(pdf, document)
        if document.layout.turned != "no":
            pdf = turned(pdf, upright_on_screen=document.layout.turned == "by-rotate-key")
        if fixture.scan in SCANS:
            pdf = scanned(pdf, SCANS[fixture.scan], document.language, fixture.seed)
    except FixtureError as error:
        raise FixtureError(f"{fixture.name}: {error}") from None
    pdf = reproducible(pdf)
    path.write_bytes(locked(pdf, fixture.encoding) if fixture.encoding in LOCKS else pdf)
    write_truth(path.with_suffix(".txt"), truth, fixture.tags)
