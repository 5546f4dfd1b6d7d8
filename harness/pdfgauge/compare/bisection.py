"""Finding the release of an extractor that made a corpus worse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from packaging.version import Version

from pdfgauge.backends.indexes import releases
from pdfgauge.backends.registry import find_backend
from pdfgauge.backends.specs import library_of, parse_version
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import Outcome, judge
from pdfgauge.compare.policy import Policy
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge.runs.store import Run
from pdfgauge.text.display import some_of

_MAX_NAMED = 10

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

    suspects = _between(library.distribution, oldest, newest)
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


def _between(distribution: str, oldest: Version, newest: Version) -> list[Version]:
    """Return the releases to try, with yanked and post releases, in order."""
    listed = releases(distribution)
    # An index that refuses us looks like one with nothing on it.
    for version in {oldest, newest} - listed.keys():
        raise InputError(
            f"cannot list the releases of {distribution}: the package index does not give "
            f"{version}; it may be out of reach, or refuse access"
        )
    inside = sorted(version for version in listed if oldest < version < newest)
    if yanked := [str(version) for version in inside if listed[version]]:
        log.warning(f"Yanked, and tried like any other: {', '.join(yanked)}")
    if oldest.is_prerelease or newest.is_prerelease:
        return inside
    if early := [str(version) for version in inside if version.is_prerelease]:
        log.warning(f"Left out, as pre-releases: {some_of(early, _MAX_NAMED)}")
    return [version for version in inside if not version.is_prerelease]
