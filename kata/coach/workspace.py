"""A student's folder, and the little that is stored about their progress."""

import contextlib
import json
import tomllib
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from kata import course
from kata.coach import git
from kata.common.errors import KataError
from kata.common.files import write_whole
from kata.common.formats import DAMAGE, FORMAT, record_from
from kata.common.text import decode
from kata.course.rubric import Rubric, load_rubric
from kata.course.rubric_keys import FILE_NAME
from kata.submission import Submission, choose_files
from kata.submission.entries import entries_in
from kata.war.text_templates import IS_A_PAGE

PLUGIN = "kata.coach.plugin"
START_FILE = "steps/start.toml"
_PROGRESS_FILE = ".kata/progress.json"
# A record that git tracks is left as it is, and carried on in here.
_UNTRACKED = ".kata/untracked"
_EMPTY = "{} is empty."
if not IS_A_PAGE:
    _EMPTY += (
        " Undo in your editor, or delete the file and run `kata start` again to get back "
        "the last version checked."
    )
_MISSING = (
    "{} is missing. If you renamed it, change the name back. If it is gone, stop with "
    "Ctrl+C and run `kata start`, which brings back the last version that was checked."
)


@dataclass(frozen=True)
class Progress:
    start: int
    furthest: int  # One past the last step once a part is finished.
    part: int
    # The step on the screen. It is behind `furthest` while they refactor.
    begun: int
    # Rebuilt from the files, because the record was missing or damaged.
    recovered: bool = False
    # A part that they went past.
    skipped: int = 0
    # The digest of the files of which they last asked for a review.
    reviewed: str = ""


@dataclass(frozen=True)
class Workspace:
    root: Path

    @classmethod
    def around(cls, folder: Path) -> "Workspace | None":
        folder = folder.resolve()
        found = (cls(path) for path in (folder, *folder.parents))
        return next((workspace for workspace in found if workspace.exists()), None)

    @classmethod
    def here(cls) -> "Workspace":
        workspace = cls.around(Path.cwd())
        if workspace is None:
            raise KataError(
                "This folder is not a workspace. Go to yours first (`cd my-war`), "
                "or make one with `kata start`."
            )
        return workspace

    @property
    def records(self) -> Path:
        return self.root / ".kata"

    @property
    def is_handout(self) -> bool:
        return (self.root / course.HANDOUT_FILE).exists()

    def exists(self) -> bool:
        return (self.root / _PROGRESS_FILE).exists() or self.loads_the_plugin()

    def loads_the_plugin(self) -> bool:
        return PLUGIN in self.text_of("pytest.ini")

    def text_of(self, name: str) -> str:
        try:
            return decode(self.path_of(name).read_bytes())
        except OSError:
            return ""

    def path_of(self, name: str) -> Path:
        untracked = self.root / _UNTRACKED / name
        return untracked if untracked.exists() else self.root / name

    def path_to_write(self, record: str) -> Path:
        """Return where a file of `.kata/` can be changed without git seeing it."""
        path, tracked = self.path_of(record), git.tracked_in(self.root)
        if path == self.root / record and record in tracked:
            content = path.read_bytes() if path.exists() else b""
            path = self.root / _UNTRACKED / record
            write_whole(path, content)
            write_whole(self.root / _UNTRACKED / ".gitignore", "*\n")
        ignore = ".kata/.gitignore"
        if ignore not in tracked and self.text_of(ignore) != "*\n":
            write_whole(self.root / ignore, "*\n")
        return path

    def rubric(self) -> Rubric:
        path = self.root / FILE_NAME
        return load_rubric(path if self.is_handout and path.exists() else None)

    def milestone_of(self, term: Rubric, name: str | None = None) -> Rubric:
        """Return the rubric of the named deadline, or of the one that they are working on."""
        return term.for_milestone(name or term.milestone_at(self.progress().begun))

    def steps(self, part: int, skipped: int = 0) -> list[course.Step]:
        """Return the steps that are set. If they end a part, later parts may be chosen."""
        rubric = self.rubric()
        steps, left_out = rubric.steps, (rubric.skip_part, skipped)
        later = course.steps_through(part) if course.ends_a_part(steps) else []
        return steps + [s for s in later[steps[-1].number :] if s.part not in left_out]

    def supplied_so_far(self) -> list[str]:
        """A copy beside the lesson shows that a file has arrived once."""
        copies = {path.stem for path in self.root.glob("steps/*/*.py.txt")}
        return [name for name in course.supplied() if name in copies]

    def submission(self) -> Submission:
        for name in [course.CODE_FILE, *self.supplied_so_far()]:
            if not (self.root / name).exists():
                return Submission(problem=_MISSING.format(name))
            if "_test" not in name and not self.text_of(name).strip():
                return Submission(problem=_EMPTY.format(name))
        loose = [entry for entry in entries_in(self.root) if not entry.is_archive]
        submission = choose_files(loose, pinned=[course.CODE_FILE, course.TEST_FILE])
        if not (submission.tests or (self.root / course.TEST_FILE).exists()):
            return Submission(problem=_MISSING.format(course.TEST_FILE))
        return submission

    def progress(self) -> Progress:
        try:
            record = json.loads(self.text_of(_PROGRESS_FILE))
            if record["format"] > FORMAT:
                raise KataError("A newer kata made this workspace. Upgrade this one.")
            # The first release did not store `begun`.
            stored = record_from(Progress, {"begun": 0} | record)
        except DAMAGE:
            return self._recovered()
        numbers = [step.number for step in self.steps(stored.part, stored.skipped)]
        if stored.start not in numbers or not 1 <= stored.furthest <= numbers[-1] + 1:
            return self._recovered()
        # The screen is on the last step that is done, or on the first that is not.
        done = [number for number in numbers if number < stored.furthest]
        ahead = numbers[len(done) :]
        near = done[-1:] + ahead[:1]
        return stored if stored.begun in near else replace(stored, begun=near[-1])

    def parts(self) -> set[int]:
        """Return the parts whose lessons are here: only a chosen part has any."""
        steps = course.all_steps()
        return {1} | {s.part for s in steps if (self.root / "steps" / s.id).exists()}

    def save(self, progress: Progress) -> None:
        record = {"format": FORMAT} | asdict(progress)
        del record["recovered"]
        write_whole(self.path_to_write(_PROGRESS_FILE), json.dumps(record) + "\n")

    def _recovered(self) -> Progress:
        steps, start = course.all_steps(), None
        with contextlib.suppress(ValueError):
            start = tomllib.loads(self.text_of(START_FILE)).get("start")
        first = next((step for step in steps if step.number == start), steps[0])
        part = max(first.part, *self.parts())
        skipped = 2 if self.parts() == {1, 3} else 0
        return Progress(first.number, first.number, part, first.number, True, skipped)
