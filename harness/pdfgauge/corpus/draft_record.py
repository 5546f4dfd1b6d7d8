"""The record of how a truth was drafted, which becomes tags of its document.

A Markdown truth has it in a comment on its first line, so that both are saved in one step.
"""

import json
import re
from contextlib import suppress

from pydantic import TypeAdapter, ValidationError

# The backend's label, or OURS for any of our own backends.
DRAFTED_BY = "drafted_by"
OURS, UNKNOWN = "pdfgauge", "unknown"
# This tag is UNCHANGED if a person saved the draft as it was.
DRAFT, UNCHANGED, CORRECTED = "draft", "unchanged", "corrected"
# This tag is DISPUTED if the page was picked because the backends differ on it.
SAMPLE, DISPUTED = "sample", "disputed"
DRAFT_TAGS = (DRAFTED_BY, DRAFT, SAMPLE)

_COMMENT = re.compile(r"\s*<!-- pdfgauge review (\{.*\}) -->")


def draft_comment(tags: dict[str, str]) -> str:
    # A label must not be able to end the comment.
    record = json.dumps(tags).replace("<", r"\u003c").replace(">", r"\u003e")
    return f"<!-- pdfgauge review {record} -->"


def draft_tags(markdown: str) -> dict[str, str]:
    """Return the tags in a Markdown truth's comment, or none if it has no such comment."""
    if not (found := _COMMENT.match(markdown)):
        return {}
    with suppress(ValidationError):
        return TypeAdapter(dict[str, str]).validate_json(found[1])
    return {DRAFTED_BY: UNKNOWN}
