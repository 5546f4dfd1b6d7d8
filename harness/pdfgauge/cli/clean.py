import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.errors import InputError
from pdfgauge.progress import log

_PIECE_BYTES = 1 << 16
# Beyond this length, only a shrinking sample of a text is searched for unrepairable damage.
_FULLY_EXAMINED_CHARACTERS = 1_000_000


def clean(
    file: Annotated[Path | None, Argument(help="Default: standard input.")] = None,
    nfkc: Annotated[bool, Option("--nfkc", help="Also apply full NFKC.")] = False,
    encoding: options.Encoding = "utf-8",
) -> None:
    """Clean extracted text, to standard output. What changed goes to standard error."""
    from pdfgauge.files import decode_pieces

    is_piped = file is None or str(file) == "-"
    name = "standard input" if is_piped else file
    with Path(str(file)).open("rb") if not is_piped else open(0, "rb", closefd=False) as source:
        if source.seekable() and os.path.sameopenfile(source.fileno(), 1) and not source.isatty():
            raise InputError(f"{name}: is also the output; write to another file")
        pieces = iter(lambda: source.read1(_PIECE_BYTES), b"")
        _clean(decode_pieces(pieces, name, encoding), nfkc=nfkc)


def _clean(pieces: Iterable[str], *, nfkc: bool) -> None:
    from pdfgauge.files import encode
    from pdfgauge.text.cleanup import clean_pieces, repairs
    from pdfgauge.text.findings import findings_of
    from pdfgauge.text.symptoms import examine

    repair_counts: Counter[str] = Counter()
    sample, sampled, seen, has_changed = [], 0, 0, False
    for original, cleaned in clean_pieces(pieces, nfkc=nfkc):
        sys.stdout.buffer.write(encode(cleaned))
        sys.stdout.buffer.flush()
        if cleaned != original:
            has_changed = True
            repair_counts += repairs(original)
        seen += len(cleaned)
        if sampled < _FULLY_EXAMINED_CHARACTERS + seen**0.7:
            sample.append(cleaned)
            sampled += len(cleaned)
    listed = ", ".join(f"{number:,} {what}" for what, number in repair_counts.items())
    log.warning(f"Cleaned: {listed or 'forms normalized'}." if has_changed else "Nothing to clean.")
    examples = {symptom.kind: symptom.example for symptom in examine("".join(sample))}
    for finding in findings_of(examples):
        log.warning(f"Cannot repair: {finding.message}, as in {finding.example}.")
