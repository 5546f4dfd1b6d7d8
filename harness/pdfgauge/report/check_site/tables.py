"""The reasons and the tables on a check's site."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from pdfgauge.check.formatting import how_many_were_read, remarks_on, sentence
from pdfgauge.check.verdicts import NEAR, Candidate, FileVerdict, SetVerdict, StructureDispute
from pdfgauge.report.site.addresses import document_address
from pdfgauge.report.site.blocks import DisplayCell, Section, Table, headings
from pdfgauge.runs.records import BackendRecord
from pdfgauge.text.display import count, some_of

_MAX_NAMED = 4
_MAX_KINDS = 3


def reasons(verdict: SetVerdict) -> Iterator[str]:
    """Yield the reasons for the advice on the set, and what limits it."""
    compared = _compared(verdict)
    if best := verdict.best:
        good = verdict.good_on[best]
        yield (
            f"It falls least behind the best backend of each file, and is within {NEAR} of that "
            f"on {good} of the {count(len(compared), 'file')} that could be compared."
        )
        equals = [label for label, own in verdict.good_on.items() if own >= good and label != best]
        if equals:
            yield f"Good on as many files: {some_of([*map(verdict.title, equals)], _MAX_NAMED)}."
        levels = Counter(file.confidence for file in compared).most_common()
        yield f"Confidence, file by file: {', '.join(f'{name} on {n}' for name, n in levels)}."
    if doubts := sum(file.is_order_in_doubt for file in compared):
        yield f"On {count(doubts, 'file')} the evidence cannot decide between two orders."
    if scans := sum(bool(file.ocr_pages) for file in verdict.files):
        yield f"OCR is needed for {count(scans, 'file')}, in whole or in part."
    if not verdict.has_witness:
        yield "Tesseract was not installed, so only symptoms counted."
    yield how_many_were_read(verdict) or "All files were checked, not just a sample."


def front_sections(verdict: SetVerdict, backends: Sequence[BackendRecord]) -> Iterator[Section]:
    if verdict.best:
        yield Section("backends", "The backends", [_backends(verdict, backends)])
        yield Section("structure", "Tables and headings", [_structure(_compared(verdict))])
    yield Section("files", "The files", [_files(verdict)])


def file_blocks(file: FileVerdict) -> Iterator[str | Table]:
    yield from (f"The PDF: {sentence(fault)}" for fault in remarks_on(file, None))
    rows = [
        [
            _name(candidate.title),
            _estimate([candidate]),
            *map(_approximate, (candidate.content_loss, candidate.order_loss)),
            DisplayCell(" ".join(map(sentence, remarks_on(file, candidate.backend))) or "None."),
        ]
        for candidate in file.backends
    ]
    if rows:
        columns = headings("Backend", "Estimated error", "Of content", "Of order", "Findings")
        yield Table("The best first", columns, rows)
        yield _structure([file])
    titles = {candidate.backend: candidate.title for candidate in file.backends}
    if file.disputed_structure:
        yield _structure_disputes(file.disputed_structure, titles)
    values = [
        [_name(dispute.value), DisplayCell(", ".join(titles[label] for label in dispute.backends))]
        for dispute in file.disputed_values
    ]
    if values:
        caption = "Numbers and addresses that only some of the good backends give"
        yield Table(caption, headings("Value", "Given by"), values)


def _backends(verdict: SetVerdict, backends: Sequence[BackendRecord]) -> Table:
    records, compared = {backend.label: backend for backend in backends}, _compared(verdict)
    # A mean is fair only over the files on which every backend that ran has an estimate.
    estimated = [file for file in compared if file.backends[0].estimated_cer is not None]
    rows = []
    for label, good in verdict.good_on.items():
        own = [item for file in estimated for item in file.backends if item.backend == label]
        kinds = Counter(remark.kind for file in compared for remark in remarks_on(file, label)[:1])
        usual = ", ".join(f"{kind} {number}" for kind, number in kinds.most_common(_MAX_KINDS))
        record = records[label]
        rows.append(
            [
                _name(record.title),
                DisplayCell(f"{good} of {len(compared)}", good),
                _estimate(own),
                *headings(usual, record.version, record.options_text, record.licence),
            ]
        )
    near = f"Files within {NEAR} of the best"
    columns = "Backend", near, "Estimated error", "Usual findings", "Version", "Options", "Licence"
    note = (
        f"The estimate is the mean over the {count(len(estimated), 'file')} that have one. "
        "A failure counts as 1."
    )
    return Table("The advised one first", headings(*columns), rows, [note])


def _structure(files: Sequence[FileVerdict]) -> Table:
    marking = defaultdict(list)
    for candidate in (item for file in files for item in file.backends if item.tables is not None):
        marking[candidate.title].append(candidate)
    rows = []
    for title, own in marking.items():
        totals = sum(item.tables or 0 for item in own), sum(item.headings or 0 for item in own)
        rows.append([_name(title), *(DisplayCell(f"{total:,}", total) for total in totals)])
    disputed = Counter(dispute.kind for file in files for dispute in file.disputed_structure)
    notes = ["Only backends that write Markdown mark them, and they do not count in the ranking."]
    notes += [f"They disagree on {count(number, kind)}." for kind, number in disputed.items()]
    notes += [] if rows else ["No such backend was checked."]
    columns = headings("Backend", "Tables", "Headings")
    return Table("Tables and headings on the sampled pages", columns, rows, notes)


def _structure_disputes(disputes: Sequence[StructureDispute], titles: Mapping[str, str]) -> Table:
    labels = [*dict.fromkeys(key for item in disputes for key in [*item.found_by, *item.missed_by])]
    rows = [
        [
            _name(f"{dispute.kind.capitalize()}: {dispute.text}".removesuffix(": ")),
            DisplayCell(str(dispute.page or "-"), dispute.page),
            *(DisplayCell(dispute.found_by.get(label, "not marked")) for label in labels),
        ]
        for dispute in disputes
    ]
    return Table(
        "Where they disagree", headings("What", "Page", *(titles[label] for label in labels)), rows
    )


def _files(verdict: SetVerdict) -> Table:
    rows = []
    for file in (file for file in verdict.files if file.is_read or file.findings):
        notes = [f"{fault.message}." for fault in remarks_on(file, None)]
        notes += ["The backends differ in order."] if file.is_order_in_doubt else []
        notes += [] if file.is_read else ["It is outside the sample."]
        rows.append(
            [
                _name(file.path, document_address(file.path) if file.is_read else ""),
                DisplayCell(verdict.title(file.best) if file.best else "-"),
                DisplayCell(file.confidence if file.best else "-"),
                _estimate(file.backends[:1] if file.best else []),
                DisplayCell(" ".join(notes)),
            ]
        )
    columns = headings("File", "Use", "Confidence", "Estimated error", "Notes")
    return Table("Follow a name to its reasons and its disputed places", columns, rows)


def _compared(verdict: SetVerdict) -> list[FileVerdict]:
    return [file for file in verdict.files if file.best and file.backends]


def _name(text: str, link: str = "") -> DisplayCell:
    return DisplayCell(text, link=link, is_name=True)


def _estimate(candidates: Sequence[Candidate]) -> DisplayCell:
    if all(candidate.estimated_cer is None for candidate in candidates):
        return DisplayCell("-")
    mean = fmean(1 if item.estimated_cer is None else item.estimated_cer for item in candidates)
    return _approximate(mean)


def _approximate(value: float | None) -> DisplayCell:
    """Return an estimate, with a tilde and fewer digits than a measured score has."""
    return DisplayCell("-") if value is None else DisplayCell(f"~{value:.2f}", round(value, 2))
