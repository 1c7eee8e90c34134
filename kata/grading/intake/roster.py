"""Whose each clone is. Its name ends in a login of the git host, which only a roster knows."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from kata.common.errors import KataError
from kata.grading.sheets import read_records
from kata.grading.student import Student

_COLUMNS = ["github_username", "identifier", "name"]


@dataclass(frozen=True)
class RosterRow:
    login: str
    # What the school calls them: an email address, an id or a name.
    identifier: str
    name: str


def read_roster(path: Path) -> list[RosterRow]:
    """Leave out those who have not linked a login yet."""
    rows: dict[str, RosterRow] = {}
    for number, cells in read_records(path, _COLUMNS, others_allowed=True):
        login, identifier, name = (cells[column] for column in _COLUMNS)
        if not login:
            continue
        row = RosterRow(login.casefold(), identifier, name)
        if not identifier:
            raise KataError(f"{path}, row {number}: {login} has no identifier.")
        if rows.setdefault(row.login, row).identifier != identifier:
            raise KataError(f"{path}, row {number}: {login} is there twice.")
    if not rows:
        raise KataError(f"{path} has nobody under github_username.")
    return list(rows.values())


def identify(students: list[Student], roster: list[RosterRow]) -> None:
    """Give each clone its owner's name and id. A login is no longer looked for in the gradebook."""
    by_login = {row.login: row for row in roster}
    clones = [student for student in students if not student.platform]
    readings = {clone: _readings(clone.folder, by_login) for clone in clones}
    starts = Counter(start for found in readings.values() for start in found)
    usual = max(starts, key=lambda start: (starts[start], -len(start)), default="")
    for clone, found in readings.items():
        start = max(found, key=lambda each: (starts[each], -len(each)), default=None)
        # "war-mk-dev" is not the clone of "dev", if the others begin with just "war-".
        if start is None or (start != usual and start.startswith(usual)):
            clone.school_ids = []
            continue
        row = found[start]
        clone.name, clone.id = row.name or row.identifier, row.identifier
        clone.school_ids = [row.identifier, row.identifier.partition("@")[0]]
        clone.aliases = [row.login, clone.folder]


def _readings(folder: str, by_login: dict[str, RosterRow]) -> dict[str, RosterRow]:
    """Return each row whose login ends the name, by what comes before that."""
    name = folder.casefold()
    gaps = [0, *(index + 1 for index, letter in enumerate(name) if letter == "-")]
    return {name[:gap]: by_login[name[gap:]] for gap in gaps if name[gap:] in by_login}
