"""Reading the tables of a TrueType or OpenType font that tell what its glyphs stand for.

fontTools takes ten times as long over a font's substitutions as a whole page may take.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice, repeat

_SINGLE, _MULTIPLE, _LIGATURE, _EXTENSION = 1, 2, 4, 7
# Further features and subtables are ignored, since a damaged table can list millions.
_MAX_LISTED = 3000
# The standard glyphs that a `post` table refers to by number follow Mac OS Roman.
_STANDARD_GLYPHS = 258
_STANDARD_CHARACTERS = dict(
    enumerate(bytes([*range(32, 127), *range(128, 256)]).decode("macroman"), 3)
)


# A rule that makes one glyph of others, with the features that use it. With no inputs, it makes a
# part of a letter. A font may have ten thousand, and named tuples are slow to make.
Substitution = tuple[tuple[int, ...], int, set[bytes]]


def tables_of(font: bytes) -> dict[bytes, bytes]:
    """Return the tables that this module reads, by their tags."""
    directory = font[12 : 12 + 16 * int.from_bytes(font[4:6])]
    records = struct.iter_unpack(">4s4xII", directory[: len(directory) // 16 * 16])
    wanted = b"cmap", b"post", b"GSUB"
    return {tag: font[start : start + length] for tag, start, length in records if tag in wanted}


def character_map(cmap: bytes, *, is_unicode: bool) -> Iterator[tuple[int, int]]:
    """Yield each code and its glyph, from the first Unicode subtable or the first other one."""
    subtables = struct.iter_unpack(">HHI", cmap[4 : 4 + 8 * _short(cmap, 2)])
    for platform, encoding, start in sorted(subtables, reverse=True):
        if is_unicode == (platform == 0 or (platform, encoding) in ((3, 1), (3, 10))):
            yield from _subtable(cmap[start:])
            return


def _subtable(table: bytes) -> Iterator[tuple[int, int]]:
    match _short(table, 0):
        case 0:
            yield from enumerate(table[6:262])
        case 4:
            count = _short(table, 6) // 2
            ends, starts, deltas, offsets = (
                _shorts(table, place, count)
                for place in (14, 16 + 2 * count, 16 + 4 * count, 16 + 6 * count)
            )
            for index, offset in enumerate(offsets):
                codes = range(starts[index], min(ends[index] + 1, 0xFFFF))
                place = 16 + 6 * count + 2 * index + offset
                glyphs = _shorts(table, place, len(codes)) if offset else codes
                for code, glyph in zip(codes, glyphs, strict=True):
                    yield code, glyph and (glyph + deltas[index]) & 0xFFFF
        case 6:
            yield from enumerate(_array(table, 8), _short(table, 6))
        case 12:
            groups = table[16 : 16 + 12 * int.from_bytes(table[12:16])]
            for first, last, glyph in struct.iter_unpack(">III", groups):
                yield from zip(range(first, last + 1), range(glyph, 0x10000), strict=False)


def glyph_names(post: bytes) -> Iterator[tuple[int, str]]:
    """Yield each glyph that has a name, with that name."""
    if _short(post, 0) != 2:
        return
    numbers = _array(post, 32)
    names = {number: f"uni{ord(text):04X}" for number, text in _STANDARD_CHARACTERS.items()}
    place, number = 34 + 2 * len(numbers), _STANDARD_GLYPHS
    while place < len(post):
        end = place + 1 + post[place]
        names[number] = post[place + 1 : end].decode("latin-1")
        place, number = end, number + 1
    yield from ((glyph, names[number]) for glyph, number in enumerate(numbers) if number in names)


def substitutions(gsub: bytes) -> Iterator[Substitution]:
    """Return the substitutions in the font's order, without the contexts in which they apply."""
    return chain.from_iterable(_subtables(gsub))


def _subtables(gsub: bytes) -> Iterator[Iterator[Substitution]]:
    feature_list, lookup_list = _shorts(gsub, 6, 2)
    features = defaultdict(set)
    records = gsub[
        feature_list + 2 : feature_list + 2 + 6 * min(_short(gsub, feature_list), _MAX_LISTED)
    ]
    for tag, offset in struct.iter_unpack(">4sH", records):
        for index in _array(gsub, feature_list + offset + 2)[:_MAX_LISTED]:
            features[index].add(tag)
    subtables = (
        (index, _short(gsub, lookup), start)
        for index, lookup in enumerate(_places(gsub, lookup_list, 0))
        for start in _places(gsub, lookup, 4)
    )
    for index, listed_kind, start in islice(subtables, _MAX_LISTED):
        is_extension = listed_kind == _EXTENSION
        kind, offset = (
            struct.unpack_from(">HI", gsub, start + 2) if is_extension else (listed_kind, 0)
        )
        if kind == _SINGLE:
            yield _single_changes(gsub, start + offset, features[index])
        elif kind in (_MULTIPLE, _LIGATURE):
            yield _sequence_changes(gsub, kind, start + offset, features[index])


def _single_changes(gsub: bytes, start: int, features: set[bytes]) -> Iterator[Substitution]:
    if _short(gsub, start) == 1:
        delta = _short(gsub, start + 4)
        return (((glyph,), (glyph + delta) & 0xFFFF, features) for glyph in _covered(gsub, start))
    return zip(zip(_covered(gsub, start)), _array(gsub, start + 4), repeat(features))


def _sequence_changes(
    gsub: bytes, kind: int, start: int, features: set[bytes]
) -> Iterator[Substitution]:
    for glyph, value in zip(_covered(gsub, start), _array(gsub, start + 4), strict=False):
        if kind == _MULTIPLE:
            outputs = _array(gsub, start + value)
            inputs = (glyph,) if len(outputs) == 1 else ()
            yield from ((inputs, output, features) for output in outputs if output != glyph)
        else:
            for ligature in _places(gsub, start + value, 0):
                output, count = _shorts(gsub, ligature, 2)
                yield (glyph, *_shorts(gsub, ligature + 4, count - 1)), output, features


def _covered(gsub: bytes, subtable: int) -> Iterable[int]:
    """Return the glyphs that a subtable applies to."""
    start = subtable + _short(gsub, subtable + 2)
    if _short(gsub, start) == 1:
        return _array(gsub, start + 2)
    ranges = _shorts(gsub, start + 4, 3 * _short(gsub, start + 2))
    return chain.from_iterable(map(range, ranges[::3], [last + 1 for last in ranges[1::3]]))


def _places(table: bytes, start: int, field: int) -> list[int]:
    """Return where the offsets lead that the record at `start` lists from its byte `field` on."""
    return [start + offset for offset in _array(table, start + field)]


def _array(table: bytes, start: int) -> tuple[int, ...]:
    return _shorts(table, start + 2, _short(table, start))


def _shorts(table: bytes, start: int, count: int) -> tuple[int, ...]:
    return struct.unpack_from(f">{count}H", table, start)


def _short(table: bytes, start: int) -> int:
    return int.from_bytes(table[start : start + 2])
