"""Downloads add up: this one joins the work that the results folder holds already."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from itertools import product

from kata.common.errors import KataError
from kata.common.text import digest_of
from kata.grading.gradebook.people import Gradebook
from kata.grading.sheets import name_key
from kata.grading.step_fit import SMALLEST_CLASS
from kata.grading.student import Attempt, Student

Key = Callable[[Student], Hashable]
Pairs = dict[Student, Student]


def added_up(
    download: list[Student], kept: list[Student], pairs: Pairs, was_graded: bool
) -> list[Student]:
    """Return everyone, with all their attempts. `was_graded` is about the whole download."""
    present = set(pairs.values())
    missing = [each for each in kept if each not in present]
    _insist_on_their_files(missing)
    _note_who_left_a_submission(missing, download)
    for new, old in pairs.items():
        _join(new, old, was_graded)
    return download + missing


def digest_of_the(download: list[Student]) -> str:
    contents = sorted((s.name, sorted(s.work.hashes.values())) for s in download)
    return digest_of(ascii(contents).encode())


def insist_on_one_class(
    download: list[Student], kept: list[Student], pairs: Pairs, book: Gradebook | None
) -> None:
    """Many newcomers at once are of this class only if the gradebook shows it."""
    newcomers = [each for each in download if each not in pairs]
    if not kept or len(newcomers) < max(SMALLEST_CLASS, len(kept) / 2):
        return
    if not (book and book.fits_most(newcomers) and book.fits_most(kept)):
        raise KataError(
            f"This download has {len(newcomers)} students who are new to this results "
            "folder. For another class or deadline, name another --out. If they belong "
            "with the others, add --confirm download"
        )


def same_students(
    download: list[Student], kept: list[Student], book: Gradebook | None
) -> Pairs:
    """Pair a new student with an old one if a key fits only them. The surest key is first."""
    tries: list[tuple[Key, list[Student]]] = [(_key_in_a_download, kept)]
    if book:
        tries.append((book.row_of, kept))
    # Where no files were kept, only a name and an id are known.
    tries.append((_id_or_name, [each for each in kept if each.is_absent]))
    pairs: Pairs = {}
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
    # A clone keeps its owner, though its folder may be renamed.
    key = student.id if student.school_ids else student.folder
    key = key or student.id or student.name
    return None if student.is_absent else (student.platform, key)


def _id_or_name(student: Student) -> Hashable:
    return student.id or name_key(student.name)


def _are_in_two_sections(one: Student, other: Student) -> bool:
    """Two sections may each have a folder called Ann."""
    has_both = one.folder and other.folder and one.section and other.section
    return bool(has_both) and one.section != other.section


def _insist_on_their_files(missing: list[Student]) -> None:
    if lost := [each.slug for each in missing if each.is_absent]:
        raise KataError(
            f"This download lacks {len(lost)} of the students who were graded before, and "
            "the results folder has no copy of their files. Grade the download that "
            "holds them once more, and then this one. To go on without a student, delete "
            f"their folder in feedback: {', '.join(lost[:10])}{', ...' if lost[10:] else ''}"
        )


def _note_who_left_a_submission(
    missing: list[Student], download: list[Student]
) -> None:
    teams = {each.team for each in download if each.platform == "Gradescope"}
    for student in missing:
        said = f"A later export has {student.team}, and no longer names them on it."
        if student.team in teams and said not in student.latest.notes:
            student.latest.notes.append(said)


def _join(new: Student, old: Student, was_graded: bool) -> None:
    """Give the student of this download their earlier attempts too."""
    new.slug = old.slug
    if old.is_absent:
        return
    attempt, latest = new.latest, old.latest
    if not new.platform:  # It came by mail, say.
        new.name, new.id, new.platform = old.name, old.id, old.platform
        new.aliases, new.folder = old.aliases, old.folder
        new.school_ids = old.school_ids
        new.section = new.section or old.section
        attempt.late, attempt.uploads = latest.late, latest.uploads
    if attempt.digest == latest.digest and attempt.order >= latest.order:
        attempt.copy = latest.copy  # What the platform says of it may have changed.
        new.attempts = [*old.attempts[:-1], attempt]
    elif _is_new(attempt, old, was_graded):
        new.attempts = [*old.attempts, attempt]
    else:
        is_kept = attempt.digest in [each.digest for each in old.attempts]
        new.attempts = old.attempts if is_kept else [attempt, *old.attempts]
        if attempt.version != latest.version:
            new.passed_over = attempt.version


def _is_new(attempt: Attempt, student: Student, was_graded: bool) -> bool:
    """Grading an upload for a second time must not undo a later one."""
    orders = [each.order for each in student.attempts if each.order]
    if attempt.order and orders and attempt.order > max(orders):
        return True
    uploads = [(each.digest, each.order) for each in student.attempts if each.order]
    return not was_graded and (attempt.digest, attempt.order) not in uploads
