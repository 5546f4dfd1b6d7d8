"use strict";

// The reader's choices live in the address's query, so that Back, reload and links keep them.
const pageView = {
  listeners: [],
  shown: location.search,

  get(name) {
    return new URLSearchParams(location.search).get(name) ?? "";
  },

  // Returns the query with these changes. A value of null removes its name.
  queryWith(changes) {
    const query = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(changes)) {
      if (value === null) query.delete(name);
      else query.set(name, value);
    }
    return String(query) && `?${query}`;
  },

  change(changes) {
    history.pushState(null, "", location.pathname + this.queryWith(changes) + location.hash);
    this.notify();
  },

  notify() {
    // A link to a section changes the address too, but not the view.
    if (this.shown === location.search) return;
    this.shown = location.search;
    for (const listener of this.listeners) listener();
  },
};
addEventListener("popstate", () => pageView.notify());

const unsortedRows = new WeakMap();

// Returns the name under which the address holds a table's order, such as "sort.leaderboard".
function sortParameter(table) {
  const section = table.closest("section[id], main");
  const place = [...section.querySelectorAll("table")].indexOf(table);
  return `sort.${section.id}${place ? `.${place + 1}` : ""}`;
}

// Returns a column's title, with its number if an earlier column has the same title.
function columnName(heading) {
  const title = heading.textContent;
  const first = [...heading.parentElement.cells].find((cell) => cell.textContent === title);
  return first === heading ? title : `${title}.${heading.cellIndex + 1}`;
}

function sortedRows(rows, heading, isDescending) {
  const isNumeric = heading.classList.contains("n");
  const keyed = rows.map((row) => {
    const cell = row.cells[heading.cellIndex];
    return [isNumeric ? parseFloat(cell.dataset.value) : cell.textContent, row];
  });
  keyed.sort(([a], [b]) => {
    // Cells without a figure go last, in either direction.
    if (isNumeric && (isNaN(a) || isNaN(b))) return isNaN(a) - isNaN(b);
    return (isNumeric ? a - b : a.localeCompare(b)) * (isDescending ? -1 : 1);
  });
  return keyed.map(([, row]) => row);
}

function addSortButtons(table) {
  unsortedRows.set(table, [...table.tBodies[0].rows]);
  for (const heading of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.onclick = () => {
      const direction = heading.getAttribute("aria-sort") === "ascending" ? "down" : "up";
      pageView.change({ [sortParameter(table)]: `${direction}.${columnName(heading)}` });
    };
    heading.append(button);
  }
}

// Puts the rows of every sortable table in the order that the address gives.
function sortTables() {
  for (const table of document.querySelectorAll("table.sortable")) {
    if (!unsortedRows.has(table)) addSortButtons(table);
    const order = pageView.get(sortParameter(table));
    if (order === (table.dataset.order ?? "")) continue;
    table.dataset.order = order;
    const [, direction, title] = order.match(/^(up|down)\.(.*)$/) ?? [];
    const headings = [...table.tHead.rows[0].cells];
    const chosen = headings.find((heading) => columnName(heading) === title);
    const rows = unsortedRows.get(table);
    table.tBodies[0].append(...(chosen ? sortedRows(rows, chosen, direction === "down") : rows));
    for (const heading of headings) heading.removeAttribute("aria-sort");
    chosen?.setAttribute("aria-sort", direction === "down" ? "descending" : "ascending");
  }
}

sortTables();
pageView.listeners.push(sortTables);
