"""The file in which a run keeps the boxes of a truth. Only a truth that has boxes has one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pdfgauge.corpus.json_record import Record
from pdfgauge.files import encode
from pdfgauge.model.text_box import TextBox


class _BoxesRecord(Record):
    format: Literal[1] = 1
    boxes: tuple[TextBox, ...]


def write_boxes(path: Path, boxes: Sequence[TextBox]) -> None:
    if boxes:
        path.write_bytes(encode(_BoxesRecord(boxes=tuple(boxes)).model_dump_json() + "\n"))


def read_boxes(path: Path) -> tuple[TextBox, ...]:
    return _BoxesRecord.read(path).boxes if path.is_file() else ()
