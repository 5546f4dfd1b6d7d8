"""The site of a run that is being written: its folder and its data."""

from collections.abc import Mapping
from dataclasses import dataclass

from pdfgauge.compare.groups import Group
from pdfgauge.compare.ranker import Ranker
from pdfgauge.model.file_types import FileType
from pdfgauge.report.site.changes import Changes
from pdfgauge.report.site.site_folder import SiteFolder
from pdfgauge.runs.store import Run

_SUBJECTS = {FileType.PDF: "PDF", FileType.IMAGE: "Image", FileType.HTML: "Web"}


@dataclass(frozen=True)
class Site(SiteFolder):
    ranker: Ranker
    changes: Changes | None
    # The documents whose text and pages may appear.
    shown: set[str]
    groups: list[Group]

    @property
    def run(self) -> Run:
        return self.ranker.run

    @property
    def title(self) -> str:
        types = {document.file_type for document in self.run.record.documents}
        subject = next(subject for kind, subject in _SUBJECTS.items() if kind in types)
        return f"{subject} text extractors compared on {', '.join(self.run.record.corpora)}"

    @property
    def constants(self) -> Mapping[str, object]:
        return {"site_title": self.title, "record": self.run.record}
