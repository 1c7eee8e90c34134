"""What earlier releases stored in a results folder, turned into today's records.

No other module knows of an earlier format. tests/stored/ has a sample of each.
"""

import base64
import html
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace

from kata import course
from kata.common.formats import Json
from kata.common.text import digest_of
from kata.course.rubric import Rubric
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.entry_record import EntryRecord, Remembered, as_remembered
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.questions import ABOUT_THE_SCORE, Answer
from kata.grading.results.folder import RESULTS, RUN_RECORD, ResultsFolder
from kata.grading.results.shown import CLASS, Origin, Shown
from kata.grading.student import Attempt, Student, version_of
from kata.judge import catalog
from kata.submission.entries import entry_of

# 0.4.0 kept only a student's latest files, and kept them here.
_OLD_COPY = "feedback/{}/handed-in.json"
_OF_A_STUDENT = ("name", "id", "platform", "section", "team", "folder", "aliases")


def todays_run(record: Json) -> Json:
    """Format 1 had two numbers for each cell: what it held, and then what was written."""
    run = record["run"]
    if record["format"] > 1:
        return run
    cells, heading = {}, ""
    for key, (*_, written) in run["cells"].items():
        heading, _, own_id = key.rpartition(" ")
        cells[own_id] = {"sent": {"value": written, "origin": {}}}
    return run | {"cells": cells, "heading": heading, "has_graded": True}


def run_record(folder: ResultsFolder, result: Json) -> Json:
    """Before 0.3.0 there was no run.json. Most of it is in any student's result."""
    page = b"".join(path.read_bytes() for path in folder.root.glob("index.html"))
    said = html.unescape(page.decode(errors="replace"))
    column = re.search(r'<li>The grades are in the column "(.*?)"[.,]', said)
    steps = course.all_steps()
    ours = {item.id for item in catalog.checks_of(steps) + catalog.bugs_of(steps)}
    items = result["checks"] + result["bugs"]
    return {
        "rubric": result["rubric"],
        "column": column and column[1],
        "figures": bool(result["figures"]),
        "kata_version": result["kata_version"],
        "has_graded": True,
        "is_rebuilt": True,
        "lacks_private_checks": any(
            item.get("private", item["id"] not in ours) for item in items
        ),
    }


def students_in(folder: ResultsFolder, besides: Collection[str]) -> dict[str, Student]:
    """Return those who handed in, by slug. Before 0.4.0 their files were not kept."""
    results = folder.readable_results(_student_of_a_result, besides)
    found = {slug: student for slug, student in results.items() if student}
    copies = folder.read_records(_OLD_COPY.format("*"), _student_of_a_copy)
    return found | {slug: copies[slug] for slug in copies if slug not in besides}


def remove_old_copy(student: Student, folder: ResultsFolder) -> None:
    """Call this once their files are kept elsewhere."""
    (folder.root / _OLD_COPY.format(student.slug)).unlink(missing_ok=True)


def _student_of_a_result(result: Json) -> Student | None:
    student = Student(str(result["student"]), str(result["id"]))
    return student if _handed_in(result) else None


def _student_of_a_copy(record: Json) -> Student:
    said, past = record["student"], record["past"]
    attempt = Attempt(
        [entry_of(path, base64.b64decode(t)) for path, t in record["files"].items()],
        late=said["late"],
        order=tuple(said["order"]),
        uploads=list(said["uploads"]),
        notes=list(said["doubts"]),
        is_resubmission=said["is_resubmission"]
        or len(past["fullest"]) > len(past["files"]),
        hashes=dict(past["files"]),
        refusal=record["refusal"],
    )
    return Student(**{key: said[key] for key in _OF_A_STUDENT}, attempts=[attempt])


def _handed_in(result: Json) -> dict[str, str]:
    """Before 0.3.0, a result.json did not say what had been handed in."""
    return result.get("handed_in", result["files"]) or {}


def shown_in(folder: ResultsFolder, rubric: Rubric | None) -> dict[str, Shown]:
    """Before 0.5.0, only the results themselves said what the last run had shown."""
    shown = folder.readable_results(lambda result: _shown_by(result, rubric))
    earlier = folder.read_records(
        _OLD_COPY.format("*"), lambda record: record["past"]["earned_before"]
    )
    for slug in earlier.keys() & shown.keys():
        if earlier[slug] and rubric:  # The files that were replaced earned more.
            share = earlier[slug] / rubric.total
            shown[slug].former = Origin(share, share, ["not kept"])
    if folder.read_record(RUN_RECORD, lambda r: r["run"].get("steps_are_confirmed")):
        shown[CLASS] = Shown(answers=[Answer("--confirm steps", ["class"])])
    return shown


def _shown_by(result: Json, rubric: Rubric | None) -> Shown:
    most, version = result["max_score"], version_of(_handed_in(result).values())
    # In the first release a bug had no points of its own.
    items = result["checks"] + result["bugs"]
    earned = round(sum(item.get("points", 0) for item in items), 2)
    files = [version]
    if result["files"] and not version:  # They have a partner's result.
        files.append(version_of(result["files"].values()))
    origin = Origin(
        result["score"] / most,
        earned / most,
        files,
        rubric=rubric.digest if rubric else "",
        kata=result["kata_version"],
    )
    return Shown(origin, files[-1])


