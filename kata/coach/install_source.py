"""Where students install this very version of the kata from."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from kata import course
from kata.common.files import zipped

_TAGS = "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n"


def published_url() -> str:
    """Return "" unless this version is on a web host."""
    record = metadata.distribution("war-kata").read_text("direct_url.json")
    origin = json.loads(record or '{"url": ""}')
    url, commit = origin["url"], origin.get("vcs_info", {}).get("commit_id")
    if url.startswith("file:") and not commit:
        # Under tox it is a wheel that lies somewhere inside the checkout.
        path = Path(url2pathname(urlsplit(url).path))
        around = (p for p in (path, *path.parents) if (p / "kata/author.py").exists())
        url, commit = _pushed(next(around, path))
    parts = urlsplit(re.sub(r"^(ssh://)?git@([^:/]+)(:\d+/|[:/])", r"https://\2/", url))
    if parts.scheme not in ("http", "https") or parts.hostname == "localhost":
        return ""
    url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
    return f"git+{url}@{commit}" if commit else url


def _pushed(checkout: Path) -> tuple[str, str]:
    """Return its remote and its commit, if the one has the other and nothing is changed."""

    def git(*arguments: str) -> str:
        try:
            done = subprocess.run(
                ["git", *arguments], cwd=checkout, capture_output=True
            )
        except OSError:
            return ""
        return done.stdout.decode(errors="replace").strip()

    is_pushed = git("branch", "--remotes", "--contains", "HEAD", "--list", "origin/*")
    is_changed = git("status", "--porcelain", "kata", "steps", "solutions")
    if is_changed or not is_pushed or git("rev-parse", "--show-prefix"):
        return "", ""
    return git("remote", "get-url", "origin"), git("rev-parse", "HEAD")


def wheel() -> tuple[str, bytes]:
    """Return the installed kata, packed again for pip, and a name for that file."""
    installed = metadata.distribution("war-kata")
    stem = f"war_kata-{installed.version}"
    paths = course.files_of_the_kata()
    paths[f"kata/{course.START_SCRIPT}"] = course.ROOT / course.START_SCRIPT
    files = {name: path.read_bytes() for name, path in paths.items()}
    texts = {
        name: installed.read_text(name) for name in ("METADATA", "entry_points.txt")
    }
    texts |= {"WHEEL": _TAGS, "RECORD": "".join(f"{name},,\n" for name in files)}
    files |= {
        f"{stem}.dist-info/{name}": str(text).encode() for name, text in texts.items()
    }
    return f"{stem}-py3-none-any.whl", zipped(files.items())
