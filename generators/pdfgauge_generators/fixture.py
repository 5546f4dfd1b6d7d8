"""A fixture: one test PDF, as it is planned before rendering."""

from dataclasses import dataclass

from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.genres.document import GenreDocument


@dataclass(frozen=True)
class Treatment:
    """The factors that say how a document becomes a PDF, and what is then done to that."""

    producer: str
    encoding: str
    scan: str
    reprint: str
    is_tagged: bool


@dataclass(frozen=True)
class TextFixture:
    name: str
    document: ComposedDocument
    treatment: Treatment
    tags: dict[str, str]
    seed: int


@dataclass(frozen=True)
class GenreFixture:
    name: str
    document: GenreDocument
    treatment: Treatment
    tags: dict[str, str]
    seed: int


Fixture = TextFixture | GenreFixture
