"""The text of a paragraph's runs as it is printed, with tracked changes accepted."""

import re
from dataclasses import dataclass, field

from pdfgauge.formats.docx.elements import attribute, child, children, integer
from pdfgauge.formats.docx.equations import equation_text
from pdfgauge.formats.docx.fields import DATES, LISTINGS, NUMBERS, Field
from pdfgauge.formats.docx.styles import Styles, as_printed
from pdfgauge.formats.docx.symbols import font_of, from_symbol_font, is_pictorial, symbol_forms
from pdfgauge.formats.safe_xml import Element, local_name
from pdfgauge.formats.spelling import EMPTY_BOX, Spelling
from pdfgauge.model.document import OptionalKind
from pdfgauge.text.characters import ANY_NUMBER, SOFT_HYPHEN, without_spaces

# In a head or foot, these stand for the page's number and for a heading that it quotes.
PAGE, QUOTED_HEADING = "\0", "\1"

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_UNPRINTED = ("pPr", "rPr", "del", "moveFrom")
_ANCHORS = ("footnoteReference", "endnoteReference", "drawing", "pict", "object")
_SMALL = {"superscript": "sup", "subscript": "sub"}
# A code point that is no control character or surrogate.
_HEXADECIMAL = re.compile(r"(?!0*(?:1?.|d[89a-f]..)$)0*1?[0-9a-f]{1,4}", re.IGNORECASE)
_COMPUTED = (*NUMBERS, *DATES, "NOTEREF", "STYLEREF")
_NOTE_MARK_STYLES = {"footnote reference", "endnote reference"}
_MAX_MARK = 3
_MAX_FIELD_DEPTH = 100


@dataclass
class Content:
    """The text, optional parts and anchors in the runs of a paragraph."""

    pieces: list[str] = field(default_factory=list)
    # The pieces that belong to a table of contents or an index.
    listed: list[str] = field(default_factory=list)
    optional: list[tuple[OptionalKind, str]] = field(default_factory=list)
    # Its drawings, and its references to notes.
    anchors: list[Element] = field(default_factory=list)
    fields: list[Field] = field(default_factory=list)