def entry_record(
    folder: ResultsFolder,
    record: Json,
    entries: list[InstructorEntry],
    rubric: Rubric,
    shown: Mapping[str, Shown],
) -> EntryRecord | None:
    """Format 1 kept each entry under the hash of its wording. `rubric` is the last run's."""
    if record["format"] > 1:
        return None
    rows = {
        key: {who: dict(known[who]) for who in known}
        for key, known in record["rows"].items()
    }
    for each in (each for known in rows.values() for each in known.values()):
        each["files"] = [
            None if files == ["unknown"] else version_of(files)
            for files in each["files"]
        ]
    found = []
    for entry in entries:
        known = rows.get(_old_key(entry), {})
        slug = entry.owner.slug if entry.owner else ""
        if then := known.get(slug) or known.get(f"as {entry.written}"):
            # Before 0.3.0, it did not say up to which step an entry was made.
            last_step = then.get("last_step", rubric.last_step)
            files = None if None in then["files"] else then["files"]
            old = replace(as_remembered(entry), files=files, last_step=last_step)
            old.scale = then["total"]
            found.append(_with_its_meaning(old, entry, rubric, shown, folder))
    found += _rows_of_lost_sheets(record, entries, rubric)
    return EntryRecord(found, sorted(record.get("read", {})))


def unrecorded_entries(
    folder: ResultsFolder,
    entries: list[InstructorEntry],
    rubric: Rubric,
    shown: Mapping[str, Shown],
) -> EntryRecord | None:
    """The first release wrote no adjusted.json. Its results have no comments."""
    if folder.read_record(RESULTS, lambda result: "comments" not in result) is not True:
        return None
    found = []
    for entry in entries:
        files = [shown.get(each.slug, Shown()).latest for each in entry.about]
        old = replace(as_remembered(entry), files=files, last_step=rubric.last_step)
        old.scale = entry.scale(rubric)
        found.append(_with_its_meaning(old, entry, rubric, shown, folder))
    return EntryRecord(found)


def _with_its_meaning(
    old: Remembered,
    entry: InstructorEntry,
    rubric: Rubric,
    shown: Mapping[str, Shown],
    folder: ResultsFolder,
) -> Remembered:
    """Before there were decisions, 0 points and the words of a reason stood for them."""
    change, owner = entry.adjustment, entry.owner
    old.sheets = [entry.file]
    if change.points == 0 and change.reason == "Lateness excused":
        old.words = ["excuse"]
    elif change.points == 0:
        old.words = ["accept", *(["score"] if change.score is not None else [])]
        if re.search(r"(?i)\blate(ness)?\b", change.reason):
            old.words.append("excuse")
    elif change.points and change.points < 0 and owner and owner.late == "yes":
        old.words = ["late", *change.words]
    elif change.points:
        old.words = change.words
    if owner and old.files:
        earned = shown.get(owner.slug, Shown()).grade.earned or 0
        work = old.files[-1] or owner.source.work.digest
        about = f"{work} {round(earned * rubric.total, 2):g}"
        old.open_then = [f"{kind}: {about}" for kind in ABOUT_THE_SCORE]
        old.open_then += ["no work: ", f"flag: {old.files[-1]}"]
        for kind, others in _copies_of(owner.source.slug, folder).items():
            old.open_then.append(
                f"flag: {kind} {old.files[-1]} {' '.join(sorted(others))}"
            )
    return old


def _copies_of(slug: str, folder: ResultsFolder) -> dict[str, list[str]]:
    """Return whose work theirs was like, by kind, as the names of the pages say."""
    like: dict[str, list[str]] = defaultdict(list)
    for page in folder.root.glob(f"copies/*{slug}--*.html"):
        *pair, kind = page.stem.split("--")
        if slug in pair:
            like[kind] += [other for other in pair if other != slug]
    return like


def _rows_of_lost_sheets(
    record: Json, entries: list[InstructorEntry], rubric: Rubric
) -> list[Remembered]:
    """Of these, only the wording was kept."""
    named = {entry.owner.slug for entry in entries if entry.owner}
    lost = [("A sheet of adjustments", s, r) for s, r in record.get("gone", {}).items()]
    sheets = {entry.file for entry in entries}
    for name, students in record.get("read", {}).items():
        lost += [
            (name, s, r)
            for s, r in students.items()
            if name not in sheets and s not in named
        ]
    return [
        Remembered(
            slug,
            "",
            "",
            Adjustment(),
            " ".join(rows),
            [],
            rubric.last_step,
            sheets=[name],
            is_gone=True,
        )
        for name, slug, rows in lost
    ]


def _old_key(entry: InstructorEntry) -> str:
    change = entry.value
    if not isinstance(change, Adjustment):
        said = f"{entry.part} {change:g}" if entry.part else f'comment "{change}"'
        return digest_of(said.encode(errors="replace"))
    parts = ["The same result as a partner."] if change.same_as else []
    if change.file:
        parts.append(f"Graded with a replacement, {change.file.name}.")
    if change.score is not None:
        parts.append(f"Score set to {change.score:g}.")
    if change.points or (change.points == 0 and change.reason != "Lateness excused"):
        parts.append(
            f"{change.points or 0:+g}{'%' if change.is_percent else ' points'}."
        )
    said = " ".join([*parts, change.reason]).strip()
    return digest_of(said.encode(errors="replace"))
