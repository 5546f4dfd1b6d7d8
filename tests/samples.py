"""The corpus's texts, and ways to re-wrap them that owe nothing to the scorer's code."""

import re
import unicodedata
from functools import cache

from pdfgauge.backends.registry import known_backends
from pdfgauge.corpus.documents import BUILT_IN, load_corpus

FOR_PDFS = {name: backend for name, backend in known_backends().items() if "pdf" in backend.takes}
USUAL = [name for name, backend in FOR_PDFS.items() if backend.runs_by_default]
TEXT_BACKENDS = [name for name in USUAL if not known_backends()[name].is_ocr]
OTHERS = [name for name in TEXT_BACKENDS if name != "pdfgauge"]

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "IDEOGRAPHIC")


@cache
def core():
    return load_corpus(BUILT_IN / "core").documents


def prose_fixtures():
    return [document for document in core() if document.tags["genre"] == "prose"]


def is_prose(text):
    return any(document.truth.text == text for document in prose_fixtures())


@cache
def texts_by_script():
    texts = {}
    for document in core():
        texts.setdefault(document.tags["script"], {})[document.tags["text"]] = document.truth.text
    return {script: list(found.values()) for script, found in sorted(texts.items())}


def all_texts():
    return [text for texts in texts_by_script().values() for text in texts]


def _may_break_between(before, after):
    if unicodedata.category(after)[0] == "M" or before.isspace() or after.isspace():
        return False
    names = (unicodedata.name(before, ""), unicodedata.name(after, ""))
    return before in "-–/־" or any(name.startswith(_UNSPACED) for name in names)


def rewrap(text, random, width, ends=("\n",), hyphens=()):
    """Lines of `width` characters or more, broken only where a line may break."""
    pieces, length = [], 0
    for before, after in zip(text, text[1:] + "\n", strict=True):
        if before == "\n" or (before in " \t" and length >= width):
            pieces.append(random.choice(ends))
            length = 0
            continue
        pieces.append(before)
        length += 1
        if length >= width and _may_break_between(before, after):
            pieces.append(random.choice(ends))
            length = 0
        elif length >= width and hyphens and re.fullmatch("[A-Za-z]+", before + after):
            pieces.append(random.choice(hyphens))
            length = 0
    return "".join(pieces)
