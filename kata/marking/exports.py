"""Taking in an export of the gradebook that the marker has chosen on the page."""

import os
import re
from pathlib import Path

from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.text import digest_of
from kata.marking.marker import Marker

_ROUNDING = 0.002


def use_the_export(
    marker: Marker, name: str, data: bytes, saved: float, column: str
) -> None:
    """The copy gets the date of the original, which says whether it is fresh."""
    if _is_the_same(marker.standing().run.gradebook_file, data, saved):
        return marker.write_the_results(column=column)
    suffix = (
        Path(name).suffix if re.fullmatch(r"\.\w{1,4}", Path(name).suffix) else ".csv"
    )
    home = marker.folder.root / ".kata" / "exports"
    path = home / f"{digest_of(data + repr(saved).encode())[:12]}{suffix}"
    write_whole(path, data)
    if saved:
        os.utime(path, (saved, saved))
    try:
        marker.write_the_results(export=path, column=column)
    except KataError as error:
        raise KataError(str(error).replace(str(path), name)) from None
    finally:
        # An export holds the class's other grades too, so only the one in use is kept.
        in_use = marker.standing().run.gradebook_file
        for each in set(home.iterdir()) - {in_use}:
            each.unlink()


def _is_the_same(path: Path | None, data: bytes, saved: float) -> bool:
    """A browser rounds the date."""
    is_as_old = path is not None and abs(path.stat().st_mtime - saved) < _ROUNDING
    return bool(path and is_as_old and path.read_bytes() == data)
