"""Running and timing a command as a user would."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from kata import course

FILES = (course.CODE_FILE, course.TEST_FILE)


def environment(scratch: Path) -> dict[str, str]:
    unset = ("PYTHONDONTWRITEBYTECODE", "PYTHONHASHSEED", "VIRTUAL_ENV")
    kept = {name: value for name, value in os.environ.items() if name not in unset}
    # The plugins that happen to be installed beside us would flatter us by slowing pytest.
    return kept | {
        "XDG_CACHE_HOME": str(scratch / "cache"),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
    }


def command(module: str, *arguments: object) -> list[str]:
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def timed(
    folder: Path, module: str, *arguments: object, check: bool = True
) -> tuple[float, str]:
    """Return the seconds that a command took, and what it printed."""
    started = time.perf_counter()
    done = subprocess.run(
        command(module, *arguments),
        cwd=folder,
        env=environment(folder.parent),
        capture_output=True,
        text=True,
        check=check,
    )
    return time.perf_counter() - started, done.stdout


def copy_of(subject: Path, folder: Path) -> Path:
    folder.mkdir(parents=True)
    for name in FILES:
        shutil.copyfile(subject / name, folder / name)
    return folder


def chromium() -> str | None:
    return os.environ.get("KATA_BROWSER") or shutil.which("chromium")
