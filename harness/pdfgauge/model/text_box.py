"""Where a piece of a truth's text is printed. No score and no hash depends on it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class TextBox:
    """A line, a cell or a block, with its left, top, right and bottom as shares of its page."""

    text: str
    box: tuple[float, float, float, float]
    page: int = 1
    # The page's width over its height as the truth gives them, or 0 if it does not.
    shape: float = 0


def text_boxes(
    text: str, outline: Iterable[Any], size: tuple[Any, Any] | None, page: int = 1
) -> list[TextBox]:
    """Return the box round an outline, or none if the numbers are missing or make no sense.

    The outline has x and y in turn, in the units of the page's `size`, or else as shares.
    """
    try:
        numbers = [float(number) for number in outline]
        width, height = map(float, size or (1, 1))
        xs, ys = [x / width for x in numbers[::2]], [y / height for y in numbers[1::2]]
        edges = min(xs), min(ys), max(xs), max(ys)
    except (TypeError, ValueError, LookupError, ArithmeticError):
        return []
    left, top, right, bottom = (round(min(max(edge, 0), 1), 4) for edge in edges)
    shape = round(width / height, 4) if size else 0
    is_sound = left < right and top < bottom and math.isfinite(shape) and bool(text.strip())
    # JSON cannot hold a lone surrogate, which a PDF's font may give.
    text = text.encode(errors="replace").decode()
    return [TextBox(text, (left, top, right, bottom), page, shape)] if is_sound else []
