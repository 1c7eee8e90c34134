"""The results folder: whole files only, and never over one that was edited by hand."""

import contextlib
import json
from collections.abc import Callable, Collection, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from filelock import FileLock, Timeout

from kata.common.errors import KataError
from kata.common.files import DRAFTS, free_name, write_whole
from kata.common.formats import DAMAGE, Json
from kata.common.text import digest_of
from kata.grading.notice import Notice

if TYPE_CHECKING:
    from kata.grading.batch import Judged
    from kata.grading.copies.likeness import Likeness

Read = TypeVar("Read")
RUN_RECORD = ".kata/run.json"
ENTRY_RECORD = ".kata/adjusted.json"
RESULTS = "feedback/*/result.json"
KEPT_WORK = "handed-in/*/attempts.json"
# Of the records that only the kata reads. migrations.py opens those of format 1.
FORMAT = 2
# What one run may write and the next may not.
_OCCASIONAL = ("gradebook.*", "filled-*", "feedback.zip", "*.new.*", "feedback/*/*")
# What holds no score, and is made afresh from the download.
_DERIVED = ("copies/*", "sources/given/*", "sources/students/*/*")
_EVERY_RUNS = ("grades.csv", "index.html")


class ResultsFolder:
    is_read_only = False

    def __init__(self, root: Path) -> None:
        self.root = root
        self.notices: list[Notice] = []
        # A file is entered here before it is written, so a kill between the two is safe.
        self._journal = root / ".kata" / "written.txt"
        self._ours: set[str] = set()
        self._current: set[Path] = set()
        # For one who works out the grades again and again, by what each was made from.
        self.judged: dict[str, Judged] = {}
        self.likenesses: dict[object, list[Likeness[int]]] = {}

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
            for folder in (
                "",
                "feedback/*/",
                "handed-in/*/",
                ".kata/",
                ".kata/graded/",
            ):
                for leftover in self.root.glob(folder + DRAFTS):
                    leftover.unlink()
            yield

    def start_afresh_if_lost(self, sparing: Collection[Path | None]) -> None:
        """With no journal, any earlier file may hold an edit. So all of them are moved."""
        if self._ours or not any(self.root.glob(RESULTS)):
            return
        for path in self._from_earlier_runs(_EVERY_RUNS + _OCCASIONAL + _DERIVED):
            if path not in sparing:
                self._set_aside(path)
        said = (
            "The hidden folder .kata was lost, so the pages and sheets of earlier runs "
            "were moved to the folder outdated, with any edits that you made to them."
        )
        self.notices.append(Notice(said))

    def write(self, name: str, content: str | bytes) -> Path:
        """Write the file, or one beside it if the instructor has changed it."""
        data = content.encode(errors="replace") if isinstance(content, str) else content
        path = self.place_for(name)
        self._enter(self._journal_entry(path, data))
        _write_if_changed(path, data)
        return path

    def draw(self, name: str, made_from: str, make: Callable[[], str]) -> Path:
        """The same as `write`, but `make` is called only if `made_from` or the file has changed."""
        path = self.root / name

        def entry() -> str:
            return digest_of(f"{name} {made_from}".encode() + path.read_bytes())

        with contextlib.suppress(OSError):
            if entry() in self._ours:
                self._current.add(path)
                return path
        written = self.write(name, make())
        if written == path:
            self._enter(entry())
        return written

    def _enter(self, entry: str) -> None:
        if entry not in self._ours:
            self._ours.add(entry)
            with self._journal.open("a") as journal:
                journal.write(f"\n{entry}")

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

    def set_aside_the_outdated(self, sparing: Collection[Path | None]) -> None:
        """Call this last. Only the kata's own files are moved."""
        for path in filter(self._is_ours, self._from_earlier_runs(_DERIVED)):
            path.unlink()
            _remove_if_empty(path.parent)
        students_folders = {path.parent for path in self._current} - {self.root}
        for path in self._from_earlier_runs(_OCCASIONAL):
            name = path.relative_to(self.root)
            if path in sparing:
                continue
            if self._is_ours(path):
                self._set_aside(path)
                said = "is from an earlier run, and was moved to the folder outdated."
                name = name if path.parent.exists() else name.parent
            elif path.parent in students_folders or path.name.startswith("."):
                continue
            else:
                said = "is not from this run, so any score in it may be out of date."
            self.notices.append(Notice(said, name.as_posix()))

    def _set_aside(self, path: Path) -> None:
        aside = free_name(self.root / "outdated" / path.relative_to(self.root))
        aside.parent.mkdir(parents=True, exist_ok=True)
        path.rename(aside)
        _remove_if_empty(path.parent)

    def _from_earlier_runs(self, patterns: tuple[str, ...]) -> list[Path]:
        found = {path for pattern in patterns for path in self.root.glob(pattern)}
        return sorted(found - self._current)

    def read_records(
        self, pattern: str, read: Callable[[Json], Read]
    ) -> dict[str, Read]:
        """Return what `read` makes of each file that fits, by the name of its folder."""
        paths = sorted(self.root.glob(pattern))
        return {path.parent.name: _read_record(path, read) for path in paths}

    def readable_results(
        self, read: Callable[[Json], Read], besides: Collection[str] = ()
    ) -> dict[str, Read]:
        """The same for each result.json, but one that was spoilt by hand is left out."""
        found = {}
        for path in self.root.glob(RESULTS):
            with contextlib.suppress(KataError):
                if path.parent.name not in besides:
                    found[path.parent.name] = _read_record(path, read)
        return found

    def read_record(self, pattern: str, read: Callable[[Json], Read]) -> Read | None:
        """Return what `read` makes of the first file that fits."""
        path = next(self.root.glob(pattern), None)
        return _read_record(path, read) if path else None

    def write_record(self, name: str, record: Json) -> None:
        """Dataclasses and paths in it are stored as JSON too."""
        text = json.dumps({"format": FORMAT} | record, default=_plain)
        _write_if_changed(self.root / name, text.encode())

    def remembered(self, key: str) -> Json | None:
        with contextlib.suppress(OSError):
            digest, _, data = self._memory(key).read_bytes().partition(b"\n")
            if digest == digest_of(data).encode():
                return json.loads(data)
        return None

    def remember(self, key: str, record: Json) -> None:
        text = json.dumps(record)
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


