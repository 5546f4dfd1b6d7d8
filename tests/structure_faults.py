"""Seeded tables and outlines in three scripts, and faults to plant in them.

A table is a list of rows. A cell is its text, or its text and its HTML attributes.
"""

from functools import partial
from itertools import cycle, islice, product

from table_recognition_metric import TEDS

import pdfgauge
from pdfgauge.text.findings import STRUCTURE_KINDS

WORDS = {
    "latin": "rent fuel timber wages freight tools paint rope glass nails sand lime tiles cable "
    "pumps stock north south early spare",
    "arabic": "إيجار وقود خشب أجور شحن أدوات طلاء حبال زجاج مسامير رمل جير بلاط أسلاك مضخات "
    "مخزون شمال جنوب مبكر احتياطي",
    "japanese": "家賃 燃料 木材 賃金 運賃 工具 塗料 ロープ ガラス 釘類 砂利 石灰 タイル 電線 "
    "ポンプ 在庫 北部 南部 早期 予備",
}
HEADS = {
    "latin": "Item Debit Credit Balance Quantity Price Tax Total Weight Discount",
    "arabic": "الصنف مدين دائن الرصيد الكمية السعر الضريبة المجموع الوزن الخصم",
    "japanese": "品目 借方 貸方 残高 数量 単価 税額 合計 重量 割引",
}


def phrases(random, script, count, length=2):
    """Distinct phrases, numbered if there are too few."""
    words, space = WORDS[script].split(), "" if script == "japanese" else " "
    if count > 200:
        return [f"{space.join(random.sample(words, length))} {index}" for index in range(count)]
    found = {}
    while len(found) < count:
        found[space.join(random.sample(words, length))] = None
    return list(found)


def random_table(random, script="latin", height=None, width=None):
    height, width = height or random.randint(5, 10), width or random.randint(3, 6)

    def value():
        amount = random.choice([f"{random.uniform(-99, 9999):,.2f}", str(random.randrange(200))])
        return "" if random.random() < 0.08 else amount

    rows = [
        [label, *(value() for _ in range(width - 1))]
        for label in phrases(random, script, height - 1)
    ]
    return [random.sample(HEADS[script].split(), width), *rows]


def html(table):
    def cell(content):
        text, attributes = (content, "") if isinstance(content, str) else content
        return f"<td {attributes}>{text}</td>"

    rows = ("<tr>" + "".join(map(cell, row)) + "</tr>" for row in table)
    return f"<table>{''.join(rows)}</table>"


def pipes(table):
    rows = [table[0], ["---"] * len(table[0]), *table[1:]]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def tabs(table):
    return "\n".join(map("\t".join, table))


def score(truth, output):
    return pdfgauge.score(truth, output, truth_format="markdown", markdown=True)


def reference_teds(truth, output):
    return TEDS()(*(f"<html><body>{html(table)}</body></html>" for table in (output, truth)))


# Each kind of damage returns a new table.


def misread(table, random):
    table = [list(row) for row in table]
    places = product(range(1, len(table)), range(min(map(len, table))))
    row, column = random.choice(
        [place for place in places if table[place[0]][place[1]]] or [(0, 0)]
    )
    text = table[row][column]
    index = random.randrange(len(text) or 1)
    table[row][column] = text[:index] + random.choice("xyz") + text[index + 1 :]
    return table


def row_lost(table, random):
    row = random.randrange(1, len(table))
    return table[:row] + table[row + 1 :]


def row_added(table, random):
    row = random.randrange(1, len(table) + 1)
    return [*table[:row], [str(random.randrange(999)) for _ in table[0]], *table[row:]]


def rows_joined(table, random):
    row = random.randrange(1, len(table) - 1)
    joined = [" ".join(pair).strip() for pair in zip(table[row], table[row + 1], strict=False)]
    return [*table[:row], joined, *table[row + 2 :]]


def rows_side_by_side(table, random):
    row = random.randrange(1, len(table) - 1)
    return [*table[:row], table[row] + table[row + 1], *table[row + 2 :]]


def row_split(table, random):
    row, cut = random.randrange(1, len(table)), random.randrange(1, len(table[0]))
    upper = [text if column < cut else "" for column, text in enumerate(table[row])]
    lower = [text if column >= cut else "" for column, text in enumerate(table[row])]
    return [*table[:row], upper, lower, *table[row + 1 :]]


def labels_lost(table, random):
    return [row[1:] for row in table]


def column_lost(table, random, first=0):
    column = random.randrange(first, len(table[0]))
    return [row[:column] + row[column + 1 :] for row in table]


def column_added(table, random):
    column = random.randrange(1, len(table[0]))
    return [[*row[:column], random.choice(["", "$"]), *row[column:]] for row in table]


def columns_joined(table, random):
    at = random.randrange(len(table[0]) - 1)
    return [[*row[:at], " ".join(row[at : at + 2]).strip(), *row[at + 2 :]] for row in table]


def column_split(table, random):
    return [[row[0][:3].strip(), row[0][3:].strip(), *row[1:]] for row in table]


def cell_lost(table, random):
    """The cells after it shift, which leaves the row short."""
    row, column = random.randrange(1, len(table)), random.randrange(len(table[0]) - 1)
    return [*table[:row], table[row][:column] + table[row][column + 1 :], *table[row + 1 :]]


def cells_shifted(table, random):
    row = random.randrange(1, len(table))
    return [*table[:row], ["", *table[row][:-1]], *table[row + 1 :]]


