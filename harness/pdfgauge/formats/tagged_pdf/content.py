"""The text that a PDF's pages draw, sorted by the marked content that it is in."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

import playa
from playa.content import MarkedContent, TextObject, XObjectObject
from playa.font import Font
from playa.utils import mult_matrix, transform_bbox

from pdfgauge.formats.tagged_pdf.fonts import GlyphTable, ordinary
from pdfgauge.formats.tagged_pdf.objects import (
    UnusableTagsError,
    as_dict,
    as_list,
    as_name,
    as_text,
)
from pdfgauge.formats.tagged_pdf.pieces import Piece, replaced, with_columns_turned
from pdfgauge.model.document import Box
from pdfgauge.text.characters import HYPHENS

_MAX_FORM_DEPTH = 20
# Glyphs that are closer than this, in ems, are one piece.
_MAX_KERNING = 0.1
_INVISIBLE = 3


class ContentKey(NamedTuple):
    """The object number of a page or a form, and an MCID in it. None stands for a whole form."""

    stream: int | None
    mcid: int | None


@dataclass
class Content:
    marked: dict[ContentKey, list[Piece]] = field(default_factory=lambda: defaultdict(list))
    # The object number of each page, with those of the forms that it draws.
    pages: dict[int | None, list[int | None]] = field(default_factory=dict)
    artifacts: list[Piece] = field(default_factory=list)
    # Text that is off the page or in a layer that is switched off.
    unseen: list[Piece] = field(default_factory=list)
    # The values of form fields, and notes typed on the page.
    annotations: list[str] = field(default_factory=list)
    invisible_characters: int = 0
    # The part of each page that is shown, in the coordinates of its text.
    frames: list[Box] = field(default_factory=list)


class _Drawn(NamedTuple):
    pieces: list[Piece]
    # Where the pieces go.
    target: list[Piece]
    # The outermost marked content round them that has an ActualText.
    replacement: MarkedContent | None


class ContentReader:
    def __init__(self, pdf: playa.Document) -> None:
        self._pdf = pdf
        self._content = Content()
        self._tables: dict[Font, GlyphTable] = {}
        layers = as_dict(as_dict(pdf.catalog.get("OCProperties")).get("D"))
        self._hidden_layers = list(map(as_dict, as_list(layers.get("OFF"))))

    def read(self) -> Content:
        for page in self._pdf.pages:
            self._content.pages[page.pageid] = []
            self._content.frames.append(_frame(page))
            self._read_page(page)
            for annotation in map(as_dict, as_list(page.attrs.get("Annots"))):
                is_note = as_name(annotation.get("Subtype")) == "FreeText"
                value = annotation.get("V", as_dict(annotation.get("Parent")).get("V"))
                if text := as_text(annotation.get("Contents") if is_note else value):
                    self._content.annotations += filter(None, map(str.strip, text.splitlines()))
        for pieces in self._content.marked.values():
            pieces[:] = with_columns_turned(pieces)
        return self._content

    def _read_page(self, page: playa.Page) -> None:
        drawn = list(self._drawn(page, page, ContentKey(page.pageid, None), (), 0))
        last = self._content.artifacts
        for _, group in groupby(drawn, lambda text: id(text.replacement or text.target)):
            texts = list(group)
            target, replacement = texts[0].target, texts[0].replacement
            pieces = [piece for text in texts for piece in text.pieces]
            if replacement:
                pieces = replaced(pieces, ordinary(as_text(replacement.props["ActualText"]) or ""))
            # Some producers mark the hyphen that breaks a word as an artifact.
            is_hyphen = len(pieces) == 1 and pieces[0].text in tuple(HYPHENS)
            if target is self._content.artifacts and is_hyphen and _touches(last, pieces[0]):
                target = last
            target += pieces
            last = target

    def _drawn(
        self,
        page: playa.Page,
        stream: playa.Page | XObjectObject,
        outer_key: ContentKey,
        outer_marks: tuple[MarkedContent, ...],
        depth: int,
    ) -> Iterator[_Drawn]:
        if depth > _MAX_FORM_DEPTH:
            raise UnusableTagsError(f"damaged: a form on page {page.page_idx + 1} draws itself")
        content = self._content
        number = stream.stream.objid if isinstance(stream, XObjectObject) else page.pageid
        for item in stream.interp(filter_classes=[TextObject, XObjectObject]):
            marks = (*outer_marks, *item.mcstack)
            key = outer_key if item.mcid is None else ContentKey(number, item.mcid)
            if isinstance(item, XObjectObject):
                content.pages[page.pageid].append(item.stream.objid)
                if key.mcid is None or "StructParent" in item.stream:
                    key = ContentKey(item.stream.objid, None)
                yield from self._drawn(page, item, key, marks, depth + 1)
            elif isinstance(item, TextObject) and item.gstate.font:
                pieces = self._pieces(item, page.page_idx)
                if item.gstate.render_mode == _INVISIBLE:
                    content.invisible_characters += sum(len(piece.text) for piece in pieces)
                # The innermost of an artifact and an MCID decides.
                kinds = [
                    mark.tag for mark in marks if mark.tag == "Artifact" or "MCID" in mark.props
                ]
                if _is_off_page(item, page) or any(map(self._is_hidden, marks)):
                    target = content.unseen
                else:
                    target = (
                        content.artifacts if kinds[-1:] == ["Artifact"] else content.marked[key]
                    )
                replacing = (mark for mark in marks if "ActualText" in mark.props)
                yield _Drawn(pieces, target, next(replacing, None))

    def _is_hidden(self, mark: MarkedContent) -> bool:
        return mark.tag == "OC" and any(mark.props is layer for layer in self._hidden_layers)

    def _pieces(self, text: TextObject, page: int) -> list[Piece]:
        state, font = text.gstate, text.font
        if font not in self._tables:
            self._tables[font] = GlyphTable(font)
        a, b, c, d, x, y = mult_matrix(text.text_matrix, text.ctm)
        sign = math.copysign(1, state.fontsize)
        along, across = ((-c, -d), (a, b)) if font.vertical else ((a, b), (c, d))
        length = math.hypot(*along)
        size = abs(state.fontsize) * math.hypot(*across)
        if not length or not size:
            return []
        cos, sin = sign * along[0] / length, sign * along[1] / length
        angle = round(math.degrees(math.atan2(sin, cos))) % 360
        scale = sign * length * (1 if font.vertical else state.scaling / 100)
        spacing_sign = -1 if font.vertical else 1
        place, baseline = x * cos + y * sin, y * cos - x * sin
        pieces: list[Piece] = []
        growing: Piece | None = None
        for argument in text.args:
            if not isinstance(argument, bytes):
                place -= spacing_sign * argument / 1000 * state.fontsize * scale
                continue
            for glyph in self._tables[font].decode(argument):
                end = place + glyph.advance * state.fontsize * scale
                is_alone = glyph.is_right_to_left or not glyph.advance
                if growing and not is_alone and abs(place - growing.right) < _MAX_KERNING * size:
                    growing.text += glyph.text
                    growing.right = end
                elif glyph.text:
                    pieces.append(Piece(glyph.text, place, end, baseline, size, angle, page))
                    growing = None if is_alone else pieces[-1]
                spacing = state.charspace + (state.wordspace if glyph.takes_word_spacing else 0)
                place = end + spacing_sign * spacing * scale
        return pieces


def _frame(page: playa.Page) -> Box:
    crop, media = (transform_bbox(page.ctm, box) for box in (page.cropbox, page.mediabox))
    return (
        max(crop[0], media[0]),
        max(crop[1], media[1]),
        min(crop[2], media[2]),
        min(crop[3], media[3]),
    )


def _is_off_page(text: TextObject, page: playa.Page) -> bool:
    left, top, right, bottom = transform_bbox(page.ctm, page.cropbox)
    x, y = text.origin
    if left <= x <= right and top <= y <= bottom:
        return False
    box = text.bbox
    return not box or box[2] < left or box[0] > right or box[3] < top or box[1] > bottom


def _touches(pieces: list[Piece], following: Piece) -> bool:
    if not pieces or not pieces[-1].shares_line_with(following):
        return False
    return abs(following.left - pieces[-1].right) < _MAX_KERNING * following.size
