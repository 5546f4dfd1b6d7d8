"""A corpus: a folder tree of NAME.pdf or NAME.html beside NAME.txt."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from pdfgauge.corpus.discovery import document_name, documents_and_truths
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, sha256_of
from pdfgauge.model.file_types import FileType
from pdfgauge.text.scripts import script_of

BUILT_IN = Path(str(files("pdfgauge_corpora")))
# The tag of a fixture made from our own texts, whose content may be shown to anyone.
ORIGIN, BUILT_IN_TEXT = "origin", "built-in"


@dataclass(frozen=True, slots=True)
class CorpusDocument:
    """A file with its truth, which stays on disk since an archive's would not fit in memory."""

    name: str
    path: Path
    sha256: str
    truth_file: Path
    encoding: str
    truth_sha256: str
    tags: dict[str, str]
    file_type: FileType

    @property
    def truth(self) -> Truth:
        return read_truth(self.truth_file, self.encoding)[0]


@dataclass(frozen=True)
class Corpus:
    documents: list[CorpusDocument]
    without_truth: list[str]


def load_corpus(folder: Path, encoding: str = "utf-8") -> Corpus:
    check_folder(folder)
    documents, without_truth = [], []
    for path, file_type, truth_path in documents_and_truths(folder):
        name = document_name(path.relative_to(folder))
        if truth_path is None:
            without_truth.append(name + path.suffix)
            continue
        truth, tags = read_truth(truth_path, encoding)
        found = {"script": script_of(truth.text)}
        if "/" in name and not tags:
            found["folder"] = name.partition("/")[0]
        about_truth = truth_path, encoding, truth.sha256(), found | tags
        documents.append(CorpusDocument(name, path, sha256_of(path), *about_truth, file_type))
    if not documents and without_truth:
        raise InputError(f"{folder}: no PDF has a truth; put NAME.txt beside each NAME.pdf")
    if not documents:
        raise InputError(f"{folder}: holds no PDF files, and no NAME.html beside a NAME.txt")
    return Corpus(documents, without_truth)


def corpus_hash(documents: Iterable[CorpusDocument]) -> str:
    entries = sorted((entry.name, entry.sha256, entry.truth_sha256) for entry in documents)
    return hashlib.sha256(ascii(entries).encode()).hexdigest()
