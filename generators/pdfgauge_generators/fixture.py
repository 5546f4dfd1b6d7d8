"""A fixture: one test PDF, as it is planned before rendering."""

from dataclasses import dataclass

from pdfgauge_generators.composed_document import ComposedDocument


@dataclass(frozen=True)
class Fixture:
    name: str
    document: ComposedDocument
    producer: str
    encoding: str
    scan: str
    tags: dict[str, str]
    seed: int
