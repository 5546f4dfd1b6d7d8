"""The corpora that a user names, and the choice of a run's documents from them."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from pdfgauge.corpus.documents import BUILT_IN, Corpus, CorpusDocument, load_corpus
from pdfgauge.errors import InputError
from pdfgauge.model.file_types import FileType
from pdfgauge.progress import OnProgress, log
from pdfgauge.runs.generation import rendered_on_demand
from pdfgauge.runs.ocr_selection import NEEDS_OCR
from pdfgauge.runs.tag_reading import with_tags_read
from pdfgauge.scoring.metrics.metric import Metric

# The values of the `kind` tag that an untagged file can get, the usual one first.
KINDS = {FileType.PDF: ("text", "scan"), FileType.HTML: ("web",), FileType.IMAGE: ("scan",)}
# The tag is not called "truth", which corpora use for where their truths came from.
TRUTH_KIND = "truth_kind"
_FROZEN = "core"
_ON_DEMAND = ("full", "scans", "web")
BUILT_IN_CORPORA = (_FROZEN, *_ON_DEMAND)


def corpus_label(name: str | Path) -> str:
    """Return a corpus's name without the path to it."""
    return Path(name).resolve().name


def shareable_name(name: str | Path) -> str:
    """Return the name as the user gave it, or its last part if it is an absolute path."""
    return corpus_label(name) if Path(name).is_absolute() else str(name)


def load_corpora(
    names: Sequence[str | Path],
    encoding: str,
    truth: str | None,
    on_progress: OnProgress,
    passwords: Sequence[str] = (),
    jobs: int = 1,
) -> Corpus:
    """Load the corpora as one. With several, a document's name starts with its corpus's."""
    labels = [corpus_label(name) for name in names]
    for label, count in Counter(labels).items():
        if count > 1:
            raise InputError(f"two corpora are called {label}; run the folder that holds both")
    prepare = partial(with_tags_read, passwords=passwords, jobs=jobs, on_progress=on_progress)
    load_folder = partial(load_corpus, encoding=encoding, truth=truth, prepare=prepare)
    # Folders first: a mistake in one should not wait for a long rendering.
    loaded = {
        corpus_label(name): _with_truth_kinds(_load(name, load_folder, on_progress))
        for name in sorted(names, key=lambda name: name in _ON_DEMAND)
    }
    if len(loaded) == 1:
        return loaded[labels[0]]
    return Corpus(
        [
            replace(entry, name=f"{label}/{entry.name}", tags=entry.tags | {"corpus": label})
            for label in labels
            for entry in loaded[label].documents
        ],
        [f"{label}/{name}" for label in labels for name in loaded[label].without_truth],
    )


def select_before_preflight(
    corpus: Corpus, names: Sequence[str], only: Mapping[str, Sequence[str]], by: Sequence[str]
) -> list[CorpusDocument]:
    """Select documents by name and by every tag but `kind`, which only the preflight finds."""
    documents = corpus.documents
    check_tags(set(by) - {"kind", NEEDS_OCR}, (entry.tags for entry in documents))
    wanted = {unicodedata.normalize("NFC", name) for name in names}
    for name in wanted - {entry.name for entry in documents}:
        raise InputError(f"no document is called {name}; names look like {documents[0].name}")
    named = [entry for entry in documents if entry.name in wanted] if wanted else documents
    return select(named, {tag: values for tag, values in only.items() if tag != "kind"})


def likely_file_types(
    documents: list[CorpusDocument], kinds: Sequence[str] | None
) -> set[FileType]:
    """Return the types that `--only kind=` may leave, as far as is known before the preflight."""
    wanted = {kind.casefold() for kind in kinds or ()}

    def may_stay(document: CorpusDocument) -> bool:
        tag = document.tags.get("kind")
        return not wanted.isdisjoint([tag.casefold()] if tag else KINDS[document.file_type])

    return {document.file_type for document in list(filter(may_stay, documents)) or documents}


def select(
    documents: list[CorpusDocument], only: Mapping[str, Sequence[str]]
) -> list[CorpusDocument]:
    """Return the documents that have, for each tag, one of the given values."""
    check_tags(only, (entry.tags for entry in documents))
    kept = documents
    for tag, values in only.items():
        present = sorted({entry.tags[tag] for entry in documents if tag in entry.tags})
        wanted = {value.casefold() for value in values}
        for value in wanted - {value.casefold() for value in present}:
            raise InputError(f"no document has {tag}={value}; choose from {', '.join(present)}")
        kept = [entry for entry in kept if entry.tags.get(tag, "").casefold() in wanted]
    if not kept:
        raise InputError("no document has all of those tags")
    return kept


def check_tags(wanted: Iterable[str], tag_sets: Iterable[Mapping[str, str]]) -> None:
    present = {tag for tags in tag_sets for tag in tags}
    for tag in wanted:
        if tag not in present:
            raise InputError(f"unknown tag {tag!r}; choose from {', '.join(sorted(present))}")


def nothing_to_rank_by(metric: Metric) -> InputError:
    if metric.needs_tokenizer:
        return InputError(f"--rank-by {metric.name}: needs a run with --tokenizer")
    lacking = metric.aspect if metric.needs_structure else "anything for it to measure"
    return InputError(f"--rank-by {metric.name}: no truth of these documents has {lacking}")


def _with_truth_kinds(corpus: Corpus) -> Corpus:
    """Tag each document with the kind of its truth, unless the user has a tag of that name."""
    tagged = [
        replace(entry, tags={TRUTH_KIND: entry.truth_kind} | entry.tags)
        for entry in corpus.documents
    ]
    return replace(corpus, documents=tagged)


def _load(
    name: str | Path, load_folder: Callable[[Path], Corpus], on_progress: OnProgress
) -> Corpus:
    if name not in BUILT_IN_CORPORA:
        return load_folder(Path(name))
    if Path(name).is_dir():
        log.warning(
            f"Using the built-in corpus {name}; for the folder of that name, write ./{name}"
        )
    folder = BUILT_IN / _FROZEN if name == _FROZEN else rendered_on_demand(str(name), on_progress)
    return load_corpus(folder)
