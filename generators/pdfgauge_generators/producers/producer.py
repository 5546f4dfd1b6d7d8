"""The interface of a producer, which is a program or library that writes PDFs."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.fixture import Fixture
from pdfgauge_generators.fonts import private_font_folder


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
    faces = (face for fixture in fixtures for face in fixture.document.fonts.faces)
    return private_font_folder(faces, folder)
