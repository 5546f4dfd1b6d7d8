"""Writing a run's report into a folder."""

from collections.abc import Collection
from functools import partial
from pathlib import Path
from typing import Literal

from pdfgauge.compare.groups import ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.corpus.json_record import Record
from pdfgauge.files import sha256_of
from pdfgauge.folders import names_in, refuse_overwriting, replacing, unedited
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress
from pdfgauge.report.privacy import may_be_shown, refuse_private_folder
from pdfgauge.report.site.changes import compare_runs
from pdfgauge.report.site.document_pages import write_documents
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.summary_pages import (
    INDEX,
    MARKDOWN,
    write_exports,
    write_front,
    write_groups,
)
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import CER

_CONTENTS = ".pdfgauge-report.json"


class _Contents(Record):
    """The hashes of a report's files, so that the next report replaces those and no others."""

    format: Literal[1] = 1
    files: dict[str, str]


def write_report(
    run: Run,
    folder: Path,
    *,
    earlier: Run | None = None,
    rank_by: str = CER.name,
    include_content: bool = False,
    jobs: int | None = None,
    on_progress: OnProgress = ignore_progress,
) -> Path:
    """Write the report, and return the path of its front page."""
    jobs = job_count(jobs)
    refuse_private_folder(folder, run)
    with replacing(folder, _report_files, beside_others=True) as staging:
        # This only fails early. `replacing` checks every file just before it is replaced.
        front = [INDEX, MARKDOWN]
        refuse_overwriting(folder, front, partial(_report_files, only=front))
        ranker = Ranker(run, rank_by)
        site = Site(
            staging,
            ranker,
            changes=compare_runs(run, earlier) if earlier else None,
            shown=may_be_shown(run.record, include_content=include_content),
            groups=list(ranked_groups(ranker)),
        )
        write_front(site)
        write_exports(site)
        write_groups(site)
        write_documents(site, jobs, on_progress)
        hashes = {name: sha256_of(staging / name) for name in names_in(staging)}
        _Contents(files=hashes).write(staging / _CONTENTS)
    return folder / INDEX


def _report_files(folder: Path, only: Collection[str] = ()) -> set[Path]:
    """Return the files of an earlier report that are still as it wrote them."""
    if not (listing := folder / _CONTENTS).is_file():
        return set()
    hashes = _Contents.read(listing).files
    wanted = {name: sha256 for name, sha256 in hashes.items() if not only or name in only}
    return {listing} | unedited(folder, wanted)
