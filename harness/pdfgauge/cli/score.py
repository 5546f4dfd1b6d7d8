import json
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.model.document import Document

_ENCODING_OPTION = "--output-encoding"


def score(
    truth: Annotated[Path, Argument(help="What the document really holds, in any format.")],
    output: Annotated[Path, Argument(help="What an extractor wrote: text, ALTO, PAGE or hOCR.")],
    profile: options.Profile = "default",
    unit: options.Unit = "codepoint",
    markdown: Annotated[bool, Option("--markdown", help="Read OUTPUT as Markdown.")] = False,
    tokenizer: options.Tokenizer = None,
    encoding: Annotated[
        str, Option(metavar="NAME", help="Encoding of TRUTH, where no BOM gives it.")
    ] = "utf-8",
    output_encoding: Annotated[
        str, Option(metavar="NAME", help="Encoding of OUTPUT, where no BOM gives it.")
    ] = "utf-8",
    as_json: options.AsJson = False,
) -> None:
    """Score an output against its truth, and say why they differ."""
    from pdfgauge.corpus.truth import check_length
    from pdfgauge.corpus.truth_kinds import TruthFile, read_named_truth
    from pdfgauge.files import decode, read_bytes
    from pdfgauge.formats.transcriptions import is_transcription, parse_transcription
    from pdfgauge.report.explanation import explanation_lines
    from pdfgauge.scoring import scorer

    known = read_named_truth(TruthFile(truth, encoding))
    data = read_bytes(output)
    extracted: str | Document
    if is_transcription(data):
        extracted = parse_transcription(data, output, output_encoding, _ENCODING_OPTION).document
        check_length(extracted.text, output)
    else:
        extracted = decode(data, output, output_encoding, _ENCODING_OPTION)
        check_length(extracted, output)
    result = scorer.score(
        known, extracted, profile=profile, unit=unit, markdown=markdown, tokenizer=tokenizer
    )
    lines = [json.dumps(result.as_dict(), indent=1)] if as_json else explanation_lines(result)
    print("\n".join(lines))
