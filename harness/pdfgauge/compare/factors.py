"""The CER that one factor adds, measured on documents that differ in nothing else."""

from collections import defaultdict
from dataclasses import dataclass

import pandas as pd

from pdfgauge.compare.groups import group_by
from pdfgauge.compare.ranking import capped_cer
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run

# Each factor's reference value. With None, the backend's best result is the reference.
FACTORS = {
    "producer": None,
    "font": None,
    "layout": "one-column",
    "hazard": "none",
    "reprint": "none",
    "tagging": "untagged",
    "scan": "none",
}

_CONTROLLED_TAGS = ("corpus", "text", "design", "encoding", *FACTORS)
# Some producers write tags and others do not, a reprint or a scan has none, and a scan no encoding.
_DEPENDENT_TAGS = {
    "producer": ("tagging",),
    "reprint": ("tagging",),
    "scan": ("tagging", "encoding"),
}


@dataclass(frozen=True)
class Effect:
    """The CER that each value of one factor adds.

    `added` is backends × values: the mean CER above that of the same text with the factor's
    reference value or, if the factor has none, above the backend's best result on that text.
    """

    factor: str
    added: pd.DataFrame
    documents: dict[str, list[DocumentRecord]]


def effect_of(run: Run, factor: str) -> Effect | None:
    matched = _matched_sets(run, factor)
    documents = [document for members in matched for document in members]
    if not documents:
        return None
    cer = capped_cer(run.scores, documents)
    if factor == "scan":
        # That a backend without OCR reads no scan says nothing about the scan's quality.
        cer = cer[[label for label in cer.columns if run.backends[label].is_ocr]]
    sets = pd.Series({member.name: key for key, group in enumerate(matched) for member in group})
    values = pd.Series({document.name: document.tags[factor] for document in documents})
    # A backend counts in a set only if it was scored on all of it.
    cer = cer.where(cer.notna().groupby(sets).transform("all")).dropna(axis="columns", how="all")
    if cer.empty:
        return None
    plain = FACTORS[factor]
    reference = cer.where(values.reindex(cer.index) == plain, axis="index") if plain else cer
    above = (cer - reference.groupby(sets).transform("min")).groupby(values)
    added = above.mean().where(above.count().eq(above.size(), axis="index")).T
    added = added[[value for value in added.columns if value != plain]]
    groups = group_by(documents, factor)
    members = {value: groups[value] for value in added.columns}
    return None if added.empty else Effect(factor, added, members)


def _matched_sets(run: Run, factor: str) -> list[list[DocumentRecord]]:
    varying = {factor, *_DEPENDENT_TAGS.get(factor, ())}
    others = [tag for tag in _CONTROLLED_TAGS if tag not in varying]
    sets = defaultdict(list)
    for document in run.record.documents:
        tags = document.tags
        is_eligible = tags["kind"] == "text" or tags["kind"] == "scan" == factor
        if is_eligible and document.is_whole and "text" in tags and factor in tags:
            sets[tuple(map(tags.get, others))].append(document)
    return [
        members
        for members in sets.values()
        if len(values := {document.tags[factor] for document in members}) > 1
        and FACTORS[factor] in {*values, None}
    ]
