"""The three files that one marker writes: marks, adjustments and comments."""

import os
from pathlib import Path

from kata.common.errors import KataError
from kata.common.text import digest_of
from kata.grading.entries import adjustments, comments, marks
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.comments import CommentFile, OverruledMark, named_for
from kata.grading.entries.instructor_entries import Edit, InstructorEntry
from kata.grading.results.run import GradingRun
from kata.grading.sheets import as_text, number_text, read_records
from kata.grading.student import Directory, Student
from kata.marking.own_sheet import OwnSheet
from kata.marking.saving import Rewrite, Rewrites, content_of

_NAMES = (marks.FILE_NAME, adjustments.FILE_NAME, comments.FILE_NAME)


class OwnFiles:
    """Changes are made in memory. `rewrites` gives what is then to be saved."""

    def __init__(
        self, root: Path, marker: str, run: GradingRun, directory: Directory
    ) -> None:
        self.root, self._run, self._directory = root, run, directory
        paths = [root / named_for(marker, name) for name in _NAMES]
        self._as_read = {path: content_of(path) for path in paths}
        self._marks = OwnSheet(paths[0], marks.columns_of_a_new_sheet(run.rubric))
        self._adjustments = OwnSheet(paths[1], adjustments.COLUMNS)
        self._comments_path = paths[2]
        self.comments = CommentFile(marker, run.rubric.milestone)
        if paths[2].exists():
            self.comments = comments.read_comment_file(paths[2])
        self._comments_as_read = bytes(self.comments)
        self.mended: dict[Path, bytes] = {}

    @property
    def digest(self) -> str:
        return digest_of(repr(self._as_read).encode())

    def rewrites(self) -> Rewrites:
        """A mended file comes before the row that names it."""
        new = {path: data for path, data in self.mended.items() if not path.exists()}
        new |= {
            s.path: bytes(s) for s in (self._marks, self._adjustments) if s.is_changed
        }
        if bytes(self.comments) != self._comments_as_read:
            new[self._comments_path] = bytes(self.comments)
        return {path: Rewrite(self._as_read.get(path), new[path]) for path in new}

    def typed_mark(self, student: Student, part: str) -> str:
        cells = (self._marks.cell(row, part) for row in self._rows_of_marks(student))
        return next(filter(None, cells), "")

    def set_mark(self, student: Student, part: str, mark: float | None) -> None:
        most = self._run.rubric.by_hand[part]
        # A bare 0.5 might be a share.
        cell = number_text(mark) + (f" of {most:g}" if 0 < (mark or 0) < 1 else "")
        rows = self._rows_of_marks(student)
        # A mark that is typed is meant, even if this marker had once ruled against it.
        for ruling in list(self.comments.overruled):
            owner = self._directory.best_fit(ruling.id, ruling.student)
            if (owner, ruling.sheet, ruling.part) == (
                student,
                self._marks.path.name,
                part,
            ):
                self.comments.overruled.remove(ruling)
        for row in rows:
            self._marks.set(row, part, cell if row == rows[0] else "")
        if cell and not rows:
            who = {name: as_text(text) for name, text in self.who(student).items()}
            self._marks.add(who | {"milestone": self._run.rubric.milestone, part: cell})

    def who(self, student: Student) -> dict[str, str]:
        """Return cells that fit this student and no other."""
        is_clear = self._directory.best_fit(student.id, student.shown_name) is student
        return {
            "student": student.shown_name,
            "id": student.id if is_clear else student.called,
        }

    def adjust(self, student: Student, change: Adjustment) -> None:
        points = self._number(change.points)
        if change.is_percent:
            points = f"{number_text(change.points)}%"
        file = change.file and Path(os.path.relpath(change.file, self.root)).as_posix()
        cells = {
            "student": as_text(student.called),
            "points": f"'+{points}" if (change.points or 0) > 0 else points,
            "score": self._number(change.score),
            "file": file or "",
            "reason": as_text(change.reason),
            "same_as": as_text(change.same_as),
            "decision": change.decision,
        }
        self._adjustments.add(cells)

    def is_own(self, entry: InstructorEntry) -> bool:
        return self.root / entry.file in self._as_read

    def why_not(self, edit: Edit) -> str:
        """Another marker's mark can be overruled. Nothing else of theirs can be changed."""
        if any(
            each.adjustment.file or each.adjustment.same_as for each in _added_by(edit)
        ):
            return "Enter that again on the student's page."
        for entry in _removed_by(edit):
            if not (self.is_own(entry) or _can_be_overruled(entry)):
                return f"Only the marker who writes {entry.file} can do that."
        return ""

    def make(self, edit: Edit) -> None:
        if why_not := self.why_not(edit):
            raise KataError(why_not)
        for entry in _removed_by(edit):
            # Even their own mark may be made of deductions, which are in no cell.
            if _can_be_overruled(entry):
                self._overrule(entry)
            else:
                self.take_back(entry)
        for entry in _added_by(edit):
            if entry.owner and entry.part:
                self.set_mark(entry.owner, entry.part, entry.mark)
            elif entry.owner:
                self.adjust(entry.owner, entry.adjustment)

    def take_back(self, entry: InstructorEntry) -> None:
        """Take one of their own."""
        if entry.comment.key:
            self.comments.take_back(entry.comment.key)
        elif isinstance(entry.value, Adjustment):
            self._adjustments.remove(entry.row)
        else:
            self._marks.set(entry.row, entry.part or "comment", "")

    def _overrule(self, entry: InstructorEntry) -> None:
        assert entry.owner
        who = self.who(entry.owner)
        ruling = OverruledMark(
            who["student"], who["id"], entry.file, entry.part, entry.mark
        )
        self.comments.overruled.append(ruling)

    def _rows_of_marks(self, student: Student) -> list[int]:
        path, columns = self._marks.path, marks.columns_for(self._run.rubric)
        records = (
            read_records(path, columns, others_allowed=True) if path.exists() else ()
        )
        return [
            number
            for number, cells in records
            if self._directory.best_fit(cells["id"], cells["student"]) is student
        ]

    def _number(self, number: float | None) -> str:
        """Say what it is out of, wherever the kata would have to ask."""
        total = self._run.rubric.total
        is_clear = abs(number or 0) >= 1 and self._run.maximum in (None, total)
        return number_text(number) + (
            f" of {total:g}" if number and not is_clear else ""
        )


def _removed_by(edit: Edit) -> list[InstructorEntry]:
    return [each for each in edit.without if each not in edit.more]


def _added_by(edit: Edit) -> list[InstructorEntry]:
    return [each for each in edit.more if each not in edit.without]


def _can_be_overruled(entry: InstructorEntry) -> bool:
    return bool(entry.part and entry.owner and not entry.unclear)
