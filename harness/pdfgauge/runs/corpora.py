"""From the corpora that a user names to the documents of a run."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from pdfgauge.corpus.discovery import documents_and_truths
from pdfgauge.corpus.documents import BUILT_IN, Corpus, Document, load_corpus
from pdfgauge.errors import InputError
from pdfgauge.progress import OnProgress, log
from pdfgauge.runs.generation import rendered_on_demand

_FROZEN = "core"
_ON_DEMAND = ("full", "scans", "web")
# Users' own folders often have these names.
_EVERYDAY_NAMES = ("scans", "web")


def corpus_label(name: str | Path) -> str:
    """A corpus's name without the path to it."""
    return Path(name).resolve().name


def shareable_name(name: str | Path) -> str:
    """As the user named it, unless that tells where their files are."""
    return corpus_label(name) if Path(name).is_absolute() else str(name)


def load_corpora(names: Sequence[str | Path], encoding: str, on_progress: OnProgress) -> Corpus:
    """With several corpora, each document's name starts with that of its corpus."""
    labels = [corpus_label(name) for name in names]
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"two corpora are called {label}; run the folder that holds both")
    # Folders first: a mistake in one should not wait for a long rendering.
    loaded = {
        corpus_label(name): _load(name, encoding, on_progress)
        for name in sorted(names, key=lambda name: name in _ON_DEMAND)
    }
    if len(loaded) == 1:
        return loaded[labels[0]]
    return Corpus(
        [
            replace(each, name=f"{label}/{each.name}", tags=each.tags | {"corpus": label})
            for label in labels
            for each in loaded[label].documents
        ],
        [f"{label}/{name}" for label in labels for name in loaded[label].without_truth],
    )


def pick(documents: list[Document], names: Sequence[str]) -> list[Document]:
    """Those with these names, or all if there are no names."""
    wanted = {unicodedata.normalize("NFC", name) for name in names}
    for name in wanted - {each.name for each in documents}:
        raise InputError(f"no document is called {name}; names look like {documents[0].name}")
    return [each for each in documents if each.name in wanted] if wanted else documents


def select(documents: list[Document], only: Mapping[str, Sequence[str]]) -> list[Document]:
    """The documents that have, for each tag, one of the given values."""
    check_tags(only, (each.tags for each in documents))
    for tag, values in only.items():
        present = sorted({each.tags[tag] for each in documents if tag in each.tags})
        wanted = {value.casefold() for value in values}
        for value in wanted - {value.casefold() for value in present}:
            raise InputError(f"no document has {tag}={value}; choose from {', '.join(present)}")
    for tag, values in only.items():
        wanted = {value.casefold() for value in values}
        documents = [each for each in documents if each.tags.get(tag, "").casefold() in wanted]
    if not documents:
        raise InputError("no document has all of those tags")
    return documents


def check_tags(wanted: Iterable[str], tag_sets: Iterable[Mapping[str, str]]) -> None:
    present = {tag for tags in tag_sets for tag in tags}
    for tag in wanted:
        if tag not in present:
            raise InputError(f"unknown tag {tag!r}; choose from {', '.join(sorted(present))}")


def _load(name: str | Path, encoding: str, on_progress: OnProgress) -> Corpus:
    if name == _FROZEN:
        return load_corpus(BUILT_IN / _FROZEN)
    if name in _EVERYDAY_NAMES and _is_corpus(Path(name)):
        log.warning(f"Using the folder ./{name}, and not the built-in corpus of that name")
    elif name in _ON_DEMAND:
        return load_corpus(rendered_on_demand(str(name), on_progress))
    return load_corpus(Path(name), encoding)


def _is_corpus(folder: Path) -> bool:
    return folder.is_dir() and any(truth for _, truth in documents_and_truths(folder))
