"""A wrapper for RapidOCR's line detector and recognizer, with the models that come in its wheel."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from itertools import groupby
from typing import TYPE_CHECKING, Any

from pdfgauge.external.deadline import Deadline
from pdfgauge.external.ocr_words import PixelBox, Word

if TYPE_CHECKING:
    from PIL import Image

# For another script it returns garbage, and no error.
LANGUAGES = ("zh", "ja", "en", "fr", "de", "es", "it", "nl", "pt")


def is_installed() -> bool:
    return all(map(find_spec, ("rapidocr", "onnxruntime")))


def detect_lines(page: "Image.Image", scale: float, deadline: Deadline) -> list[PixelBox]:
    """Return the boxes of a page's lines, as found in a copy of it at a smaller scale."""
    import numpy as np
    from PIL import Image

    deadline.check()
    # The model takes multiples of 32 pixels.
    width, height = (32 * max(round(scale * side / 32), 1) for side in page.size)
    small = page.resize((width, height), Image.Resampling.BOX).convert("RGB")
    found = _engine()(np.asarray(small), use_det=True, use_cls=False, use_rec=False)
    if (corners := getattr(found, "boxes", None)) is None:
        return []
    corners = (corners * np.divide(page.size, small.size)).round().astype(int)
    return list(map(tuple, np.hstack([corners.min(axis=1), corners.max(axis=1)]).tolist()))


def read_lines(lines: Sequence["Image.Image"], deadline: Deadline) -> list[list[Word]]:
    import numpy as np

    words = []
    for line in lines:
        deadline.check()
        found = _engine().recognize_txt([np.asarray(line.convert("RGB"))])
        words.append(_words(found.txts[0], found.word_results[0], line.width))
    return words


def _words(text: str, details: Any, width: int) -> list[Word]:
    """Group characters into words, using each character's confidence and horizontal position."""
    step = width / (details.line_txt_len or 1)
    columns = (column for word in details.word_cols for column in word)
    words, follows_space = [], False
    for kind, run in groupby(zip(text, details.confs, strict=False), lambda pair: _kind(pair[0])):
        if kind != "space":
            characters, confidences = zip(*run, strict=True)
            places = [next(columns) for _ in characters]
            start, end = max(step * (places[0] - 1), 0), min(step * (places[-1] + 2), width)
            # One doubtful digit makes a number doubtful.
            mean = min(confidences) if kind == "number" else sum(confidences) / len(confidences)
            words.append(Word("".join(characters), start, end, mean, follows_space))
        follows_space = kind == "space"
    return words


def _kind(character: str) -> str:
    return "space" if character.isspace() else "letters" if character.isalpha() else "number"


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(
        params={
            "Global.log_level": "error",
            "Global.return_word_box": True,
            # By default it resizes each page, and pads each line to seven times its height.
            "Global.use_preprocess_img": False,
            "Global.use_vertical_padding": False,
            "Det.limit_side_len": 32,
            "Rec.rec_img_shape": [3, 48, 48],
            # A large table has more cells than its default of 1,000.
            "Det.max_candidates": 10_000,
            "EngineConfig.onnxruntime.intra_op_num_threads": 1,
        }
    )
