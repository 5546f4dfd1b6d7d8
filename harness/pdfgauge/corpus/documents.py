"""A corpus: a folder tree of NAME.pdf or NAME.html beside NAME.txt."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pdfgauge.corpus.discovery import document_name, documents_and_truths
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, sha256_of
from pdfgauge.text.scripts import script_of

BUILT_IN = Path(str(files("pdfgauge_corpora")))
# The tag of a fixture made from our own texts, whose content may be shown to anyone.
ORIGIN, BUILT_IN_TEXT = "origin", "built-in"


@dataclass(frozen=True, slots=True)
class Document:
    """Its truth stays on disk, since those of an archive would not fit in memory."""

    name: str
    # The file, which may be a web page.
    pdf: Path
    pdf_sha256: str
    truth_file: Path
    encoding: str
    truth_sha256: str
    tags: dict[str, str]

    @property
    def truth(self) -> Truth:
        return read_truth(self.truth_file, self.encoding)[0]

    @property
    def file_type(self) -> Literal["pdf", "html"]:
        return "pdf" if self.pdf.suffix.lower() == ".pdf" else "html"


@dataclass(frozen=True)
class Corpus:
    documents: list[Document]
    without_truth: list[str]


def load_corpus(folder: Path, encoding: str = "utf-8") -> Corpus:
    check_folder(folder)
    documents, without_truth = [], []
    for pdf, truth_path in documents_and_truths(folder):
        name = document_name(pdf.relative_to(folder))
        if truth_path is None:
            without_truth.append(name + pdf.suffix)
            continue
        truth, tags = read_truth(truth_path, encoding)
        found = {"script": script_of(truth.text)}
        if "/" in name and not tags:
            found["folder"] = name.partition("/")[0]
        documents.append(
            Document(name, pdf, sha256_of(pdf), truth_path, encoding, truth.sha256(), found | tags)
        )
    if not documents and without_truth:
        raise InputError(f"{folder}: no PDF has a truth; put NAME.txt beside each NAME.pdf")
    if not documents:
        raise InputError(f"{folder}: holds no PDF files, and no NAME.html beside a NAME.txt")
    return Corpus(documents, without_truth)


def corpus_hash(documents: Iterable[Document]) -> str:
    entries = sorted((each.name, each.pdf_sha256, each.truth_sha256) for each in documents)
    return hashlib.sha256(ascii(entries).encode()).hexdigest()
