"""Building the autograder zip for Gradescope."""

import re
from importlib import metadata
from pathlib import Path

from kata import course
from kata.common.files import zipped
from kata.course.rubric import Rubric

_TEMPLATES = Path(__file__).with_name("templates")
_SCRIPTS = ("setup.sh", "run_autograder")


def autograder_zip(rubric: Rubric) -> bytes:
    """The zip carries the kata itself, so it grades exactly as this machine does."""
    needed = [
        line for line in metadata.requires("war-kata") or [] if "extra" not in line
    ]
    pinned = "".join(f"{_as_installed(line.partition(';')[0])}\n" for line in needed)
    texts = rubric.files() | {"requirements.txt": pinned}
    texts |= {name: (_TEMPLATES / name).read_text("utf-8") for name in _SCRIPTS}
    files = {
        name: path.read_bytes() for name, path in course.files_of_the_kata().items()
    }
    files |= {name: text.encode() for name, text in texts.items()}
    return zipped(files.items(), executable=_SCRIPTS)


def _as_installed(requirement: str) -> str:
    name = re.split(r"[^\w-]", requirement)[0]
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:  # mutmut, on some laptops.
        return requirement
