"""The gate's outcome for a terminal, and in Markdown."""

from collections.abc import Iterator

from pdfgauge.compare.bisection import FirstBadRelease
from pdfgauge.compare.gate import Outcome, State, Verdict
from pdfgauge.report.markdown_text import code_span, longest_backticks
from pdfgauge.report.regressions import Describer, change_of, headline
from pdfgauge.text.display import printable

MARKDOWN_START = "\n## pdfgauge gate: "

_MAX_SHOWN = 20
_CUT = "\n*The rest is cut off to fit the size limit.*\n"
_WITHHELD = "Examples from your own documents are left out; --include-content shows them."
_ACCEPT = "If these changes are meant, run the gate again with --accept and commit the baseline."


def for_terminal(outcome: Outcome, describe: Describer) -> str:
    lines = []
    for title, items in _lists(outcome):
        lines += [f"{title}:", *(f"  - {printable(item)}" for item in items[:_MAX_SHOWN])]
        lines += [*_more(len(items)), ""]
    advice = _advice(outcome, describe)
    return "\n".join([*lines, *_regressions(outcome, describe), *advice, headline(outcome)])


def for_bisection(found: FirstBadRelease, describe: Describer) -> str:
    name = found.run.record.backends[0].name
    lines = [*_regressions(found.outcome, describe)]
    suspects = " or ".join(map(str, [*found.untried, found.version]))
    if found.untried:
        lines.append(f"Could not try, and may be to blame: {', '.join(map(str, found.untried))}")
    lines.append(f"Last good release: {name} {found.last_good}")
    return "\n".join([*lines, f"First bad release: {name} {suspects}"])


def _regressions(outcome: Outcome, describe: Describer) -> Iterator[str]:
    for verdict in outcome.regressions[:_MAX_SHOWN]:
        yield f"{verdict.state.upper()}: {printable(_title(verdict))}"
        yield from (f"  {line}" for line in describe(verdict).lines())
        yield ""
    yield from _more(len(outcome.regressions))


def as_markdown(outcome: Outcome, describe: Describer, max_bytes: int | None = None) -> str:
    """Return the outcome in Markdown, regressions first, cut between blocks at `max_bytes`."""
    blocks: list[str] = []
    size = len(_CUT)
    for block in _blocks(outcome, describe):
        size += len(block.encode())
        if max_bytes is not None and size > max_bytes:
            return "".join([*blocks, _CUT]) if blocks else ""
        blocks.append(block)
    return "".join(blocks)


def _blocks(outcome: Outcome, describe: Describer) -> Iterator[str]:
    yield f"{MARKDOWN_START}{headline(outcome)}\n"
    yield "".join(f"\n{line}\n" for line in _advice(outcome, describe))
    for verdict in outcome.regressions:
        lines = describe(verdict).lines()
        fence = "```" + longest_backticks("".join(lines))
        heading = f"\n**{verdict.state.capitalize()}:** {code_span(_title(verdict))}\n"
        yield "\n".join([heading, f"{fence}text", *lines, fence, ""])
    for title, items in _lists(outcome):
        yield f"\n### {title}\n\n"
        yield from (f"- {code_span(item)}\n" for item in items)


def _lists(outcome: Outcome) -> Iterator[tuple[str, list[str]]]:
    improved = [f"{_title(verdict)}: {change_of(verdict)}" for verdict in outcome.improvements]
    lists = {
        "Could not compare": outcome.obstacles,
        "Not measured": outcome.unmeasured,
        "Versions": outcome.upgrades,
        "Improved": improved,
        "New": [_title(verdict) for verdict in outcome.verdicts if verdict.state is State.NEW],
    }
    return ((title, items) for title, items in lists.items() if items)


def _advice(outcome: Outcome, describe: Describer) -> list[str]:
    advice = [_WITHHELD] if describe.withholds_from(outcome) else []
    return [*advice, _ACCEPT] if outcome.exit_code else advice


def _title(verdict: Verdict) -> str:
    return f"{verdict.backend} on {verdict.document}"


def _more(count: int) -> list[str]:
    return [f"  … and {count - _MAX_SHOWN} more"] if count > _MAX_SHOWN else []
