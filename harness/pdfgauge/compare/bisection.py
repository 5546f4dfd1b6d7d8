"""Finding the release of an extractor that made a corpus worse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from packaging.version import Version

from pdfgauge.backends.package_indexes import releases
from pdfgauge.backends.registry import find_backend
from pdfgauge.backends.specs import library_of, parse_version
from pdfgauge.compare.baseline import Baseline
from pdfgauge.compare.gate import judge
from pdfgauge.compare.outcome import Outcome
from pdfgauge.compare.policy import Policy
from pdfgauge.errors import InputError
from pdfgauge.progress import log
from pdfgauge.runs.store import Run
from pdfgauge.text.display import some_of

_MAX_NAMED = 10

# It runs a backend on the named documents, or on all if none is named.
Benchmark = Callable[[str, Sequence[str]], Run]


@dataclass(frozen=True)
class FirstBadRelease:
    version: Version
    last_good: Version
    # Releases between the two that could not be installed or run.
    untried: list[Version]
    run: Run
    outcome: Outcome


def bisect(name: str, good: str, bad: str, benchmark: Benchmark, policy: Policy) -> FirstBadRelease:
    """Search for the first release that fails the gate against the good one, by bisection."""
    backend = find_backend(name)
    library = library_of(backend)
    oldest, newest = parse_version(good, name), parse_version(bad, name)
    if oldest >= newest:
        raise InputError(f"name the older, good release first: {good} is not before {bad}")
    baseline = Baseline.of(benchmark(f"{backend.name}=={oldest}", []))

    def attempt(version: Version, documents: Sequence[str]) -> tuple[Run, Outcome]:
        run = benchmark(f"{backend.name}=={version}", documents)
        outcome = judge(run, baseline, policy)
        log.warning(f"{backend.name} {version}: {'worse' if outcome.regressions else 'good'}")
        return run, outcome

    first_bad = attempt(newest, [])
    documents = [verdict.document for verdict in first_bad[1].regressions]
    if not documents:
        raise InputError(f"{backend.name} {bad} is not worse than {good} on these documents")

    candidates = _between(library.distribution, oldest, newest)
    broken = []
    while candidates:
        version = candidates.pop(len(candidates) // 2)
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
        candidates = [release for release in candidates if oldest < release < newest]
    untried = sorted(release for release in broken if oldest < release < newest)
    return FirstBadRelease(newest, oldest, untried, *first_bad)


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