class ReadOnlyFolder(ResultsFolder):
    """For working out grades without changing anything. New results are kept in memory."""

    is_read_only = True

    def __init__(self, root: Path) -> None:
        super().__init__(root)
        self._records: dict[str, Json] = {}

    def start_afresh_if_lost(self, sparing: Collection[Path | None]) -> None:
        pass

    def draw(self, name: str, made_from: str, make: Callable[[], str]) -> Path:
        return self.root / name

    def write_record(self, name: str, record: Json) -> None:
        pass

    def remembered(self, key: str) -> Json | None:
        return self._records.get(key) or super().remembered(key)

    def remember(self, key: str, record: Json) -> None:
        self._records[key] = record


def made_by_a_newer_kata(path: Path) -> KataError:
    return KataError(
        f"{path} was made by a newer version of the kata. Upgrade this one."
    )


def _plain(value: object) -> object:
    return str(value) if isinstance(value, Path) else vars(value)


def _write_if_changed(path: Path, data: bytes) -> None:
    if not path.exists() or path.read_bytes() != data:
        write_whole(path, data)


def _read_record(path: Path, read: Callable[[Json], Read]) -> Read:
    try:
        record = json.loads(path.read_bytes())
        if record["format"] > FORMAT:
            raise made_by_a_newer_kata(path)
        return read(record)
    except DAMAGE:
        raise KataError(f"{path} is damaged. Restore it, or delete it.") from None


def _remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()
