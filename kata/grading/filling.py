"""The file to import: who each student is, and the cells that are ours to write."""

from collections import defaultdict

from kata.grading.grade import Remark
from kata.grading.gradebook import Gradebook
from kata.grading.result import Grade
from kata.grading.run import Run
from kata.grading.sheets import csv_bytes, number_in, number_text

_EMPTY = ("", "-", "needs grading", "in progress")
_EXCUSED = Remark("Excused or not assigned, and left alone:")
_MISSING = Remark("In the gradebook, but with no submission:")
_WAITING = Remark("Not final, so the sheet's grade stays:")
_LOWERED = Remark("Lowered to the maximum, or Moodle would skip them:")
_CHANGED = Remark("Changed:")
_LOCKED = Remark("Locked in Moodle, and left alone:", is_to_do=True)
_ZERO = Remark("Moodle may skip a grade of 0, so enter these by hand:", is_to_do=True)
_THEIRS = Remark("Other grades are there. Use `--replace` to overwrite:", is_to_do=True)
_GUESS = Remark("No cell was filled. The column is a guess, and has", is_to_do=True)


def filled(
    book: Gradebook, grades: dict[int, Grade], run: Run, replace: bool
) -> tuple[bytes, list[Remark]]:
    """Take the grades by row, and enter in `run` what is written."""
    rows = {row: defaultdict(str, enumerate(book.sheet.rows[row])) for row in book.rows}
    heading, is_moodle = rows[book.rows[0]][book.column], book.platform == "Moodle"
    lists: dict[Remark, list[object]] = defaultdict(list)
    ours, most = [], book.maximum or run.rubric.total
    for person in book.people:
        held, grade = rows[person.row][book.column].strip(), grades.get(person.row)
        who = grade.handin if grade and not grade.handin.team else person
        held = "" if held.casefold() in _EMPTY else held
        if held.casefold() in ("ex", "exempt", "excused", "n/a"):
            lists[_EXCUSED].append(who)
        elif not grade:
            missing = _MISSING._replace(is_to_do=not held)
            lists[missing] += [who] * (person not in book.claimed)
        elif person.is_locked or grade.is_held_back:
            lists[_LOCKED] += [who] * person.is_locked
            lists[_WAITING] += [who] * bool(held and grade.is_held_back)
        else:
            score = _scaled(grade.score, grade.max_score, most)
            if is_moodle and score > most:
                score = most
                lists[_LOWERED].append(who)
            known = run.cells.get(key := f"{heading} {person.own_id}", [])
            if run.is_migrated and (last := grade.handin.last_result):
                known = [_scaled(last["score"], last["max_score"], most)]
            if replace or not held or number_in(held) in {score, *known} - {None}:
                ours.append((person.row, who, key, held, score))
            else:
                lists[_THEIRS].append(who)
    if book.is_a_guess and len(lists[_THEIRS]) > len(ours):
        ours, count = [], len(lists.pop(_THEIRS))
        lists[_GUESS] = [f"grades for {count} already. Name the column with --column."]
    mark = "," if book.sheet.has_decimal_commas else "."
    for row, who, key, held, score in ours:
        run.cells[key] = [number_in(held), score]
        rows[row][book.column] = number_text(score).replace(".", mark)
        if number_in(held) != score:
            lists[_CHANGED] += [f"{who} from {held} to {score:g}"] * bool(held)
            lists[_ZERO] += [who] * (is_moodle and not score)
    remarks = [Remark(f'The grades are in the column "{heading}", out of {most:g}.')]
    remarks += [remark._replace(listed=each) for remark, each in lists.items() if each]
    kept = [[cells[i] for i in sorted(book.columns)] for cells in rows.values()]
    return csv_bytes(kept, book.sheet.encoding, book.sheet.delimiter), remarks


def _scaled(score: float, out_of: float, most: float) -> float:
    return float(number_text(score * most / out_of))
