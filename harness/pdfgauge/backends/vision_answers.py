"""A vision model's answer for a page, and the signs that it is no transcription."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from pdfgauge.backends.extraction import TOO_LONG, Extraction
from pdfgauge.text.display import page_list, some_of
from pdfgauge.text.limits import MAX_CHARACTERS

# A loop is one stretch of letters, so many times in a row and over so many letters in all.
_MIN_REPEATS = 20
_MIN_LOOP_CHARACTERS = 400
# To find the stretch's length, a probe is taken at every step, and looked for further on.
_PROBE_STEP = 50
_PROBE_CHARACTERS = 20
_MAX_PERIOD = 1000
_MAX_REFUSAL_CHARACTERS = 300
_MAX_FAULTS_SHOWN = 5
_REFUSAL = re.compile(
    r"(?:(?:I['’]m |I am )?sorry,? (?:but )?)?I(?: can['’]t| cannot|(?:['’]m| am) (?:unable|not "
    r"able) to) (?:assist|help|transcribe|process|comply|provide|read|extract)\b",
    re.IGNORECASE,
)
# A table may well hold the same cell many times.
_TABLE_ROW = re.compile(r"^.*(?:\||<t[dh]\b).*$", re.MULTILINE)


@dataclass(frozen=True)
class Answer:
    """A reply as it is cached. It is judged when it is read, so a better judge costs nothing."""

    text: str
    finish_reason: str | None
    is_refusal: bool
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    # In seconds since 1970.
    received: float

    def fault(self, truth: str) -> str:
        """Return why this is no transcription, or nothing if it may be one.

        The document's truth only ever excuses a reply: a form may repeat a line, and a slide may
        read like a refusal.
        """
        text = self.text.strip()
        says_no = len(text) <= _MAX_REFUSAL_CHARACTERS and _REFUSAL.match(text)
        is_marked = self.is_refusal or self.finish_reason == "content_filter"
        if is_marked or (says_no and not _REFUSAL.search(truth)):
            return "a refusal"
        faults = ["a loop of repeated text"] if _has_loop(text) and not _has_loop(truth) else []
        if self.finish_reason == "length":
            faults.append("cut off at the token limit")
        elif self.finish_reason in ("tool_calls", "function_call", "error", "abort"):
            faults.append(f"ended early ({self.finish_reason})")
        return ", ".join(faults)


def extraction_of(pages: Sequence[Answer | Extraction], truth: str) -> Extraction:
    """Join a document's pages. It fails if one has a fault, or has a failure for an answer."""
    answers = [page for page in pages if isinstance(page, Answer)]
    numbers_by_cause = defaultdict(list)
    for number, page in enumerate(pages, 1):
        if cause := page.fault(truth) if isinstance(page, Answer) else page.message:
            numbers_by_cause[cause].append(number)
    faults = [_with_pages(cause, numbers) for cause, numbers in numbers_by_cause.items()]
    text = "\f".join(answer.text for answer in answers)
    if len(text) > MAX_CHARACTERS:
        faults.append(TOO_LONG)
    failures = (page.status for page in pages if isinstance(page, Extraction))
    is_answered = len(answers) == len(pages)
    return Extraction(
        next(failures, "error" if faults else "ok"),
        "" if faults else text,
        some_of(faults, _MAX_FAULTS_SHOWN),
        seconds=sum(answer.seconds for answer in answers) if is_answered else None,
        input_tokens=_total([answer.input_tokens for answer in answers]),
        output_tokens=_total([answer.output_tokens for answer in answers]),
    )


def _with_pages(cause: str, numbers: list[int]) -> str:
    # The kind comes first, since a shareable report shows a message only up to its first colon.
    kind, colon, detail = cause.partition(": ")
    return f"{kind}: {page_list(numbers)}{colon}{detail}"


def _total(counts: list[int | None]) -> int | None:
    """Return the sum, or None if there are no counts or one is missing."""
    return None if None in counts or not counts else sum(filter(None, counts))


# Every page of a long form would otherwise search the same truth again.
@lru_cache(maxsize=2)
def _has_loop(text: str) -> bool:
    """Return whether the letters and digits outside tables repeat one stretch many times over."""
    letters = "".join(filter(str.isalnum, _TABLE_ROW.sub("", text)))
    for start in range(0, len(letters), _PROBE_STEP):
        probe = letters[start : start + _PROBE_CHARACTERS]
        period = letters.find(probe, start + 1, start + _MAX_PERIOD) - start
        if period > 0:
            repeats = max(_MIN_REPEATS, _MIN_LOOP_CHARACTERS // period)
            if letters.startswith(letters[start : start + period] * repeats, start):
                return True
    return False
