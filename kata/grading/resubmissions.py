"""Noticing that a student's files have changed since an adjustment overrode them."""

import hashlib
from dataclasses import replace

from kata.grading.adjustments import Row
from kata.grading.folder import ResultsFolder
from kata.grading.handin import Handin
from kata.results import Json
from kata.submission import choose_files


def still_standing(rows: list[Row], folder: ResultsFolder, total: float) -> list[Row]:
    """Leave out, and ask about, each row that was written for other files or another total."""
    before, standing = folder.pins(), []
    # A row whose student is not in this download keeps its record.
    pins = {_key(row): before.get(_key(row), {}) for row in rows if not row.owner}
    replaced = {row.owner for row in rows if row.adjustment.file}
    partners = {row.owner: row.partner for row in rows if row.partner}
    for row in rows:
        handin, change, changed = row.owner, row.adjustment, ""
        if handin and change.depends_on_the_files:
            about = [handin]
            if change.settles_a_review or change.file:
                about += filter(None, [partners.get(handin, handin.partner)])
            for each in about:
                each.handed_in = choose_files(each.entries).hashes
            # A new row is about what the instructor saw, which is the last run's result.
            seen = [_last_seen(each, folder, each in replaced) for each in about]
            # Either may change: the spelling by an edit, the slug when work arrives.
            names, known = [handin.slug, f"as {row.student}"], before.get(_key(row), {})
            pin: Json = next(
                filter(None, map(known.get, names)), {"files": seen, "total": total}
            )
            pins.setdefault(_key(row), {}).update(dict.fromkeys(names, pin))
            now = [sorted((each.handed_in or {}).values()) for each in about]
            if any(old != new for old, new in zip(pin["files"], now, strict=False)):
                changed = "Their files have changed"
            elif change.score and pin["total"] != total:
                changed = f"Scores were out of {pin['total']:g}, and that has changed"
        if handin and changed:
            handin.questions.append(
                f'{changed} since {row.place} was written ("{change}"). '
                "Delete or correct that row, or edit its reason to keep it."
            )
        else:
            standing.append(row)
    folder.keep_pins(pins)
    return standing


def _key(row: Row) -> str:
    """It stays the same however the student or the partner is spelt."""
    said = str(
        replace(row.adjustment, same_as="a partner" * bool(row.adjustment.same_as))
    )
    return hashlib.sha256(said.encode(errors="replace")).hexdigest()[:32]


def _last_seen(handin: Handin, folder: ResultsFolder, is_replaced: bool) -> list[str]:
    last = folder.read_json(f"feedback/{handin.slug}/result.json")
    if not last and (folder.root / "grades.csv").exists():
        return []  # That run had no work of theirs.
    # An earlier release recorded only the files that it graded.
    graded = None if is_replaced else last.get("files")
    seen = last.get("handed_in", graded)
    if not isinstance(seen, dict) or last.get("student") != handin.name:
        seen = handin.handed_in or {}
    return sorted(seen.values())
