"""The entry point to the generators, which are an optional extra."""

from pathlib import Path

import pdfgauge_generators
from pdfgauge.backends.fingerprints import digest_of, source_digest
from pdfgauge.corpus.documents import BUILT_IN
from pdfgauge.corpus.manifest import MANIFEST
from pdfgauge.errors import InputError
from pdfgauge.files import cache_folder
from pdfgauge.folders import locked
from pdfgauge.jobs import job_count
from pdfgauge.progress import OnProgress, ignore_progress, log

_WEB = "web"
# The generators derive their truths through these.
_SHARED_CODE = ("formats", "model", "corpus/truth.py")


def generate(
    suite: str | Path,
    folder: Path,
    *,
    seed: int = 0,
    font: str | None = None,
    language: str | None = None,
    encoding: str = "utf-8",
    jobs: int | None = None,
    on_progress: OnProgress = ignore_progress,
) -> int:
    """Render a built-in suite, a suite file or a text into `folder`; return how many fixtures."""
    try:
        if suite == _WEB:
            from pdfgauge_generators.web.suite import write_corpus

            if font or language:
                raise InputError("--font and --lang do not apply to the web suite")
            return write_corpus(folder, seed)
        from pdfgauge_generators.planning import plan_suite
        from pdfgauge_generators.rendering import render_corpus
    except ModuleNotFoundError as error:
        raise InputError(
            f"rendering needs the `generators` extra ({error.name} is missing); "
            "in a clone of pdfgauge run: pip install '.[generators]'"
        ) from None
    fixtures = plan_suite(suite, seed=seed, font=font, language=language, encoding=encoding)
    render_corpus(fixtures, folder, Path(suite).stem, seed, job_count(jobs), on_progress)
    return len(fixtures)


def rendered_on_demand(suite: str, on_progress: OnProgress) -> Path:
    """Return the suite's corpus in the user's cache, rendered anew if its inputs have changed."""
    generators = Path(pdfgauge_generators.__file__).parent
    recipe = [
        *(BUILT_IN / "suites").glob(f"{suite}.toml"),
        *sorted((BUILT_IN / "texts").rglob("*.md")),
        *sorted((BUILT_IN / "genres").glob("*/*")),
        *sorted(generators.rglob("*.py")),
        *sorted((generators / suite / "templates").glob("*")),
    ]
    digest = digest_of([path.read_bytes() for path in recipe], source_digest(_SHARED_CODE))
    folder = cache_folder() / "corpora" / f"{suite}-{digest[:12]}"
    folder.parent.mkdir(parents=True, exist_ok=True)
    # Another run may be rendering it.
    with locked(folder.parent, wait=True):
        if not (folder / MANIFEST).is_file():
            log.warning(f"Rendering {suite} once, into {folder}")
            generate(suite, folder, on_progress=on_progress)
    return folder
