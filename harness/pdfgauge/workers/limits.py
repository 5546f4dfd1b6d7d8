"""The time and the memory that one call may take."""

import math
from dataclasses import dataclass

DEFAULT_MEMORY_MB = 8000


@dataclass(frozen=True)
class Limits:
    seconds: float
    # Resident memory, with that of all the programs that the call has started.
    memory_mb: float = DEFAULT_MEMORY_MB


NO_LIMITS = Limits(math.inf, math.inf)
