"""Formatting the verdicts of `check` as plain text."""

from collections import Counter
from collections.abc import Callable, Iterator

from pdfgauge.check.verdicts import NEAR, FileVerdict, Remark, SetVerdict
from pdfgauge.text.display import count, page_list, printable, some_of
from pdfgauge.text.findings import quote

_MAX_FILES_IN_DETAIL = 5
_MAX_NAMED = 8
_MAX_FINDINGS = 3


def as_text(verdict: SetVerdict, *, in_detail: bool) -> str:
    files = [file for file in verdict.files if file.is_read or file.findings]
    if in_detail or len(files) <= _MAX_FILES_IN_DETAIL:
        lines = [line for file in files for line in [*_detail(file, verdict.title), ""]]
    else:
        lines = [*(_one_line(file, verdict.title) for file in files), ""]
    if len(files) > 1:
        lines += _summary(verdict)
    if any(candidate.estimated_cer is not None for file in files for candidate in file.backends):
        lines.append("Figures with ~ are estimates against OCR, and include its errors.")
    return "\n".join(map(printable, lines)).rstrip()


def _detail(verdict: FileVerdict, title: Callable[[str], str]) -> Iterator[str]:
    facts = [count(verdict.pages, "page")] if verdict.pages else []
    facts += [f"sampled {page_list(verdict.sampled_pages)}"] if verdict.sampled_pages else []
    facts += [f"language {verdict.language}"] if verdict.language else []
    yield verdict.path + (f" ({'; '.join(facts)})" if facts else "")
    for fault in remarks_on(verdict, None):
        yield f"  THE PDF: {sentence(fault)}"
    if verdict.ocr_pages:
        yield f"  Use OCR for {page_list(verdict.ocr_pages)}."
    if verdict.best:
        rest = " for the rest" if verdict.ocr_pages and verdict.backends else ""
        confidence = f"Confidence: {verdict.confidence}; {verdict.basis}."
        yield f"  Use {title(verdict.best)}{rest}. {confidence}"
        yield from [f"    {verdict.usage}"] if verdict.usage else []
    elif verdict.backends and not remarks_on(verdict, None):
        yield "  None of these backends reads it. Try others, or OCR."
    width = max((len(candidate.title) for candidate in verdict.backends), default=0)
    for candidate in verdict.backends:
        estimate = "" if candidate.estimated_cer is None else f"CER ~{candidate.estimated_cer:.2f}"
        findings = remarks_on(verdict, candidate.backend)[:_MAX_FINDINGS]
        first, *others = map(sentence, findings) if findings else ["Nothing found."]
        yield f"  {candidate.title:{width}}  {estimate:9}  {first}"
        yield from (f"  {'':{width}}  {'':9}  {other}" for other in others)
    yield from _orders(verdict, title)
    yield from _structure(verdict, title)
    if verdict.disputed_values:
        yield "  Look at these on the page; only some of the good backends give them:"
        for dispute in verdict.disputed_values[:_MAX_NAMED]:
            yield f"    {dispute.value}  ({', '.join(map(title, dispute.backends))})"


def _orders(verdict: FileVerdict, title: Callable[[str], str]) -> Iterator[str]:
    for dispute in verdict.disputed_orders[:_MAX_FINDINGS]:
        yield f"  Page {dispute.page} is read in two orders, and the evidence cannot decide:"
        for reading in dispute.readings:
            yield f"    {', '.join(map(title, reading.backends))}:"
            yield f"      … {reading.text} …"


def _structure(verdict: FileVerdict, title: Callable[[str], str]) -> Iterator[str]:
    marking = [candidate for candidate in verdict.backends if candidate.tables is not None]
    if any(candidate.tables or candidate.headings for candidate in marking):
        yield "  Only Markdown marks tables and headings. They do not count in the ranking:"
        for candidate in marking:
            tables, headings = candidate.tables or 0, candidate.headings or 0
            yield f"    {candidate.title}: {count(tables, 'table')}, {count(headings, 'heading')}"
    for dispute in verdict.disputed_structure[:_MAX_NAMED]:
        views = [f"{shape} in {title(backend)}" for backend, shape in dispute.found_by.items()]
        views += [f"not in {', '.join(map(title, dispute.missed_by))}"] if dispute.missed_by else []
        place = f" on page {dispute.page}" if dispute.page else ""
        yield f"    The {dispute.kind} {quote(dispute.text)}{place}: {'; '.join(views)}"


