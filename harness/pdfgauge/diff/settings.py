"""What a diff is asked to do: its two backends, and its checked options."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pdfgauge.backends.specs import ResolvedBackend, as_markdown, resolve
from pdfgauge.check.evidence import check_language
from pdfgauge.errors import InputError
from pdfgauge.runs.execution import check_limits
from pdfgauge.workers.limits import DEFAULT_MEMORY_MB


@dataclass(frozen=True)
class DiffSettings:
    passwords: Sequence[str] = field(default=(), repr=False)
    language: str | None = None
    # The most pages of one file to read by OCR for each kind of change.
    max_pages: int = 3
    # How often in all a file is extracted before it fails the diff.
    attempts: int = 3
    timeout: float | None = None
    memory_mb: float = DEFAULT_MEMORY_MB
    jobs: int | None = None
    use_cache: bool = True
    is_strict: bool = False
    include_content: bool = False

    def __post_init__(self) -> None:
        check_limits(self.timeout, self.memory_mb)
        for option, number in {"--pages": self.max_pages, "--attempts": self.attempts}.items():
            if number < 1:
                raise InputError(f"{option} must be at least 1")
        check_language(self.language)


def resolve_sides(
    specs: Sequence[str], markdown: Sequence[str], *, must_match: bool
) -> list[ResolvedBackend]:
    """Return the backends, which may be the same. `markdown` lists the labels that write it."""
    sides = list(map(resolve, specs))
    labels = dict.fromkeys(side.label for side in sides)
    if must_match and (unknown := [label for label in markdown if label not in labels]):
        choices = ", ".join(labels)
        raise InputError(f"--markdown {unknown[0]}: no such backend here; choose from {choices}")
    return [as_markdown(side) if side.label in markdown else side for side in sides]
