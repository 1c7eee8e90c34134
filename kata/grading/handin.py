"""One student or team: their files, and all that the instructor's files say of them."""

from collections import defaultdict
from dataclasses import dataclass, field

from kata.errors import KataError
from kata.grading.grade import Adjustment, with_id
from kata.grading.sheets import name_key
from kata.submission.entries import Entry


@dataclass(eq=False)
class Handin:
    name: str
    id: str = ""
    late: str = ""
    platform: str = ""
    section: str = ""
    # As the gradebook has it. Canvas runs the words of a name together.
    full_name: str = ""
    # The same for all who handed in together.
    team: str = ""
    entries: list[Entry] = field(default_factory=list)
    # The names under which the platform would take feedback.
    uploads: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    # In the gradebook, but not in the download.
    is_absent: bool = False
    # Whose result this student gets.
    partner: "Handin | None" = None
    # Their rows of the gradebook, and the names and ids that they have there.
    rows: list[int] = field(default_factory=list)
    aliases: list[str] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    marks: dict[str, float] = field(default_factory=dict)
    comments: list[str] = field(default_factory=list)
    # What the instructor has to answer before the score stands.
    questions: list[str] = field(default_factory=list)
    # The hashes of their own files, where others may be graded instead.
    handed_in: dict[str, str] | None = None
    slug: str = ""

    @property
    def source(self) -> "Handin":
        """The one who handed in the work."""
        return self.partner.source if self.partner else self

    def __str__(self) -> str:
        return with_id(self.name, self.id)


class Directory:
    """Finds a student by whatever an instructor calls them."""

    def __init__(self, handins: list[Handin]) -> None:
        self._known: dict[tuple[int, str], list[Handin]] = defaultdict(list)
        for each in handins:
            loose = {name_key(name) for name in (each.name, each.id, *each.aliases)}
            for key in [(0, each.id), (1, each.name), *((2, key) for key in loose)]:
                self._known[key] += [each] if key[1] else []

    def all_called(self, student: str) -> list[Handin]:
        student = student.lstrip("'")
        keys = enumerate([student, student, name_key(student)])
        found = next(filter(None, map(self._known.get, keys)), [])
        # Work that fits no one row of the gradebook is not at odds with those rows.
        if any(not each.rows for each in found):
            found = [each for each in found if not each.is_absent]
        return found

    def find(self, student: str, where: str) -> Handin | None:
        if len(found := self.all_called(student)) > 1:
            raise KataError(
                f'{where}: "{student}" fits several students: {", ".join(map(str, found))}. '
                "Use an id or a name that only one of them has."
            )
        return found[0] if found else None
