"""The JSON that the kata prints and stores."""

from typing import Any

Json = dict[str, Any]
FORMAT = 1
