"""Text direction, and the ways in which extractors reverse a line. Each is its own inverse."""

import regex

from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS

RIGHT_TO_LEFT = regex.compile(f"[{RIGHT_TO_LEFT_CLASS}]")
MIRRORS = dict(zip("()[]{}«»<>", ")(][}{»«><", strict=True))

_LEFT = r"[\p{Bidi_Class=L}\p{Bidi_Class=EN}\p{Bidi_Class=AN}]"
# Digits and Latin text keep their order inside a right-to-left line; spaces join only letters.
_LEFT_TO_RIGHT_RUN = regex.compile(
    rf"{_LEFT}+(?:(?:[-.,:/@_٫٬]+|(?<=\p{{L}}) (?=\p{{L}})){_LEFT}+)*"
)
_LEFT_LETTER = regex.compile(r"\p{Bidi_Class=L}")
_CLUSTER = regex.compile(r"\P{M}\p{M}*|\p{M}+")


def is_right_to_left(text: str) -> bool:
    """Return True if over a third of the letters run right to left, as Latin terms are common."""
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > len(_LEFT_LETTER.findall(text))


def reverse_all(line: str) -> str:
    return line[::-1]


def reverse_keeping_runs(line: str) -> str:
    return _LEFT_TO_RIGHT_RUN.sub(lambda run: run[0][::-1], line[::-1])


def reverse_keeping_marks(line: str) -> str:
    turned = "".join(reversed(_CLUSTER.findall(line)))
    if not RIGHT_TO_LEFT.search(line):
        return turned
    return _LEFT_TO_RIGHT_RUN.sub(lambda run: run[0][::-1], turned)


def reverse_each_word(line: str) -> str:
    return " ".join(map(reverse_keeping_runs, line.split(" ")))


def reverse_word_order(line: str) -> str:
    return " ".join(reversed(line.split(" ")))
