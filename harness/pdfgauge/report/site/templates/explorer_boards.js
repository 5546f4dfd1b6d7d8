// The leaderboards of the chosen documents, as site/tables.py makes them for a group.

function rangeCell(standing) {
  return numberCell(standing?.interval?.[0], rangeText(standing ?? {}));
}

function metricsBeside({ metric, withoutCer, documents }) {
  const ofAspect = (other) => metric.aspect && other.aspect === metric.aspect;
  const usual = rules.leaderboard.map((name) => rules.metrics[name]);
  const all = withoutCer === documents.length ? Object.values(rules.metrics).filter(ofAspect) : usual;
  return all.filter((other) => other !== metric);
}

function leaderboards(group) {
  const { ranking } = group;
  const [{ documents }, metrics] = [ranking, metricsBeside(ranking)];
  const row = (standing) => {
    const { backend, rank, mean } = standing;
    const failures = documents.length - countWithStatus("ok", backend, documents);
    const [seconds, cause] = [perPage("seconds", backend, documents), mainCause(backend, documents)];
    const usd = data.hasPrices ? [costOf1000Pages(backend, documents)] : [];
    return [
      { content: resultsLink(group, backend, element("bdi", {}, backend.title)) },
      numberCell(rank, figure(rank, 0)),
      numberCell(mean, rank === 1 ? element("b", {}, figure(mean)) : figure(mean)),
      rangeCell(standing),
      numberCell(failures, figure(failures, 0)),
      ...metrics.map((metric) => numberCell(metricMean(metric, backend, documents))),
      numberCell(seconds, milliseconds(seconds)),
      ...usd.map((cost) => numberCell(cost, dollars(cost))),
      numberCell(backend.peakMb, figure(backend.peakMb, 0)),
      { content: cause ?? "-", hint: rules.causes[cause] },
      ...[backend.licence, backend.runtime, backend.options].map((content) => ({ content })),
    ];
  };
  const heads = [
    ...["Backend", "Rank", ranking.metric.title, "95% range", "Failures"],
    ...metrics.map((metric) => metric.title),
    ...["ms a page", ...(data.hasPrices ? [rules.costTitle] : [])],
    ...["Peak MB", "Main cause", "Licence", "Runtime", "Options"],
  ];
  const { standings, apart } = ranking;
  return [
    ...captionedTable(`${group.scope}: ${sizeText(ranking)}`, heads, standings.map(row)),
    ...note([...conclusions(ranking)]),
    ...(apart.length ? captionedTable(apartTitle(ranking), heads, apart.map(row)) : []),
  ];
}

function aspectTitle(aspect, { metric, documents }) {
  const measure = metric.isPartOfCer ? "part of CER" : metric.shortTitle;
  const size = count(documents.length, "document");
  return `${capitalized(aspect)} (${measure === aspect ? size : `${measure}, ${size}`})`;
}

function aspectBoards(group, aspects) {
  const main = group.ranking;
  const shown = [...aspects].filter(
    ([, { shown, metric }]) => shown.length && (metric !== main.metric || metric.isPartOfCer),
  );
  if (shown.every(([, ranking]) => isCostless(ranking))) return [];
  const heads = shown.flatMap(([aspect, ranking]) => [
    aspectTitle(aspect, ranking),
    ...(ranking.hasIntervals ? ["95% range"] : []),
  ]);
  const row = (backend) => [
    { content: element("bdi", {}, backend.title) },
    ...shown.flatMap(([, ranking]) => {
      const standing = ranking.shown.find((other) => other.backend === backend);
      return [numberCell(standing?.mean), ...(ranking.hasIntervals ? [rangeCell(standing)] : [])];
    }),
  ];
  const board = (caption, part) => {
    const members = shown.flatMap(([, ranking]) => backendsOf(ranking[part]));
    const rows = main.order.filter((backend) => members.includes(backend)).map(row);
    return rows.length ? captionedTable(caption, ["Backend", ...heads], rows) : [];
  };
  const names = capitalized(shown.map(([aspect]) => aspect).join(", "));
  return [...board(`${names} (${group.scope})`, "standings"), ...board(apartTitle(main), "apart")];
}

function showBoards(groups) {
  showByKind(document.getElementById("boards"), groups, (group) => {
    const aspects = aspectRankings(group.documents);
    const notes = note([...aspectConclusions(aspects, group.ranking)]);
    return [...leaderboards(group), ...aspectBoards(group, aspects), ...notes];
  });
}
