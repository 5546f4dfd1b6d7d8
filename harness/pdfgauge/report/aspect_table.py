"""The columns and rows of the table that follows a ranking: order, tables, headings and so on."""

from collections.abc import Mapping
from dataclasses import dataclass

from pdfgauge.compare.ranking import Ranking


@dataclass(frozen=True)
class AspectTable:
    columns: dict[str, Ranking]
    # The labels of the backends that have a row, in the order of the main ranking.
    ranked: list[str]
    apart: list[str]

    @classmethod
    def of(cls, aspects: Mapping[str, Ranking], main: Ranking) -> "AspectTable":
        """Leave out what repeats `main`, and all of it if only costs of 0 would remain."""
        columns = {
            name: ranking
            for name, ranking in aspects.items()
            if ranking.shown and (ranking.metric is not main.metric or main.metric.is_part_of_cer)
        }
        if all(ranking.is_costless for ranking in columns.values()):
            return cls({}, [], [])
        ranked = {row.backend for ranking in columns.values() for row in ranking.standings}
        apart = {row.backend for ranking in columns.values() for row in ranking.apart}
        return cls(
            columns,
            [label for label in main.order if label in ranked - apart],
            [label for label in main.order if label in apart],
        )
