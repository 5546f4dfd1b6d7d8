"""What a check's site may show of its verdict."""

from dataclasses import replace

from pdfgauge.check.pdf_faults import OCR_FAILED
from pdfgauge.check.verdicts import FileVerdict, OrderDispute, Remark, SetVerdict
from pdfgauge.report.privacy import shareable_failure

# After its colon, the message of such a finding repeats that of a program.
_FAILURES = ("error", "timeout", "memory", "unsupported", "damaged", OCR_FAILED)


def shareable_verdict(verdict: SetVerdict, *, include_content: bool) -> SetVerdict:
    files = [_shareable_file(file, include_content) for file in verdict.files]
    return replace(verdict, files=files)


def _shareable_file(file: FileVerdict, may_show: bool) -> FileVerdict:
    file = replace(file, findings=[_shareable_remark(found, may_show) for found in file.findings])
    if may_show:
        return file
    return replace(
        file,
        disputed_values=[],
        disputed_orders=list(map(_without_excerpts, file.disputed_orders)),
        disputed_structure=[replace(dispute, text="") for dispute in file.disputed_structure],
    )


def _without_excerpts(dispute: OrderDispute) -> OrderDispute:
    return replace(dispute, readings=[replace(reading, text="") for reading in dispute.readings])


def _shareable_remark(remark: Remark, may_show: bool) -> Remark:
    if remark.kind in _FAILURES:
        start, _, cause = remark.message.partition(": ")
        remark = replace(remark, message=f"{start}: {shareable_failure(cause, may_show)}")
    return remark if may_show else replace(remark, example=None)
