// Ranking backends on a set of documents, as compare/ranking.py and compare/ranker.py do.

function rounded(value) {
  return Number(value.toFixed(rules.decimals));
}

function cappedValues(column, cap, backend, documents) {
  const [results, values] = [resultsOf(column, backend), new Float64Array(documents.length)];
  const most = cap ?? Infinity;
  for (let at = 0; at < values.length; at++) values[at] = Math.min(results[documents[at]], most);
  return values;
}

// Returns the mean of the values that were measured, or NaN if none was.
function measuredMean(column, cap, backend, documents) {
  if (!columns.has(column)) return NaN;
  let [sum, count] = [0, 0];
  for (const value of cappedValues(column, cap, backend, documents)) {
    if (!isNaN(value)) [sum, count] = [sum + value, count + 1];
  }
  return sum / count;
}

function metricMean(metric, backend, documents) {
  if (metric.plainText.includes(backend.label)) return NaN;
  return measuredMean(metric.name, metric.cap, backend, documents);
}

function perPage(column, backend, documents) {
  const [results, pages] = [resultsOf(column, backend), columns.get("pages")];
  let [sum, count] = [0, 0];
  for (const entry of documents) {
    if (!pages[entry] || isNaN(results[entry])) continue;
    sum += results[entry];
    count += pages[entry];
  }
  return sum / count;
}

function costOf1000Pages(backend, documents) {
  return Number((1000 * perPage("usd", backend, documents)).toPrecision(9));
}

function mainCause(backend, documents) {
  if (!metricMean(rules.metrics.cer_strict, backend, documents)) return undefined;
  const causes = Object.keys(rules.causes);
  const shares = causes.map((cause) => measuredMean(`cause ${cause}`, null, backend, documents));
  return causes[shares.indexOf(Math.max(...shares))];
}

// Ranks the backends on documents that all have the metric, whose values are in `column`.
function rank(documents, backends, metric, column, isOursApart) {
  const sign = metric.higherIsBetter ? -1 : 1;
  const sampling = sourceSampling(documents);
  const [shown, unranked, plainText, skipped] = [[], [], [], new Map()];
  for (const backend of backends) {
    const values = cappedValues(column, metric.cap, backend, documents);
    const mean = rounded(total(values) / values.length);
    if (isNaN(mean)) {
      const times = countWithStatus("skipped", backend, documents);
      if (times) skipped.set(backend, times);
      if (times < documents.length) unranked.push(backend);
    } else if (metric.plainText.includes(backend.label)) {
      plainText.push(backend);
    } else {
      const sums = sampling.sumsOf?.(values);
      shown.push({ backend, mean, sums, interval: sums && sampling.interval(sums) });
    }
  }
  shown.sort((a, b) => sign * (a.mean - b.mean) || a.backend.isOurs - b.backend.isOurs);
  const apart = shown.filter((standing) => isOursApart && standing.backend.isOurs);
  const standings = shown.filter((standing) => !apart.includes(standing));
  const isBehind = (standing, other) => {
    const gaps = standing.sums?.map((sum, source) => sign * (sum - other.sums[source]));
    return Boolean(gaps) && isProven(gaps);
  };
  for (const standing of standings) {
    standing.rank = 1 + standings.findIndex((other) => other.mean === standing.mean);
    standing.isBehindLeader = isBehind(standing, standings[0]);
  }
  const contenders = standings.filter((standing) => !standing.isBehindLeader);
  return {
    ...{ metric, documents, standings, apart, unranked, plainText, skipped, contenders, isBehind },
    sources: sampling.count,
    hasIntervals: Boolean(sampling.sumsOf),
    shown: [...standings, ...apart],
    order: [...standings, ...apart].map(({ backend }) => backend).concat(plainText, unranked),
    tied: contenders.filter((standing, place) => standing === standings[place]),
    winner: contenders.length === 1 && standings.length > 1 ? contenders[0].backend : undefined,
  };
}

// Ranks on those of a group's documents that have the metric, with the rules on fairness.
function rankGroup(group, backends, metric, column = metric.name) {
  const isOursApart = flagged("favours ours", group).length > 0;
  const ranked = (documents) => rank(documents, backends, metric, column, isOursApart);
  const measured = having(metric, group);
  const ranking = ranked(measured.length ? measured : group);
  const leader = ranking.standings[0]?.backend.label;
  let isCircular = doubtsOf(ranking.documents).some((doubt) => doubt.copied.includes(leader));
  const doubts = columns.get("doubt");
  const sound = ranking.documents.filter((entry) => doubts[entry] < 0);
  if (isCircular && sound.length) {
    const without = ranked(sound);
    isCircular = without.order[0] !== ranking.order[0] || without.winner !== ranking.winner;
  }
  return {
    ...ranking,
    ...{ group, isCircular },
    winner: isCircular ? undefined : ranking.winner,
    lacking: group.length - ranking.documents.length,
    withoutCer: ranking.documents.length - having(rules.metrics.cer, ranking.documents).length,
  };
}

function firstMetric(names, documents) {
  const metrics = names.map((name) => rules.metrics[name]);
  return metrics.find((metric) => having(metric, documents).length) ?? rules.metrics.cer;
}

function mainRanking(documents, backends = data.backends) {
  return rankGroup(documents, backends, firstMetric([rules.rankBy, ...rules.usual], documents));
}

function aspectRankings(documents) {
  const rankings = new Map();
  for (const [aspect, name] of rules.aspects) {
    if (rankings.has(aspect) || !flagged(`needs ${name}`, documents).length) continue;
    const metric = rules.metrics[name];
    const column = metric.isPartOfCer ? `cost ${name}` : name;
    rankings.set(aspect, rankGroup(documents, data.backends, metric, column));
  }
  return rankings;
}
