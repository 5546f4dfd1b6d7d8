"""The `web` suite: each Arabic, Japanese and English text on two kinds of site."""

import tomllib
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from random import Random

import jinja2

from pdfgauge.corpus.documents import BUILT_IN_TEXT, ORIGIN
from pdfgauge.corpus.manifest import generated_files, write_manifest
from pdfgauge.corpus.truth import Truth
from pdfgauge.corpus.truth_files import write_truth
from pdfgauge.folders import replacing
from pdfgauge.text.scripts import script_of
from pdfgauge_generators.source_reader import built_in_texts, read_built_in
from pdfgauge_generators.source_text import SourceText
from pdfgauge_generators.variation import vary_text
from pdfgauge_generators.web.article import Article, Markup

# Each language's legacy charset, as a page names it and as Python does.
_LEGACY_CHARSETS = {
    "ar": ("windows-1256", "cp1256"),
    "ja": ("Shift_JIS", "cp932"),
    "en": ("windows-1252", "cp1252"),
}
_UTF_8 = ("utf-8", "utf-8")
_TEASER_CHARACTERS = 110
_TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, undefined=jinja2.StrictUndefined
)


@dataclass(frozen=True)
class SiteStyle:
    markup: Markup = field(default_factory=Markup)
    has_legacy_charset: bool = False
    rendering: str = "server"


# Each has a template of its name.
SITE_STYLES = {
    "semantic": SiteStyle(),
    "blog": SiteStyle(Markup(title='<h1 class="entry-title">{}</h1>')),
    "div-soup": SiteStyle(
        Markup(
            '<div style="font-size:32px;font-weight:700">{}</div>',
            '<div style="font-weight:700">{}</div>',
            '<div dir="auto"><span>{}</span></div>',
        )
    ),
    "table-layout": SiteStyle(
        Markup('<font size="5"><b>{}</b></font><br><br>', "<b>{}</b><br>", "{}<br><br>", "td"),
        has_legacy_charset=True,
    ),
    "portal": SiteStyle(Markup(title='<h2 class="ttl">{}</h2>', heading="<h3>{}</h3>")),
    "app": SiteStyle(rendering="client"),
}


def write_corpus(folder: Path, seed: int) -> int:
    """Write the suite's pages and truths into `folder`, and return how many pages there are."""
    sources = [read_built_in(name) for name in built_in_texts() if name[:2] in _LEGACY_CHARSETS]
    sites = list(SITE_STYLES)
    with replacing(folder, generated_files) as staging:
        for number, source in enumerate(sources):
            others = [other for other in sources if other.language == source.language]
            others.remove(source)
            for turn in range(2):
                name = sites[(2 * number + turn + seed) % len(sites)]
                html, truth, tags = _page(vary_text(source, seed), name, others, seed)
                write_truth(staging / source.name / f"{name}.txt", truth, tags)
                (staging / source.name / f"{name}.html").write_bytes(html)
        write_manifest(staging, "web", seed, renderers={}, fonts={})
    return 2 * len(sources)


def _page(
    source: SourceText, name: str, others: list[SourceText], seed: int
) -> tuple[bytes, Truth, dict[str, str]]:
    site, random = SITE_STYLES[name], Random(f"{seed} {source.name} {name}")
    article = Article(source, site.markup, random)
    charset, codec = _LEGACY_CHARSETS[source.language] if site.has_legacy_charset else _UTF_8
    listing = files(__package__).joinpath("templates", "words.toml").read_text("utf-8")
    words = tomllib.loads(listing)[source.language]
    html = _TEMPLATES.get_template(f"{name}.html").render(
        words,
        language=source.language,
        direction="rtl" if source.language == "ar" else "ltr",
        charset=charset,
        headline=_teaser(source)[0],
        article=article,
        sections=random.sample(words["sections"], random.randint(4, len(words["sections"]))),
        teasers=[_teaser(other) for other in random.sample(others, random.randint(2, 4))],
        names=[f"css-{random.getrandbits(24):06x}" for _ in range(12)],
        chance=random.random,
    )
    tags = {
        "text": source.name,
        "script": script_of(article.truth.text),
        "language": source.language,
        "template": name,
        "rendering": site.rendering,
        "charset": charset.lower(),
        "kind": "web",
        ORIGIN: BUILT_IN_TEXT,
    }
    return _encoded(html, codec), article.truth, tags


def _teaser(source: SourceText) -> tuple[str, str]:
    """Return a text's title and the start of its first paragraph."""
    title, *rest = (block for block in source.blocks if block.role != "table")
    start = next(block.text for block in rest if not block.level)
    return title.text, start[:_TEASER_CHARACTERS] + "…"


def _encoded(html: str, codec: str) -> bytes:
    """Encode a page, with character references for what the codec lacks or would alter."""
    lost = {char for char in set(html) if char.encode(codec, "replace").decode(codec) != char}
    return html.translate({ord(char): f"&#{ord(char)};" for char in lost}).encode(codec)
