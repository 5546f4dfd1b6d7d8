"""From the order on the page to logical order, by the rules of the Unicode bidi algorithm."""

import re
import unicodedata
from collections.abc import Sequence

import regex

from pdfgauge.text.characters import RIGHT_TO_LEFT_CLASS
from pdfgauge.text.direction import MIRRORS

# One letter for each bidi class that matters. Any other is "o", or a bracket.
_CLASSES = {"L": "L", "R": "R", "AL": "A", "EN": "e", "AN": "n", "ES": "s", "ET": "t", "CS": "c"}
# These match a line that was read from the right, so Latin text and numbers are backwards.
_LATIN = r"(?:t*e[^LRAn]*)?L(?:[^RAn]*L)?(?:[sc]?e+)*"
_BRACKETED_LATIN = rf"\)[^RAn()]*\(o?{_LATIN}"
# Rules W2 to W5: after an Arabic letter, no plus, minus or percent sign is part of a number.
_AFTER_ARABIC = re.compile(rf"{_BRACKETED_LATIN}|{_LATIN}|[en]+(?:c[en]+)*")
_AFTER_HEBREW = re.compile(rf"{_BRACKETED_LATIN}|{_LATIN}|t*e+(?:[sc]e+)*t*|n+(?:cn+)*")
_RIGHT_TO_LEFT_RUN = re.compile(r"[RA](?:[^L]*[RAn])?")
_LAST_LETTER = regex.compile(rf"(?r)[{RIGHT_TO_LEFT_CLASS}]")
# A bracket that was reversed with its line. No text has this noncharacter.
_TURNED = "\ufdd0"
_TURNED_BRACKET = re.compile(f"{_TURNED}(.)")
_WELL_PLACED = re.compile(rf"(?<!\S){_TURNED}[(\[{{«](?=\S)|(?<=\S){_TURNED}[)\]}}»](?!\w)")
_MISPLACED = re.compile(rf"(?<!\S){_TURNED}[)\]}}»](?=\S)|(?<=\S){_TURNED}[(\[{{«](?!\w)")


def logical_order(clusters: Sequence[str], context: str, *, runs_left: bool) -> str:
    """Return a line's text from its clusters, which are given from left to right.

    `context` is the text before the line. Pass the whole paragraph to `with_paired_brackets`.
    """
    letter = _LAST_LETTER.search(context)
    is_arabic = bool(letter and _class_of(letter[0]) == "A")
    if runs_left:
        return _read_from_right(clusters, is_arabic=is_arabic)
    texts: list[str] = []
    done = 0
    for run in _RIGHT_TO_LEFT_RUN.finditer("".join(map(_class_of, clusters))):
        texts += clusters[done : run.start()]
        texts.append(_read_from_right(clusters[run.start() : run.end()], is_arabic=is_arabic))
        done = run.end()
    return "".join([*texts, *clusters[done:]])


def with_paired_brackets(text: str) -> str:
    """Mirror the brackets of right-to-left text if the producer mapped them by their shape."""
    is_by_shape = len(_MISPLACED.findall(text)) > len(_WELL_PLACED.findall(text))
    return _TURNED_BRACKET.sub(lambda found: MIRRORS[found[1]] if is_by_shape else found[1], text)


def _read_from_right(clusters: Sequence[str], *, is_arabic: bool) -> str:
    backwards = clusters[::-1]
    classes = "".join(map(_class_of, backwards))
    texts: list[str] = []
    place = 0
    while place < len(classes):
        if classes[place] in "RA":
            is_arabic = classes[place] == "A"
        if run := (_AFTER_ARABIC if is_arabic else _AFTER_HEBREW).match(classes, place):
            texts += reversed(backwards[place : run.end()])
            is_arabic = is_arabic and "L" not in run[0]
        else:
            cluster = backwards[place]
            texts.append(_TURNED + cluster if cluster in MIRRORS else cluster)
        place = run.end() if run else place + 1
    return "".join(texts)


def _class_of(cluster: str) -> str:
    if cluster in ("(", "[", ")", "]"):
        return "(" if cluster in "([" else ")"
    classes = [_CLASSES.get(unicodedata.bidirectional(character), "o") for character in cluster]
    return next((kind for kind in classes if kind in "RA"), classes[0])
