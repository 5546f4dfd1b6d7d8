"""A site that is being written: its folder, its data and its templates."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import jinja2
from markupsafe import Markup

from pdfgauge.compare.groups import Group
from pdfgauge.compare.ranker import Ranker
from pdfgauge.files import encode
from pdfgauge.model.file_types import FileType
from pdfgauge.report.site.blocks import Chart, Table
from pdfgauge.report.site.changes import Changes
from pdfgauge.report.site.charts import heat_colours
from pdfgauge.runs.store import Run
from pdfgauge.text.display import printable

_SUBJECTS = {FileType.PDF: "PDF", FileType.IMAGE: "Image", FileType.HTML: "Web"}


@dataclass(frozen=True)
class Site:
    folder: Path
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

    def fill(self, template: str, **values: object) -> str:
        return self._templates.get_template(template).render(**values)

    def render(self, template: str, target: str, **values: object) -> None:
        self.write(target, self.fill(template, top="../" * target.count("/"), **values))

    def write(self, address: str, text: str) -> None:
        self.path(address).write_bytes(encode(text))

    def path(self, address: str) -> Path:
        (path := self.folder / address).parent.mkdir(exist_ok=True)
        return path

    @cached_property
    def _templates(self) -> jinja2.Environment:
        templates = jinja2.Environment(
            loader=jinja2.PackageLoader(__package__),
            autoescape=True,
            finalize=_as_text,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        templates.globals |= {
            "site_title": self.title,
            "record": self.run.record,
            "heat_colours": heat_colours,
        }
        templates.tests |= {
            "table": lambda block: isinstance(block, Table),
            "chart": lambda block: isinstance(block, Chart),
        }
        return templates


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
