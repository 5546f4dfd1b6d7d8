"""An extracted table as rows, Markdown, CSV or a DataFrame."""

import csv
import io
import os
from pathlib import Path
from typing import TYPE_CHECKING

import regex

from pdfgauge.files import atomic_write
from pdfgauge.formats.markdown_writer import block_markdown
from pdfgauge.formats.text import table_text
from pdfgauge.model.chunks import Chunk
from pdfgauge.model.grid import grid_of, head_row_count

if TYPE_CHECKING:
    import pandas as pd

# A spreadsheet runs a cell that starts with one of these, also in its full-width form.
_FORMULA_START = regex.compile(r"\s*[-+=@－＋＝＠]")
# A signed amount has no operator, bracket or name in it. Dashes alone stand for an empty cell.
_SIGNED_NUMBER = regex.compile(
    r"-+|[-+]\s?(?:\p{Sc}\s?)?[.,]?\d+(?:[.,'’]\d+|\s\d{3})*(?:[eE][-+]?\d+)?(?:\s?[%\p{Sc}])?"
)


class ExtractedTable(Chunk):
    """A whole table, also where it goes on over several pages."""

    @property
    def text(self) -> str:
        return table_text(self.cells, "all")

    @property
    def rows(self) -> list[list[str]]:
        """The text of each place. A cell that spans rows is in each, and in its first column."""
        return [
            [cell.text if cell.column == column else "" for column, cell in enumerate(row)]
            for row in grid_of(self.cells)
        ]

    @property
    def markdown(self) -> str:
        return block_markdown(self) + "\n"

    def to_dataframe(self, *, header: bool = True) -> "pd.DataFrame":
        """Return the cells as strings. The head rows name the columns, unless `header` is false."""
        import pandas as pd

        if not header:
            return pd.DataFrame(self.rows)
        grid = grid_of(self.cells)
        head = grid[: head_row_count(grid)]
        names = [
            " ".join(dict.fromkeys(cell.text for cell in column if cell.text))
            for column in zip(*head, strict=True)
        ]
        return pd.DataFrame(self.rows[len(head) :], columns=names)

    def to_csv(self, path: str | os.PathLike[str] | None = None) -> str:
        """Return the rows as CSV, and write them to `path` in UTF-8 if it is given."""
        csv.writer(lines := io.StringIO()).writerows(map(_inert, row) for row in self.rows)
        if path is not None:
            atomic_write(Path(path), lines.getvalue())
        return lines.getvalue()


def _inert(text: str) -> str:
    """Return the text with an apostrophe before it, if a spreadsheet would run it as a formula."""
    return f"'{text}" if _FORMULA_START.match(text) and not _SIGNED_NUMBER.fullmatch(text) else text
