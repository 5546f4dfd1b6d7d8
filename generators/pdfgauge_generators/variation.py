"""Varying texts, layouts and fonts by a seed. Seed 0 changes nothing."""

import re
import unicodedata
from dataclasses import replace
from random import Random

from pdfgauge.model.document import Block
from pdfgauge_generators.layouts import Layout
from pdfgauge_generators.source_text import SourceText

_MIN_PARAGRAPHS_TO_DROP_ONE = 5
_YEARS = range(1900, 2100)
# A number keeps to its range, so that a month stays a month and a day a day.
_RANGES = (range(1), range(1, 10), range(10, 13), range(13, 24), range(24, 32), range(32, 60))


def vary_text(source: SourceText, seed: int) -> SourceText:
    """Change the numbers, shuffle the paragraphs, and drop one of them if there are enough."""
    if not seed:
        return source
    random = Random(f"{seed} text {source.name}")
    paragraphs = [block for block in source.blocks if block.role == "paragraph"]
    random.shuffle(paragraphs)
    if len(paragraphs) >= _MIN_PARAGRAPHS_TO_DROP_ONE:
        # Some layouts need the notes.
        paragraphs.remove(min(paragraphs, key=_has_note))
    blocks = [
        paragraphs.pop() if block.role == "paragraph" else block
        for block in source.blocks
        if paragraphs or block.role != "paragraph"
    ]
    return replace(source, blocks=tuple(blocks)).rewritten(
        lambda text: with_other_numbers(text, random)
    )


def with_other_numbers(text: str, random: Random) -> str:
    return re.sub(r"\d+", lambda number: _other_number(number[0], random), text)


def vary_layout(layout: Layout, seed: int, text: str) -> Layout:
    if not seed:
        return layout
    # The layout's repr is part of the seed, so renaming a field changes every seeded corpus.
    random = Random(f"{seed} layout {text} {layout}")
    return replace(
        layout,
        margin=round(layout.margin * random.uniform(0.85, 1.15)),
        column_gap=round(layout.column_gap * random.uniform(0.75, 1.3)),
        leading=round(random.uniform(0.95, 1.15), 2),
        font_size=layout.font_size + random.choice([-1.5, -1, -0.5, 0.5]),
    )


def default_font(fonts: tuple[str, ...], seed: int, text: str) -> str:
    return Random(f"{seed} font {text}").choice(fonts) if seed else fonts[0]


def _has_note(block: Block) -> bool:
    return any(span.note for span in block.spans)


def _other_number(digits: str, random: Random) -> str:
    """Return another number of the same length, written in the same script's digits."""
    if len(digits) > 4:
        return _other_number(digits[:3], random) + _other_number(digits[3:], random)
    value = int(digits)
    if value in _YEARS:
        choices = range(value - 9, value + 1)
    else:
        length = len(str(value))
        same_length = range(10 ** (length - 1), 10**length)
        choices = next((usual for usual in _RANGES if value in usual), same_length)
    zero = ord(digits[0]) - unicodedata.digit(digits[0])
    chosen = random.choice([other for other in choices if other != value] or choices)
    return "".join(chr(zero + int(digit)) for digit in f"{chosen:0{len(digits)}}")
