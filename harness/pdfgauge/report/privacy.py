"""Keeping reports safe to share: by default a user's documents show only names and scores."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from pdfgauge.backends.specs import ResolvedBackend
from pdfgauge.corpus.discovery import document_name
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.runs import folder_layout
from pdfgauge.runs.corpora import shareable_name
from pdfgauge.runs.records import BackendRecord, RunRecord
from pdfgauge.text.display import printable

WITHHELD = "Examples from your own documents are left out; --include-content shows them."

# Not web pages, since a site has HTML files of its own.
_ORIGINALS = FileType.PDF.suffixes + FileType.IMAGE.suffixes
_ERROR_KIND = re.compile(r"crashed: .*|ProgramError: [^:]* ended with status -?\d+|[^:]*")
_USER_TOOL = re.compile(r"(?:[^=]+=)?(?:cmd|py):")
_ADDRESS_OR_PATH = re.compile(r"\w+://\S+|(?<![\w.])(?:/[^\s/'\"]+){2,}")


def may_be_shown(record: RunRecord, *, include_content: bool) -> set[str]:
    """Return the names of the documents whose text and pages may appear."""
    return {document.name for document in record.documents if include_content or document.is_ours}


def refuse_private_folder(folder: Path, private: set[str]) -> None:
    """Refuse a folder for a site if publishing it would publish these or other documents too."""
    top = folder.resolve()
    for parent in top.parents:
        child = top.relative_to(parent).parts[0]
        if child in folder_layout.CONTENT_FOLDERS and _is_stored(parent):
            raise InputError(f"{folder}: is among a run's own files; name a folder outside the run")
    if _is_stored(top):
        found = "a run, with its documents"
    elif name := next(_private_files(top, private), None):
        found = f"private files ({name})"
    else:
        return
    raise InputError(
        f"{folder}: holds {found}, which would be published with the site; name another folder"
    )


def _is_stored(folder: Path) -> bool:
    return folder_layout.is_run(folder) or folder_layout.is_check(folder)


def _private_files(top: Path, private_documents: set[str]) -> Iterator[Path]:
    """Yield the runs of users' documents in a folder, and the originals of these documents."""
    stems = {name.rpartition("/")[2] for name in private_documents}
    for parent, _, names in os.walk(top):
        is_private_run = folder_layout.RECORD in names and _has_private_documents(Path(parent))
        if is_private_run or folder_layout.is_check(Path(parent)):
            yield Path(parent).relative_to(top)
        for path in (Path(parent, name) for name in names if name.lower().endswith(_ORIGINALS)):
            if document_name(Path(path.name)) in stems:
                yield path.relative_to(top)


def _has_private_documents(folder: Path) -> bool:
    try:
        record = RunRecord.read(folder / folder_layout.RECORD)
    except InputError:
        return False
    return not all(document.is_ours for document in record.documents)


def shareable_failure(message: str, may_show: bool) -> str:
    # A command's error message may repeat its arguments, whatever the document.
    if not may_show or message.startswith("ProgramError"):
        kind = _ERROR_KIND.match(message)
        message = kind[0] if kind else ""
    return _ADDRESS_OR_PATH.sub("…", message)


def shareable_messages(results: pd.DataFrame, shown: set[str]) -> list[str]:
    pairs = zip(results["message"], results["document"], strict=True)
    return [shareable_failure(message, document in shown) for message, document in pairs]


def accepting_command(run: Path, baseline: Path) -> str:
    paths = (_shareable_path(path) for path in (run, baseline))
    return printable("pdfgauge gate {} --baseline {} --accept".format(*map(shlex.quote, paths)))


def _shareable_path(path: Path) -> str:
    """Return the path from the current folder, or only the last part of one outside that."""
    here = Path.cwd()
    name = shareable_name(path.relative_to(here) if path.is_relative_to(here) else path)
    return re.sub("^-", "./-", name)


def reproducing_command(
    record: RunRecord, backend: BackendRecord, document: str, corpora: Sequence[str] = ()
) -> str:
    """Return the command for one result, with `corpora` in place of the run's own if given."""
    words = ["pdfgauge", "run", *(re.sub("^-", "./-", name) for name in corpora or record.corpora)]
    words += ["-b", backend.spec, f"--document={document}", *record.options]
    words += _markdown_option(backend.label, backend.spec, backend.writes_markdown)
    return printable(shlex.join(words))


def diffing_command(pdf: Path, sides: Sequence[ResolvedBackend], language: str | None) -> str:
    words = ["pdfgauge", "diff", _shareable_path(pdf), *(["--lang", language] if language else [])]
    for side in sides:
        words += ["-b", side.spec]
        words += _markdown_option(side.label, side.spec, side.backend.writes_markdown)
    return printable(shlex.join([*words, "--include-content"]))


def _markdown_option(label: str, spec: str, writes_markdown: bool) -> list[str]:
    return ["--markdown", label] if writes_markdown and _USER_TOOL.match(spec) else []