class RunReader:
    """A reader of one text's paragraphs in order, since a field may reach over several."""

    def __init__(self, styles: Styles, *, is_furniture: bool) -> None:
        self._styles = styles
        self._is_furniture = is_furniture
        self._fields: list[Field] = []
        self._content = Content()

    @property
    def is_withholding(self) -> bool:
        """True inside a field whose instruction or result is kept out of the text."""
        return any(not outer.has_result or outer.name in _COMPUTED for outer in self._fields)

    def take(self) -> Content:
        """Return all that was read since the last call."""
        content, self._content = self._content, Content()
        return content

    def read(self, parent: Element, toggles: frozenset[str]) -> None:
        for element in parent:
            name = local_name(element)
            if name == "r":
                self._read_run(element, toggles)
            elif name in ("oMath", "oMathPara"):
                self._write(equation_text(element))
            elif name == "fldSimple":
                self._start_field(Field(element, attribute(element, "instr")))
                self._fields[-1].end_instruction()
                self.read(element, toggles)
                self._end_field(toggles)
            elif name not in _UNPRINTED:
                self.read(element, toggles)

    def _read_run(self, run: Element, inherited: frozenset[str]) -> None:
        properties = child(run, "rPr")
        toggles = self._styles.toggles(properties, inherited)
        for element in run:
            name = local_name(element)
            if name == "fldChar":
                self._read_field_mark(element, toggles)
            elif name == "instrText":
                if self._fields and not self._fields[-1].has_result:
                    self._fields[-1].instruction += element.text or ""
            elif "vanish" in toggles:
                continue
            elif name == "t":
                self._write_text(element.text or "", properties, toggles)
            elif name in _CHARACTERS:
                self._write(_CHARACTERS[name])
            elif name in ("sym", "symEx") and _HEXADECIMAL.fullmatch(attribute(element, "char")):
                character = chr(int(attribute(element, "char"), 16))
                self._write_in_font(character, attribute(element, "font").lower())
            elif name == "pgNum":
                self._write_generated(PAGE if self._is_furniture else ANY_NUMBER)
            elif name == "ruby":
                reading = (text.text or "" for text in element.iterfind("{*}rt//{*}t"))
                self._content.optional.append(("ruby", "".join(reading)))
                for base in children(element, "rubyBase"):
                    self.read(base, inherited)
            elif name in _ANCHORS and all(outer.has_result for outer in self._fields):
                self._content.anchors.append(element)

    def _write_text(self, text: str, properties: Element | None, toggles: frozenset[str]) -> None:
        text = as_printed(text.replace(SOFT_HYPHEN, "").replace("\n", " "), toggles)
        style = self._styles.named(child(properties, "rStyle"), "character")
        if not _NOTE_MARK_STYLES.isdisjoint(style.names) and 0 < len(text.strip()) <= _MAX_MARK:
            # The author typed this note's mark.
            self._write_generated(text, "note-mark")
            return
        if small := _SMALL.get(attribute(self._styles.run_property(properties, "vertAlign"))):
            text = text.replace(text.strip(), Spelling().small(small, text.strip()))
        self._write_in_font(text, font_of(properties))

    def _write_in_font(self, text: str, font: str) -> None:
        if is_pictorial(font):
            for sign in without_spaces(text):
                self._content.optional += [("generated", form) for form in symbol_forms(sign, font)]
            text = " " if " " in text else ""
        self._write(from_symbol_font(text) if font == "symbol" else text)

    def _write(self, text: str) -> None:
        for outer in reversed(self._fields):
            if not outer.has_result:
                outer.instruction += text
                return
            if outer.name in _COMPUTED:
                outer.result += text
                return
            if outer.name in LISTINGS:
                self._content.listed.append(text)
                return
        self._content.pieces.append(text)

    def _write_generated(self, text: str, kind: OptionalKind = "generated") -> None:
        if self._is_furniture:
            self._write(text)
        else:
            self._content.optional.append((kind, text))

    def _read_field_mark(self, mark: Element, toggles: frozenset[str]) -> None:
        kind = attribute(mark, "fldCharType")
        if kind == "begin":
            self._start_field(Field(mark))
        elif kind == "separate" and self._fields:
            self._fields[-1].end_instruction()
        elif kind == "end":
            self._end_field(toggles)

    def _start_field(self, started: Field) -> None:
        self._fields = [*self._fields[-_MAX_FIELD_DEPTH:], started]

    def _end_field(self, toggles: frozenset[str]) -> None:
        """Write what the innermost field prints, where that is not its stored result."""
        if not self._fields:
            return
        ended = self._fields.pop()
        had_result = ended.has_result
        ended.end_instruction()
        name, arguments = ended.name, ended.arguments
        if "vanish" in toggles:
            return
        self._content.fields.append(ended)
        if any(not outer.has_result or outer.name in LISTINGS for outer in self._fields):
            self._write(ended.result)
        elif name in ("PAGE", "STYLEREF") and self._is_furniture:
            self._write(PAGE if name == "PAGE" else QUOTED_HEADING)
        elif name in NUMBERS:
            self._write_generated(ANY_NUMBER)
            # No placeholder applies to a Roman number, or in a cell.
            is_in_cell = any(local_name(outer) == "tc" for outer in ended.start.iterancestors())
            if not self._is_furniture and (is_in_cell or not ended.result.isdecimal()):
                self._write_generated(ended.result)
        elif name in DATES:
            self._write_generated(ended.date_shape)
        elif name == "NOTEREF":
            self._write_generated(ended.result, "note-mark")
        elif name == "STYLEREF":
            self._write(ended.result)
        elif name == "FORMCHECKBOX":
            self._content.optional += [("generated", box) for box in (EMPTY_BOX, "☒")]
        elif had_result:
            return
        elif name == "FORMDROPDOWN":
            choices = child(ended.start, "ffData", "ddList")
            index = integer(child(choices, "result"), integer(child(choices, "default"), 0))
            self._write("".join(map(attribute, children(choices, "listEntry")[index : index + 1])))
        elif name == "MACROBUTTON":
            self._write(" ".join(arguments[2:]))
        elif name == "EQ":
            reading, base = ended.ruby
            self._content.optional.append(("ruby", reading))
            self._write(base)
