"""What the producers that lay text out by themselves have in common."""

from collections.abc import Sequence
from pathlib import Path

from pdfgauge_generators.breaking import with_soft_hyphens
from pdfgauge_generators.fixture import Fixture
from pdfgauge_generators.fonts import private_font_folder
from pdfgauge_generators.page import Page, Passage, Run


def direct_drawing_only(page: Page) -> str | None:
    if page.layout.drawing_order != "reading" or page.layout.overprinted:
        return "only direct drawing controls what is drawn when"
    return None


def horizontal_only(page: Page) -> str | None:
    if page.layout.vertical or page.layout.ruby:
        return "the producer has no vertical text and no ruby"
    return direct_drawing_only(page)


def font_environment(fixtures: Sequence[Fixture], folder: Path) -> dict[str, str]:
    faces = (face for fixture in fixtures for face in fixture.page.fonts.faces)
    return private_font_folder(faces, folder)


def hyphenated(page: Page, passage: Passage, run: Run) -> str:
    return with_soft_hyphens(run.text, page.language) if passage.is_justified else run.text
