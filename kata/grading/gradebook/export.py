"""Whether an export of the gradebook is fresh enough to make an import from."""

import time
from dataclasses import dataclass
from pathlib import Path

from kata.common.text import digest_of

# After this long, a run is on another working day.
_SITTING_SECONDS = 8 * 60 * 60


@dataclass(frozen=True)
class Export:
    # An export that has not changed has the same content, so its date tells it apart.
    saved: float
    digest: str
    first_used: float
    # The downloads, rubric, Python and kata of the import that was made from it, if any was.
    sent_with: str = ""

    @property
    def name(self) -> str:
        return f"{self.saved} {self.digest}"


def export_at(path: Path, last: Export | None, is_confirmed: bool) -> Export:
    """Return the last one again, if this is that file as it was."""
    export = Export(path.stat().st_mtime, digest_of(path.read_bytes()), time.time())
    is_the_last = last and last.name == export.name
    return last if last and is_the_last and not is_confirmed else export


def why_not_fresh(export: Export, last: Export | None, sending_with: str) -> str:
    """Someone who has just seen an import may have made it, or typed a grade."""
    if last is None:
        return ""
    if export.saved < last.saved:
        return "is older than the one that the last run used"
    since = export.first_used if export.name == last.name else export.saved
    if time.time() - since > _SITTING_SECONDS:
        return f"was saved on {time.strftime('%d %B at %H:%M', time.localtime(export.saved))}"
    if export.sent_with not in ("", sending_with):
        return "has given an import already, for other work or another rubric"
    return ""
