"""Expanding a suite into the list of its fixtures."""

import re
import zlib
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from pdfgauge.corpus.documents import BUILT_IN, BUILT_IN_TEXT, ORIGIN
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge.text.scripts import script_of
from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.composer import compose
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.errors import FixtureError, UnsuitableError
from pdfgauge_generators.fixture import Fixture
from pdfgauge_generators.fonts import FontStack, is_font_file
from pdfgauge_generators.languages import fonts_for
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.producers.pikepdf import DEFAULT_ENCODING
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.scans import SCANS
from pdfgauge_generators.source_reader import read_built_in, read_source
from pdfgauge_generators.source_text import SourceText
from pdfgauge_generators.suite import AS_PRODUCED, NO_SCAN, FactorSet, is_text_file, read_suite
from pdfgauge_generators.variation import default_font, vary_layout, vary_text

_BALANCED_TAGS = ("producer", "layout", "font", "encoding", "scan")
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
        planner = _SetPlanner(factors, seed, fixtures)
        for name in factors.texts:
            if is_text_file(name):
                own_name, own_language = _slug(Path(name).stem), factors.language or language
                source = read_source(path.parent / name, own_name, own_language, encoding)
            else:
                source = read_built_in(name)
            planner.add(vary_text(source, seed))
        if is_own_text and number == 1 and planner.added:
            for layout, reason in planner.unsuitable_layouts.items():
                log.warning(f"Left out the layout {layout}: {reason}")
        if not planner.added and (number == 1 or not is_own_text):
            where = path if is_own_text else f"{path}: set {number}"
            raise InputError(f"{where}: no fixture can be made: {planner.last_reason}")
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


def _slug(name: str) -> str:
    return re.sub(r"[\s_./\\]+", "-", name).strip("-") or "text"


class _SetPlanner:
    def __init__(self, factors: FactorSet, seed: int, fixtures: dict[str, Fixture]) -> None:
        self.added = 0
        self.last_reason = ""
        self.unsuitable_layouts: dict[str, str] = {}
        self._factors = factors
        self._seed = seed
        self._fixtures = fixtures
        self._uses: Counter[tuple[str, str]] = Counter()

    def add(self, source: SourceText) -> None:
        """Add a fixture for each combination of factors that suits the text.

        If `per_text` is set, add only that many, choosing the least used combinations.
        """
        candidates = list(self._combinations(source))
        for _ in range(min(self._factors.per_text or len(candidates), len(candidates))):
            fixture = min(candidates, key=self._usage) if self._factors.per_text else candidates[0]
            candidates.remove(fixture)
            self._uses.update((tag, fixture.tags[tag]) for tag in _BALANCED_TAGS)
            if self._fixtures.setdefault(fixture.name, fixture).document != fixture.document:
                raise InputError(f"{fixture.name}: two different texts or fonts have one name")
            self.added += 1

    def _usage(self, fixture: Fixture) -> tuple[bool, int]:
        uses = sum(self._uses[tag, fixture.tags[tag]] for tag in _BALANCED_TAGS)
        return fixture.name in self._fixtures, uses

    def _combinations(self, source: SourceText) -> Iterator[Fixture]:
        factors, text = self._factors, source.all_text()
        built_in = fonts_for(script_of(text), source.language)
        fonts = [font for name in factors.fonts for font in (built_in if name == "*" else [name])]
        fonts = fonts or [default_font(built_in, self._seed, source.name)]
        for layout, font in product(factors.layouts, fonts):
            try:
                varied = vary_layout(LAYOUTS[layout], self._seed, source.name)
                document = compose(source, varied, FontStack.for_text(font, text))
            except UnsuitableError as reason:
                self.last_reason = self.unsuitable_layouts[layout] = str(reason)
                continue
            except FixtureError as error:
                name = _name(source.name, factors.producers[0], layout, Path(font).stem)
                raise FixtureError(f"{name}: {error}") from None
            for choice in product(factors.producers, factors.encodings, factors.scans):
                if refusal := _why_unsupported(document, *choice):
                    self.last_reason = refusal
                else:
                    yield self._fixture(source, document, layout, *choice)

    def _fixture(
        self,
        source: SourceText,
        document: ComposedDocument,
        layout: str,
        producer: str,
        encoding: str,
        scan: str,
    ) -> Fixture:
        if producer == "pikepdf" and encoding == AS_PRODUCED and scan == NO_SCAN:
            encoding = DEFAULT_ENCODING
        font = document.fonts.main.regular.family
        is_recoverable = encoding not in ENCODINGS or ENCODINGS[encoding].is_recoverable
        extras = [name for name in (encoding, scan) if name not in (AS_PRODUCED, NO_SCAN)]
        name = _name(source.name, producer, layout, font, *extras)
        tags = {
            "text": source.name,
            "script": document.fonts.script,
            "language": source.language,
            "producer": producer,
            "font": font,
            "layout": layout,
            "flow": document.layout.flow,
            "encoding": encoding if scan == NO_SCAN else "image",
            "scan": scan,
            "kind": "scan" if scan != NO_SCAN else "text" if is_recoverable else "unrecoverable",
        }
        if source.is_built_in:
            tags[ORIGIN] = BUILT_IN_TEXT
        seed = zlib.crc32(f"{self._seed} {name}".encode())
        return Fixture(name, document, producer, encoding, scan, tags, seed)


def _name(text: str, *factors: str) -> str:
    return f"{text}/{'_'.join(_slug(factor).lower() for factor in factors)}"


def _why_unsupported(
    document: ComposedDocument, producer: str, encoding: str, scan: str
) -> str | None:
    if reason := PRODUCERS[producer].why_unsupported(document):
        return reason
    if scan != NO_SCAN and encoding != AS_PRODUCED:
        return "a scan has no encoding"
    if scan in SCANS and SCANS[scan].is_mixed and not document.layout.running_heads:
        return "a mixed document needs the running-heads layout, which takes several pages"
    if encoding not in ENCODINGS:
        return None
    if producer != "pikepdf":
        return f"only the producer pikepdf writes the encoding {encoding}"
    texts = (passage.marker + passage.text for passage in document.passages())
    return ENCODINGS[encoding].refusal(document, set("".join(texts)))
