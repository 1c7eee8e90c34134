"""One student or team: their files, and all that the instructor's files say of them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kata.common.errors import KataError
from kata.common.text import digest_of
from kata.grading.sheets import name_key, without_zeros
from kata.submission.entries import Entry, Refused, file_entry, opened

if TYPE_CHECKING:
    from kata.grading.entries.instructor_entries import InstructorEntry


@dataclass(eq=False)
class Attempt:
    """One set of files that a student handed in, and what the download said of it."""

    # Empty for an attempt of an earlier run, whose files are read from `copy`.
    entries: list[Entry] = field(default_factory=list)
    copy: Path | None = None
    late: str = ""
    # Later uploads sort later. Empty if the download does not say.
    order: tuple[int, ...] = ()
    # The names under which the platform would take feedback.
    uploads: list[str] = field(default_factory=list)
    # What is odd about the uploads.
    notes: list[str] = field(default_factory=list)
    is_resubmission: bool = False
    # Of every file, used or not.
    digest: str = ""
    # Of the files that are graded, by name.
    hashes: dict[str, str] = field(default_factory=dict)
    # Why the files were refused, and so were not kept.
    refusal: str = ""

    @property
    def version(self) -> str:
        return version_of(self.hashes.values())

    def files(self) -> list[Entry]:
        """Raises Refused if the copy cannot be read."""
        if self.entries or not self.copy:
            return self.entries
        if not self.copy.is_file():
            raise Refused(f"the copy {self.copy} is gone")
        return opened(file_entry(self.copy))


def version_of(hashes: Iterable[str]) -> str:
    """Return a short name for a set of files, or nothing if there are none."""
    joined = "".join(sorted(hashes))
    return joined and digest_of(joined.encode())[:16]


@dataclass(eq=False)
class Student:
    name: str
    id: str = ""
    platform: str = ""
    section: str = ""
    # The same for all who handed in together.
    team: str = ""
    # Where no platform says whose the files are: the folder or zip that they came in.
    folder: str = ""
    # Other names and ids that they have, in the download or the gradebook.
    aliases: list[str] = field(default_factory=list)
    # The oldest first. Someone who is only in the gradebook has none.
    attempts: list[Attempt] = field(default_factory=list)
    # An earlier attempt that counts, because the instructor said `keep`.
    kept: Attempt | None = None
    # The version of the files that this run's download has, if later ones count.
    passed_over: str = ""
    # What to look for in the gradebook, if their own id is a login that proves nothing.
    school_ids: list[str] | None = None
    # What the gradebook says of them. Canvas runs the words of a name together.
    full_name: str = ""
    row: int | None = None
    late_in_the_sheet: str = ""
    is_draft: bool = False
    # Whose result this student gets.
    partner: "Student | None" = None
    entered: "list[InstructorEntry]" = field(default_factory=list)
    # The name of their folders, and what an adjustment may call them.
    slug: str = ""
    called: str = ""

    @property
    def is_absent(self) -> bool:
        return not self.attempts

    @property
    def latest(self) -> Attempt:
        return self.attempts[-1] if self.attempts else Attempt()

    @property
    def work(self) -> Attempt:
        """The attempt that counts."""
        return self.kept or self.latest

    def attempt_with(self, version: str) -> Attempt | None:
        found = [each for each in self.attempts if version and each.version == version]
        return found[-1] if found else None

    @property
    def late(self) -> str:
        """Either "yes" or "no", or nothing if the platform does not say."""
        own = self.work.late or self.late_in_the_sheet
        return own or (self.partner.late if self.partner else "")

    @property
    def has_a_result(self) -> bool:
        """Someone with no files of their own gets one only if a person entered something."""
        return bool(self.attempts or self.entered)

    @property
    def shown_name(self) -> str:
        return self.full_name or self.name

    @property
    def chain(self) -> list["Student"]:
        """This student, the partner whose result they get, that one's partner, and so on."""
        return [self, *self.partner.chain] if self.partner else [self]

    @property
    def entered_with_partners(self) -> "list[InstructorEntry]":
        return [entry for each in self.chain for entry in each.entered]

    @property
    def source(self) -> "Student":
        """The one who handed in the work."""
        return self.chain[-1]

    def __str__(self) -> str:
        name = self.shown_name
        return name if self.id in ("", name) else f"{name} ({self.id})"


class Directory:
    """Finds a student by whatever an instructor calls them."""

    def __init__(self, students: list[Student]) -> None:
        self._known: dict[tuple[str, str], list[Student]] = defaultdict(list)
        for each in students:
            names = (each.name, each.id, *each.aliases)
            keys = {("id", each.id), ("name", each.name)}
            keys.add(("id", each.slug and f"feedback/{each.slug}"))
            keys |= {("words", name_key(name)) for name in names}
            keys |= {("number", without_zeros(name)) for name in names}
            for kind, key in keys:
                if key:
                    self._known[kind, key].append(each)

    def all_called(self, written: str) -> list[Student]:
        written = written.lstrip("'")
        found = (
            self._known["id", written]
            or self._known["name", written]
            or self._known["words", name_key(written)]
            or self._known["number", without_zeros(written)]
        )
        # Work that fits no one row of the gradebook is not at odds with those rows.
        if any(each.row is None and not each.team for each in found):
            found = [each for each in found if not each.is_absent]
        return found

    def best_fit(self, id: str, name: str) -> Student | None:
        """Take a row's id and name. The id decides, and the name breaks a tie."""
        by_id, named = self.all_called(id), self.all_called(name)
        found = [each for each in by_id if each in named] or by_id or named
        return found[0] if len(found) == 1 else None

    def find(self, written: str, where: str) -> Student | None:
        if len(found := self.all_called(written)) > 1:
            raise KataError(
                f'{where}: "{written}" fits several students: {", ".join(map(str, found))}. '
                "Use an id or a name that only one of them has."
            )
        return found[0] if found else None
