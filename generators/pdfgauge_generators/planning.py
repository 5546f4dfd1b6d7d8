"""Expanding a suite into the list of its fixtures."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge_generators.combinations import Combinations, slug
from pdfgauge_generators.fixture import Fixture
from pdfgauge_generators.fonts import is_font_file
from pdfgauge_generators.source_reader import read_built_in, read_source
from pdfgauge_generators.suite import FactorSet, is_text_file, read_suite
from pdfgauge_generators.variation import vary_text

_BALANCED_TAGS = ("producer", "layout", "design", "hazard", "font", "encoding", "reprint", "scan")
_OWN_TEXT_LAYOUTS = ["one-column", "justified", "two-columns", "three-columns"]


def plan_suite(
    suite: str | Path,
    *,
    seed: int = 0,
    font: str | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
) -> list[Fixture]:
    if language and not re.fullmatch(r"[A-Za-z]{2,3}(-[A-Za-z0-9]+)*", language):
        raise InputError(f"--lang {language}: not a language tag such as ar, ja or zh-Hant")
    path = _locate(suite)
    is_own_text = is_text_file(path.name)
    fixtures: dict[str, Fixture] = {}
    sets = _sets_for_own_text(path) if is_own_text else read_suite(path)
    for number, factors in enumerate(sets, 1):
        named = [str(path.parent / name) if is_font_file(name) else name for name in factors.fonts]
        factors.fonts = [font] if font else named
        combinations, selection = (
            Combinations(factors, seed),
            _Selection(factors.per_text, fixtures),
        )
        for name in factors.texts:
            if is_text_file(name):
                own_name, own_language = slug(Path(name).stem), factors.language or language
                source = read_source(path.parent / name, own_name, own_language, encoding)
            else:
                source = read_built_in(name)
            selection.add(combinations.of_text(vary_text(source, seed)))
        for name in factors.genres:
            selection.add(combinations.of_genre(name))
        if is_own_text and number == 1 and selection.added:
            for layout, reason in combinations.unsuitable_layouts.items():
                log.warning(f"Left out the layout {layout}: {reason}")
        if not selection.added and (number == 1 or not is_own_text):
            where = path if is_own_text else f"{path}: set {number}"
            raise InputError(f"{where}: no fixture can be made: {combinations.last_reason}")
    return list(fixtures.values())


def _locate(suite: str | Path) -> Path:
    built_in = {path.stem: path for path in sorted((BUILT_IN / "suites").glob("*.toml"))}
    if suite in built_in:
        return built_in[str(suite)]
    if not is_text_file(str(suite)) and Path(suite).suffix.lower() != ".toml":
        raise InputError(
            f"{suite}: name {', '.join(built_in)}, web, a .toml suite, or a .md or .txt file"
        )
    return Path(suite)


def _sets_for_own_text(path: Path) -> list[FactorSet]:
    texts, renderers = [path.name], ["chromium", "libreoffice", "typst", "lualatex", "pymupdf"]
    return [
        FactorSet(texts=texts, producers=renderers, layouts=_OWN_TEXT_LAYOUTS),
        FactorSet(texts=texts, producers=renderers, layouts=["vertical", "interleaved"]),
        FactorSet(texts=texts, scans=["200dpi"]),
    ]


class _Selection:
    """Adds one set's fixtures to those of the suite."""

    def __init__(self, per_text: int | None, fixtures: dict[str, Fixture]) -> None:
        self.added = 0
        self._per_text = per_text
        self._fixtures = fixtures
        self._uses: Counter[tuple[str, str]] = Counter()

    def add(self, combinations: Iterable[Fixture]) -> None:
        """Add a text's fixtures or, if `per_text` is set, that many with the least used values."""
        candidates = list(combinations)
        for _ in range(min(self._per_text or len(candidates), len(candidates))):
            fixture = min(candidates, key=self._usage) if self._per_text else candidates[0]
            candidates.remove(fixture)
            self._uses.update(_balanced_values(fixture))
            if self._fixtures.setdefault(fixture.name, fixture).document != fixture.document:
                raise InputError(f"{fixture.name}: two different texts or fonts have one name")
            self.added += 1

    def _usage(self, fixture: Fixture) -> tuple[bool, int]:
        uses = sum(self._uses[value] for value in _balanced_values(fixture))
        return fixture.name in self._fixtures, uses


def _balanced_values(fixture: Fixture) -> Iterator[tuple[str, str]]:
    return ((tag, value) for tag, value in fixture.tags.items() if tag in _BALANCED_TAGS)
