// Edits of a table's cells. Each takes the cells and the current one, and returns the new cells.

const ROW = { at: "row", span: "row_span" };
const COLUMN = { at: "column", span: "column_span" };

const end = (cell, axis) => cell[axis.at] + cell[axis.span];
const covers = (cell, axis, place) => cell[axis.at] <= place && place < end(cell, axis);
const size = (cells, axis) => Math.max(0, ...cells.map((cell) => end(cell, axis)));
const newCell = (text, row, column) => ({ text, row, column, row_span: 1, column_span: 1 });
const joined = (...texts) => texts.map((text) => text.trim()).filter(Boolean).join(" ");

export const rowCount = (cells) => size(cells, ROW);
export const cellAt = (cells, row, column) =>
  cells.find((cell) => covers(cell, ROW, row) && covers(cell, COLUMN, column));

// Returns the cells in reading order, with an empty one in each place that none covers.
function filled(cells, rows = size(cells, ROW), columns = size(cells, COLUMN)) {
  for (let row = 0; row < rows; row++) {
    const own = cells.filter((cell) => covers(cell, ROW, row));
    for (let column = 0; column < columns; column++) {
      if (!cellAt(own, row, column)) cells.push(newCell("", row, column));
    }
  }
  return cells.sort((one, other) => one.row - other.row || one.column - other.column);
}

function insert(cells, axis, place) {
  const [rows, columns] = [ROW, COLUMN].map((own) => size(cells, own) + (own === axis));
  for (const cell of cells) {
    if (cell[axis.at] >= place) cell[axis.at]++;
    else if (covers(cell, axis, place)) cell[axis.span]++;
  }
  return filled(cells, rows, columns);
}

function remove(cells, axis, place) {
  for (const cell of cells) {
    if (cell[axis.at] > place) cell[axis.at]--;
    else if (covers(cell, axis, place)) cell[axis.span]--;
  }
  return filled(cells.filter((cell) => cell[axis.span]));
}

// The cell grows over its neighbours, unless one of them reaches out beside it.
function merge(cells, cell, axis, across) {
  const next = cells.filter(
    (other) =>
      other[axis.at] === end(cell, axis) &&
      other[across.at] < end(cell, across) &&
      cell[across.at] < end(other, across),
  );
  const fits = (other) =>
    other[across.at] >= cell[across.at] &&
    end(other, across) <= end(cell, across) &&
    other[axis.span] === next[0][axis.span];
  if (!next.length || !next.every(fits)) return cells;
  cell.text = joined(cell.text, ...next.map((other) => other.text));
  cell[axis.span] += next[0][axis.span];
  return cells.filter((other) => !next.includes(other));
}

const restOfRow = (cells, cell) =>
  cells.filter((other) => other.row === cell.row && other.column > cell.column);

export const edits = {
  addRow: (cells, cell) => insert(cells, ROW, end(cell, ROW)),
  addRowAbove: (cells, cell) => insert(cells, ROW, cell.row),
  addColumnBefore: (cells, cell) => insert(cells, COLUMN, cell.column),
  addColumn: (cells, cell) => insert(cells, COLUMN, end(cell, COLUMN)),
  removeRow: (cells, cell) => remove(cells, ROW, cell.row),
  removeColumn: (cells, cell) => remove(cells, COLUMN, cell.column),
  mergeNext: (cells, cell) => merge(cells, cell, COLUMN, ROW),
  mergeBelow: (cells, cell) => merge(cells, cell, ROW, COLUMN),
  // A row whose cells wrapped was drafted as several.
  joinRow(cells, cell) {
    const next = end(cell, ROW);
    for (const lower of cells.filter((other) => other.row === next)) {
      const upper = cellAt(cells, next - 1, lower.column);
      [upper.text, lower.text] = [joined(upper.text, lower.text), ""];
    }
    return remove(cells, ROW, next);
  },
  // Many backends give a line for each cell, which makes a table of one column.
  refill(cells) {
    const columns = size(cells, COLUMN) + 1;
    const used = cells.slice(0, Math.max(cells.findLastIndex((cell) => cell.text) + 1, 1));
    const placed = used.map(({ text }, index) => newCell(text, Math.floor(index / columns), index % columns));
    return filled(placed, rowCount(placed), columns);
  },
  unmerge(cells, cell) {
    const [rows, columns] = [size(cells, ROW), size(cells, COLUMN)];
    cell.row_span = cell.column_span = 1;
    return filled(cells, rows, columns);
  },
};

// Moves the text after `offset` into the next cell, and the later texts on to the first empty one.
export function splitCell(cells, cell, offset) {
  if (restOfRow(cells, cell).every((other) => other.text)) {
    cells = insert(cells, COLUMN, size(cells, COLUMN));
  }
  let moving = cell.text.slice(offset).trim();
  cell.text = cell.text.slice(0, offset).trim();
  for (const other of restOfRow(cells, cell)) {
    [other.text, moving] = [moving, other.text];
    if (!moving) break;
  }
  return cells;
}

// Adds the next cell's text to this one, and moves the later texts of the row back by one cell.
export function joinCell(cells, cell) {
  const later = restOfRow(cells, cell);
  cell.text = joined(cell.text, later[0]?.text ?? "");
  later.forEach((other, index) => (other.text = later[index + 1]?.text ?? ""));
  return cells;
}

export function asText(cells) {
  const rows = Map.groupBy(cells, (cell) => cell.row).values();
  return [...rows].map((row) => row.map((cell) => cell.text).join("\t")).join("\n");
}
