import math

import numpy as np
import pandas as pd
import pytest

from pdfgauge.compare.groups import group_by, mean_by_group
from pdfgauge.compare.ranking import rank
from pdfgauge.runs.folder_layout import CAUSE_COLUMNS
from pdfgauge.runs.records import DocumentRecord
from pdfgauge.scoring.metrics.registry import METRICS


def results(texts=None, **cer_by_backend):
    count = len(next(iter(cer_by_backend.values())))
    documents = [
        DocumentRecord(
            name=f"d{number}",
            pdf_sha256="",
            truth_sha256="",
            pages=2,
            tags={"text": str(texts[number])} if texts else {},
        )
        for number in range(count)
    ]
    blank = dict.fromkeys(METRICS, math.nan) | dict.fromkeys(CAUSE_COLUMNS.values(), 0)
    rows = [
        blank
        | {"document": document.name, "backend": backend, "seconds": 1, "usd": 0}
        | {"cer": cer, "cer_strict": cer, "cause_order": cer}
        | {"status": "unsupported" if math.isnan(cer) else "error" if cer == 1 else "ok"}
        for backend, values in cer_by_backend.items()
        for document, cer in zip(documents, values, strict=True)
    ]
    return pd.DataFrame(rows), documents


def test_means_are_capped_and_results_are_counted():
    first, second = rank(*results(a=[0.1, 0, 9], b=[0.2, 0, 1])).standings
    assert (first.backend, first.cer) == ("a", pytest.approx(1.1 / 3))
    assert (first.wins, first.ties, first.losses, first.failures) == (1, 2, 0, 0)
    assert (second.wins, second.ties, second.losses, second.failures) == (0, 2, 1, 1)
    assert (first.seconds_per_page, first.main_cause) == (0.5, "order")
    assert first.means["value_recall"] is None


def test_a_steady_small_lead_wins_since_the_draws_are_paired():
    base = np.linspace(0.1, 0.8, 8)
    ranking = rank(*results(a=base, b=base + 0.01))
    assert ranking.winner == "a"
    assert ranking.standings[0].interval[1] > ranking.standings[1].interval[0]
    assert ranking == rank(*results(a=base, b=base + 0.01))


def test_identical_backends_tie():
    same = np.linspace(0.1, 0.3, 10)
    ranking = rank(*results(a=same, b=same, c=same + 0.5))
    assert [standing.rank for standing in ranking.standings] == [1, 1, 3]
    assert (ranking.winner, ranking.contenders) == (None, ["a", "b"])


def test_many_fixtures_of_seven_texts_are_too_few():
    ranking = rank(*results(texts=[*range(7)] * 10, a=[0] * 70, b=[0.9] * 70))
    assert (ranking.sources, ranking.winner, ranking.standings[0].interval) == (7, None, None)


def test_equally_good_backends_seldom_get_a_false_winner():
    random, texts, trials = np.random.default_rng(0), [*range(8)] * 10, 200

    def cer():
        return 0.5 + random.normal(0, 0.1, 8)[texts] + random.normal(0, 0.02, 80)

    winners = [rank(*results(texts=texts, a=cer(), b=cer())).winner for _ in range(trials)]
    assert sum(map(bool, winners)) < 0.1 * trials


def test_a_backend_is_ranked_only_where_it_supports_every_document():
    scores, documents = results(texts=["x", "x", "y"], a=[0.5] * 3, ocr=[0, math.nan, 0.25])
    ranking = rank(scores, documents)
    assert ([standing.backend for standing in ranking.standings], ranking.unranked) == (
        ["a"],
        ["ocr"],
    )
    means = mean_by_group(scores, group_by(documents, "text"))
    assert math.isnan(means.x["ocr"])
    assert means.y["ocr"] == 0.25


def test_a_recall_ranks_the_highest_first_with_the_same_paired_draws():
    base = np.linspace(0.1, 0.8, 8)
    scores, documents = results(a=base, b=base + 0.01, ours=base + 0.1)
    by_cer = rank(scores, documents, ["ours"])
    by_teds = rank(scores.assign(teds=scores.cer), documents, ["ours"], METRICS["teds"])
    assert (by_cer.winner, by_teds.winner, by_teds.standings[0].wins) == ("a", "b", 8)
    assert by_teds.standings[0].interval == by_cer.standings[1].interval
    assert [standing.backend for standing in by_teds.apart] == ["ours"]
