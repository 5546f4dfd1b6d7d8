"""Writing a stored check's site into a folder."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pdfgauge.check.stored_check import StoredCheck
from pdfgauge.check.verdicts import SetVerdict
from pdfgauge.corpus.discovery import document_name
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress
from pdfgauge.report.check_site import tables
from pdfgauge.report.check_site.page_views import page_views
from pdfgauge.report.check_site.privacy import shareable_verdict
from pdfgauge.report.privacy import refuse_private_folder
from pdfgauge.report.site.addresses import document_address, slug
from pdfgauge.report.site.site_folder import INDEX, SiteFolder, replacing_site
from pdfgauge.report.site.thumbnails import DRAWING_LIMITS, draw_pages
from pdfgauge.runs.executors.base import Executor
from pdfgauge.runs.executors.pool import map_locally
from pdfgauge.text.display import count, page_list, some_of

_MAX_INPUTS_IN_TITLE = 3


@dataclass(frozen=True)
class _CheckSite(SiteFolder):
    check: StoredCheck
    # The check's verdict, without what may not be shown.
    verdict: SetVerdict
    is_shown: bool

    @property
    def constants(self) -> Mapping[str, object]:
        record = self.check.record
        return {
            "site_title": f"Extractors checked on {some_of(record.inputs, _MAX_INPUTS_IN_TITLE)}",
            "record": record,
            "verdict": self.verdict,
            "is_shown": self.is_shown,
            "count": count,
            "page_list": page_list,
        }

    def write_file_page(self, number: int, executor: Executor) -> None:
        file, evidence = self.verdict.files[number], self.check.evidence(number)
        pictures: list[bytes] = []
        if self.is_shown and evidence.pdf:
            pictures = executor.call(draw_pages, evidence.pdf, DRAWING_LIMITS).value or []
        pages = list(page_views(evidence, file, pictures))
        for page in (page for page in pages if page.picture):
            self.path(f"documents/{slug(file.path)}-{page.number}.webp").write_bytes(page.picture)
        self.render(
            "checked_file.html",
            document_address(file.path),
            file=file,
            stem=slug(file.path),
            blocks=list(tables.file_blocks(file)),
            pages=pages,
        )


def write_check_report(
    check: StoredCheck,
    folder: Path,
    on_progress: OnProgress,
    *,
    include_content: bool = False,
    jobs: int | None = None,
) -> Path:
    """Write the site, and return the path of its front page."""
    jobs, record = job_count(jobs), check.record
    refuse_private_folder(folder, {document_name(Path(file.path)) for file in record.verdict.files})
    verdict = shareable_verdict(record.verdict, include_content=include_content)
    with replacing_site(folder, INDEX) as staging:
        site = _CheckSite(staging, check, verdict, include_content)
        sections = list(tables.front_sections(verdict, record.backends))
        site.render("check.html", INDEX, sections=sections, reasons=tables.reasons(verdict))
        site.write_style()
        read = [number for number, file in enumerate(verdict.files) if file.is_read]
        map_locally("Writing", site.write_file_page, read, jobs, on_progress)
    return folder / INDEX
