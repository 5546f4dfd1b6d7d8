"""A corpus: a folder tree of NAME.pdf beside NAME.txt."""

import hashlib
import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import read_truth
from pdfgauge.errors import InputError
from pdfgauge.files import sha256_of
from pdfgauge.text.scripts import script_of

BUILT_IN = Path(str(files("pdfgauge_corpora")))
# The tag of a fixture made from our own texts, whose content may be shown to anyone.
ORIGIN, BUILT_IN_TEXT = "origin", "built-in"


@dataclass(frozen=True)
class Document:
    name: str
    pdf: Path
    pdf_sha256: str
    truth: Truth
    tags: dict[str, str]


@dataclass(frozen=True)
class Corpus:
    documents: list[Document]
    without_truth: list[str]


def load_corpus(folder: Path, encoding: str = "utf-8") -> Corpus:
    if not folder.is_dir():
        raise InputError(f"{folder}: {'not a folder' if folder.exists() else 'no such folder'}")
    documents, without_truth = [], []
    for pdf, truth_path in _pairs(folder):
        name = document_name(pdf.relative_to(folder))
        if truth_path is None:
            without_truth.append(name + pdf.suffix)
            continue
        truth, tags = read_truth(truth_path, encoding)
        found = {"script": script_of(truth.text)}
        if "/" in name and not tags:
            found["folder"] = name.partition("/")[0]
        documents.append(Document(name, pdf, sha256_of(pdf), truth, found | tags))
    if not documents and without_truth:
        raise InputError(f"{folder}: no PDF has a truth; put NAME.txt beside each NAME.pdf")
    if not documents:
        raise InputError(f"{folder}: holds no PDF files")
    return Corpus(documents, without_truth)


def corpus_hash(documents: Iterable[Document]) -> str:
    entries = sorted((each.name, each.pdf_sha256, each.truth.sha256()) for each in documents)
    return hashlib.sha256(ascii(entries).encode()).hexdigest()


def document_name(relative: Path) -> str:
    # Names from old archives may not be UTF-8; macOS writes them decomposed.
    name = os.fsencode(relative.with_suffix("").as_posix()).decode("utf-8", "backslashreplace")
    return unicodedata.normalize("NFC", name)


def _pairs(top: Path) -> Iterator[tuple[Path, Path | None]]:
    for parent, folders, names in os.walk(top, onerror=_refuse_unreadable):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
        pdfs, truths = _by_stem(paths, ".pdf"), _by_stem(paths, ".txt")
        any_case = {stem.casefold(): path for stem, path in truths.items() if stem not in pdfs}
        for stem, pdf in pdfs.items():
            yield pdf, truths.get(stem) or any_case.get(stem.casefold())


def _by_stem(paths: list[Path], suffix: str) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in paths:
        if path.suffix.lower() == suffix:
            first = found.setdefault(unicodedata.normalize("NFC", path.stem), path)
            if first != path:
                raise InputError(f"{path}: has the same name as {first.name}; rename one")
    return found


def _refuse_unreadable(error: OSError) -> None:
    raise InputError(f"{error.filename}: {error.strerror}")
