"""The results folder: whole files only, and never over one that was edited by hand."""

import contextlib
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout

from kata.common.errors import KataError
from kata.common.files import DRAFTS, free_name, write_whole
from kata.common.formats import DAMAGE, FORMAT, Json
from kata.common.text import digest_of
from kata.grading.notice import Notice

Read = TypeVar("Read")
RUN_RECORD = ".kata/run.json"
RESULTS = "feedback/*/result.json"
# What one run may write and the next may not.
_OCCASIONAL = ("gradebook.*", "filled-*", "feedback.zip", "*.new.*", "feedback/*/*")
# What holds no score, and is made afresh from the download.
_DERIVED = ("copies/*", "sources/given/*", "sources/students/*/*")


class ResultsFolder:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.notices: list[Notice] = []
        # A file is entered here before it is written, so a kill between the two is safe.
        self._journal = root / ".kata" / "written.txt"
        self._ours: set[str] = set()
        self._current: set[Path] = set()

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        self._journal.parent.mkdir(parents=True, exist_ok=True)
        with contextlib.ExitStack() as stack:
            try:
                # The workers of a run that was killed need a moment to end.
                stack.enter_context(FileLock(self.root / ".kata/lock", timeout=2))
            except Timeout:
                raise KataError(f"Another run is writing to {self.root}.") from None
            self._journal.touch()
            self._ours = set(self._journal.read_text("ascii", "replace").split())
            for folder in ("", "feedback/*/", ".kata/", ".kata/graded/"):
                for leftover in self.root.glob(folder + DRAFTS):
                    leftover.unlink()
            yield

    def write(self, name: str, content: str | bytes) -> Path:
        """Write the file, or one beside it if the instructor has changed it."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        path = self.place_for(name)
        entry = self._journal_entry(path, data)
        if entry not in self._ours:
            self._ours.add(entry)
            with self._journal.open("a") as journal:
                journal.write(f"\n{entry}")
        if not path.exists() or path.read_bytes() != data:
            write_whole(path, data)
        return path

    def place_for(self, name: str) -> Path:
        wanted = path = self.root / name
        while path.exists() and not self._is_ours(path):
            self._current.add(path)
            path = path.with_stem(f"{path.stem}.new")
        if path != wanted and path not in self._current:
            said = (
                f"is not as the kata left it, and is kept. This run's is {path.name}."
            )
            self.notices.append(Notice(said, name))
        self._current.add(path)
        return path

    def set_aside_the_outdated(self, sparing: Path | None) -> None:
        """Call this last. Only the kata's own files are moved."""
        for path in filter(self._is_ours, self._from_earlier_runs(_DERIVED)):
            path.unlink()
            _remove_if_empty(path.parent)
        students_folders = {path.parent for path in self._current} - {self.root}
        for path in self._from_earlier_runs(_OCCASIONAL):
            name = path.relative_to(self.root)
            if path == sparing:
                continue
            if self._is_ours(path):
                aside = free_name(self.root / "outdated" / name)
                aside.parent.mkdir(parents=True, exist_ok=True)
                path.rename(aside)
                _remove_if_empty(path.parent)
                said = "is from an earlier run, and was moved to the folder outdated."
                name = name if path.parent.exists() else name.parent
            elif path.parent in students_folders or path.name.startswith("."):
                continue
            else:
                said = "is not from this run, so any score in it may be out of date."
            self.notices.append(Notice(said, name.as_posix()))

    def _from_earlier_runs(self, patterns: tuple[str, ...]) -> list[Path]:
        found = {path for pattern in patterns for path in self.root.glob(pattern)}
        return sorted(found - self._current)

    def read_records(
        self, pattern: str, read: Callable[[Json], Read]
    ) -> dict[str, Read]:
        """Return what `read` makes of each file that fits, by the name of its folder."""
        paths = sorted(self.root.glob(pattern))
        return {path.parent.name: _read_record(path, read) for path in paths}

    def readable_results(self, read: Callable[[Json], Read]) -> dict[str, Read]:
        """The same for each result.json, but one that was spoilt by hand is left out."""
        found = {}
        for path in self.root.glob(RESULTS):
            with contextlib.suppress(KataError):
                found[path.parent.name] = _read_record(path, read)
        return found

    def read_record(self, pattern: str, read: Callable[[Json], Read]) -> Read | None:
        """Return what `read` makes of the first file that fits."""
        path = next(self.root.glob(pattern), None)
        return _read_record(path, read) if path else None

    def write_record(self, name: str, record: Json) -> None:
        self._current.add(self.root / name)
        text = json.dumps({"format": FORMAT} | record, default=str)
        write_whole(self.root / name, text)

    def remembered(self, key: str) -> Json | None:
        with contextlib.suppress(OSError):
            digest, _, data = self._memory(key).read_bytes().partition(b"\n")
            if digest == digest_of(data).encode():
                return json.loads(data)
        return None

    def remember(self, key: str, report: Json) -> None:
        text = json.dumps(report)
        write_whole(self._memory(key), f"{digest_of(text.encode())}\n{text}")

    def _memory(self, key: str) -> Path:
        return self.root / ".kata" / "graded" / key

    def _is_ours(self, path: Path) -> bool:
        return (
            path.is_file()
            and self._journal_entry(path, path.read_bytes()) in self._ours
        )

    def _journal_entry(self, path: Path, data: bytes) -> str:
        name = path.relative_to(self.root).as_posix().encode(errors="replace")
        return digest_of(name + b"\0" + data)


def _read_record(path: Path, read: Callable[[Json], Read]) -> Read:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise KataError(f"A newer kata wrote {path}. Upgrade this one.")
        return read(record)
    except DAMAGE:
        raise KataError(f"{path} is damaged. Restore it, or delete it.") from None


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
