"""Plain-text tables."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

WIDTH = 100


def align_columns(
    rows: Sequence[Sequence[str]], left: Collection[int], headers: int = 1, width: int = WIDTH
) -> list[str]:
    """Return lines of aligned columns, with a rule under the header rows."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= width else " "

    def line(cells: Sequence[str]) -> str:
        padded = []
        for index, cell in enumerate(cells):
            padding = " " * (widths[index] - cell_len(cell))
            padded.append(cell + padding if index in left else padding + cell)
        return gap.join(padded).rstrip()

    rule = ["-" * size for size in widths]
    return [line(cells) for cells in [*rows[:headers], rule, *rows[headers:]]]


def align_in_parts(rows: Sequence[Sequence[str]], headers: int) -> list[str]:
    """Align a table, splitting a wide one into stacked parts that each repeat the first column."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    parts: list[list[int]] = []
    for index in range(1, len(widths)):
        if not parts or sum(widths[kept] + 2 for kept in parts[-1]) + widths[index] > WIDTH:
            parts.append([0])
        parts[-1].append(index)
    tables = ([[row[index] for index in part] for row in rows] for part in parts)
    return [line for table in tables for line in ["", *align_columns(table, {0}, headers)]]
