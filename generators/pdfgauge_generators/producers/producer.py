"""The interface of a producer, which is a program or library that writes PDFs."""

import shutil
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.fixture import Fixture


@dataclass(frozen=True)
class Producer:
    # Takes fixtures and an empty scratch folder, and returns one PDF for each.
    render: Callable[[Sequence[Fixture], Path], Iterable[bytes]]
    # If the renderer is missing, this raises an error that names the package to install.
    version: Callable[[], str]
    # The number of fixtures that is worth one start of the renderer.
    batch_size: int
    # Returns why it cannot render a document, for reasons that the flags below do not cover.
    refusal: Callable[[ComposedDocument], str | None] = lambda document: None
    is_horizontal_only: bool = False
    draws_directly: bool = False

    def why_unsupported(self, document: ComposedDocument) -> str | None:
        layout = document.layout
        if reason := self.refusal(document):
            return reason
        if self.is_horizontal_only and (layout.vertical or layout.ruby):
            return "the producer has no vertical text and no ruby"
        if not self.draws_directly and (layout.drawing_order != "reading" or layout.overprinted):
            return "only direct drawing controls what is drawn when"
        return None


def font_environment(fixtures: Sequence[Fixture], folder: Path) -> dict[str, str]:
    """Copy the fixtures' fonts to `folder`/fonts, and return variables that hide all others."""
    paths = {face.path for fixture in fixtures for face in fixture.document.fonts.faces}
    (folder / "fonts").mkdir()
    for number, path in enumerate(sorted(paths)):
        # LibreOffice passes over a collection that is only linked.
        shutil.copyfile(path, folder / "fonts" / f"{number}{path.suffix.lower()}")
    place = escape(str(folder))
    config = f"<fontconfig><dir>{place}/fonts</dir><cachedir>{place}/cache</cachedir></fontconfig>"
    (folder / "fonts.conf").write_text(config, encoding="utf-8")
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf")}
