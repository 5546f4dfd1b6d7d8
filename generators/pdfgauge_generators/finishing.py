"""Validating a rendered PDF, applying its fixture's last steps, and writing its truth."""

import logging
from io import BytesIO
from pathlib import Path

from pikepdf import Pdf

from pdfgauge.corpus.truth_files import write_truth
from pdfgauge_generators import validation
from pdfgauge_generators.errors import FixtureError
from pdfgauge_generators.fixture import Fixture, GenreFixture
from pdfgauge_generators.genres import validation as genre_validation
from pdfgauge_generators.genres.hazards import HAZARDS
from pdfgauge_generators.postprocessing import LOCKS, locked, reproducible, turned
from pdfgauge_generators.reprints import REPRINTS
from pdfgauge_generators.scans import SCANS, scanned

# The copy of a genre's PDF in which each run has its own colour. Validation uses it up.
MARKED_SUFFIX = ".marked"


def finish(fixture: Fixture, folder: Path) -> None:
    # playa warns of each oddity that we put into a PDF on purpose.
    logging.getLogger("playa").setLevel(logging.ERROR)
    path, treatment = folder / f"{fixture.name}.pdf", fixture.treatment
    pdf = path.read_bytes()
    with Pdf.open(BytesIO(pdf)) as opened:
        truth = fixture.document.truth(page_count=len(opened.pages))
    try:
        if isinstance(fixture, GenreFixture):
            marked = path.with_suffix(MARKED_SUFFIX)
            pdf = HAZARDS[fixture.document.hazard].apply(pdf, fixture.document.root())
            genre_validation.validate(pdf, marked.read_bytes(), fixture.document, truth)
            marked.unlink()
        else:
            validation.validate(pdf, fixture.document)
            if (turn := fixture.document.layout.turned) != "no":
                pdf = turned(pdf, upright_on_screen=turn == "by-rotate-key")
        if treatment.reprint in REPRINTS:
            pdf = REPRINTS[treatment.reprint].applied(pdf)
        if treatment.scan in SCANS:
            pdf = scanned(pdf, SCANS[treatment.scan], fixture.document.language, fixture.seed)
    except FixtureError as error:
        raise FixtureError(f"{fixture.name}: {error}") from None
    pdf = reproducible(pdf, is_packed=isinstance(fixture, GenreFixture))
    path.write_bytes(locked(pdf, treatment.encoding) if treatment.encoding in LOCKS else pdf)
    write_truth(path.with_suffix(".txt"), truth, fixture.tags)
