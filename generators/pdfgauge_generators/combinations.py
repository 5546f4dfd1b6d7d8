"""Crossing the factors of one set for one text or genre, without what cannot be made."""

import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path

from pdfgauge.corpus.documents import BUILT_IN_TEXT, ORIGIN
from pdfgauge.text.scripts import script_of
from pdfgauge_generators.composed_document import ComposedDocument
from pdfgauge_generators.composer import compose
from pdfgauge_generators.direct.encodings import ENCODINGS
from pdfgauge_generators.errors import FixtureError, UnsuitableError
from pdfgauge_generators.fixture import GenreFixture, TextFixture, Treatment
from pdfgauge_generators.fonts import FontStack
from pdfgauge_generators.genres.design import why_no_design
from pdfgauge_generators.genres.document import GenreDocument, write_document
from pdfgauge_generators.genres.hazards import NO_HAZARD
from pdfgauge_generators.languages import fonts_for
from pdfgauge_generators.layouts import LAYOUTS
from pdfgauge_generators.producers.pikepdf import DEFAULT_ENCODING
from pdfgauge_generators.producers.registry import PRODUCERS
from pdfgauge_generators.reprints import NO_REPRINT
from pdfgauge_generators.scans import SCANS
from pdfgauge_generators.source_text import SourceText
from pdfgauge_generators.suite import AS_PRODUCED, NO_SCAN, TAGGED, UNTAGGED, FactorSet
from pdfgauge_generators.variation import default_font, vary_layout

# The genre of the plain texts, which any layout can hold.
PROSE = "prose"


@dataclass
class Combinations:
    factors: FactorSet
    seed: int
    # Why the last combination was left out.
    last_reason: str = ""
    unsuitable_layouts: dict[str, str] = field(default_factory=dict)

    def of_text(self, source: SourceText) -> Iterator[TextFixture]:
        factors, text = self.factors, source.all_text()
        built_in = fonts_for(script_of(text), source.language)
        fonts = self._fonts(built_in) or [default_font(built_in, self.seed, source.name)]
        for layout, font in product(factors.layouts, fonts):
            try:
                varied = vary_layout(LAYOUTS[layout], self.seed, source.name)
                document = compose(source, varied, FontStack.for_text(font, text))
            except UnsuitableError as reason:
                self.last_reason = self.unsuitable_layouts[layout] = str(reason)
                continue
            except FixtureError as error:
                name = _name(source.name, factors.producers[0], layout, Path(font).stem)
                raise FixtureError(f"{name}: {error}") from None
            tags = {"text": source.name, "genre": PROSE, "layout": layout}
            tags |= {"flow": document.layout.flow, "hazard": NO_HAZARD}
            if source.is_built_in:
                tags[ORIGIN] = BUILT_IN_TEXT
            for treatment in self._treatments(document):
                name, all_tags, seed = self._described(document, treatment, tags, layout)
                yield TextFixture(name, document, treatment, all_tags, seed)

    def of_genre(self, text: str) -> Iterator[GenreFixture]:
        """Yield the fixtures of a genre's document, such as `paper-ar`."""
        factors, designs = self.factors, range(1, self.factors.designs + 1)
        usual = write_document(text, "", NO_HAZARD, None)
        fonts = self._fonts(fonts_for(usual.fonts.script, usual.language)) or [""]
        for design, hazard, font in product(designs, factors.hazards, fonts):
            try:
                document = write_document(text, f"{self.seed} {text} {design}", hazard, font)
            except UnsuitableError as reason:
                self.last_reason = str(reason)
                continue
            except FixtureError as error:
                raise FixtureError(f"{text}: {error}") from None
            tags = {"text": text, "genre": document.genre, "design": str(design)}
            tags |= {"flow": document.flow, "hazard": hazard, ORIGIN: BUILT_IN_TEXT}
            for treatment in self._treatments(document):
                name, all_tags, seed = self._described(
                    document, treatment, tags, f"design-{design}"
                )
                yield GenreFixture(name, document, treatment, all_tags, seed)

    def _fonts(self, built_in: tuple[str, ...]) -> list[str]:
        return [
            font for name in self.factors.fonts for font in (built_in if name == "*" else [name])
        ]

    def _treatments(self, document: ComposedDocument | GenreDocument) -> Iterator[Treatment]:
        factors = self.factors
        for producer, encoding, scan, reprint, tagging in product(
            factors.producers, factors.encodings, factors.scans, factors.reprints, factors.tagging
        ):
            if producer == "pikepdf" and encoding == AS_PRODUCED and scan == NO_SCAN:
                encoding = DEFAULT_ENCODING
            is_usual = tagging == AS_PRODUCED and PRODUCERS[producer].tags_by_default
            is_tagged = tagging == TAGGED or (is_usual and (scan, reprint) == (NO_SCAN, NO_REPRINT))
            treatment = Treatment(producer, encoding, scan, reprint, is_tagged)
            if reason := _why_impossible(treatment) or _why_unsupported(document, treatment):
                self.last_reason = reason
            else:
                yield treatment

    def _described(
        self,
        document: ComposedDocument | GenreDocument,
        treatment: Treatment,
        own_tags: dict[str, str],
        variant: str,
    ) -> tuple[str, dict[str, str], int]:
        """Return a fixture's name, tags and seed."""
        encoding, scan, reprint = treatment.encoding, treatment.scan, treatment.reprint
        font = document.fonts.main.regular.family
        tagging = TAGGED if treatment.is_tagged else UNTAGGED
        extras = [
            name
            for name in (own_tags["hazard"], encoding, reprint, scan)
            if name not in (NO_HAZARD, AS_PRODUCED, NO_REPRINT, NO_SCAN)
        ]
        keeps_tags = (scan, reprint) == (NO_SCAN, NO_REPRINT)
        if keeps_tags and treatment.is_tagged != PRODUCERS[treatment.producer].tags_by_default:
            extras.append(tagging)
        name = _name(own_tags["text"], treatment.producer, variant, font, *extras)
        is_recoverable = encoding not in ENCODINGS or ENCODINGS[encoding].is_recoverable
        tags = own_tags | {
            "script": document.fonts.script,
            "language": document.language,
            "producer": treatment.producer,
            "font": font,
            "encoding": encoding if scan == NO_SCAN else "image",
            "reprint": reprint,
            "tagging": tagging,
            "scan": scan,
            "kind": "scan" if scan != NO_SCAN else "text" if is_recoverable else "unrecoverable",
        }
        return name, tags, zlib.crc32(f"{self.seed} {name}".encode())


