// The filters, and the parts of the front page and of a group's page that follow them.
(async () => {
"use strict";

const failureNotice = document.getElementById("explorer-failed");
const data = window.explorerData;
const rules = data?.rules;

{% for part in ["results", "intervals", "ranking", "advice", "wording", "elements", "controls", "answer", "boards", "documents"] %}
{% include "explorer_" ~ part ~ ".js" %}


{% endfor %}
// Returns a function that draws only when its key differs from the one before.
function whenChanged(draw) {
  let drawn;
  return (key, ...values) => {
    if (drawn === JSON.stringify(key)) return;
    drawn = JSON.stringify(key);
    draw(...values);
  };
}

function frontPage() {
  const showControls = addControls();
  let groups;
  const rankGroups = whenChanged((filters) => {
    groups = byKind(matching(filters)).map((group) => ({
      ...group,
      scope: scopeTitle(group.kind, filters),
      ranking: mainRanking(group.documents),
    }));
    showBoards(groups);
  });
  const answer = whenChanged(showAnswers);
  return () => {
    const [filters, limits] = [chosenFilters(), chosenLimits()];
    rankGroups(filters, filters);
    showControls(filters, limits);
    answer([filters, limits], groups, limits);
    showDocuments(groups);
    document.getElementById("no-match").hidden = groups.length > 0;
    sortTables();
  };
}

function groupPage(list) {
  const groups = byKind(matching(JSON.parse(list.dataset.filters)));
  for (const group of groups) group.ranking = mainRanking(group.documents);
  addEventListener("hashchange", () => showDocuments(groups));
  return () => showDocuments(groups);
}

try {
  await loadColumns();
} catch {
  // The page stays as it was written, with figures for all documents and no filters.
  failureNotice.hidden = false;
  return;
}
const list = document.getElementById("document-lists");
const show = list.dataset.filters ? groupPage(list) : frontPage();
show();
pageView.listeners.push(show);
document.body.classList.add("exploring");
// The parts above a linked section have just grown.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}
})();
