"""Building the autograder zip for Gradescope."""

import re
import zipfile
from importlib import metadata
from io import BytesIO
from pathlib import Path

from kata import course
from kata.rubric import FILE_NAME, Rubric

_TEMPLATES = Path(__file__).with_name("templates")
_EXECUTABLE_FILE = 0o100755 << 16
_PLAIN_FILE = 0o100644 << 16


def autograder_zip(rubric: Rubric) -> bytes:
    """The zip carries the kata itself, so it grades exactly as this machine does."""
    private = {
        f"private_{n}.py": text for n, text in enumerate(rubric.private_checks.values())
    }
    scripts = {
        name: (_TEMPLATES / name).read_text("utf-8").encode()
        for name in ("setup.sh", "run_autograder")
    }
    texts = private | {
        FILE_NAME: rubric.to_toml(list(private)),
        "requirements.txt": _pinned(),
    }
    files = scripts | {name: text.encode() for name, text in texts.items()}
    files |= {
        name: path.read_bytes() for name, path in course.files_of_the_kata().items()
    }
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, or the modes would be ignored.
            member.external_attr = _EXECUTABLE_FILE if name in scripts else _PLAIN_FILE
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _pinned() -> str:
    needed = [
        line for line in metadata.requires("war-kata") or [] if "extra" not in line
    ]
    return "".join(f"{_as_installed(line.partition(';')[0])}\n" for line in needed)


def _as_installed(requirement: str) -> str:
    name = re.split(r"[^\w-]", requirement)[0]
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:  # mutmut, on some laptops.
        return requirement