def slug(name: str) -> str:
    return re.sub(r"[\s_./\\]+", "-", name).strip("-") or "text"


def _name(text: str, *factors: str) -> str:
    return f"{text}/{'_'.join(slug(factor).lower() for factor in factors)}"


def _why_impossible(treatment: Treatment) -> str | None:
    is_scan, is_reprint = treatment.scan != NO_SCAN, treatment.reprint != NO_REPRINT
    if is_scan and treatment.encoding != AS_PRODUCED:
        return "a scan has no encoding"
    if is_reprint and (is_scan or treatment.encoding in ENCODINGS):
        return "a reprint would replace the scan or the encoding"
    if treatment.is_tagged and (is_scan or is_reprint):
        return "a scan or a reprint has no tags"
    if treatment.is_tagged and not PRODUCERS[treatment.producer].can_tag:
        return f"the producer {treatment.producer} writes no tags"
    if treatment.encoding in ENCODINGS and treatment.producer != "pikepdf":
        return f"only the producer pikepdf writes the encoding {treatment.encoding}"
    return None


def _why_unsupported(
    document: ComposedDocument | GenreDocument, treatment: Treatment
) -> str | None:
    producer = PRODUCERS[treatment.producer]
    is_mixed = treatment.scan in SCANS and SCANS[treatment.scan].is_mixed
    if isinstance(document, GenreDocument):
        if is_mixed:
            return "the scan mixed goes only with texts"
        if document.hazard != NO_HAZARD and treatment.producer != "chromium":
            return "only the producer chromium draws hazards"
        return why_no_design(document, producer.design_file)
    if is_mixed and not document.layout.running_heads:
        return "a mixed document needs the running-heads layout, which takes several pages"
    if reason := producer.why_unsupported(document):
        return reason
    if treatment.encoding not in ENCODINGS:
        return None
    texts = (passage.marker + passage.text for passage in document.passages())
    return ENCODINGS[treatment.encoding].refusal(document, set("".join(texts)))