def _one_line(verdict: FileVerdict, title: Callable[[str], str]) -> str:
    parts = [fault.message for fault in remarks_on(verdict, None)]
    if verdict.best:
        estimate = verdict.backends[0].estimated_cer if verdict.backends else None
        figure = "" if estimate is None else f", CER ~{estimate:.2f}"
        noun = "" if verdict.confidence == "too little text" else " confidence"
        parts.append(f"use {title(verdict.best)} ({verdict.confidence}{noun}{figure})")
        parts += [", ".join(remark.kind for remark in remarks_on(verdict, verdict.best))]
        if verdict.is_order_in_doubt:
            parts.append("the backends differ in order")
        if any(dispute.kind == "table" for dispute in verdict.disputed_structure):
            parts.append("they differ on tables")
    elif verdict.ocr_pages:
        parts.append("use OCR")
    if len(verdict.sampled_pages) < (verdict.pages or 0) and verdict.backends:
        parts.append(f"sampled {page_list(verdict.sampled_pages)}")
    return f"{verdict.path}: {'; '.join(filter(None, parts)) or 'no backend reads it'}"


def _summary(verdict: SetVerdict) -> Iterator[str]:
    files = verdict.files
    yield f"== {count(len(files), 'file')}"
    yield from filter(None, [how_many_were_read(verdict)])
    if scans := [file.path for file in files if file.ocr_pages]:
        yield f"Need OCR, in whole or in part: {len(scans)} ({some_of(scans, 3)})"
    if unread := [file.path for file in files if _is_unreadable(file)]:
        yield f"Could not be read: {len(unread)} ({some_of(unread, 3)})"
    read = [file for file in files if file.best]
    if verdict.best:
        rest = " that were read, and for the rest" if how_many_were_read(verdict) else ""
        yield (
            f"Use {verdict.title(verdict.best)} for the {count(verdict.compared, 'file')} "
            f"with a text layer{rest}. Confidence: {verdict.confidence}."
        )
        yield from [f"  {verdict.usage}"] if verdict.usage else []
        yield f"Files on which a backend is within {NEAR} of the best, and its usual findings:"
        width = max(len(verdict.title(backend)) for backend in verdict.good_on)
        for backend, good in verdict.good_on.items():
            kinds = Counter(
                remark.kind for file in read for remark in remarks_on(file, backend)[:1]
            )
            common = ", ".join(f"{kind} {number}" for kind, number in kinds.most_common(3))
            yield f"  {verdict.title(backend):{width}}  {good:>4}  {common}".rstrip()
        yield from _structure_totals(verdict)


def _structure_totals(verdict: SetVerdict) -> Iterator[str]:
    candidates = [candidate for file in verdict.files for candidate in file.backends]
    for backend in verdict.good_on:
        own = [candidate for candidate in candidates if candidate.backend == backend]
        tables = sum(candidate.tables or 0 for candidate in own)
        headings = sum(candidate.headings or 0 for candidate in own)
        if any(candidate.tables is not None for candidate in own):
            found = f"{count(tables, 'table')} and {count(headings, 'heading')}"
            yield f"{verdict.title(backend)} marks {found} on the sampled pages."


def how_many_were_read(verdict: SetVerdict) -> str:
    """Return a sentence on the sample of a large folder, or "" if every file was read."""
    read, total = sum(file.is_read for file in verdict.files), len(verdict.files)
    if read == total:
        return ""
    return (
        f"Read {read:,} of {total:,} files, chosen at random, since more would hardly change the "
        "advice. The others were only opened, to find scans and locked or damaged files. "
        "--read-all reads them too."
    )


def _is_unreadable(file: FileVerdict) -> bool:
    return not file.best and not file.ocr_pages and (file.is_read or file.pages is None)


def remarks_on(verdict: FileVerdict, backend: str | None) -> list[Remark]:
    return [remark for remark in verdict.findings if remark.backend == backend]


def sentence(remark: Remark) -> str:
    example = f": {remark.example}" if remark.example else ""
    # The verdict already advises another backend or OCR, so those remedies are not repeated.
    shows_remedy = remark.remedy and not remark.remedy.startswith("use ")
    return f"{remark.message}{example}{f'; {remark.remedy}' if shows_remedy else ''}."
