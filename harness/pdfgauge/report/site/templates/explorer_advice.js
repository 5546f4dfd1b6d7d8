// Choosing the backends to recommend, as compare/advice.py does, and the reader's limits.

function cerOf(standing, ranking, metric = rules.metrics.cer) {
  return metricMean(metric, standing.backend, ranking.documents) || 0;
}

function isOursUnopposed({ standings, plainText }) {
  return standings.length === 1 && plainText.length > 0 && standings[0].backend.isOurs;
}

// Returns the standing to recommend and those tied with it, or none.
function advise(ranking) {
  if (ranking.isCircular || isOursUnopposed(ranking)) return [];
  const usable = ranking.standings
    .filter((standing) => cerOf(standing, ranking) < rules.unreadableCer)
    .filter((standing) => !ranking.metric.higherIsBetter || standing.mean > 0);
  if (!ranking.hasIntervals) {
    return usable.filter((standing) => Math.abs(standing.mean - usable[0].mean) < rules.tie);
  }
  const best = usable.filter((standing) => ranking.tied.includes(standing));
  return best.length ? best : usable.slice(0, 1);
}

// Returns the names of the limits that a backend misses. An unknown figure meets no limit.
function missedLimits(backend, limits, documents) {
  const meets = {
    licence: () => backend.licenceLimits[limits.licence],
    ms: () => rounded(1000 * perPage("seconds", backend, documents)) <= Number(limits.ms),
    usd: () => costOf1000Pages(backend, documents) <= Number(limits.usd),
    ocr: () => !backend.isOcr,
  };
  return Object.keys(limits).filter((name) => !meets[name]());
}
