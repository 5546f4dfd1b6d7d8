"""The folder of a site: writing its files from templates, in place of an earlier site's."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property, partial
from pathlib import Path
from typing import Literal

import jinja2
from markupsafe import Markup

from pdfgauge.corpus.json_record import Record
from pdfgauge.files import encode, sha256_of
from pdfgauge.folders import names_in, refuse_overwriting, replacing, unedited
from pdfgauge.report.site.blocks import Chart, Fold, Table
from pdfgauge.report.site.charts import heat_colours
from pdfgauge.text.display import printable

INDEX = "index.html"
# Only the pages with filters load it. It includes the other templates named explorer_*.js.
EXPLORER_SCRIPT = "explorer.js"

_CONTENTS = ".pdfgauge-report.json"


class _Contents(Record):
    """The hashes of a report's files, so that the next report replaces those and no others."""

    format: Literal[1] = 1
    files: dict[str, str]


@dataclass(frozen=True)
class SiteFolder(ABC):
    folder: Path

    @property
    @abstractmethod
    def constants(self) -> Mapping[str, object]:
        """The values that every template may use, among them `site_title`."""

    def write_style(self) -> None:
        """Write the templates' style sheets as one file and their scripts as another."""
        for kind in ("css", "js"):
            names = self._templates.list_templates(extensions=[kind])
            names = [name for name in names if not fnmatch(name, "explorer*.js")]
            # The others build on the shared one.
            names.sort(key=lambda name: name != f"shared.{kind}")
            self.write(f"report.{kind}", "\n".join(map(self.fill, names)))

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
        templates.globals |= {**self.constants, "heat_colours": heat_colours}
        templates.tests |= {
            "table": lambda block: isinstance(block, Table),
            "fold": lambda block: isinstance(block, Fold),
            "chart": lambda block: isinstance(block, Chart),
        }
        return templates


@contextmanager
def replacing_site(folder: Path, *front: str) -> Iterator[Path]:
    """Yield a staging folder for a site, whose `front` files must be free to overwrite."""
    with replacing(folder, _report_files, beside_others=True) as staging:
        # This only fails early. `replacing` checks every file just before it is replaced.
        refuse_overwriting(folder, front, partial(_report_files, only=front))
        yield staging
        hashes = {name: sha256_of(staging / name) for name in names_in(staging)}
        _Contents(files=hashes).write(staging / _CONTENTS)


def _report_files(folder: Path, only: Collection[str] = ()) -> set[Path]:
    """Return the files of an earlier report that are still as it wrote them."""
    if not (listing := folder / _CONTENTS).is_file():
        return set()
    hashes = _Contents.read(listing).files
    wanted = {name: sha256 for name, sha256 in hashes.items() if not only or name in only}
    return {listing} | unedited(folder, wanted)


def _as_text(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
