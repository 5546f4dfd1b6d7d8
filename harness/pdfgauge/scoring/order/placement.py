"""The result of moving an output's floating blocks to where the truth has them."""

from typing import NamedTuple


class Placement(NamedTuple):
    truth: str
    output: str
    # The edits that blocks inside a paragraph cost, and the text of the first such block.
    penalty: int = 0
    interrupting: str = ""