def values_swapped(table, random):
    first, second = random.sample(range(1, len(table[0])), 2)
    table = [list(row) for row in table]
    for row in table[1:]:
        row[first], row[second] = row[second], row[first]
    return table


def mirrored(table, random):
    return [row[::-1] for row in table]


def head_lost(table, random):
    return table[1:]


def with_group_head(table, *, spans):
    """The table under one more row, whose second cell heads all columns but the first."""
    others = len(table[0]) - 1
    if spans:
        top = [(table[0][0], "rowspan=2"), ("FY 24", f"colspan={others}")]
        return [top, table[0][1:], *table[1:]]
    return [[table[0][0], "FY 24", *[""] * (others - 1)], ["", *table[0][1:]], *table[1:]]


DAMAGE = [
    *(misread, misread, row_lost, row_added, rows_joined, rows_side_by_side, row_split),
    *(column_lost, column_added, columns_joined, column_split, cell_lost, cells_shifted),
]


def damaged_pair(random):
    """A table, and a copy with one to three kinds of damage. One in five also loses its spans."""
    table = random_table(random, random.choice(list(WORDS)), width=random.randint(4, 6))
    output = table
    for damage in random.sample(DAMAGE, random.randint(1, 3)):
        output = damage(output, random)
    if random.random() < 0.2:
        return with_group_head(table, spans=True), with_group_head(output, spans=False)
    return table, output


def random_outline(random, script):
    levels = [1, 2, 2]
    for _ in range(random.randint(2, 8)):
        levels.append(random.randint(1, min(levels[-1] + 1, 3)))
    return list(zip(levels, phrases(random, script, len(levels), 3), strict=True))


def markdown(outline):
    """Level 0 stands for a paragraph."""
    return "\n\n".join(f"{'#' * level} {text}".strip() for level, text in outline)


def _in_table(damage):
    def plant(random, script):
        table = random_table(random, script)
        write = html if damage is rows_side_by_side else random.choice([html, pipes, tabs])
        return random.choice([html, pipes, tabs])(table), write(damage(table, random))

    return plant


def _among_tables(change):
    def plant(random, script):
        width = random.randint(3, 6)
        first, second = (random_table(random, script, width=width) for _ in range(2))
        write = random.choice([html, pipes, tabs])
        return tuple("\n\n".join(map(write, tables)) for tables in change(first, second, random))

    return plant


def _split(first, second, random):
    row = random.randrange(2, len(second) - 1)
    return [first, second], [first, second[:row], second[row:]]


def _spans_lost(random, script):
    table = random_table(random, script)
    write = random.choice([html, pipes, tabs])
    return html(with_group_head(table, spans=True)), write(with_group_head(table, spans=False))


def _in_outline(change):
    def plant(random, script):
        outline = random_outline(random, script)
        index = random.randrange(len(outline))
        truth, output = (
            [*outline[:index], (level, outline[index][1]), *outline[index + 1 :]]
            for level in change(outline[index][0])
        )
        return markdown(truth), markdown(output)

    return plant


def _one_level_wrong(random, script):
    outline = random_outline(random, script)
    # The second and third headings are siblings, so no new level for one of them is right.
    index = random.choice([1, 2])
    changed = [*outline[:index], (random.choice([1, 3]), outline[index][1]), *outline[index + 1 :]]
    return markdown(outline), markdown(changed)


def _flattened(random, script):
    outline = random_outline(random, script)
    return markdown(outline), markdown([(2, text) for _, text in outline])


# The finding that names each fault, the metric that it lowers, and how to plant it.
FAULTS = [
    ("values-under-wrong-head", "cell_recall", _in_table(values_swapped)),
    ("values-under-wrong-head", "cell_recall", _in_table(cells_shifted)),
    ("table-mirrored", "teds", _in_table(mirrored)),
    ("rows-run-together", "cell_recall", _in_table(rows_joined)),
    ("rows-run-together", "cell_recall", _in_table(rows_side_by_side)),
    ("columns-run-together", "cell_recall", _in_table(columns_joined)),
    ("table-head-lost", "cell_recall", _in_table(head_lost)),
    ("cells-wrong", "cell_recall", _in_table(misread)),
    ("cells-wrong", "cell_recall", _in_table(row_lost)),
    ("cells-wrong", "cell_recall", _in_table(partial(column_lost, first=1))),
    ("row-label-lost", "cell_recall", _in_table(labels_lost)),
    ("table-missed", "teds", _among_tables(lambda one, two, _: ([one, two], [two]))),
    ("table-invented", "teds", _among_tables(lambda one, two, _: ([two], [one, two]))),
    ("tables-merged", "teds", _among_tables(lambda one, two, _: ([one, two], [one + two]))),
    ("table-split", "teds", _among_tables(_split)),
    ("spans-lost", "teds", _spans_lost),
    ("headings-lost", "heading_f1", _in_outline(lambda level: (level, 0))),
    ("body-as-headings", "heading_f1", _in_outline(lambda level: (0, level))),
    ("heading-levels-wrong", "heading_f1", _one_level_wrong),
    ("heading-levels-wrong", "heading_f1", _flattened),
]


def planted_faults(random, count):
    """Yield each fault's kind, whether its metric fell, and the findings of structure."""
    for (kind, metric, plant), script in islice(cycle(product(FAULTS, WORDS)), count):
        scored = score(*plant(random, script))
        named = {finding.kind for finding in scored.findings} & STRUCTURE_KINDS.keys()
        yield kind, scored.metrics[metric] < 1, named
