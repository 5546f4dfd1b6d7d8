"""Outputs that were made elsewhere: a folder tree of NAME.txt or NAME.md."""

from collections.abc import Iterable
from pathlib import Path

from pdfgauge.backends.extraction import TOO_LONG, Extraction
from pdfgauge.corpus.discovery import document_name, visible_files
from pdfgauge.errors import InputError
from pdfgauge.files import check_folder, read_text
from pdfgauge.text.limits import MAX_CHARACTERS

# What the error for a wrong encoding suggests, since --encoding applies only to truths.
_OPTION = "a BOM"


class StoredOutputs:
    def __init__(self, folder: Path) -> None:
        check_folder(folder)
        self._folder = folder
        folders = visible_files(folder, with_aliases=True)
        files = [path for paths in folders for path in paths if path.is_file()]
        named = [(document_name(path.relative_to(folder)), path) for path in files]
        plain, markdown = (
            {name: path for name, path in named if path.suffix.lower() == suffix}
            for suffix in (".txt", ".md")
        )
        # The commoner kind, so that a README among the outputs decides nothing.
        self.is_markdown = len(markdown) > len(plain)
        self._paths = markdown if self.is_markdown else plain

    def check(self, documents: Iterable[str]) -> None:
        """Raise InputError if the folder has no output for any document, or an unreadable one."""
        names = list(documents)
        if not (present := [self._paths[name] for name in names if name in self._paths]):
            raise InputError(f"{self._folder}: holds no output such as {names[0]}.txt or .md")
        for path in present:
            read_text(path, option=_OPTION)

    def extract(self, document: str) -> Extraction:
        if document not in self._paths:
            return Extraction("error", message="the folder has no output for it")
        text = read_text(self._paths[document], option=_OPTION)
        if len(text) > MAX_CHARACTERS:
            return Extraction("error", message=TOO_LONG)
        return Extraction("ok", text)
