"""The results folder: whole files only, and never over one that was edited by hand."""

import contextlib
import hashlib
import json
from pathlib import Path

from kata.results import Json
from kata.storage import DRAFTS, write_whole


class ResultsFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.remarks: list[str] = []
        # A file is entered here before it is written, so a kill between the two is safe.
        self._journal = root / ".kata" / "written.txt"
        self._journal.parent.mkdir(parents=True, exist_ok=True)
        self._journal.touch()
        self._ours = set(self._journal.read_text("ascii", "replace").split())
        for folder in ("", "feedback/*/", ".kata/graded/"):
            for leftover in root.glob(folder + DRAFTS):
                leftover.unlink()

    def write(self, name: str, content: str | bytes) -> Path:
        """Write the file, or one beside it if the instructor has changed it."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        wanted = path = self.root / name
        while path.exists() and not self._is_ours(path):
            path = path.with_stem(f"{path.stem}.new")
        if path != wanted:
            self.remarks.append(
                f"{name} was edited by hand and is kept; see {path.name}."
            )
        mark = self._mark(path, data)
        if mark not in self._ours:
            self._ours.add(mark)
            with self._journal.open("a") as journal:
                journal.write(f"\n{mark}")
        if not path.exists() or path.read_bytes() != data:
            write_whole(path, data)
        return path

    def remembered(self, key: str) -> Json | None:
        with contextlib.suppress(OSError):
            digest, _, data = self._memory(key).read_bytes().partition(b"\n")
            if digest == _digest(data).encode():
                return json.loads(data)
        return None

    def remember(self, key: str, report: Json) -> None:
        text = json.dumps(report)
        write_whole(self._memory(key), f"{_digest(text.encode())}\n{text}")

    def _memory(self, key: str) -> Path:
        return self.root / ".kata" / "graded" / key

    def _is_ours(self, path: Path) -> bool:
        return path.is_file() and self._mark(path, path.read_bytes()) in self._ours

    def _mark(self, path: Path, data: bytes) -> str:
        name = path.relative_to(self.root).as_posix().encode(errors="replace")
        return _digest(name + b"\0" + data)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:32]
