"""Documents grouped by a tag."""

from collections import defaultdict
from collections.abc import Sequence

import pandas as pd

from pdfgauge.compare.ranking import capped_cer
from pdfgauge.runs.records import DocumentRecord

UNTAGGED = "(none)"


def group_by(documents: Sequence[DocumentRecord], tag: str) -> dict[str, list[DocumentRecord]]:
    groups = defaultdict(list)
    for document in documents:
        groups[document.tags.get(tag, UNTAGGED)].append(document)
    return dict(sorted(groups.items()))


def mean_cer_by_group(
    scores: pd.DataFrame, groups: dict[str, list[DocumentRecord]]
) -> pd.DataFrame:
    """Backends × groups, with NaN where a backend does not support the whole group."""
    return pd.DataFrame(
        {name: capped_cer(scores, members).mean(skipna=False) for name, members in groups.items()}
    )
