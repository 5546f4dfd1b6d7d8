"""Finding fonts, and asking them what they cover and how wide a text is."""

import zlib
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import regex
import uharfbuzz as hb
from fontTools.ttLib import TTFont, TTLibError

from pdfgauge.external.programs import call, install_line
from pdfgauge.text.scripts import script_of
from pdfgauge_generators.errors import FixtureError

# For Latin terms, digits and punctuation that a script's own font lacks.
_FIRST_FALLBACK = "Noto Serif"
# For the symbols and foreign words that it lacks too.
_LAST_FALLBACKS = ("DejaVu Sans", "Noto Sans CJK JP")

_MAX_SHOWN = 10
_FONT_SUFFIXES = (".ttf", ".otf", ".ttc")
_CLUSTER = regex.compile(r"\X")
_NEEDS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# OS/2 fsType: no embedding, no subsetting, bitmaps only. Bits 2 and 3 lift the first.
_RESTRICTED, _PERMITTED, _NO_SUBSETS_OR_OUTLINES = 0x0002, 0x000C, 0x0300
# fontconfig's numbers.
_REGULAR, _BOLD, _NORMAL_WIDTH = 80, 200, 100
_UPRIGHT, _ITALIC = 0, 100


@dataclass(frozen=True)
class Face:
    family: str
    postscript_name: str
    version: str
    path: Path
    index: int
    is_bold: bool
    # What a PDF may call it: the faces of a collection share outlines that have one name.
    names_in_pdf: tuple[str, ...]

    @property
    def plain_name(self) -> str:
        """A name for a link to the file, since a path may hold what TeX takes for markup."""
        return f"font{zlib.crc32(bytes(self.path))}{self.path.suffix.lower()}"

    def covers(self, text: str) -> bool:
        return all(map(self.shaper.get_nominal_glyph, map(ord, _NEEDS_NO_GLYPH.sub("", text))))

    def lacking(self, clusters: set[str]) -> set[str]:
        return {cluster for cluster in clusters if not self.covers(cluster)}

    @property
    def shaper(self) -> hb.Font:
        """The HarfBuzz font, scaled to 1,000 units an em."""
        return _shaper(self.path, self.index)

    def width(self, text: str) -> float:
        """Return the width of the shaped text, in ems."""
        return _shape(self, text)[0]

    def inked_glyphs(self, text: str) -> int:
        """Return how many glyphs of the shaped text have an outline."""
        return sum(_shape(self, word)[1] for word in text.split())


@dataclass(frozen=True)
class Family:
    regular: Face
    # The regular face where there is no bold one, since producers fake bold in differing ways.
    bold: Face


@dataclass(frozen=True)
class FontStack:
    """The main font family, followed by its fallbacks."""

    families: tuple[Family, ...]
    script: str

    @classmethod
    def for_text(cls, font: str, text: str, fallback: str = _FIRST_FALLBACK) -> "FontStack":
        """Choose fallbacks. Raise if a glyph is missing, or `font` lacks a main script's letter."""
        script, families = script_of(text), [find_family(font), find_family(fallback)]
        lacking = families[0].regular.lacking(set(_CLUSTER.findall(text)))
        own = {char for char in lacking if char[0].isalpha() and script_of(char) == script}
        lacking = families[1].regular.lacking(lacking - own)
        for name in _LAST_FALLBACKS:
            if lacking and (rest := find_family(name).regular.lacking(lacking)) != lacking:
                families.append(find_family(name))
                lacking = rest
        if missing := sorted(own | lacking):
            shown = ", ".join(f"{char} (U+{ord(char[0]):04X})" for char in missing[:_MAX_SHOWN])
            raise FixtureError(
                f"the font {families[0].regular.family} has no glyph for {shown}"
                f"{' and more' if len(missing) > _MAX_SHOWN else ''}; "
                "change the text or name another font"
            )
        return cls(tuple(families), script)

    @property
    def main(self) -> Family:
        return self.families[0]

    @property
    def digit_face(self) -> Face:
        return self.split("1", bold=False)[0][1]

    @property
    def faces(self) -> set[Face]:
        return {face for family in self.families for face in (family.regular, family.bold)}

    def split(self, text: str, *, bold: bool) -> list[tuple[str, Face]]:
        """Cut a text into stretches that one face covers."""
        faces = [family.bold if bold else family.regular for family in self.families]
        if faces[0].covers("".join(set(text))):
            return [(text, faces[0])] if text else []
        stretches: list[tuple[str, Face]] = []
        for cluster in _CLUSTER.findall(text):
            if not (found := next((face for face in faces if face.covers(cluster)), None)):
                raise FixtureError(
                    f"the font {faces[0].postscript_name} has no glyph for {cluster}"
                )
            if stretches and stretches[-1][1] == found:
                cluster = stretches.pop()[0] + cluster
            stretches.append((cluster, found))
        return stretches


