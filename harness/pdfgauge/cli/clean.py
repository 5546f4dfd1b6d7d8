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
# Past so many characters, ever less of a text is searched for damage that cannot be repaired.
_EXAMINED_WHOLE = 1_000_000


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

    made: Counter[str] = Counter()
    sample, sampled, seen, has_changed = [], 0, 0, False
    for stretch, cleaned in clean_pieces(pieces, nfkc=nfkc):
        sys.stdout.buffer.write(encode(cleaned))
        sys.stdout.buffer.flush()
        if cleaned != stretch:
            has_changed = True
            made += repairs(stretch)
        seen += len(cleaned)
        if sampled < _EXAMINED_WHOLE + seen**0.7:
            sample.append(cleaned)
            sampled += len(cleaned)
    listed = ", ".join(f"{number:,} {what}" for what, number in made.items())
    log.warning(f"Cleaned: {listed or 'forms normalized'}." if has_changed else "Nothing to clean.")
    for finding in findings_of({each.kind: each.example for each in examine("".join(sample))}):
        log.warning(f"Cannot repair: {finding.message}, as in {finding.example}.")
