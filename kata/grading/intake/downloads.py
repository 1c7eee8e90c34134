"""Downloads add up: this one joins the work that the results folder holds already."""

import contextlib
from collections import defaultdict
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import product

from kata.common.errors import KataError
from kata.common.text import digest_of
from kata.grading.gradebook.people import Gradebook
from kata.grading.results.folder import RUN_RECORD, ResultsFolder
from kata.grading.results.kept_work import RECORD, kept_in
from kata.grading.results.run import GradingRun, last_run
from kata.grading.sheets import name_key
from kata.grading.step_fit import SMALLEST_CLASS
from kata.grading.student import Student
from kata.grading.summary import Summary

Key = Callable[[Student], Hashable]


def added_up(
    download: list[Student],
    kept: list[Student],
    book: Gradebook | None,
    run: GradingRun,
    summary: Summary,
) -> list[Student]:
    """Return each student's latest work, whichever download it came in."""
    earlier = _same_students(download, kept, book)
    present = set(earlier.values())
    missing = [each for each in kept if each not in present]
    _insist_on_their_files(missing)
    latest, passed_over = [], []
    for new in download:
        old = earlier.get(new)
        if old and _is_older(new, old):
            passed_over.append(old)
        else:
            latest.append(_in_place_of(old, new) if old else new)
    digest = _digest(download)
    if digest in run.downloads:
        said = (
            "A later download had newer files, which still count. To go back to this "
            f"one's, delete {RECORD.format('NAME')} and grade again. That is for:"
        )
        summary.tell_of(passed_over, said)
    elif passed_over:
        for student in passed_over:
            student.to_accept.append(
                "Their files in this download look older than those of an earlier run, "
                "which were graded instead. To grade this download's, delete "
                f"{RECORD.format(student.slug)} and grade again."
            )
    else:
        run.downloads.append(digest)
    return latest + passed_over + [each for each in missing if not each.is_absent]


def insist_on_few_changes(download: list[Student], kept: list[Student]) -> None:
    if _is_other_work(download, kept):
        raise KataError(
            "Most of the students in this results folder have other files in this "
            "download. If it is another deadline's, name another --out. If they "
            "have all handed in again, add --confirm download"
        )


def doubt_about_the_milestone(
    download: list[Student], milestone: str, folder: ResultsFolder
) -> str:
    """A folder beside this one may have graded other work for the same milestone."""
    for record in sorted(folder.root.parent.glob(f"*/{RUN_RECORD}")):
        other = ResultsFolder(record.parent.parent)
        if other.root == folder.root:
            continue
        with contextlib.suppress(KataError):  # Its damage is no business of this run's.
            run = last_run(other)
            is_the_same = run and run.rubric.milestone == milestone
            if is_the_same and _is_other_work(download, kept_in(other)):
                return (
                    f"{other.root.name} is for {milestone} too, and most students have other "
                    "files there. Put --milestone right, and grade again. If it is right, "
                    "add `--confirm steps`."
                )
    return ""


def _is_other_work(download: list[Student], kept: list[Student]) -> bool:
    """When most of a class has new files, they may be for the next deadline."""
    with_files = [old for old in kept if old.past.files]
    seen: dict[str, list[list[str]]] = defaultdict(list)
    for old in with_files:
        # Moodle gives a student another id in each assignment.
        for key in filter(None, (name_key(old.name), old.id)):
            seen[key] += [sorted(old.past.files.values()), *old.past.replaced]
    changed = 0
    for new in download:
        versions = seen[name_key(new.name)] + seen[new.id]
        if versions and _hashes(new) not in versions:
            changed += 1
    return len(with_files) >= SMALLEST_CLASS and changed > len(with_files) / 2


def _same_students(
    download: list[Student], kept: list[Student], book: Gradebook | None
) -> dict[Student, Student]:
    """Pair a new student with an old one if a key fits only them. The surest key is first."""
    tries: list[tuple[Key, list[Student]]] = [(_key_in_a_download, kept)]
    if book:
        tries.append((book.row_of, kept))
    # Where no files were kept, only a name and an id are known.
    tries.append((_id_or_name, [each for each in kept if each.is_absent]))
    pairs: dict[Student, Student] = {}
    for with_section, (key, among) in product((True, False), tries):
        taken = set(pairs.values())
        news = _grouped(
            [each for each in download if each not in pairs], key, with_section
        )
        olds = _grouped(
            [each for each in among if each not in taken], key, with_section
        )
        for shared in news.keys() & olds.keys():
            new, old, *more = news[shared] + olds[shared]
            if not more and not _are_in_two_sections(new, old):
                pairs[new] = old
    return pairs


def _grouped(
    students: list[Student], key: Key, with_section: bool
) -> dict[Hashable, list[Student]]:
    groups: dict[Hashable, list[Student]] = defaultdict(list)
    for student in students:
        if (value := key(student)) is not None:
            groups[value, student.section if with_section else ""].append(student)
    return groups


def _key_in_a_download(student: Student) -> Hashable:
    if student.platform == "Moodle":  # A team may have a participant's number.
        return student.platform, student.id, student.name
    key = student.folder or student.id or student.name
    return None if student.is_absent else (student.platform, key)


def _id_or_name(student: Student) -> Hashable:
    return student.id or name_key(student.name)


def _are_in_two_sections(one: Student, other: Student) -> bool:
    """Two sections may each have a folder called Ann."""
    has_both = one.folder and other.folder and one.section and other.section
    return bool(has_both) and one.section != other.section


def _insist_on_their_files(missing: list[Student]) -> None:
    lost = [each for each in missing if each.is_absent and each.past.files]
    if lost:
        listed = ", ".join(each.slug for each in lost[:10])
        raise KataError(
            f"This download lacks {len(lost)} of the students who were graded before, and "
            "the results folder has no copy of their files. Grade the download that "
            "holds them once more, and then this one. To leave a student out, delete "
            f"their folder in feedback: {listed}{', ...' if lost[10:] else ''}"
        )


def _is_older(new: Student, old: Student) -> bool:
    if old.is_absent or _hashes(new) == _hashes(old):
        return False
    if _have_an_order(new, old):
        return new.order < old.order
    return _hashes(new) in old.past.replaced


def _have_an_order(new: Student, old: Student) -> bool:
    is_dated = new.order and old.order and new.platform == old.platform
    return bool(is_dated) and new.order != old.order


def _in_place_of(old: Student, new: Student) -> Student:
    new.slug, new.past = old.slug, replace(old.past)
    before = sorted(old.past.files.values())
    if not old.is_absent and _hashes(new) != before:
        new.past.replaced = [*old.past.replaced, before]
        new.past.earned_before = 0 if _have_an_order(new, old) else old.past.earned
    if not (new.platform or old.is_absent):  # It came by mail, say.
        new.name, new.id, new.platform = old.name, old.id, old.platform
        new.aliases, new.uploads = old.aliases, old.uploads
        new.section = new.section or old.section
        new.folder = old.folder
    return new


def _hashes(student: Student) -> list[str]:
    return sorted(student.handed_in.values())


def _digest(download: list[Student]) -> str:
    contents = sorted((student.name, _hashes(student)) for student in download)
    return digest_of(ascii(contents).encode())
