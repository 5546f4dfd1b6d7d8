"""What one factor costs, from documents that differ in nothing else."""

from collections import defaultdict
from dataclasses import dataclass

import pandas as pd

from pdfgauge.compare.ranking import capped_cer
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.runs.store import Run

# Each with its plain value. Where there is none, the best result stands in for it.
FACTORS = {"producer": None, "font": None, "layout": "one-column", "scan": "none"}

_HELD_STILL = ("corpus", "text", "encoding", *FACTORS)


@dataclass(frozen=True)
class Effect:
    """`added` is backends × values: the mean CER above that on the same text's plain page."""

    factor: str
    added: pd.DataFrame
    documents: dict[str, list[DocumentRecord]]


def effect_of(run: Run, factor: str) -> Effect | None:
    matched = _matched(run, factor)
    documents = [each for members in matched for each in members]
    if not documents:
        return None
    cer = capped_cer(run.scores, documents)
    if factor == "scan":
        # That a backend without OCR reads no scan says nothing about the scan's quality.
        cer = cer[[label for label in cer.columns if run.backends[label].is_ocr]]
    sets = pd.Series({each.name: n for n, members in enumerate(matched) for each in members})
    values = pd.Series({each.name: each.tags[factor] for each in documents})
    plain = FACTORS[factor]
    reference = (
        cer.mul((values == plain).map({True: 1, False: None}), axis="index") if plain else cer
    )
    above = (cer - reference.astype(float).groupby(sets).transform("min")).groupby(values)
    added = above.mean().where(above.count().eq(above.size(), axis="index")).T
    added = added[[value for value in added.columns if value != plain]]
    members = {
        value: [each for each in documents if each.tags[factor] == value] for value in added.columns
    }
    return None if added.empty else Effect(factor, added, members)


def _matched(run: Run, factor: str) -> list[list[DocumentRecord]]:
    # A scan has no encoding.
    others = [tag for tag in _HELD_STILL if tag != factor and (tag, factor) != ("encoding", "scan")]
    sets = defaultdict(list)
    for document in run.record.documents:
        tags = document.tags
        is_eligible = tags["kind"] == "text" or tags["kind"] == "scan" == factor
        if is_eligible and "text" in tags and factor in tags:
            sets[tuple(map(tags.get, others))].append(document)
    return [
        members
        for members in sets.values()
        if len(values := {each.tags[factor] for each in members}) > 1
        and FACTORS[factor] in {*values, None}
    ]
