"""Finding and filling the genres' Jinja templates, which are in corpora/genres."""

import re
from collections.abc import Iterable
from random import Random
from typing import NoReturn

import jinja2
from jinja2.bccache import Bucket

from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge_generators.errors import UnsuitableError
from pdfgauge_generators.fonts import find_family
from pdfgauge_generators.producers.escaping import tex_text, typst_string
from pdfgauge_generators.variation import with_other_numbers

FOLDER = BUILT_IN / "genres"
_ARABIC_DIGITS = str.maketrans("0123456789", "٠١٢٣٤٥٦٧٨٩")
_ARABIC_SEPARATORS = {",": "٬", ".": "٫"}


class _CompiledTemplates(jinja2.BytecodeCache):
    """Keeps compiled templates in memory, for all environments."""

    def __init__(self) -> None:
        self._code: dict[str, bytes] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.bytecode_from_string(self._code.get(bucket.key, b""))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.bytecode_to_string()


_COMPILED = _CompiledTemplates()


def built_in_genres() -> list[str]:
    """Return the names of the genres' documents, such as `paper-ar`."""
    return sorted(f"{path.parent.name}-{path.stem}" for path in FOLDER.glob("[!_]*/[!_]*.html"))


def fill(name: str, seed: str, **values: object) -> str:
    """Fill a template. The same seed makes the same random choices."""
    random = Random(seed)
    # Jinja keeps the values of an imported file, so each seed needs an environment of its own.
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(FOLDER),
        bytecode_cache=_COMPILED,
        autoescape=jinja2.select_autoescape(["html", "xml", "fodt", "fodp", "fods"]),
        undefined=jinja2.StrictUndefined,
        extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"],
        # The usual `{#` is common in TeX, Typst and CSS.
        comment_start_string="{##",
        comment_end_string="##}",
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        values,
        pick=lambda *choices: random.choice(choices),
        between=lambda low, high, step=1: _between(random, low, high, step),
        shuffled=lambda items: _shuffled(random, items),
        text_width=lambda family, text: find_family(family).regular.width(text),
        unsuitable=_unsuitable,
    )
    environment.filters.update(
        # Jinja would fold a plain filter of a constant into the compiled template.
        varied=jinja2.pass_context(lambda _, text: type(text)(with_other_numbers(text, random))),
        arabic_digits=_arabic_digits,
        tex=tex_text,
        typst=typst_string,
    )
    return environment.get_template(name).render()


def _between(random: Random, low: float, high: float, step: float) -> float:
    return round(low + step * random.randint(0, round((high - low) / step)), 6)


def _shuffled(random: Random, items: Iterable[object]) -> list[object]:
    listed = list(items)
    return random.sample(listed, len(listed))


def _arabic_digits(value: object) -> str:
    text = re.sub(r"(?<=\d)[,.](?=\d)", lambda sign: _ARABIC_SEPARATORS[sign[0]], str(value))
    return text.translate(_ARABIC_DIGITS)


def _unsuitable(reason: str) -> NoReturn:
    raise UnsuitableError(reason)
