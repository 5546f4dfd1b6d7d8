"""A diff's outcome for a terminal, in Markdown, in JUnit XML and in JSON."""

import json
from collections.abc import Iterator
from dataclasses import asdict

from pdfgauge.diff.verdicts import DiffOutcome, FileDiff, Side, State
from pdfgauge.errors import NOT_COMPARABLE, REGRESSION
from pdfgauge.report.gate_text import MAX_SHOWN, more_line
from pdfgauge.report.junit import Case, junit_xml
from pdfgauge.report.markdown_text import code_span, fenced, joined_blocks, summary_start
from pdfgauge.report.privacy import WITHHELD
from pdfgauge.text.display import page_list, printable

_HEADLINES = {0: "PASSED", REGRESSION: "FAILED", NOT_COMPARABLE: "COULD NOT COMPARE"}
_CAUSE_TITLES = {State.WORSE: "Cause", State.BETTER: "Mended"}
_STRICT = "Unsure files pass; --strict fails on them."


def for_terminal(outcome: DiffOutcome) -> str:
    lines = [printable(_sides(outcome)), ""]
    for state in State:
        files = [file for file in _listed(outcome) if file.state is state]
        for file in files[:MAX_SHOWN]:
            lines.append(f"{state.upper()}: {printable(file.file)}")
            lines += [*(f"  {line}" for line in _lines(file)), ""]
        lines += more_line(len(files))
    return "\n".join([*lines, *_advice(outcome), _headline(outcome)])


def as_markdown(outcome: DiffOutcome, max_bytes: int | None = None) -> str:
    def blocks() -> Iterator[str]:
        yield f"{summary_start('diff')}{_headline(outcome)}\n\n{code_span(_sides(outcome))}\n"
        yield "".join(f"\n{line}\n" for line in _advice(outcome))
        for file in _listed(outcome):
            yield fenced(f"**{file.state.capitalize()}:** {code_span(file.file)}", _lines(file))

    return joined_blocks(blocks(), max_bytes)


def as_junit(outcome: DiffOutcome) -> str:
    def case(file: FileDiff) -> Case:
        names, lines = (_sides(outcome), file.file), _lines(file)
        if file.state.fails(is_strict=outcome.is_strict):
            return Case(*names, "failure", str(file.state), lines)
        if file.state is State.NOT_COMPARED:
            is_error = outcome.exit_code == NOT_COMPARABLE
            return Case(*names, "error" if is_error else "skipped", lines=lines)
        if file.state is State.SAME:
            return Case(*names)
        return Case(*names, "system-out", lines=[file.state.capitalize(), *lines])

    return junit_xml("diff", list(map(case, outcome.files)))


def as_json(outcome: DiffOutcome) -> str:
    totals = {"exit_code": outcome.exit_code, "counts": outcome.counts}
    return json.dumps(totals | asdict(outcome), indent=1)


def _listed(outcome: DiffOutcome) -> list[FileDiff]:
    return [file for file in outcome.files if file.state is not State.SAME]


def _lines(file: FileDiff) -> list[str]:
    lines = [file.basis[:1].upper() + file.basis[1:]]
    if file.cause:
        changed = f"{page_list(file.changed_pages)} of {file.pages}"
        where = changed if file.changed_pages else "the file, as its outputs mark no pages"
        read = f"; OCR read {page_list(file.ocr_pages)}" if file.ocr_pages else ""
        title = f"{_CAUSE_TITLES.get(file.state, 'Differs in')}: {file.cause}"
        first = f"{title} ({file.differences[0].message})" if file.differences else title
        lines += [f"Changed: {where}{read}", first]
    for number, difference in enumerate(file.differences):
        lines += [f"Also: {difference.message}"] if number else []
        lines += [f"Example: {difference.example}"] if difference.example else []
    lines += [f"Reproduce: {file.reproduce}"] if file.state is not State.NOT_COMPARED else []
    return list(map(printable, lines))


def _advice(outcome: DiffOutcome) -> list[str]:
    found = [item for file in outcome.files for item in file.differences]
    advice = [WITHHELD] if any(item.example is None for item in found) else []
    return [*advice, _STRICT] if outcome.counts[State.UNSURE] and not outcome.is_strict else advice


def _sides(outcome: DiffOutcome) -> str:
    def title(side: Side) -> str:
        is_said = side.version == "unknown" or side.backend.endswith(f"=={side.version}")
        return side.backend if is_said else f"{side.backend} {side.version}"

    return f"{title(outcome.old)} → {title(outcome.new)}"


def _headline(outcome: DiffOutcome) -> str:
    tally = ", ".join(f"{number} {state}" for state, number in outcome.counts.items() if number)
    return f"{_HEADLINES[outcome.exit_code]}: {tally}"
