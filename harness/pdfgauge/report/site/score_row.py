"""The type of one result as the report reads it."""

from collections.abc import Hashable
from typing import Any

# A row of scores.csv.
Row = dict[Hashable, Any]
