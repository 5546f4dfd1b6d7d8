"""Producers that have one of LibreOffice's programs export documents."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from pdfgauge.external.programs import ProgramError, call, install_line, version_of
from pdfgauge_generators.producers.producer import Producer, Source, font_environment


def office_producer(program: str, design_file: str) -> Producer:
    """Return the producer for `program`, which is writer, impress or calc."""
    return Producer(
        partial(_convert, program, Path(design_file).suffix),
        lambda: version_of("soffice"),
        batch_size=60,
        design_file=design_file,
        can_tag=True,
    )


def _convert(
    program: str, flat_suffix: str, sources: Sequence[Source], folder: Path
) -> Iterator[bytes]:
    environment = font_environment(sources, folder)
    paths = []
    for number, source in enumerate(sources):
        suffix = flat_suffix if isinstance(source.content, str) else ".docx"
        paths.append(folder / f"{number}{suffix}")
        paths[-1].write_bytes(source.data)
    target = "pdf"
    if sources[0].is_tagged:
        tagged = {"UseTaggedPDF": {"type": "boolean", "value": "true"}}
        target += f":{program}_pdf_Export:{json.dumps(tagged)}"
    # With the user's profile, an open LibreOffice would take over the job.
    options = [f"-env:UserInstallation={(folder / 'profile').as_uri()}", "--headless"]
    arguments = [*options, "--convert-to", target, "--outdir", str(folder), *map(str, paths)]
    call("soffice", arguments, environment=environment)
    for source, path in zip(sources, paths, strict=True):
        if not path.with_suffix(".pdf").is_file():
            raise ProgramError(
                f"{source.fixture.name}: soffice wrote no PDF; if its {program} is missing, run: "
                + install_line(["soffice"])
            )
        yield path.with_suffix(".pdf").read_bytes()
