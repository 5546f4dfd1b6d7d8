"""Which of its tests an output fails by the rules of olmOCR-bench, as olmocr 0.4.27 has them."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property

from rapidfuzz import fuzz

from pdfgauge.corpus.olmocr_tests import JUDGED_TYPES, OlmocrTest, label_of, normalized
from pdfgauge.scoring.assertions.near_matches import NearMatch, near_matches
from pdfgauge.scoring.olmocr.tables import OlmocrTable, html_tables, pipe_tables
from pdfgauge.scoring.output import page_of

_MIN_CELL_SIMILARITY = 0.5
_MAX_REPEATED_LENGTH = 5
_IMAGE = re.compile(r"!\[.*?\]\(.*?\)")
# Han, kana and emoji.
_DISALLOWED = re.compile(
    "[\u4e00-\u9fff\u3040-\u30ff\U0001f1e0-\U0001f1ff\U0001f300-\U0001f64f\U0001f680-\U0001f6ff]"
)


def failed_tests(tests: Sequence[OlmocrTest], output: str) -> list[str]:
    """Return the labels of the tests that fail."""
    pages = {number: _Page(page_of(output, number)) for number in {test.page for test in tests}}
    return [
        label_of(index)
        for index, test in enumerate(tests)
        if test.type in JUDGED_TYPES and not pages[test.page].passes(test)
    ]


class _Page:
    def __init__(self, raw: str) -> None:
        self._raw = re.sub("\r\n?", "\n", raw)
        self._text = normalized(raw)
        self._normalized = cache(normalized)

    def passes(self, test: OlmocrTest) -> bool:
        if test.type == "baseline":
            return self._is_sound(test)
        if test.type == "table":
            return self._has_cell(test)
        if test.type == "order":
            before = _starts(normalized(test.before), self._text, test.max_diffs)
            after = _starts(normalized(test.after), self._text, test.max_diffs)
            return bool(before and after) and before[0] < after[-1]
        return self._has_text(test) == (test.type == "present")

    def _has_text(self, test: OlmocrTest) -> bool:
        wanted, text = normalized(test.text), self._text
        if not test.case_sensitive:
            wanted, text = wanted.lower(), text.lower()
        if test.first_n or test.last_n:
            text = text[: test.first_n] + (text[-test.last_n :] if test.last_n else "")
        return fuzz.partial_ratio(wanted, text) / 100 >= 1 - test.max_diffs / len(wanted)

    def _is_sound(self, test: OlmocrTest) -> bool:
        """Return whether a blank page stays blank, or another has text that is not degenerate."""
        text = self._raw
        if test.max_length is not None:
            text = _IMAGE.sub("", text) if test.max_length_skips_image_alt_tags else text
            return sum(map(str.isalnum, text)) <= test.max_length
        if test.check_disallowed_characters and _DISALLOWED.search(text):
            return False
        text = re.sub(r"\s+", " ", text)
        endings = (text[-length:] for length in range(1, _MAX_REPEATED_LENGTH + 1))
        repeats = min(test.max_repeats, len(text)) + 1
        is_looping = any(text.endswith(ending * repeats) for ending in endings)
        return any(map(str.isalnum, text)) and not is_looping

    @cached_property
    def _tables(self) -> tuple[list[OlmocrTable], list[OlmocrTable]]:
        try:
            return list(pipe_tables(self._raw)), html_tables(self._raw)
        except ValueError:
            # The benchmark's own code raises too, and so fails each of the page's table tests.
            return [], []

    def _has_cell(self, test: OlmocrTest) -> bool:
        in_pipes, in_html = self._tables
        return any(
            self._is_like(test.cell, [text], test) and self._is_placed(table, row, column, test)
            for table in (in_html if test.ignore_markdown_tables else in_pipes + in_html)
            for row, texts in enumerate(table.rows)
            for column, text in enumerate(texts)
        )

    def _is_placed(self, table: OlmocrTable, row: int, column: int, test: OlmocrTest) -> bool:
        down, across = [texts[column] for texts in table.rows], table.rows[row]
        above, before = down[:row], across[:column]
        neighbours = (
            (test.up, above[-1:]),
            (test.down, down[row + 1 : row + 2]),
            (test.left, before[-1:]),
            (test.right, across[column + 1 : column + 2]),
        )
        heads = table.heads[column] + [above[at] for at in table.head_rows if at < row]
        labels = table.labels[row] + [before[at] for at in table.label_columns if 0 <= at < column]
        # At the table's edge, a test of the missing neighbour passes.
        return (
            all(
                self._is_like(wanted, texts, test)
                for wanted, texts in neighbours
                if texts and self._normalized(wanted)
            )
            and self._is_headed(test.top_heading, heads, above, test)
            and self._is_headed(test.left_heading, labels, before, test)
        )

    def _is_headed(
        self, wanted: str, marked: list[str], others: list[str], test: OlmocrTest
    ) -> bool:
        """Unmarked cells count only if the marked heads share no character with the wanted one."""
        if not self._normalized(wanted):
            return True
        return self._is_like(wanted, marked if self._similarity(wanted, marked) else others, test)

    def _is_like(self, wanted: str, texts: Iterable[str], test: OlmocrTest) -> bool:
        needed = 1 - test.max_diffs / (len(self._normalized(wanted)) or 1)
        return self._similarity(wanted, texts) >= max(needed, _MIN_CELL_SIMILARITY)

    def _similarity(self, wanted: str, texts: Iterable[str]) -> float:
        ratios = (fuzz.ratio(self._normalized(wanted), self._normalized(text)) for text in texts)
        return max(ratios, default=0) / 100


def _starts(wanted: str, text: str, max_edits: int) -> list[int]:
    """Return where the matches start. Of near matches that overlap, only the best counts."""
    if not max_edits:
        return [text.find(wanted), text.rfind(wanted)] if wanted in text else []
    groups: list[list[NearMatch]] = []
    end = 0
    for match in sorted(near_matches(wanted, text, max_edits)):
        if not groups or match.start >= end:
            groups.append([])
        groups[-1].append(match)
        end = max(end, match.end)
    return [
        min(group, key=lambda match: (match.edits, match.start - match.end)).start
        for group in groups
    ]
