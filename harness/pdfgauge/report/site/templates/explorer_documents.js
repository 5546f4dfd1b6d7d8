// The lists of the chosen documents. They are sorted as a whole, and then cut into pages.

const documentLists = document.getElementById("document-lists");
const pageSize = Number(documentLists.dataset.pageSize);

// Returns the backend that a link leads to. Links to a group's page name it after the #.
function linkedBackend() {
  const label = pageView.get("backend");
  return data.backends.find((other) => other.label === label || `#${other.slug}` === location.hash);
}

// The address holds "worst.LABEL", "best.LABEL", "a-z" or "z-a". Without one, the hardest are first.
function documentOrder() {
  const linked = linkedBackend();
  return pageView.get("sort.documents") || (linked ? `worst.${linked.label}` : "");
}

function sortedDocuments(documents, metric, order) {
  if (order === "a-z" || order === "z-a") {
    const { compare } = new Intl.Collator("en", { numeric: true });
    const sign = order === "a-z" ? 1 : -1;
    return documents.slice().sort((a, b) => sign * compare(data.names[a], data.names[b]));
  }
  const [, end, label] = order.match(/^(worst|best)\.(.*)$/) ?? [];
  const backend = data.backends.find((other) => other.label === label);
  const values = backend ? resultsOf(metric.name, backend) : columns.get("error");
  const sign = backend && (end === "worst") === metric.higherIsBetter ? 1 : -1;
  // Documents without a figure go last, in either direction.
  const compare = (a, b) => isNaN(a) - isNaN(b) || sign * (a - b) || 0;
  return documents.slice().sort((a, b) => compare(values[a], values[b]));
}

function documentRow(entry, backends, metric) {
  const address = `${documentLists.dataset.top}documents/${data.slugs[entry]}.html`;
  const result = (backend) => {
    const value = resultsOf(metric.name, backend)[entry];
    if (isNaN(value)) return { content: "-" };
    const status = data.statuses[resultsOf("status", backend)[entry]];
    const text = status === "ok" ? figure(value) : `${figure(value)} ${status}`;
    const error = Math.min(Math.max(metric.higherIsBetter ? 1 - value : value, 0), 1);
    const [background, colour] = rules.heat[Math.round(Math.sqrt(error) * (rules.heat.length - 1))];
    const content = element("a", { href: `${address}#${backend.slug}` }, text);
    return { content, value, style: `background:${background};color:${colour}` };
  };
  const name = element("a", { href: address }, element("bdi", {}, data.names[entry]));
  return [{ content: name }, ...backends.map(result)];
}

// Returns a button that changes the view. Its id lets it keep the focus once it is drawn again.
function viewButton(id, text, changes, attributes = {}) {
  const onclick = () => changes && pageView.change(changes);
  return element("button", { id, type: "button", onclick, ...attributes }, text);
}

// Returns the page that the address asks for, and the buttons that lead to the others.
function pager(parameter, size) {
  const last = Math.ceil(size / pageSize);
  // A group's later pages open where they would without a script, unless the order has changed.
  const usual = 1 + (documentOrder() ? 0 : Math.floor(documentLists.dataset.start / pageSize));
  const page = Math.min(Math.max(parseInt(pageView.get(parameter)) || usual, 1), last);
  const [start, end] = [(page - 1) * pageSize, Math.min(page * pageSize, size)];
  const turn = (text, target) => {
    const exists = target >= 1 && target <= last;
    const changes = exists && { [parameter]: String(target) };
    return viewButton(`${parameter}-${text}`, text, changes, { "aria-disabled": String(!exists) });
  };
  const place = element("span", {}, `${grouped(start + 1)} to ${grouped(end)} of ${grouped(size)}`);
  const buttons = [turn("Previous", page - 1), turn("Next", page + 1), place];
  return { start, end, controls: last > 1 ? [element("p", { class: "pager" }, buttons)] : [] };
}

function documentList(group, documents, metric, parameter) {
  const [order, linked] = [documentOrder(), linkedBackend()];
  // The linked backend stands beside the names, so that it is in view on any screen.
  const backends = group.ranking.order.slice().sort((a, b) => (b === linked) - (a === linked));
  const worstFirst = metric.higherIsBetter ? "ascending" : "descending";
  const bestFirst = metric.higherIsBetter ? "descending" : "ascending";
  const sortable = [
    ["Document", ["a-z", "ascending"], ["z-a", "descending"]],
    ...backends.map(({ title, label }) => [
      title,
      [`worst.${label}`, worstFirst],
      [`best.${label}`, bestFirst],
    ]),
  ];
  const buttons = sortable.map(([title, [first], [second]], at) => {
    const changes = { ...firstPages(), "sort.documents": order === first ? second : first };
    return viewButton(`${parameter}-sort-${at}`, title, changes);
  });
  const heads = sortable.map(([, ...orders]) => ({ "aria-sort": new Map(orders).get(order) }));
  const { start, end, controls } = pager(parameter, documents.length);
  const shown = sortedDocuments(documents, metric, order).slice(start, end);
  const rows = shown.map((entry) => documentRow(entry, backends, metric));
  const caption = `${metric.title} of each document${group.scope ? ` (${group.scope})` : ""}`;
  const [heading, table] = captionedTable(caption, buttons, rows, { isSortable: false, heads });
  table.id = `${parameter}-table`;
  return [heading, ...controls, table];
}

// Returns the documents under the first usual metric that each has.
function byUsualMetric(documents) {
  const flags = rules.usual.map((name) => columns.get(`has ${name}`));
  const places = documents.map((entry) => Math.max(flags.findIndex((has) => has[entry]), 0));
  return rules.usual
    .map((name, place) => [rules.metrics[name], documents.filter((_, at) => places[at] === place)])
    .filter(([, members]) => members.length);
}

function showDocuments(groups) {
  const focused = document.activeElement.id;
  const scrolled = [...documentLists.querySelectorAll("[id$=-table]")].map((table) => [
    table.id,
    table.scrollLeft,
  ]);
  let listsMade = 0;
  showByKind(documentLists, groups, (group) => {
    const lists = byUsualMetric(group.documents).flatMap(([metric, documents]) => {
      return documentList(group, documents, metric, listsMade++ ? `page.${listsMade}` : "page");
    });
    return [element("div", { "data-kind": data.kinds.indexOf(group.kind), tabindex: -1 }, lists)];
  });
  for (const [id, left] of scrolled) if (left) document.getElementById(id)?.scrollTo(left, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}
