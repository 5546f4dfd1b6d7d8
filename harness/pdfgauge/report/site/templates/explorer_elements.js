// Building elements. Names and tags only ever become text nodes or attributes, never markup.

const LONG_CELL = 24;
const openFolds = new Set();

// An attribute or a child that is undefined or false is left out.
function element(name, attributes, ...children) {
  const isGiven = (value) => value !== undefined && value !== false;
  const made = document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (key.startsWith("on")) made[key] = value;
    else if (isGiven(value)) made.setAttribute(key, value);
  }
  made.append(...children.flat().filter(isGiven));
  return made;
}

function note(sentences) {
  return sentences.length ? [element("p", { class: "note" }, sentences.join(" "))] : [];
}

// A cell has `content` and may have `value`, the number that it shows, `hint` and `style`.
function numberCell(value, text = figure(value)) {
  return { content: text, value: Number.isFinite(value) ? value : undefined };
}

// Returns a heading and a table with the markup of blocks.html. `heads` holds their attributes.
function captionedTable(caption, titles, rows, { isSortable = true, heads = [] } = {}) {
  const heading = element("h3", {}, caption);
  if (!rows.length) return [heading];
  const classes = titles.map((_, at) => rows.some((row) => row[at].value !== undefined) && "n");
  const cell = ({ content, value, hint, style }, at) => {
    const kind = classes[at] || (at > 0 && content.length > LONG_CELL && "long");
    const attributes = { class: kind, "data-value": value, title: hint, style };
    return element(at ? "td" : "th", { scope: !at && "row", ...attributes }, content);
  };
  const head = (title, at) => element("th", { scope: "col", class: classes[at], ...heads[at] }, title);
  const table = element(
    "table",
    { class: isSortable && "sortable" },
    element("thead", {}, element("tr", {}, titles.map(head))),
    element("tbody", {}, rows.map((row) => element("tr", {}, row.map(cell)))),
  );
  const region = { class: "scroll", role: "region", tabindex: 0, "aria-label": caption };
  return [heading, element("div", region, table)];
}

// Fills the container with the first kind's elements, and with a fold for each other kind's.
function showByKind(container, groups, elementsOf) {
  const fold = (group) => {
    const key = `${container.id} ${group.kind}`;
    const ontoggle = ({ target }) => (target.open ? openFolds.add(key) : openFolds.delete(key));
    const size = count(group.documents.length, "document");
    const summary = element("summary", {}, `${group.kind} (${size})`);
    const attributes = { class: "folded", open: openFolds.has(key), ontoggle };
    return element("details", attributes, summary, elementsOf(group));
  };
  container.replaceChildren(...groups.flatMap((group, at) => (at ? fold : elementsOf)(group)));
}

// Returns the changes that turn every list of documents back to its first page.
function firstPages() {
  const names = [...new URLSearchParams(location.search).keys()];
  return Object.fromEntries(names.filter((name) => /^page\b/.test(name)).map((name) => [name, null]));
}

// Returns a link to the group's list of documents, with the backend's worst ones first.
function resultsLink(group, backend, ...children) {
  const changes = () => ({ ...firstPages(), backend: backend.label, "sort.documents": null });
  const address = () => `${pageView.queryWith(changes())}#documents`;
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    openFolds.add(`document-lists ${group.kind}`);
    history.pushState(null, "", address());
    pageView.notify();
    const list = document.querySelector(`[data-kind="${data.kinds.indexOf(group.kind)}"]`);
    list.closest("details")?.setAttribute("open", "");
    list.focus({ preventScroll: true });
    list.scrollIntoView();
  };
  return element("a", { href: address(), onclick }, ...children);
}
