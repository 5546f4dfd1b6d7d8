"use strict";

function sortBy(heading, descending) {
  const body = heading.closest("table").tBodies[0];
  const isNumeric = heading.classList.contains("n");
  const key = (row) => {
    const cell = row.cells[heading.cellIndex];
    return isNumeric ? parseFloat(cell.dataset.value) : cell.textContent;
  };
  const rows = Array.from(body.rows, (row) => [key(row), row]);
  rows.sort(([a], [b]) => {
    // Cells without a figure go last, in either direction.
    if (isNumeric && (isNaN(a) || isNaN(b))) return isNaN(a) - isNaN(b);
    return (isNumeric ? a - b : a.localeCompare(b)) * (descending ? -1 : 1);
  });
  body.append(...rows.map(([, row]) => row));
  for (const other of heading.parentElement.cells) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", descending ? "descending" : "ascending");
}

function makeSortable(root) {
  for (const heading of root.querySelectorAll(".sortable thead th")) {
    const button = document.createElement("button");
    button.append(...heading.childNodes);
    button.onclick = () => sortBy(heading, heading.getAttribute("aria-sort") === "ascending");
    heading.append(button);
  }
}

const filter = document.getElementById("filter");
const boards = document.getElementById("boards");
const unfiltered = boards?.innerHTML;

// Each file in filters/ calls this.
function showBoards(address, html) {
  if (address !== filter.value) return;
  boards.innerHTML = html;
  makeSortable(boards);
}

filter?.addEventListener("change", () => {
  if (!filter.value) return showBoards("", unfiltered);
  document.head.append(Object.assign(document.createElement("script"), { src: filter.value }));
});

function showChosenBackend() {
  for (const heading of document.querySelectorAll("th[data-backend]")) {
    if (location.hash !== `#${heading.dataset.backend}`) continue;
    // Beside the names, so that it is in view on any screen.
    const column = heading.cellIndex;
    for (const row of heading.closest("table").rows) row.cells[0].after(row.cells[column]);
    sortBy(heading, true);
  }
}

makeSortable(document);
showChosenBackend();
addEventListener("hashchange", showChosenBackend);
