"""The declaration of a metric: all that the scorer, the tables and the gate know of it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import Flag, auto

from pdfgauge.scoring.comparison import Comparison


class ShownIn(Flag):
    """The tables that can have a metric's column. `score` and scores.csv show every metric."""

    NONE = 0
    TERMINAL = auto()
    LEADERBOARD = auto()
    DOCUMENT_PAGE = auto()
    SUMMARY_JSON = auto()
    ALL = TERMINAL | LEADERBOARD | DOCUMENT_PAGE | SUMMARY_JSON


@dataclass(frozen=True, kw_only=True)
class Metric:
    name: str
    # The headings of its column in the report and in the terminal.
    title: str
    short_title: str
    # It returns None where the texts hold nothing to measure.
    measure: Callable[[Comparison], float | None]
    higher_is_better: bool
    # The most that one document can count for in a mean.
    cap: float = math.inf
    # How much worse a result may get. With None, it is gated only if the user sets a tolerance.
    tolerance: float | None = None
    shown_in: ShownIn = ShownIn.ALL
    terminal_decimals: int = 2
    # True if every run has it, so that a baseline without it is damaged, not merely older.
    is_required: bool = False
    # False if it can be measured against a part of the truth, such as its tables.
    needs_whole_text: bool = True
    needs_tokenizer: bool = False
    # A count grows with the document, so it is gated, but backends are not ranked by it.
    is_count: bool = False
    # What a worse value means, in the gate's plain words.
    when_worse: str = ""
    # What it measures, such as "tables". The first metric of each is shown beside every ranking.
    aspect: str = ""
    # True if an output in plain text cannot score, unless it shows the structure by tabs.
    needs_structure: bool = False
    # True if it is CER with its aspect forgiven, so that the difference is that aspect's cost.
    is_part_of_cer: bool = False
