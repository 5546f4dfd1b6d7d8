"""The gate's outcome for a terminal, and in Markdown."""

import textwrap
from collections.abc import Iterator

from pdfgauge.compare.bisection import FirstBadRelease
from pdfgauge.compare.outcome import Outcome, State, Verdict
from pdfgauge.report.markdown_text import code_span, fenced, joined_blocks, summary_start
from pdfgauge.report.privacy import WITHHELD
from pdfgauge.report.regressions import Describer, change_of, headline, metric_figure
from pdfgauge.report.text_tables import WIDTH, align_columns
from pdfgauge.scoring.metrics.registry import METRICS
from pdfgauge.text.display import printable

MAX_SHOWN = 20
_ACCEPT = "If these changes are meant, run the gate again with --accept and commit the baseline."
_RESCORE = (
    "Scores under different rules cannot be compared. To go on, run the extractor of the accepted "
    "commit again with this pdfgauge, and pass that run to `pdfgauge gate --accept`.\n"
    "Commit the new baseline, then run and gate your change again."
)
_MEANS = "Means over the results compared"
_OTHER_MEANS = "The other means did not move."


def for_terminal(outcome: Outcome, describe: Describer) -> str:
    lines = [f"{_MEANS}:", *_means(outcome), ""] if outcome.means else []
    lines += _regressions(outcome, describe)
    for title, items in _lists(outcome):
        lines += [f"{title}:", *(f"  - {printable(item)}" for item in items[:MAX_SHOWN])]
        lines += [*more_line(len(items)), ""]
    lines += [*_advice(outcome, describe), *_upgrade_lines(outcome, describe)]
    return "\n".join([*lines, headline(outcome)])


def for_bisection(found: FirstBadRelease, describe: Describer) -> str:
    name = found.run.record.backends[0].name
    lines = [*_regressions(found.outcome, describe)]
    suspects = " or ".join(map(str, [*found.untried, found.version]))
    if found.untried:
        lines.append(f"Could not try, and may be to blame: {', '.join(map(str, found.untried))}")
    lines.append(f"Last good release: {name} {found.last_good}")
    return "\n".join([*lines, f"First bad release: {name} {suspects}"])


def _means(outcome: Outcome) -> list[str]:
    """Return a table of each backend's first mean, such as CER, and of its others that moved."""
    rows = [["backend", "metric", "results", "before", "now", "change", ""]]
    first = {mean.backend: mean for mean in reversed(outcome.means)}
    for mean in outcome.means:
        change = mean.after - mean.before
        if change or mean is first[mean.backend]:
            is_better = (change > 0) == METRICS[mean.metric].higher_is_better
            rows.append(
                [
                    *(printable(mean.backend), mean.metric, f"{mean.results:,}"),
                    *(metric_figure(mean.metric, end) for end in (mean.before, mean.after)),
                    metric_figure(mean.metric, change, "+"),
                    "" if not change else "better" if is_better else "worse",
                ]
            )
    table = align_columns(rows, left={0, 1, 6}) if rows[1:] else []
    return [*table, _OTHER_MEANS] if len(rows[1:]) < len(outcome.means) else table


def _regressions(outcome: Outcome, describe: Describer) -> Iterator[str]:
    for verdict in outcome.regressions[:MAX_SHOWN]:
        yield f"{verdict.state.upper()}: {printable(_title(verdict))}"
        yield from (f"  {line}" for line in describe(verdict).lines())
        yield ""
    yield from more_line(len(outcome.regressions))


def as_markdown(outcome: Outcome, describe: Describer, max_bytes: int | None = None) -> str:
    """Return the outcome in Markdown, the worst first, cut between blocks at `max_bytes`."""
    return joined_blocks(_blocks(outcome, describe), max_bytes)


def _blocks(outcome: Outcome, describe: Describer) -> Iterator[str]:
    yield f"{summary_start('gate')}{headline(outcome)}\n"
    if outcome.means:
        yield fenced(f"**{_MEANS}**", _means(outcome))
    yield "".join(f"\n{line}\n" for line in _advice(outcome, describe))
    if upgrade := _upgrade_lines(outcome, describe):
        yield fenced("**The baseline is out of date**", upgrade)
    for verdict in outcome.regressions:
        heading = f"**{verdict.state.capitalize()}:** {code_span(_title(verdict))}"
        yield fenced(heading, describe(verdict).lines())
    for title, items in _lists(outcome):
        yield f"\n### {title}\n\n"
        yield from (f"- {code_span(item)}\n" for item in items)


def _lists(outcome: Outcome) -> Iterator[tuple[str, list[str]]]:
    unreadable = [
        verdict for verdict in outcome.verdicts if verdict.state is State.STILL_UNREADABLE
    ]
    new = [verdict for verdict in outcome.verdicts if verdict.state is State.NEW]
    lists = {
        "Could not compare": outcome.obstacles,
        "Not measured": outcome.unmeasured,
        "Versions": outcome.upgrades,
        "Improved": list(map(_with_change, outcome.improvements)),
        "Unreadable before and still, so no regression": list(map(_with_change, unreadable)),
        "New": [_title(verdict) for verdict in new if verdict.document not in outcome.gaps.added],
    }
    return ((title, items) for title, items in lists.items() if items)


def _advice(outcome: Outcome, describe: Describer) -> list[str]:
    if outcome.has_mixed_rules:
        return [_RESCORE]
    advice = [WITHHELD] if describe.withholds_from(outcome) else []
    is_unexplained = outcome.exit_code and not describe.upgrade_message(outcome)
    return [*advice, _ACCEPT] if is_unexplained else advice


def _upgrade_lines(outcome: Outcome, describe: Describer) -> list[str]:
    """Return the message on the gaps, wrapped, with its command whole on the last line."""
    text, _, command = describe.upgrade_message(outcome).partition("\n")
    return [*textwrap.wrap(text, WIDTH, break_on_hyphens=False), f"  {command}"] if text else []


def _title(verdict: Verdict) -> str:
    return f"{verdict.backend} on {verdict.document}"


def _with_change(verdict: Verdict) -> str:
    return f"{_title(verdict)}: {change_of(verdict)}"


def more_line(count: int) -> list[str]:
    return [f"  … and {count - MAX_SHOWN} more"] if count > MAX_SHOWN else []
