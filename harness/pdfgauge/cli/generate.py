from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from pdfgauge.cli import options
from pdfgauge.cli.progress_bar import progress_bar


def generate(
    suite: Annotated[
        str, Argument(help="core, full, scans, web, a TOML suite, or your own .txt or .md file.")
    ],
    output: Annotated[Path, Option("--output", "-o", metavar="DIR", help="The corpus's folder.")],
    seed: Annotated[
        int, Option(metavar="N", help="Vary paragraphs, numbers, widths, sizes and fonts.")
    ] = 0,
    font: Annotated[
        str | None, Option(metavar="FAMILY_OR_FILE", help="Set every fixture in this font.")
    ] = None,
    lang: Annotated[
        str | None, Option(metavar="L", help="Language of your text. Default: from its script.")
    ] = None,
    encoding: options.Encoding = "utf-8",
    jobs: options.Jobs = None,
) -> None:
    """Render texts into a corpus of PDFs or web pages with exact truth."""
    from pdfgauge.runs import generation

    with progress_bar() as on_progress:
        count = generation.generate(
            suite,
            output,
            seed=seed,
            font=font,
            language=lang,
            encoding=encoding,
            jobs=jobs,
            on_progress=on_progress,
        )
    print(f"{count} {'fixture' if count == 1 else 'fixtures'} in {output}")
