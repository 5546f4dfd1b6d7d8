"""Tesseract."""

from functools import cache

from pdfgauge.programs.system import call

# By BCP 47 tag in lower case. Tesseract finds vertical blocks itself, if it has their model.
_MODELS = {
    "ar": ["ara"],
    "bn": ["ben"],
    "de": ["deu"],
    "el": ["ell"],
    "en": ["eng"],
    "es": ["spa"],
    "fa": ["fas"],
    "fr": ["fra"],
    "he": ["heb"],
    "hi": ["hin"],
    "it": ["ita"],
    "ja": ["jpn", "jpn_vert"],
    "ko": ["kor"],
    "nl": ["nld"],
    "pl": ["pol"],
    "pt": ["por"],
    "ru": ["rus"],
    "ta": ["tam"],
    "th": ["tha"],
    "tr": ["tur"],
    "uk": ["ukr"],
    "ur": ["urd"],
    "vi": ["vie"],
    "zh": ["chi_sim", "chi_sim_vert"],
    "zh-hant": ["chi_tra", "chi_tra_vert"],
    "zh-hk": ["chi_tra", "chi_tra_vert"],
    "zh-tw": ["chi_tra", "chi_tra_vert"],
}
LANGUAGES = tuple(tag for tag in _MODELS if "-" not in tag)


def models_for(language: str) -> list[str]:
    """The installed models for a BCP 47 tag, or for Tesseract's own names such as `ara+fra`."""
    tag = language.lower()
    wanted = _MODELS.get(tag) or _MODELS.get(tag.partition("-")[0]) or tag.split("+")
    installed = [model for model in wanted if model in _installed_models()]
    return installed if wanted[0] in installed else []


def read_text(image: bytes, models: list[str], dpi: int) -> str:
    return _recognize(image, models, dpi).decode("utf-8")


def text_layer(image: bytes, models: list[str], dpi: int) -> bytes:
    """A one-page PDF that holds only invisible text, to lay over the image."""
    return _recognize(image, models, dpi, "-c", "textonly_pdf=1", "pdf")


def _recognize(image: bytes, models: list[str], dpi: int, *settings: str) -> bytes:
    return call(
        "tesseract",
        ["stdin", "stdout", "-l", "+".join(models), "--dpi", str(dpi), *settings],
        stdin=image,
        # Its threads spin, and slow each other to a crawl beside other work.
        environment={"OMP_THREAD_LIMIT": "1"},
    )


@cache
def _installed_models() -> set[str]:
    return set(call("tesseract", ["--list-langs"]).decode().splitlines()[1:])
