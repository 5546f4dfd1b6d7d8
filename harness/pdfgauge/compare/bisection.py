"""Finding the release of an extractor that made a corpus worse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from packaging.version import Version

from pdfgauge.backends.choosing import library_of, parse_version
from pdfgauge.backends.environments import releases_between
from pdfgauge.backends.registry import find_backend
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import Outcome, judge
from pdfgauge.compare.policy import Policy
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge.runs.store import Run

# From a backend, and the documents' names (none for all), to a run.
Benchmark = Callable[[str, Sequence[str]], Run]


@dataclass(frozen=True)
class Culprit:
    version: Version
    last_good: Version
    # Between the two, and impossible to try.
    untried: list[Version]
    run: Run
    outcome: Outcome


def bisect(name: str, good: str, bad: str, benchmark: Benchmark, policy: Policy) -> Culprit:
    """Each release is held to the good one, on the documents on which the bad one is worse."""
    backend = find_backend(name)
    library, oldest, newest = (
        library_of(backend),
        parse_version(good, name),
        parse_version(bad, name),
    )
    if oldest >= newest:
        raise InputError(f"name the older, good release first: {good} is not before {bad}")
    baseline = Baseline.of(benchmark(f"{backend.name}=={oldest}", []))

    def attempt(version: Version, documents: Sequence[str]) -> tuple[Run, Outcome]:
        run = benchmark(f"{backend.name}=={version}", documents)
        outcome = judge(run, baseline, policy)
        log.warning(f"{backend.name} {version}: {'worse' if outcome.regressions else 'good'}")
        return run, Outcome(outcome.verdicts, [], outcome.upgrades)

    first_bad = attempt(newest, [])
    documents = [each.document for each in first_bad[1].regressions]
    if not documents:
        raise InputError(f"{backend.name} {bad} is not worse than {good} on these documents")

    suspects = sorted(releases_between(library, oldest, newest))
    broken = []
    while suspects:
        version = suspects.pop(len(suspects) // 2)
        try:
            tried = attempt(version, documents)
        except InputError as error:
            log.warning(f"Skipped: {error}")
            broken.append(version)
            continue
        if tried[1].regressions:
            newest, first_bad = version, tried
        else:
            oldest = version
        suspects = [each for each in suspects if oldest < each < newest]
    untried = sorted(each for each in broken if oldest < each < newest)
    return Culprit(newest, oldest, untried, *first_bad)
