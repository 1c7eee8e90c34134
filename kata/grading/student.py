"""One student or team: their files, and all that the instructor's files say of them."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from kata.common.errors import KataError
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.sheets import name_key, without_zeros
from kata.submission import choose_files
from kata.submission.entries import Entry


@dataclass
class Past:
    """What earlier runs on this results folder saw of a student."""

    # The hashes of their files at the last run, by name.
    files: dict[str, str] = field(default_factory=dict)
    # The names in the largest set of files that they ever handed in.
    fullest: list[str] = field(default_factory=list)
    # The hashes of each set of files that a later one replaced.
    replaced: list[list[str]] = field(default_factory=list)
    # What checks and bugs gave them at the last run.
    earned: float = 0
    # The same for the files before these, while those may be the newer.
    earned_before: float = 0


@dataclass(eq=False)
class Student:
    name: str
    id: str = ""
    late: str = ""
    platform: str = ""
    section: str = ""
    # As the gradebook has it. Canvas runs the words of a name together.
    full_name: str = ""
    # The same for all who handed in together.
    team: str = ""
    # Where no platform says whose the files are: the folder or zip that they came in.
    folder: str = ""
    # Later uploads sort later. Empty if the download does not say.
    order: tuple[int, ...] = ()
    entries: list[Entry] = field(default_factory=list)
    # The names under which the platform would take feedback.
    uploads: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    is_resubmission: bool = False
    # Why the files of an earlier download were refused, and so were not kept.
    refusal: str = ""
    # Why their score waits until it is accepted.
    to_accept: list[str] = field(default_factory=list)
    # In the gradebook, but not in the download.
    is_absent: bool = False
    # Whose result this student gets.
    partner: "Student | None" = None
    # Their rows of the gradebook, and the names and ids that they have there.
    rows: list[int] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    # What the instructor has to answer before the score stands.
    questions: list[str] = field(default_factory=list)
    # The name of their feedback folder, and what an adjustment may call them.
    slug: str = ""
    called: str = ""
    past: Past = field(default_factory=Past)

    @cached_property
    def handed_in(self) -> dict[str, str]:
        """The hashes of their own files, though others may be graded instead."""
        return choose_files(self.entries).hashes

    @property
    def fullest(self) -> list[str]:
        """The most files that any run has had from them."""
        return max(list(self.handed_in), self.past.fullest, key=len)

    @property
    def shown_name(self) -> str:
        return self.full_name or self.name

    @property
    def chain(self) -> list["Student"]:
        """This student, the partner whose result they get, that one's partner, and so on."""
        return [self, *self.partner.chain] if self.partner else [self]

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
        if any(not each.rows for each in found):
            found = [each for each in found if not each.is_absent]
        return found

    def find(self, written: str, where: str) -> Student | None:
        if len(found := self.all_called(written)) > 1:
            raise KataError(
                f'{where}: "{written}" fits several students: {", ".join(map(str, found))}. '
                "Use an id or a name that only one of them has."
            )
        return found[0] if found else None
