"""The JSON that the kata prints and stores."""

from pathlib import Path
from typing import Any, TypeVar

import dacite

Json = dict[str, Any]
Record = TypeVar("Record")
FORMAT = 1
# What reading a damaged record raises.
DAMAGE = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    RecursionError,
    dacite.DaciteError,
)


def record_from(kind: type[Record], stored: Json) -> Record:
    """Make a dataclass of stored JSON. A value of the wrong type is damage."""
    return dacite.from_dict(kind, {**stored}, dacite.Config(cast=[tuple, Path]))
