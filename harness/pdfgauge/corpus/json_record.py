"""The base class of our stored JSON files, each of which has a format version."""

from pathlib import Path
from typing import Self

from pydantic import BaseModel, ConfigDict, ValidationError

from pdfgauge.errors import InputError
from pdfgauge.files import read_text


class Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            return cls.parse(read_text(path))
        except ValidationError as error:
            problems = error.errors()
            if any(problem["loc"] == ("format",) for problem in problems):
                raise InputError(f"{path}: not in a format that this pdfgauge reads") from None
            key = ".".join(map(str, problems[0]["loc"]))
            raise InputError(f"{path}: {key + ': ' if key else ''}{problems[0]['msg']}") from None

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls.model_validate_json(text)

    def write(self, path: Path) -> None:
        path.write_text(self.model_dump_json(indent=1) + "\n", encoding="utf-8")
