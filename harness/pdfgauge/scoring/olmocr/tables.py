"""The tables of an output as olmOCR-bench reads them, which is not as a browser does."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, product

from bs4 import BeautifulSoup, Tag

from pdfgauge.scoring.structure.grid import MAX_COLUMNS


@dataclass
class OlmocrTable:
    rows: list[list[str]] = field(default_factory=list)
    head_rows: set[int] = field(default_factory=set)
    label_columns: set[int] = field(default_factory=set)
    # The heads of each column, and the labels of each row.
    heads: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    labels: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))

    def padded(self) -> "OlmocrTable":
        width = max(map(len, self.rows), default=0)
        self.rows = [row + [""] * (width - len(row)) for row in self.rows]
        return self


def pipe_tables(text: str) -> Iterator[OlmocrTable]:
    """Yield a table for each run of two or more lines that have a pipe."""
    for has_pipes, group in groupby(text.split("\n"), lambda line: "|" in line):
        lines = list(group)
        if not has_pipes or len(lines) < 2:
            continue
        rows = [
            [cell.strip() for cell in line.strip().removeprefix("|").removesuffix("|").split("|")]
            for line in lines
            if line.strip().strip("-: |")
        ]
        table = OlmocrTable(rows, label_columns={0}).padded()
        for column, head in enumerate(table.rows[0] if rows else []):
            table.heads[column].append(head)
        for row in range(1, len(rows)):
            table.labels[row].append(rows[row][0])
        yield table


def html_tables(text: str) -> list[OlmocrTable]:
    """Return the HTML tables. This raises a ValueError for a span that is not a number."""
    if "<table" not in text.lower():
        return []
    soup = BeautifulSoup(text, "html.parser")
    for line_break in soup.find_all("br"):
        line_break.replace_with("\n")
    return list(map(_html_table, soup.find_all("table")))


def _html_table(element: Tag) -> OlmocrTable:
    """Read a table. A span over columns adds no place to its own row, so later cells move left."""
    table, rows = OlmocrTable(), element.find_all("tr")
    if thead := element.find("thead"):
        table.head_rows.update(map(rows.index, thead.find_all("tr")))
    spanned: dict[tuple[int, int], str] = {}
    wide_heads: list[tuple[int, str]] = []
    for row, row_element in enumerate(rows):
        texts, column = [], 0
        for cell in row_element.find_all(["th", "td"]):
            while (row, column) in spanned:
                texts.append(spanned[row, column])
                column += 1
            texts.append(text := cell.get_text().strip())
            height = int(str(cell.get("rowspan", "1")))
            width = min(int(str(cell.get("colspan", "1"))), MAX_COLUMNS)
            down, across = range(row, min(row + height, len(rows))), range(column, column + width)
            for place in product(down[1:], across):
                spanned[place] = text if place[1] == column else ""
            if cell.name == "th":
                table.head_rows.update([row, *down])
                table.label_columns.update(across)
                for covered in across:
                    table.heads[covered].append(text)
                if width > 1:
                    wide_heads.append((column, text))
            if height > 1 and (cell.name == "th" or column in table.label_columns):
                for covered in down if cell.name == "th" else down[1:]:
                    table.labels[covered].append(text)
            column += width
        table.rows.append(texts)

    # A head over several columns also heads every column to their right.
    data_rows = (texts for row, texts in enumerate(table.rows) if row not in table.head_rows)
    data_width = max(map(len, data_rows), default=0)
    for start, text in wide_heads:
        for column in range(start, data_width):
            table.heads[column].append(text)
    for row, texts in enumerate(table.rows):
        table.labels[row] += [
            text for column, text in enumerate(texts) if column in table.label_columns
        ]
    return table.padded()
