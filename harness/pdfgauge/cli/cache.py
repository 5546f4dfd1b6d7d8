from contextlib import closing
from pathlib import Path
from typing import Annotated

from typer import Option


def cache(
    clear: Annotated[bool, Option("--clear", help="Delete the cached outputs and scores.")] = False,
) -> None:
    """Show what the cache holds, or clear it."""
    from pdfgauge.files import cache_folder
    from pdfgauge.runs.cache import Cache, max_megabytes, outputs_folder

    with closing(Cache()) as outputs:
        if clear:
            outputs.clear()
        entries = outputs.count()
    folder = outputs_folder()
    size = f"{_megabytes(folder):,.1f} of at most {max_megabytes():,g} MB"
    print(f"Outputs and scores: {entries:,} entries, {size}, in {folder}")
    for name, title in (("environments", "Installed backends"), ("corpora", "Rendered corpora")):
        if (folder := cache_folder() / name).is_dir():
            print(f"{title}: {_megabytes(folder):,.0f} MB in {folder}, which you may delete")


def _megabytes(folder: Path) -> float:
    return sum(path.lstat().st_size for path in folder.rglob("*") if not path.is_dir()) / 1e6
