// The one backend to use for each kind of the chosen documents, within the reader's limits.

const MISSED_LIMITS = { licence: "licence", ms: "time", usd: "cost", ocr: "OCR" };

function factList({ backend, mean, interval }, { metric, documents }) {
  const seconds = perPage("seconds", backend, documents);
  const usd = costOf1000Pages(backend, documents);
  const facts = [
    [metric.title, figure(mean)],
    ["95% range", interval ? rangeText({ interval }) : "too few texts"],
    ["ms a page", isNaN(seconds) ? "unknown" : milliseconds(seconds)],
    ...(data.hasPrices ? [[rules.costTitle, isNaN(usd) ? "unknown" : dollars(usd)]] : []),
    ["Licence", backend.licence],
    ["Options", backend.options],
  ];
  const fact = ([name, text]) => element("div", {}, element("dt", {}, name), element("dd", {}, text));
  return element("dl", {}, facts.map(fact));
}

// Returns what the reader gives up against the advice without limits, or nothing if that is unknown.
function* priceOfLimits(best, whole, limits) {
  const [free] = advise(whole);
  if (!free) return;
  if (free.backend === best?.backend) {
    yield "It is also the best without your limits.";
    return;
  }
  const missed = missedLimits(free.backend, limits, whole.documents);
  const names = missed.map((name) => MISSED_LIMITS[name]).join(" and ");
  const but = names && `, but it misses your limit on ${names}`;
  const { words } = whole.metric;
  yield `Without limits the best is ${free.backend.title}, with ${words} ${figure(free.mean)}${but}.`;
  if (!best) return;
  const own = whole.standings.find((standing) => standing.backend === best.backend);
  const proof = whole.isBehind(own, free) ? "a proven gap" : "a gap that is not proven";
  yield `Your limits cost ${figure(Math.abs(best.mean - free.mean))} in ${words}, ${proof}.`;
}

function usageLine({ usage, spec }) {
  const copy = element("button", { type: "button", "data-copy": "" }, "Copy");
  return [
    element("h4", {}, usage ? "The line that uses it" : "How to name it to pdfgauge"),
    element("div", { class: "command" }, element("pre", {}, usage || spec), copy),
  ];
}

function answerCard(group, limits) {
  const whole = group.ranking;
  const isLimited = Object.keys(limits).length > 0;
  const meets = (backend) => !missedLimits(backend, limits, whole.documents).length;
  // How sure the advice is depends only on the backends that the reader could use.
  const ranking = isLimited ? mainRanking(group.documents, data.backends.filter(meets)) : whole;
  // Limits that exclude the plain-text backends give ours no rival either.
  if (isOursUnopposed(whole)) ranking.plainText = whole.plainText;
  const advice = advise(ranking);
  const [best] = advice;
  const isEmptied = whole.standings.length > 0 && !ranking.standings.length;
  const sure = isEmptied ? "No ranked backend meets your limits." : verdict(ranking, advice);
  const ranked = count(whole.standings.length, "ranked backend");
  const among = isLimited && `, among the ${ranking.standings.length} of ${ranked} within your limits`;
  const price = isLimited ? [...priceOfLimits(best, whole, limits)] : [];
  const name = best && [
    "Use ",
    element("strong", {}, element("bdi", {}, best.backend.title)),
    element("small", {}, ` ${best.backend.version}`),
  ];
  return element(
    "article",
    { class: best ? "answer" : "answer none" },
    element("h3", {}, `${group.scope}: ${sizeText(ranking)}`),
    best && [element("p", { class: "name" }, name), factList(best, ranking)],
    ranking.standings.length > 0 && element("h4", {}, best ? "How sure" : "No answer", among),
    element("p", { class: "verdict" }, sure),
    price.length > 0 && element("p", { class: "price" }, price.join(" ")),
    best && usageLine(best.backend),
    best && element("p", {}, resultsLink(group, best.backend, "See its results, worst first")),
    note([...truthNotes(ranking)]),
  );
}

function showAnswers(groups, limits) {
  const cards = groups.map((group) => answerCard(group, limits));
  document.getElementById("answers").replaceChildren(...cards);
}
