"""The interface of a producer, which is a program or library that writes PDFs."""

import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.fixture import Fixture, GenreFixture, TextFixture


@dataclass(frozen=True)
class Source:
    """What a producer turns into one PDF: a fixture's markup, or a file in its own format."""

    fixture: Fixture
    content: str | bytes

    @property
    def data(self) -> bytes:
        return self.content.encode() if isinstance(self.content, str) else self.content

    @property
    def is_tagged(self) -> bool:
        return self.fixture.treatment.is_tagged


@dataclass(frozen=True)
class Producer:
    # Takes sources and an empty scratch folder, and returns one PDF for each.
    convert: Callable[[Sequence[Source], Path], Iterable[bytes]]
    # If the renderer is missing, this raises an error that names the package to install.
    version: Callable[[], str]
    # The number of fixtures that is worth one start of the renderer.
    batch_size: int
    # Writes the source of a text's fixture. Without it, the producer renders only genres.
    write: Callable[[TextFixture], str | bytes] | None = None
    # The name of its design in a genre's folder. Without it, the producer renders only texts.
    design_file: str = ""
    # Returns why it cannot render a document, for reasons that the flags below do not cover.
    refusal: Callable[[ComposedDocument], str | None] = lambda document: None
    is_horizontal_only: bool = False
    draws_directly: bool = False
    can_tag: bool = False
    tags_by_default: bool = False

    def why_unsupported(self, document: ComposedDocument) -> str | None:
        layout = document.layout
        if not self.write:
            return "the producer renders only genres"
        if reason := self.refusal(document):
            return reason
        if self.is_horizontal_only and (layout.vertical or layout.ruby):
            return "the producer has no vertical text and no ruby"
        if not self.draws_directly and (layout.drawing_order != "reading" or layout.overprinted):
            return "only direct drawing controls what is drawn when"
        return None


def as_written(sources: Sequence[Source], folder: Path) -> Iterable[bytes]:
    """Return the sources of a producer that draws directly, which are PDFs already."""
    return (source.data for source in sources)


def font_environment(sources: Sequence[Source], folder: Path) -> dict[str, str]:
    """Copy the fixtures' fonts to `folder`/fonts, and return variables that hide all others."""
    paths = {face.path for source in sources for face in source.fixture.document.faces}
    (folder / "fonts").mkdir()
    for number, path in enumerate(sorted(paths)):
        # LibreOffice passes over a collection that is only linked.
        shutil.copyfile(path, folder / "fonts" / f"{number}{path.suffix.lower()}")
    place = escape(str(folder))
    rules = "".join(sorted({rule for source in sources for rule in _fallback_rules(source)}))
    places = f"<dir>{place}/fonts</dir><cachedir>{place}/cache</cachedir>"
    config = f"<fontconfig>{places}{rules}</fontconfig>"
    (folder / "fonts.conf").write_text(config, encoding="utf-8")
    return {"FONTCONFIG_FILE": str(folder / "fonts.conf")}


def _fallback_rules(source: Source) -> Iterator[str]:
    """Yield a genre's fallbacks. Without them, LibreOffice takes any font of the batch."""
    if isinstance(source.fixture, GenreFixture):
        for stack in (source.fixture.document.fonts, source.fixture.document.display_fonts):
            main, fallback = (
                f"<family>{escape(family.regular.family)}</family>" for family in stack.families[:2]
            )
            yield f"<alias>{main}<accept>{fallback}</accept></alias>"