def is_font_file(name: str) -> bool:
    return name.lower().endswith(_FONT_SUFFIXES)


@cache
def find_family(name: str) -> Family:
    """Return the installed family of this name, or the font in the file at this path."""
    if is_font_file(name):
        face = _open_face(Path(name).resolve(), 0, None, is_bold=False)
        return Family(face, face)
    faces = [row for row in _installed(_UPRIGHT) if row[0].casefold() == name.casefold()]
    if not faces:
        raise FixtureError(
            f"the font {name} is not installed; the built-in ones come with: "
            + install_line(["fonts"])
        )

    def nearest(weight: int) -> Face:
        family, own, path, index = min(faces, key=lambda row: (abs(row[1] - weight), row))
        return _open_face(path, index, family, is_bold=own >= _BOLD)

    regular, bold = nearest(_REGULAR), nearest(_BOLD)
    return Family(regular, bold if bold.is_bold else regular)


@cache
def italic_faces(name: str) -> tuple[Face, ...]:
    """Return the family's italic and then its bold italic, as far as they are installed."""
    return tuple(
        _open_face(path, index, family, is_bold=weight == _BOLD)
        for family, weight, path, index in sorted(_installed(_ITALIC))
        if family == name and weight in (_REGULAR, _BOLD)
    )


@cache
def _installed(slant: int) -> list[tuple[str, float, Path, int]]:
    """Return the family, weight, file and index of each face of this slant and normal width."""
    pattern = f":slant={slant}:width={_NORMAL_WIDTH}:variable=false"
    listing = call("fc-list", ["--format", "%{family[0]}\t%{weight}\t%{file}\t%{index}\n", pattern])
    rows = (line.split("\t") for line in listing.decode(errors="surrogateescape").splitlines())
    return [
        (family, float(weight), Path(file), int(index))
        for family, weight, file, index in rows
        # A higher index is an instance of a variable font, which not every producer can select.
        if is_font_file(file) and int(index) < 1 << 16
    ]


def _open_face(path: Path, index: int, family: str | None, *, is_bold: bool) -> Face:
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            names, rights = font["name"], font["OS/2"].fsType if "OS/2" in font else 0
            version = f"{font['head'].fontRevision:.3f}"
            family = family or names.getBestFamilyName()
            name = names.getDebugName(6)
            shared = font["CFF "].cff.fontNames if "CFF " in font else []
            face = Face(family, name, version, path, index, is_bold, (name, *shared))
    except (OSError, TTLibError, KeyError) as error:
        cause = error.strerror if isinstance(error, OSError) else "not a TrueType or OpenType font"
        raise FixtureError(f"{path}: {cause}") from None
    if rights & _NO_SUBSETS_OR_OUTLINES or (rights & _RESTRICTED and not rights & _PERMITTED):
        raise FixtureError(f"the licence of the font {face.family} forbids embedding it")
    return face


@cache
def _shaper(path: Path, index: int) -> hb.Font:
    font = hb.Font(hb.Face(hb.Blob.from_file_path(str(path)), index))
    font.scale = (1000, 1000)
    return font


def shaped(face: Face, text: str, direction: str | None = None) -> hb.Buffer:
    buffer = hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    if direction:
        buffer.direction = direction
    hb.shape(face.shaper, buffer)
    return buffer


@lru_cache(maxsize=1 << 16)
def _shape(face: Face, text: str) -> tuple[float, int]:
    if not text:
        return 0, 0
    buffer = shaped(face, text)
    extents = (face.shaper.get_glyph_extents(info.codepoint) for info in buffer.glyph_infos)
    width = sum(position.x_advance for position in buffer.glyph_positions) / 1000
    return width, sum(bool(box and box.width) for box in extents)
