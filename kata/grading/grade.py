"""One student's result: what the judge gave, what people entered, and what is still asked."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from kata.grading import asking
from kata.grading.asking import Former
from kata.grading.batch import Judged
from kata.grading.entries import marks
from kata.grading.entries.adjusted_score import Adjustment, adjusted_score
from kata.grading.entries.entry_questions import STALE, about_the_entries
from kata.grading.entries.instructor_entries import Entered, entered_for
from kata.grading.entries.replacements import digest_of_replacements
from kata.grading.questions import (
    ABOUT_THE_SCORE,
    Answer,
    Question,
    Status,
    key_of,
    status_of,
    still_open,
)
from kata.grading.results.run import GradingRun
from kata.grading.results.shown import Origin, Shown
from kata.grading.student import Student

# These say something of the files, so they need not wait to be asked.
_KINDS_ANSWERED = {"score": ABOUT_THE_SCORE, "late": ["late"], "excuse": ["late"]}
_USUAL_PENALTY = Adjustment(-10, is_percent=True)


@dataclass(eq=False)
class Grade:
    student: Student
    judged: Judged
    entered: Entered
    # With the marks by hand, and then with the adjustments too.
    score_before_adjustments: float
    score: float
    max_score: float
    # A part that nobody has marked yet has no score.
    parts: dict[str, float | None]
    origin: Origin
    former: Former | None
    answers: list[Answer]
    # Their own, and the open ones about the whole class.
    questions: list[Question] = field(default_factory=list)
    # The side-by-side pages of what looks copied, by what each shows.
    copy_pages: dict[str, str] = field(default_factory=dict)
    page: Path = Path()

    @property
    def name(self) -> str:
        return self.student.shown_name

    @property
    def status(self) -> Status:
        return status_of(self.questions, self.answers)

    @property
    def own_questions(self) -> list[Question]:
        return [question for question in self.questions if question.student]

    @property
    def open_questions(self) -> list[Question]:
        return still_open(self.own_questions, self.answers)

    @property
    def is_held_back(self) -> bool:
        return self.status not in ("graded", "adjusted")

    @property
    def may_be_imported(self) -> bool:
        waiting = still_open(self.questions, self.answers)
        return not any(question.holds_the_import for question in waiting)

    @property
    def unmarked(self) -> list[str]:
        return [part for part, score in self.parts.items() if score is None]

    def ask(self, *questions: Question) -> None:
        self.questions += [replace(q, student=self.student.slug) for q in questions]

    def is_answered_by(self, word: str, *kinds: str) -> bool:
        questions = [each for each in self.questions if each.kind in kinds]
        answers = [each for each in self.answers if each.word == word]
        return len(still_open(questions, answers)) < len(questions)


def grade_of(
    student: Student,
    judged: Judged,
    shown: Shown,
    former: Former | None,
    flags: list[Answer],
    run: GradingRun,
    origin: Origin,
) -> Grade:
    """`flags` are the answers that were given on the command line. `origin` is the run's."""
    rubric, report, entered = run.rubric, judged.report, entered_for(student)

    def score_with(entered: Entered) -> float:
        marked = marks.score_with(entered, report, rubric)
        return adjusted_score(marked, entered.adjustments)

    score = score_with(entered)
    parts: dict[str, float | None] = {n: p["score"] for n, p in report["parts"].items()}
    for part, points in marks.points_for(entered.marks, rubric).items():
        parts[part] = round(points, 2) if part in entered.marks else None
    origin = replace(
        origin,
        share=score / rubric.total,
        earned=judged.earned / rubric.total,
        files=[each.work.version for each in student.chain],
        entries=_plainly(entered, student),
    )
    grade = Grade(
        student,
        judged,
        entered,
        marks.score_with(entered, report, rubric),
        score,
        rubric.total,
        parts,
        origin,
        former,
        _answers_in_rows(student) + flags,
    )
    if _has_edited_as_asked(shown, origin):
        grade.answers.append(Answer("--confirm all", ["changed"]))
    grade.ask(*asking.about_the_work(student, judged, score, former))
    has_work = bool(report["files"]) or not student.source.is_absent
    if (
        has_work
        and former
        and run.in_the_column(former.score) != run.in_the_column(score)
    ):
        grade.ask(*asking.about_a_change(student, origin, score, former))
    for question in about_the_entries(student, score_with):
        grade.ask(_with_a_way_back(question, grade))
    if former and grade.is_answered_by("keep", "changed", "no work"):
        _keep(former, grade)
    if has_work and grade.unmarked:
        wanted = [f"{part} (0 to {most:g})" for part, most in rubric.by_hand.items()]
        where = f"with `kata mark`, or in {marks.FILE_NAME}"
        text = f"Not marked yet. Enter {', '.join(wanted)} {where}."
        grade.ask(Question("unmarked", text, {"score": None}))
    penalised = replace(
        grade.entered, adjustments=[*grade.entered.adjustments, _USUAL_PENALTY]
    )
    grade.ask(*asking.about_lateness(student, grade.score, score_with(penalised)))
    return grade


def _has_edited_as_asked(shown: Shown, origin: Origin) -> bool:
    """Whether the only question was about a stale entry. It showed what an edit would give."""
    is_edited = shown.grade.entries != origin.entries
    is_as_shown = shown.grade.before_entries == origin.before_entries
    was_changed = any(key.startswith("changed") for key in shown.questions)
    was_stale = key_of("entry", STALE) in shown.questions
    return is_edited and is_as_shown and was_stale and not was_changed


def _answers_in_rows(student: Student) -> list[Answer]:
    answers = []
    for entry in student.entered_with_partners:
        if entry.counts and isinstance(entry.value, Adjustment):
            for word in entry.words:
                kinds = _KINDS_ANSWERED.get(word, [])
                if entry.stale and word != "score":  # Its own question holds a score.
                    kinds = []
                answers.append(Answer(word, entry.open_then + kinds))
    return answers


def _with_a_way_back(question: Question, grade: Grade) -> Question:
    """What was entered for their former files counts again once those do."""
    former = grade.former
    if question.about == STALE and former and asking.can_go_back(grade.student, former):
        return replace(question, answers={**question.answers, "keep": former.score})
    return question


def _keep(former: Former, grade: Grade) -> None:
    """Going back to their former files, if they have any, did not give the former grade."""
    grade.score = former.score
    kept = Adjustment(score=former.score, decision="keep")
    grade.entered = replace(grade.entered, adjustments=[kept])
    grade.origin = replace(former.origin, entries=grade.origin.entries)
    grade.answers = [each for each in grade.answers if each.word != "--confirm all"]
    grade.answers.append(Answer("score", ABOUT_THE_SCORE))


def _plainly(entered: Entered, student: Student) -> list[str]:
    """Return all that was entered and can move the score."""
    values = [f"{part} {mark:g}" for part, mark in entered.marks.items()]
    if entered.deducted:
        values.append(f"deducted {entered.deducted:g}")
    for each in entered.adjustments:
        if each.points:
            values.append(f"points {each.points:g}{'%' if each.is_percent else ''}")
        if each.score is not None:
            values.append(f"score {each.score:g}")
    if files := digest_of_replacements(student):
        values.append(f"files {files}")
    return sorted([*values, *(["partner"] if student.partner else [])])
