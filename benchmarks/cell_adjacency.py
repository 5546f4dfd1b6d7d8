"""The measure of the ICDAR 2013 table competition: the F1 of adjacency relations between cells.

Each cell that has text is related to the nearest such cell to its right in each of its rows, and
below it in each of its columns. A relation is the two texts and its direction. Texts are compared
without white space, letter case and leaders. The relations of all of a document's tables are
pooled, so a table that is missed or invented counts against it.
"""

import unicodedata
from collections import Counter, defaultdict
from itertools import pairwise, product

from pdfgauge.scoring.leaders import blank_leaders


def relations(tables):
    found = Counter()
    for table in tables:
        texts, lines = {}, defaultdict(list)
        for index, cell in enumerate(table.cells):
            text = unicodedata.normalize("NFKC", blank_leaders(cell.text))
            texts[index] = "".join(text.split()).casefold()
            rows = range(cell.row, cell.row + cell.row_span)
            columns = range(cell.column, cell.column + cell.column_span)
            for row, column in product(rows, columns) if texts[index] else ():
                lines["right", row].append((column, index))
                lines["below", column].append((row, index))
        pairs = {
            (direction, first, second)
            for (direction, _), line in lines.items()
            for (_, first), (_, second) in pairwise(sorted(line))
            if first != second
        }
        found.update((direction, texts[first], texts[second]) for direction, first, second in pairs)
    return found


def adjacency_f1(truth_tables, output_tables):
    truth, output = relations(truth_tables), relations(output_tables)
    return 2 * (truth & output).total() / (truth.total() + output.total())
