"""The questions about one student's work, and about a grade that would change."""

from collections.abc import Iterator
from dataclasses import dataclass

from kata import course
from kata.grading.batch import Judged
from kata.grading.questions import Kind, Question
from kata.grading.results.shown import Origin
from kata.grading.student import Student

_DRAFT = "Moodle has this as a draft, which was never submitted."


@dataclass(frozen=True)
class Former:
    """The grade that a student had before, which `keep` would go back to."""

    origin: Origin
    score: float
    # The gradebook holds it.
    is_posted: bool


def about_the_work(
    student: Student, judged: Judged, score: float, former: Former | None
) -> Iterator[Question]:
    work, report = student.source.work, judged.report
    answers = {"accept": score, "score": None}
    if student.source.is_absent and not judged.report["files"]:
        keep = {"keep": former.score} if former and former.is_posted else {}
        yield Question(
            "no work",
            "In the gradebook, but with no submission.",
            answers | keep | {"drop": None},
            detail="The gradebook may hold an earlier grade of the kata's."
            if keep
            else "",
        )
        return
    notes = [*work.notes, *([_DRAFT] if student.source.is_draft else [])]
    doubts = _doubts(student, judged) + report["attention"]
    if kind := _kind_of_doubt(student, judged):
        about = about_a_score(student, judged.earned)
        yield Question(kind, " ".join(doubts), answers, about)
    else:
        notes = doubts + notes
    if notes:
        yield Question("flag", " ".join(notes), answers, work.version)


def about_a_score(student: Student, earned: float) -> str:
    work = student.source.work
    return f"{work.version or work.digest} {earned:g}"


def about_lateness(
    student: Student, score: float, penalised: float
) -> Iterator[Question]:
    if student.late == "yes":
        answers = {"late": penalised, "excuse": score}
        yield Question("late", "Handed in late.", answers, student.source.work.version)


def about_a_change(
    student: Student, now: Origin, score: float, former: Former
) -> Iterator[Question]:
    """`score` differs from the former one."""
    then = former.origin
    if len(then.files) < len(now.files) and any(then.files) and _earns_less(then, now):
        text = "Their own files earn more than their partner's. Is `same_as` the wrong way round?"
    elif former.is_posted:
        text = _why_a_word_is_needed(then, now, falls=score < former.score)
    else:
        text = _doubt_about_new_files(student.source, then, now)
    if not text:
        return
    answers: dict[str, float | None] = {"accept": score, "--confirm all": score}
    answers |= {"score": None, "file": None}
    if has_other_files(then, now):
        answers["--confirm download"] = score
    # A kept grade is fixed, so it could not take in what has been entered since.
    if can_go_back(student, former) or then.entries in (None, now.entries):
        answers["keep"] = former.score
    facts = student.source.latest.version, now.python, now.rubric, now.kata
    about = f"{' '.join(facts)} {then.share:.4f}"
    yield Question("changed", text, answers, about)


def can_go_back(student: Student, former: Former) -> bool:
    files = former.origin.files
    attempt = student.attempt_with(files[0]) if files else None
    return attempt is not None and attempt.version != student.work.version


def has_other_files(then: Origin, now: Origin) -> bool:
    """A partner who has been added or taken away since is no change of files."""
    return any(old != new for old, new in zip(then.files, now.files, strict=False))


def _why_a_word_is_needed(then: Origin, now: Origin, falls: bool) -> str:
    """A new entry is a word, unless something else has moved the score too."""
    causes = _causes(then, now)
    is_by_entries_alone = then.earned is not None and (
        not causes or then.earned == now.earned
    )
    if then.entries != now.entries and is_by_entries_alone:
        # A row may be lost when a sheet is saved over, and that must cost no student a point.
        if not (falls and set(now.entries or ()) < set(then.entries or ())):
            return ""
        causes = ["Something that was entered for them has been deleted."]
    return " ".join([*causes, "The grade in the gradebook would change."])


def _earns_less(then: Origin, now: Origin) -> bool:
    return (now.earned or 0) < (then.earned or 0)


def _causes(then: Origin, now: Origin) -> list[str]:
    causes = ["They have other files."] if has_other_files(then, now) else []
    if then.rubric not in ("", now.rubric):
        causes.append(
            "The rubric has changed. Unless you put it back, new work gets it too."
        )
    if then.python not in ("", now.python):
        causes.append(f"Python has changed from {then.python} to {now.python}.")
    if then.kata not in ("", now.kata):
        causes.append("The kata has changed.")
    return causes


def _doubt_about_new_files(student: Student, then: Origin, now: Origin) -> str:
    """Before a grade is posted, new files need a word only if they may be a mistake."""
    if len(then.files) != len(now.files) or then.files[-1] in (
        "",
        student.work.version,
    ):
        return ""
    old, new = student.attempt_with(then.files[-1]), student.work
    if student.passed_over == then.files[-1]:
        return "This download has the files that they had before, not their latest."
    is_dated = bool(old and old.order and new.order)
    if old and is_dated and new.order < old.order:
        return "The platform dates their new files before those that they replace."
    if not _earns_less(then, now):
        return ""
    if old and len(new.hashes) < len(old.hashes):
        lacking = ", ".join(name for name in old.hashes if name not in new.hashes)
        return f"Their resubmission lacks {lacking}."
    if not is_dated:
        return (
            "Their new files earn less, and the download does not say which are newer."
        )
    return ""


def _kind_of_doubt(student: Student, judged: Judged) -> Kind | None:
    report = judged.report
    if judged.is_refused or report["held_back"]:
        return "not graded"
    if report["unusable"] or not report["ran"]:
        return "could not run"
    if report["refused_line"] or report["needs_review"] or _doubts(student, judged):
        return "doubt"
    return None


def _doubts(student: Student, judged: Judged) -> list[str]:
    """Return why work that ran may have lost its marks to a slip."""
    if not judged.report["ran"]:
        return []
    if not judged.earned:
        return ["It earns nothing from any check or bug."]
    if student.source.work.is_resubmission and judged.lacks_tests:
        return [f"This looks like a resubmission, and lacks {course.TEST_FILE}."]
    return []
