"""What is safe to share. Unless a user asks, their documents give only names and scores."""

import re
import shlex

from pdfgauge.runs.records import BackendRecord, RunRecord
from pdfgauge.text.display import printable

_ERROR_KIND = re.compile(
    r"crashed: .*|exited .*|no answer .*|out of memory|[^:]*(?::.* status \d+)?"
)
_ADDRESS_OR_PATH = re.compile(r"\w+://\S+|(?<![\w.])(?:/[^\s/'\"]+){2,}")


def may_be_shown(record: RunRecord, *, include_content: bool) -> set[str]:
    """The documents whose text and pages may appear."""
    return {each.name for each in record.documents if include_content or each.is_ours}


def shareable_failure(message: str, may_show: bool) -> str:
    # A command's complaint may repeat its arguments, whatever the document.
    if not may_show or message.startswith("ProgramError"):
        kind = _ERROR_KIND.match(message)
        message = kind[0] if kind else ""
    return _ADDRESS_OR_PATH.sub("…", message)


def reproducing_command(record: RunRecord, backend: BackendRecord, document: str) -> str:
    words = ["pdfgauge", "run", *(re.sub("^-", "./-", name) for name in record.corpora)]
    words += ["-b", backend.spec, f"--document={document}", *record.options]
    if backend.writes_markdown and backend.label.startswith(("cmd:", "py:")):
        words += ["--markdown", backend.label]
    return printable(shlex.join(words))
