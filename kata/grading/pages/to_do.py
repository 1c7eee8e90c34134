"""The open questions as a list: what each holds back, and what each answer would post."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from shlex import quote

from kata.common.files import write_if_missing
from kata.grading.entries import adjustments
from kata.grading.entries.adjusted_score import DECISIONS
from kata.grading.entries.entry_questions import STALE
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.questions import Answer, Question, still_open
from kata.grading.request import GradeRequest
from kata.grading.results.run import GradingRun
from kata.grading.sheets import as_text, csv_bytes, header_of
from kata.grading.summary import Summary
from kata.submission.names import plain_stem

# A question that more students than this have is told once.
_MOST_TOLD_APART = 3
# Any other answer is an edit, and is named as it is.
_NAMES = {
    "accept": "`accept`",
    "keep": "`keep`",
    "drop": "`drop`",
    "late": "`late` with -10%",
    "excuse": "`excuse`",
    "--replace": "`--replace`",
}
# They answer many questions, and post whatever the instructor makes them.
_NOT_LISTED = ("score", "file", "--confirm download")


@dataclass
class Offer:
    """What the answers would do for one student."""

    grade: Grade
    said: str
    is_flagged: bool
    # Rows of adjustments.csv to paste, by what they are for.
    rows: dict[str, str] = field(default_factory=dict)
    # The line that Python refused, and a mended copy that it still refuses.
    refused_line: str = ""
    to_mend_again: str = ""


@dataclass
class ToDo:
    texts: list[str]
    # What waits until it is answered.
    holds: str
    # One for each student. A question about the class has none.
    offers: list[Offer] = field(default_factory=list)


def to_do_in(summary: Summary, request: GradeRequest) -> list[ToDo]:
    """What holds back most comes first."""
    header = header_of(request.folder.root / adjustments.FILE_NAME, adjustments.COLUMNS)
    by_student = {grade.student: grade.open_questions for grade in summary.everyone}
    asked = []
    for grade in summary.everyone:
        partners = by_student.get(grade.student.partner or grade.student, [])
        shared = {(q.key, q.text) for q in partners if grade.student.partner}
        asked += [
            (grade, q)
            for q in by_student[grade.student]
            if (q.key, q.text) not in shared
        ]
    counts = Counter(question.text for _, question in asked)
    items: dict[object, list[tuple[Grade, Question]]] = defaultdict(list)
    for grade, question in asked:
        is_common = counts[question.text] > _MOST_TOLD_APART
        items[question.text if is_common else grade].append((grade, question))
    found = [_about_the_class(question) for question in summary.open_questions]
    found += [_about_students(pairs, header, request) for pairs in items.values()]
    return sorted(found, key=lambda item: item.holds.startswith("No grade"))


def settled_in(summary: Summary) -> list[tuple[Grade, list[Question]]]:
    found = []
    for grade in summary.grades:
        waiting = grade.open_questions
        settled = [q for q in grade.own_questions if q not in waiting]
        if settled := [question for question in settled if question.kind != "unmarked"]:
            found.append((grade, settled))
    return found


def _about_the_class(question: Question) -> ToDo:
    holds = "No grade waits for this."
    if question.holds_the_grade:
        holds = "Until then no score is final, and none is imported."
    elif question.holds_the_import:
        holds = "Until then there is nothing to import."
    texts = [question.text]
    for flag in question.answers:
        gives = "fills every cell" if flag == "--replace" else "goes on as it is"
        holds += f" `{flag}` {gives}, with the scores in grades.csv."
    return ToDo(texts, holds)


def held_back_by(questions: list[Question]) -> str:
    """Take those about a student."""
    if any(question.holds_the_grade for question in questions):
        return "Their grade is held back."
    if any(question.holds_the_import for question in questions):
        return "Their cell is left alone."
    if any("drop" in question.answers for question in questions):
        return "Nothing is imported for them."
    return "No grade waits for this."


def _about_students(
    pairs: list[tuple[Grade, Question]], header: list[str], request: GradeRequest
) -> ToDo:
    questions = [question for _, question in pairs]
    holds = held_back_by(questions)
    by_grade = defaultdict(list)
    for grade, question in pairs:
        by_grade[grade].append(question)
    if len(by_grade) > 1 and "--confirm all" in questions[0].answers:
        holds += " `--confirm all` answers for everyone."
    offers = [_offer(grade, own, header, request) for grade, own in by_grade.items()]
    return ToDo(list(dict.fromkeys(q.text for q in questions)), holds, offers)


def _offer(
    grade: Grade, questions: list[Question], header: list[str], request: GradeRequest
) -> Offer:
    scores = {
        word: score
        for q in most_pressing(questions)
        for word, score in q.answers.items()
    }
    if "--confirm" in scores:
        scores.pop("--confirm all", None)
    effects = [
        f"{_name_of(word, grade)} {effect_of(word, score, grade, request.run)}".strip()
        for word, score in scores.items()
        if word not in _NOT_LISTED
    ]
    said = [question.detail for question in questions if question.detail]
    if effects:
        said.append(f"Answers: {'; '.join(effects)}.")
    said += _earlier_answers(grade, scores)
    offer = Offer(grade, " ".join(said), any(q.kind == "flag" for q in questions))
    if "accept" in scores and grade.judged.report["refused_line"]:
        _offer_a_copy_to_mend(offer, header, request.folder.root)
    for word in (word for word in scores if word in DECISIONS):
        points = "-10%" if word == "late" else ""
        offer.rows[word] = _row(grade, header, decision=word, points=points)
    if offer.rows and "decision" not in header:
        offer.said += (
            f" First add the column decision to {adjustments.FILE_NAME}, at the end."
        )
    return offer


def most_pressing(questions: list[Question]) -> list[Question]:
    """Until the rows make sense, no other answer has a score that can be told."""
    to_edit = [q for q in questions if q.kind == "entry" and q.about != STALE]
    if to_edit:
        return to_edit
    if any(question.holds_the_grade for question in questions):
        return [question for question in questions if question.kind != "flag"]
    return questions


def _name_of(word: str, grade: Grade) -> str:
    if word.startswith("--confirm"):
        return f"`--confirm {quote(grade.student.called)}`"
    return _NAMES.get(word, word)


def effect_of(word: str, score: float | None, grade: Grade, run: GradingRun) -> str:
    if word == "drop":
        return "leaves them out"
    if score is None:
        return "leaves it as it is" if word == "keep" else "grades them again"
    value = f"{run.in_the_column(score):g}"
    if run.maximum not in (None, run.rubric.total):
        value += f" of {run.maximum:g}"
    if word == "keep":
        return f"leaves {value}"
    is_an_edit = word not in _NAMES and not word.startswith("--")
    if is_an_edit or grade.student.row is None:
        return f"gives {value}"
    keys = [question.key for question in grade.questions]
    words = [word, "--confirm all"] if word == "--confirm" else [word]
    answers = grade.answers + [Answer(each, keys) for each in words]
    waiting = [q for q in still_open(grade.questions, answers) if q.holds_the_import]
    if [question.kind for question in waiting] == ["unmarked"]:
        return f"gives {value} before marks by hand"
    if waiting:
        return f"gives {value}, once all else is answered"
    return f"posts {value}"


def _earlier_answers(grade: Grade, words: dict[str, float | None]) -> Iterator[str]:
    for entry in grade.student.entered:
        decision = entry.adjustment.decision
        if decision in ("accept", "keep") and decision in words and not entry.stale:
            yield (
                f"The `{decision}` in {entry.place} was entered before this was asked, "
                "so it needs another row."
            )


def _offer_a_copy_to_mend(offer: Offer, header: list[str], out: Path) -> None:
    grade, place = offer.grade, offer.grade.judged.report["refused_line"]
    assert place
    student = grade.student
    offer.refused_line = place["code"]
    for path in filter(None, (each.file for each in grade.entered.adjustments)):
        if plain_stem(path.name) == plain_stem(place["file"]):
            offer.to_mend_again = Path(os.path.relpath(path, out)).as_posix()
            return
    if grade.judged.report["files"] != student.work.hashes:
        return
    # Named after the file's content, so that a resubmission gets a new copy.
    folder = f"mended/{student.slug}-{student.work.hashes.get(place['file'], '')[:6]}"
    copy = f"{folder}/{plain_stem(place['file'])[:60]}.py"
    texts = [s.text for s in submission_of(student).sources if s.name == place["file"]]
    if not texts:
        return
    write_if_missing(out / copy, texts[0])
    if (out / copy).read_bytes() == texts[0].encode(errors="replace"):
        offer.said += f" Or mend {copy}, and name it under `file`."
    else:
        offer.said += f" You have edited {copy}, but no row names it under `file`."
    reason = f"Line {place['line']} was mended"
    offer.rows["file"] = _row(grade, header, file=copy, reason=reason)


def _row(grade: Grade, header: list[str], **cells: str) -> str:
    """Return it with its cells in the order of the instructor's own columns."""
    cells["student"] = as_text(grade.student.called)
    columns = header + [name for name in cells if name not in header]
    row = [cells.get(column, "") for column in columns]
    # With so many commas, it is recognised even if it is pasted into one cell.
    row += [""] * (len(adjustments.COLUMNS) - len(row))
    return csv_bytes([row], "utf-8").decode().strip()
