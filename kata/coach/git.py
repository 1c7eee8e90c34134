"""Which files git tracks. A change to one of them would get in the student's way."""

import subprocess
from pathlib import Path


def tracked_in(folder: Path) -> list[str]:
    """Return their paths from the folder."""
    if not any((each / ".git").exists() for each in (folder, *folder.parents)):
        return []
    try:
        listing = subprocess.run(
            ["git", "ls-files", "-z"], cwd=folder, capture_output=True, check=False
        )
    except OSError:  # git is not installed, or the folder has gone.
        return []
    return listing.stdout.decode(errors="replace").split("\0")
