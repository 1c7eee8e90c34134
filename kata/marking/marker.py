"""One marker at work: the grades as they would be now, their changes, and the way back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kata import __version__
from kata.common.errors import KataError
from kata.common.workers import Progress, core_count, no_progress
from kata.grading.classroom import (
    grade_class,
    preview_class,
    record_the_questions,
)
from kata.grading.grade import Grade
from kata.grading.gradebook.opening import open_gradebook
from kata.grading.request import GradeRequest
from kata.grading.results.folder import ENTRY_RECORD, ReadOnlyFolder, ResultsFolder
from kata.grading.results.run import GradingRun, last_run
from kata.grading.results.shown import SHOWN_RECORD
from kata.grading.student import Directory, Student
from kata.grading.summary import Summary
from kata.marking.own_files import OwnFiles
from kata.marking.saving import Rewrite, Rewrites, backwards, content_of, save


@dataclass
class Standing:
    """What `kata grade` would make of the results folder as it is."""

    summary: Summary
    run: GradingRun

    @cached_property
    def by_slug(self) -> dict[str, Grade]:
        return {grade.student.slug: grade for grade in self.summary.everyone}

    @cached_property
    def directory(self) -> Directory:
        return Directory([grade.student for grade in self.summary.everyone])

    def grade_of(self, slug: str) -> Grade:
        if slug not in self.by_slug:
            raise KataError("That student is no longer in the results.")
        return self.by_slug[slug]


@dataclass
class _Change:
    said: str
    rewrites: Rewrites
    # Whom it was about, if that is one student.
    slug: str = ""
    # It was a flag of `kata grade`, so the import has it too.
    is_written: bool = False


class Marker:
    def __init__(self, root: Path, name: str) -> None:
        self.name, self.folder = name, ReadOnlyFolder(root)
        self._standing: Standing | None = None
        self._seen: object = None
        self._export: Path | None = None
        self._changes: list[_Change] = []
        self.has_saved = False
        # The export in which `--replace` was said. It says nothing of a later one.
        self._replaces_in: object = None

    def standing(self, progress: Progress = no_progress) -> Standing:
        """Others may write to the folder at any time, so look at it again."""
        if self._standing is None or self._seen != self._look():
            self._standing = None
            request, summary = self._request(self.folder), Summary()
            self._seen = self._look()
            preview_class(request, summary, progress)
            self._standing = Standing(summary, request.run)
        return self._standing

    def own_files(self, now: Standing) -> OwnFiles:
        return OwnFiles(self.folder.root, self.name, now.run, now.directory)

    def change(
        self, edit: Callable[[OwnFiles], str], seen: str, about: Sequence[Student] = ()
    ) -> str:
        """`edit` says what it did. `seen` is the digest of their files, as the page had them."""
        files = self.own_files(self.standing())
        if files.digest != seen:
            raise KataError(
                "Your files were changed in another window, so that was not saved. The "
                "page now shows them as they are. Try again."
            )
        said, rewrites = edit(files), files.rewrites()
        save(rewrites)
        try:
            self.standing()
        except KataError:  # Such as partners who go round in a circle.
            save(backwards(rewrites))
            raise
        if rewrites:
            self._changes.append(_Change(said, rewrites, _slug_of(about)))
            self.has_saved = True
        return said

    @property
    def last_change(self) -> str:
        return self._changes[-1].said if self._changes else ""

    @property
    def last_student(self) -> str:
        return self._changes[-1].slug if self._changes else ""

    def undo(self) -> str:
        if not self._changes:
            raise KataError(
                "There is nothing to undo. To take an entry back, press Remove."
            )
        last = self._changes[-1]
        save(backwards(last.rewrites))
        self._changes.pop()
        if last.is_written:
            self._replaces_in = None
            self.write_the_results()
        return f"Undone: {last.said}"

    def record_the_questions(self, confirm: Sequence[str] = ()) -> None:
        record_the_questions(self._request(ResultsFolder(self.folder.root), confirm))

    def confirm(self, students: list[Student], said: str) -> str:
        rewrites = self._records_changed_by(
            lambda: self.record_the_questions([each.called for each in students])
        )
        self._changes.append(_Change(said, rewrites, _slug_of(students)))
        self.has_saved = True
        return said

    def write_with(self, flag: str, said: str) -> str:
        """Take `--replace`, or a `--confirm` about the class. These are about one import."""
        if flag == "--replace":
            self._replaces_in = _stamp(self._export)
        rewrites = self._records_changed_by(
            lambda: self.write_the_results(flag.split()[1:])
        )
        self._changes.append(_Change(said, rewrites, is_written=True))
        return said

    def _records_changed_by(self, action: Callable[[], None]) -> Rewrites:
        self.record_the_questions()  # A flag answers only what the last run asked.
        paths = [self.folder.root / name for name in (SHOWN_RECORD, ENTRY_RECORD)]
        before = {path: content_of(path) for path in paths}
        action()
        return {path: Rewrite(before[path], content_of(path)) for path in paths}

    def write_the_results(
        self, confirm: Sequence[str] = (), export: Path | None = None, column: str = ""
    ) -> None:
        """This is `kata grade`, on the work that the folder holds."""
        folder = ResultsFolder(self.folder.root)
        seen, request = self._entries(), self._request(folder, confirm, export, column)
        summary = Summary(request.run.rubric.scope)
        grade_class(request, summary, no_progress)
        self._standing = Standing(summary, request.run)
        # Another marker may have saved something during the run.
        self._seen = self._look() if seen.items() <= self._entries().items() else None

    def _request(
        self,
        folder: ResultsFolder,
        confirm: Sequence[str] = (),
        export: Path | None = None,
        column: str = "",
    ) -> GradeRequest:
        run = last_run(folder)
        if run is None:
            raise KataError(f"{folder.root} holds no results. Run `kata grade` first.")
        if run.lacks_private_checks:
            raise KataError(
                f"Run `kata grade` on {folder.root} once more, with its --rubric."
            )
        run.kata_version, run.column = __version__, column or run.column
        # A copy of the folder may be on a computer that lacks the export.
        path = export or (run.gradebook_file if _stamp(run.gradebook_file) else None)
        self._export = path
        book = open_gradebook(run, path, column, run.rubric)
        replace = path is not None and _stamp(path) == self._replaces_in
        return GradeRequest(
            None, folder, run, run.rubric, book, replace, confirm, core_count()
        )

    def _look(self) -> object:
        """Return something that changes whenever the grades might."""
        records = [*map(_stamp, self.folder.root.glob(".kata/*.json"))]
        return self._entries(), records, _stamp(self._export)

    def _entries(self) -> dict[str, object]:
        root = self.folder.root
        paths = [*root.glob("*.*"), *root.glob("mended/**/*.py")]
        ours = ("gradebook.", "grades.", "feedback.", "index.", "filled-", ".")
        return {
            str(path): _stamp(path) for path in paths if not path.name.startswith(ours)
        }


def _slug_of(students: Sequence[Student]) -> str:
    return students[0].slug if len(students) == 1 else ""


def _stamp(path: Path | None) -> object:
    """Return None if there is no such file."""
    if path is None or not path.is_file():
        return None
    status = path.stat()
    return path, status.st_mtime_ns, status.st_size, status.st_ino
