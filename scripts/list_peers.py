"""Print the requirements of the backends that get an environment of their own."""

from pdfgauge.backends.backend import Library
from pdfgauge.backends.environments import requirements_of
from pdfgauge.backends.registry import known_backends

for backend in known_backends().values():
    if isinstance(backend.source, Library) and backend.source.is_isolated:
        print(*requirements_of(backend.source), sep="\n")
