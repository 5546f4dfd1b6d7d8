// Numbers and conclusions in words, as report/wording.py and site/answers.py put them.

function say(sentence, values = {}) {
  return rules.sentences[sentence].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function grouped(number) {
  return String(number).replace(/\B(?=(\d{3})+$)/g, ",");
}

function count(number, noun) {
  return `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
}

function capitalized(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

function figure(value, decimals = 3) {
  if (!Number.isFinite(value)) return "-";
  let shown = rounded(value);
  // Python rounds an exact half to the even digit, and toFixed rounds it up.
  if (Math.abs(shown * 2 ** (decimals + 1)) % 2 === 1) {
    shown = (2 * Math.round((shown * 10 ** decimals) / 2)) / 10 ** decimals;
  }
  return shown.toFixed(decimals).replace(/^-(?=[0.]+$)/, "");
}

function milliseconds(seconds) {
  return figure(1000 * seconds, seconds < 0.01 ? 1 : 0);
}

function dollars(usd) {
  return usd === 0 ? "0" : figure(usd, Math.max(2, 1 - Math.floor(Math.log10(usd))));
}

function rangeText(standing) {
  return standing.interval?.map((end) => figure(end)).join("-") ?? "-";
}

function titles(backends, most = Infinity) {
  const listed = backends.slice(0, most).map((backend) => backend.title).join(", ");
  return backends.length > most ? `${listed} and ${backends.length - most} more` : listed;
}

function backendsOf(standings) {
  return standings.map((standing) => standing.backend);
}

function filtersText(filters) {
  return filters.map((pair) => pair.join(" = ")).join(", ");
}

function scopeTitle(kind, filters) {
  return [kind, filtersText(filters.filter(([tag]) => tag !== "kind"))].filter(Boolean).join(", ");
}

function sizeText({ documents, sources, metric }) {
  const sizes = `${count(documents.length, "document")}, ${count(sources, "text")}`;
  return metric === rules.metrics.cer ? sizes : `${sizes}, ranked by ${metric.words}`;
}

function apartTitle({ group }) {
  if (flagged("from tags", group).length) return say("apart_tags");
  return say(draftersOf(group).includes(rules.ourDrafter) ? "apart_drafts" : "apart_tuned");
}

// Returns what must be said wherever the backend is named the best, or "" if nothing must.
function reservation(ranking, { label }) {
  const doubts = doubtsOf(ranking.documents);
  const own = doubts.filter((doubt) => doubt.backends.includes(label)).length;
  if (own) return ` But ${count(own, "truth")} may be its own output.`;
  const drafted = draftersOf(ranking.group).filter((drafter) => drafter === label).length;
  if (drafted) return ` But it drafted ${count(drafted, "truth")}.`;
  const marked = doubts.filter((doubt) => doubt.kind === "marked").length;
  return marked ? ` But ${count(marked, "truth")} may be an extractor's output.` : "";
}

function otherContenders(ranking) {
  return count(ranking.contenders.length - 1, "backend");
}

function winnerSentence(ranking) {
  const [{ title: leader }, ...tied] = backendsOf(ranking.tied);
  if (ranking.isCircular) return say("no_winner_circular", { leader });
  if (!ranking.hasIntervals) return say("no_winner_few");
  if (ranking.winner) return say("winner", { leader }) + reservation(ranking, ranking.winner);
  if (tied.length) return say("no_winner_tied", { leader, others: titles(tied) });
  return say("no_winner_uneven", { leader, others: otherContenders(ranking) });
}

function* conclusions(ranking) {
  const { metric, shown, skipped, lacking, withoutCer, documents } = ranking;
  if (ranking.standings.length > 1) yield winnerSentence(ranking);
  const unsupported = ranking.unranked.filter((backend) => !skipped.has(backend));
  if (unsupported.length) yield say("unsupported", { backends: titles(unsupported) });
  if (skipped.size) {
    const most = count(Math.max(...skipped.values()), "PDF");
    yield say("skipped", { documents: most, backends: titles([...skipped.keys()]) });
  }
  if (ranking.plainText.length && shown.length < 2) yield say("add_markdown", metric);
  else if (!shown.length) yield say("add_backends");
  if (lacking) yield say("lacking", { documents: count(lacking, "document"), metric: metric.words });
  if (withoutCer && withoutCer < documents.length) {
    yield say("partly_cer", { number: grouped(documents.length - withoutCer) });
  }
  yield* truthNotes(ranking);
}

function* truthNotes({ group }) {
  const counts = [
    [flagged("from tags", group), "read from tags"],
    [draftersOf(group), "drafted by a backend"],
    [doubtsOf(group), "in doubt"],
  ].flatMap(([truths, what]) => (truths.length ? [`${grouped(truths.length)} ${what}`] : []));
  if (counts.length) yield `Of these truths: ${counts.join(", ")}. See the top of the page.`;
}

function isCostless({ metric, shown }) {
  return metric.isPartOfCer && shown.length > 0 && shown.every(({ mean }) => mean === 0);
}

function listUnder(lists, key, item) {
  lists.set(key, [...(lists.get(key) ?? []), item]);
}

function* aspectConclusions(aspects, main) {
  const [verdicts, alike] = [new Map(), new Map()];
  for (const [aspect, ranking] of aspects) {
    if (isCostless(ranking)) yield say("costless", { aspect });
    const isContest = ranking.standings.length > 1 && !ranking.metric.isPartOfCer;
    if (isContest && (ranking.hasIntervals || main.hasIntervals) && ranking.metric !== main.metric) {
      listUnder(verdicts, winnerSentence(ranking), aspect);
    }
  }
  for (const [verdict, names] of verdicts) yield `${capitalized(names.join(", "))}. ${verdict}`;
  for (const backend of data.backends) {
    const names = [...aspects.keys()].filter((name) => aspects.get(name).plainText.includes(backend));
    if (names.length) listUnder(alike, names.join(" or "), backend);
  }
  const lists = [...alike].map(([names, backends]) => `no ${names}: ${titles(backends)}`);
  if (lists.length) yield say("plain_text", { lists: lists.join("; ") });
}

function whyNoAdvice(ranking) {
  const { standings, metric } = ranking;
  if (ranking.isCircular) return say("circular", { leader: ranking.order[0].title });
  if (isOursUnopposed(ranking)) return say("unopposed", metric);
  if (!standings.length && ranking.plainText.length) return say("all_plain", metric);
  if (!standings.length) return say(ranking.apart.length ? "all_apart" : "none_supports");
  return say(metric.higherIsBetter && !standings[0].mean ? "all_zero" : "all_unreadable");
}

function howSure(ranking, [best, ...others]) {
  if (ranking.standings.length === 1) return say("alone");
  const ties = say("ties", { others: titles(backendsOf(others), rules.maxTiesNamed) });
  if (!ranking.hasIntervals) return others.length ? `${ties} ${say("few")}` : say("few");
  if (others.length) return ties;
  if (ranking.winner === best.backend) return say("clear");
  const isAhead = ranking.tied.length === 1 && ranking.tied[0] === best;
  return isAhead ? say("uneven", { others: otherContenders(ranking) }) : say("not_proven");
}

function* bestRival(ranking) {
  const rival = ranking.standings.find((standing) => !standing.backend.isOurs);
  if (!rival || rival === ranking.standings[0] || cerOf(rival, ranking) >= rules.unreadableCer) return;
  const seconds = perPage("seconds", rival.backend, ranking.documents);
  const facts = [
    rival.interval && `range ${rangeText(rival)}`,
    !isNaN(seconds) && `${milliseconds(seconds)} ms a page`,
    `licence ${rival.backend.licence}`,
  ].filter(Boolean).join(", ");
  yield say("rival", { backend: rival.backend.title, mean: figure(rival.mean), facts });
}

// Returns how sure the advice is and what to know beside it, or why there is none.
function verdict(ranking, advice) {
  const [best] = advice;
  if (!best) return [whyNoAdvice(ranking), ...bestRival(ranking)].join(" ");
  const sentences = [howSure(ranking, advice) + reservation(ranking, best.backend)];
  const strict = cerOf(best, ranking, rules.metrics.cer_strict);
  if (strict - cerOf(best, ranking) > rules.minGainFromCleaning) {
    sentences.push(say("clean", { cer: figure(strict) }));
  }
  return [...sentences, ...bestRival(ranking)].join(" ");
}
