"""A table's cells as a grid of rows and columns."""

from collections.abc import Sequence

from pdfgauge.model.chunks import row_count
from pdfgauge.model.document import Cell

Grid = list[list[Cell]]


def grid_of(cells: Sequence[Cell]) -> Grid:
    """Return the cell that covers each place. A place that none covers gets an empty cell."""
    width = max((cell.column + cell.column_span for cell in cells), default=0)
    grid = [[Cell("", row, column) for column in range(width)] for row in range(row_count(cells))]
    for cell in cells:
        for row in grid[cell.row : cell.row + cell.row_span]:
            row[cell.column : cell.column + cell.column_span] = [cell] * cell.column_span
    return grid


def head_row_count(grid: Grid) -> int:
    """Return how many rows name the columns: the first, and those that its spans lead to."""
    count = 1
    while count < len(grid) - 1 and any(
        cell.row + cell.row_span > count or (cell.column_span > 1 and cell.text)
        for cell in grid[count - 1]
    ):
        count += 1
    return count
