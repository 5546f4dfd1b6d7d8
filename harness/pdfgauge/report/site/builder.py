"""Writing a run's report into a folder."""

from pathlib import Path

from pdfgauge.compare.groups import ranked_groups
from pdfgauge.compare.ranker import Ranker
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress
from pdfgauge.report.privacy import may_be_shown, refuse_private_folder
from pdfgauge.report.site.changes import compare_runs
from pdfgauge.report.site.document_pages import write_documents
from pdfgauge.report.site.site import Site
from pdfgauge.report.site.site_folder import INDEX, replacing_site
from pdfgauge.report.site.summary_pages import (
    MARKDOWN,
    write_exports,
    write_front,
    write_groups,
)
from pdfgauge.runs.store import Run
from pdfgauge.scoring.metrics.registry import CER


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
    private = {document.name for document in run.record.documents if not document.is_ours}
    refuse_private_folder(folder, private)
    with replacing_site(folder, INDEX, MARKDOWN) as staging:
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
    return folder / INDEX
