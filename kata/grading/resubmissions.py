"""Noticing that a student's files have changed since an adjustment overrode them."""

import hashlib
import json

from kata.grading.adjustments import Row
from kata.grading.folder import ResultsFolder
from kata.grading.handin import Handin
from kata.submission import choose_files


def still_standing(rows: list[Row], folder: ResultsFolder) -> list[Row]:
    """Leave out, and ask about, each row that was written for other files."""
    before, pins, standing = folder.pins(), {}, []
    replaced = {row.owner for row in rows if row.adjustment.file}
    for row in rows:
        key, handin = _key(row), row.owner
        if key in before:
            pins[key] = before[key]
        if handin and row.adjustment.depends_on_the_files:
            if handin.handed_in is None:
                handin.handed_in = choose_files(handin.entries).hashes
            # A new row is about what the instructor saw, which is the last run's result.
            pins.setdefault(key, _last_seen(handin, folder, handin in replaced))
            if pins[key] != sorted(handin.handed_in.values()):
                handin.questions.append(
                    f'Their files have changed since {row.place} was written ("{row.adjustment}"). '
                    "Delete that row to use the new files, or edit its reason to keep it."
                )
                continue
        standing.append(row)
    folder.keep_pins(pins)
    return standing


def _key(row: Row) -> str:
    said = json.dumps([row.student, str(row.adjustment)])
    return hashlib.sha256(said.encode()).hexdigest()[:32]


def _last_seen(handin: Handin, folder: ResultsFolder, is_replaced: bool) -> list[str]:
    last = folder.read_json(f"feedback/{handin.slug}/result.json")
    # An earlier release recorded only the files that it graded.
    graded = None if is_replaced else last.get("files")
    seen = last.get("handed_in", graded)
    if not isinstance(seen, dict) or last.get("student") != handin.name:
        seen = handin.handed_in or {}
    return sorted(seen.values())
