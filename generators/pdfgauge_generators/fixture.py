"""A fixture before it is rendered, and what a producer must offer to render it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from pdfgauge_generators.page import Page


@dataclass(frozen=True)
class Fixture:
    name: str
    page: Page
    producer: str
    encoding: str
    scan: str
    tags: dict[str, str]
    seed: int


@dataclass(frozen=True)
class Producer:
    # From fixtures and an empty scratch folder to one PDF for each.
    render: Callable[[Sequence[Fixture], Path], Iterable[bytes]]
    # Fails, naming the package to install, where the renderer is missing.
    version: Callable[[], str]
    # Why it cannot set a page, or None if it can.
    objection: Callable[[Page], str | None]
    # So many fixtures make another start of the renderer worth its cost.
    batch: int
