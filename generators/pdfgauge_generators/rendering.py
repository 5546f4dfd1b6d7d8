"""Rendering fixtures on every core, and storing the corpus."""

import tempfile
import warnings
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path

from loky import ProcessPoolExecutor

from pdfgauge.corpus.manifest import generated_files, write_manifest
from pdfgauge.external.programs import version_of
from pdfgauge.folders import replacing
from pdfgauge.progress import OnProgress
from pdfgauge_generators.finishing import MARKED_SUFFIX, finish
from pdfgauge_generators.fixture import Fixture, GenreFixture
from pdfgauge_generators.genres.design import markup
from pdfgauge_generators.producers.producer import Producer, Source
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reprints import REPRINTS
from pdfgauge_generators.scans import SCANS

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
    faces = {face for fixture in fixtures for face in fixture.document.used_faces()}
    with replacing(folder, generated_files) as staging:
        _render_all(fixtures, staging.resolve(), jobs, on_progress)
        fonts = dict(sorted((face.postscript_name, face.version) for face in faces))
        write_manifest(staging, suite, seed, renderers, fonts)


def _renderer_versions(fixtures: Sequence[Fixture]) -> dict[str, str]:
    treatments = {fixture.treatment for fixture in fixtures}
    producers = sorted({treatment.producer for treatment in treatments})
    versions = {name: PRODUCERS[name].version() for name in producers}
    for name in sorted(REPRINTS.keys() & {treatment.reprint for treatment in treatments}):
        versions[name] = REPRINTS[name].version()
    if any(SCANS[treatment.scan].ocr_layer for treatment in treatments if treatment.scan in SCANS):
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
    groups: dict[tuple[str, bool], list[Fixture]] = defaultdict(list)
    for fixture in fixtures:
        groups[fixture.treatment.producer, fixture.treatment.is_tagged].append(fixture)
    for name, is_tagged in sorted(groups, key=lambda key: -PRODUCERS[key[0]].batch_size):
        own = groups[name, is_tagged]
        count = -(-len(own) // PRODUCERS[name].batch_size)
        yield from (own[start::count] for start in range(count))


def _render_batch(batch: list[Fixture], folder: Path, scratch: Path) -> None:
    producer = PRODUCERS[batch[0].treatment.producer]
    sources = {
        folder / f"{fixture.name}{suffix}": Source(fixture, content)
        for fixture in batch
        for suffix, content in _contents(fixture, producer)
    }
    pdfs = producer.convert(list(sources.values()), Path(tempfile.mkdtemp(dir=scratch)))
    for path, pdf in zip(sources, pdfs, strict=True):
        path.parent.mkdir(exist_ok=True)
        path.with_suffix(".part").write_bytes(pdf)
        path.with_suffix(".part").rename(path)


def _contents(fixture: Fixture, producer: Producer) -> Iterator[tuple[str, str | bytes]]:
    """Yield the suffix and source of each file. The PDF is last, since `finish` waits for it."""
    if isinstance(fixture, GenreFixture):
        yield MARKED_SUFFIX, markup(fixture.document, producer.design_file, is_marked=True)
        yield ".pdf", markup(fixture.document, producer.design_file)
    else:
        assert producer.write
        yield ".pdf", producer.write(fixture)
