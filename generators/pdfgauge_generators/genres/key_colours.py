"""Key colours: numbered colours by which a hazard finds its text and boxes in Chromium's PDF."""

from collections.abc import Iterator
from dataclasses import dataclass

from pikepdf import Matrix, Page, Rectangle, parse_content_stream, unparse_content_stream

# No design uses a colour with this red and green. The blue is the key's number.
_RED, _GREEN = 1, 3


@dataclass(frozen=True)
class Piece:
    """A text object, a filled rectangle, or other instructions of a page's content."""

    content: bytes
    matrix: Matrix
    # Only text and rectangles that are drawn in a key colour have a key.
    key: int | None = None
    # Where such a rectangle is on the page.
    box: Rectangle | None = None


def css_key_colour(key: int) -> str:
    return f"#{bytes([_RED, _GREEN, key]).hex()}"


def pieces_of(page: Page) -> Iterator[Piece]:
    """Split a page's content. Chromium sets colours only with `rg`, and outside text objects."""
    matrix = Matrix()
    key: int | None = None
    saved, group = [], []
    for instruction in parse_content_stream(page):
        group.append(instruction)
        operators = str(group[0].operator), str(instruction.operator)
        match operators:
            case "BT", "ET":
                yield Piece(unparse_content_stream(group), matrix, key)
            case "re", "f" if key is not None:
                left, bottom, width, height = map(float, group[0].operands)
                box = matrix.transform(Rectangle(left, bottom, left + width, bottom + height))
                yield Piece(unparse_content_stream(group), matrix, key, box)
            case ("BT", _) | ("re", "re"):
                continue
            case _, operator:
                if operator == "q":
                    saved.append((matrix, key))
                elif operator == "Q":
                    matrix, key = saved.pop()
                elif operator == "cm":
                    matrix = Matrix(*map(float, instruction.operands)) @ matrix
                elif operator == "rg":
                    red, green, blue = (round(255 * float(part)) for part in instruction.operands)
                    key = blue if (red, green) == (_RED, _GREEN) else None
                yield Piece(unparse_content_stream(group), matrix)
        group = []
