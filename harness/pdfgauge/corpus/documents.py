"""A corpus: a folder tree of documents beside their truths."""

import hashlib
import pickle
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from importlib.resources import files
from pathlib import Path

from pdfgauge.corpus.discovery import entries_in
from pdfgauge.corpus.draft_record import DRAFT_TAGS
from pdfgauge.corpus.entry import Entry
from pdfgauge.corpus.page_copies import COPIES, PageId, copied_page
from pdfgauge.corpus.public.benchmarks import with_benchmarks
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_kinds import ASSERTIONS, kinds_in_order
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, sha256_of
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import log
from pdfgauge.text.scripts import script_of

BUILT_IN = Path(str(files("pdfgauge_corpora")))
# The tag of a fixture made from our own texts, whose content may be shown to anyone.
ORIGIN, BUILT_IN_TEXT = "origin", "built-in"


@dataclass(frozen=True, slots=True)
class CorpusDocument:
    """A file with its truth, which is kept compressed so that an archive's fit in memory."""

    name: str
    path: Path
    sha256: str
    truth_kind: str
    truth_sha256: str
    tags: dict[str, str]
    file_type: FileType
    packed_truth: bytes = field(repr=False, compare=False)
    truth_path: Path | None = None

    @property
    def is_ours(self) -> bool:
        return self.tags.get(ORIGIN) == BUILT_IN_TEXT

    @property
    def truth(self) -> Truth:
        truth: Truth = pickle.loads(zlib.decompress(self.packed_truth))
        return truth


@dataclass(frozen=True)
class Corpus:
    documents: list[CorpusDocument]
    without_truth: list[str]


def load_corpus(
    folder: Path,
    encoding: str = "utf-8",
    truth: str | None = None,
    prepare: Callable[[Iterable[Entry]], Iterable[Entry]] = iter,
) -> Corpus:
    """Load the documents that have a truth.

    `truth` names the kind to prefer. `prepare` may read the entries' truths ahead, in workers.
    """
    check_folder(folder)
    documents, without_truth, has_bad_truths = [], [], False
    entries = with_benchmarks(folder, entries_in(folder, kinds_in_order(truth), encoding))
    for entry in prepare(entries):
        if not entry.sources:
            without_truth.append(entry)
        elif document := _with_first_readable_truth(entry):
            documents.append(document)
        else:
            has_bad_truths = True
    if documents:
        reviewed = {page.pdf for document in documents if (page := copied_page(document.name))}
        left_out = (entry for entry in without_truth if entry.name not in reviewed)
        names = [entry.name + entry.path.suffix for entry in left_out]
        return Corpus(list(_without_repeated_pages(documents)), names)
    if has_bad_truths:
        raise InputError(f"{folder}: no document has a truth that can be used")
    if without_truth:
        raise InputError(
            f"{folder}: no PDF has a truth; put NAME.txt, NAME.gt.md, NAME.docx, NAME.tables.csv "
            "or NAME.checks.toml beside each NAME.pdf, or use --truth md for NAME.md, or "
            "--truth tags for tagged PDFs. `pdfgauge check` needs no truth, and `pdfgauge review` "
            "helps you to write one"
        )
    raise InputError(
        f"{folder}: holds no PDF files, and no web page or image beside a truth; a truth such as "
        "NAME.docx needs its NAME.pdf beside it"
    )


def _without_repeated_pages(documents: list[CorpusDocument]) -> Iterator[CorpusDocument]:
    """Leave out each copy of a page that the truth of its PDF, or of another copy, covers."""
    by_name = {document.name: document for document in documents}
    copies: dict[PageId, CorpusDocument] = {}
    for document in documents:
        if page := copied_page(document.name):
            pdf = by_name.get(page.pdf)
            kept = pdf if pdf and pdf.truth.is_whole else copies.setdefault(page, document)
            if kept is not document:
                log.warning(f"Left out, since the truth of {kept.name} covers it: {document.name}")
                continue
        yield document


def _with_first_readable_truth(entry: Entry) -> CorpusDocument | None:
    for source in entry.sources:
        try:
            truth, tags = source.read()
        except InputError as error:
            if not source.is_incidental:
                raise
            log.warning(f"Left out as a truth: {error}")
            continue
        for other in entry.sources:
            # Assertions count beside any other truth.
            if other.kind == ASSERTIONS.name != source.kind:
                truth = replace(truth, assertions=other.read()[0].assertions)
        text = truth.known_text
        found = {"script": script_of(text) if any(map(str.isalpha, text)) else "unknown"}
        name = entry.name.removeprefix(f"{COPIES}/")
        if "/" in name and not tags.keys() - DRAFT_TAGS:
            found["folder"] = name.partition("/")[0]
        return CorpusDocument(
            name=entry.name,
            path=entry.path,
            sha256=sha256_of(entry.path),
            truth_kind=source.kind,
            truth_sha256=truth.sha256(),
            tags=found | tags,
            file_type=entry.file_type,
            packed_truth=zlib.compress(pickle.dumps(replace(truth)), level=1),
            truth_path=source.path,
        )
    return None


def corpus_hash(documents: Iterable[CorpusDocument]) -> str:
    entries = sorted((entry.name, entry.sha256, entry.truth_sha256) for entry in documents)
    return hashlib.sha256(ascii(entries).encode()).hexdigest()
