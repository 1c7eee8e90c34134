"""What the forms about one student do: marks, comments and adjustments."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from werkzeug.datastructures import MultiDict

from kata.common.errors import KataError
from kata.common.text import digest_of
from kata.grading.entries.adjusted_score import Adjustment
from kata.grading.entries.comments import GivenComment, Wording
from kata.grading.entries.instructor_entries import InstructorEntry
from kata.grading.entries.replacements import submission_of
from kata.grading.grade import Grade
from kata.grading.sheets import number_in
from kata.marking.marker import Standing
from kata.marking.own_files import OwnFiles
from kata.submission import Source
from kata.submission.names import plain_stem

Form = MultiDict[str, str]
_LONGEST_TEXT = 5000


@dataclass
class Entering:
    form: Form
    grade: Grade
    now: Standing
    files: OwnFiles


def marks(it: Entering) -> str:
    student, said, off = it.grade.student, [], 0.0
    for part, most in it.now.run.rubric.by_hand.items():
        typed = it.form.get(f"mark {part}", "").strip()
        if typed != it.files.typed_mark(student, part):
            mark = _number(typed, part, most) if typed else None
            it.files.set_mark(student, part, mark)
            said.append(f"{part} {typed or 'cleared'}")
            own = filter(it.files.is_own, student.entered)
            off += sum(each.deducted for each in own if each.part == part)
    less = f" Your comments take {off:g} off that." if off else ""
    return (
        f"Saved {', '.join(said)} for {student}.{less}"
        if said
        else "No mark has changed."
    )


def full_marks(it: Entering) -> str:
    if not it.grade.unmarked:
        return "They are marked already. To change a mark, press m."
    for part in it.grade.unmarked:
        it.files.set_mark(it.grade.student, part, it.now.run.rubric.by_hand[part])
    return f"Saved full marks in {', '.join(it.grade.unmarked)} for {it.grade.student}."


def comment(it: Entering) -> str:
    """Give a new comment, or change one of their own for everyone who has it."""
    own, wording = it.files.comments, _wording_in(it)
    if key := it.form.get("wording"):
        if key not in own.wordings:
            raise KataError("Only the marker who wrote that comment can change it.")
        if (old := own.wordings[key]).is_saved:
            wording.is_saved, wording.saved_at = True, old.saved_at
        own.wordings[key] = wording
        return "Changed the comment" + (
            " for everyone who has it." if wording.is_saved else "."
        )
    own.wordings[key := own.new_key()] = wording
    return _give(_as_given(key, it), it)


def saved_comment(it: Entering) -> str:
    """The same comment at the same place takes it back."""
    key, own = it.form["wording"], it.files.comments
    wanted = _as_given(key, it)
    for given_key, given in own.given.items():
        if given == wanted:
            own.take_back(given_key)
            return f"Took the comment back from {it.grade.student}."
    return _give(wanted, it)


def adjustment(it: Entering) -> str:
    change, total = Adjustment(reason=_text(it.form, "reason")), it.now.run.rubric.total
    match it.form["kind"]:
        case "penalty" | "late" as kind:
            decision = "late" if kind == "late" else ""
            change = replace(
                penalty_in(it.form, total), reason=change.reason, decision=decision
            )
        case "bonus":
            change = replace(
                change, points=_number(it.form["amount"], "A bonus", total)
            )
        case "score":
            change = replace(change, score=_number(it.form["amount"], "A score", total))
        case _:
            change = replace(change, same_as=_partner(it))
    replaces = _only_one(change)
    for entry in filter(it.files.is_own, it.grade.student.entered):
        if replaces and _only_one(entry.adjustment) == replaces:
            it.files.take_back(entry)
    it.files.adjust(it.grade.student, change)
    return f"Saved for {it.grade.student}: {change}"


def mended_line(it: Entering) -> str:
    """The student's own file is never changed. Each mend makes a new copy."""
    student, (source, number) = it.grade.student, _line_in(it)
    if not source:
        raise KataError("Choose the line to mend first.")
    lines = list(source.lines)
    lines[number - 1] = _text(it.form, "code", strip=False)
    if lines == source.lines:
        raise KataError("That line is as it was. Change it first.")
    data, stem = "\n".join(lines).encode(errors="replace"), plain_stem(source.name)[:60]
    home = it.files.root / "mended" / it.files.comments.marker
    path = home / f"{student.slug}-{digest_of(data)[:8]}/{stem}.py"
    it.files.mended[path] = data
    for entry in filter(it.files.is_own, student.entered):
        old = entry.adjustment
        if old.file and old.file.name == path.name:
            it.files.take_back(entry)
            if old.points or old.score is not None or old.decision:
                it.files.adjust(student, replace(old, file=None))
    it.files.adjust(student, Adjustment(file=path))
    return f"Mended line {number} of {source.name} for {student}, and graded that."


def removal(it: Entering) -> str:
    for entry in it.grade.student.entered:
        if it.files.is_own(entry) and it.form["entry"] == key_of(entry):
            it.files.take_back(entry)
            return f"Removed {entry} from {it.grade.student}."
    raise KataError("That entry is no longer there.")


def ruling_removal(it: Entering) -> str:
    ruling = it.files.comments.overruled.pop(int(it.form["index"]))
    return f"The mark in {ruling.sheet} counts again for {it.grade.student}."


ACTIONS: dict[str, Callable[[Entering], str]] = {
    each.__name__: each
    for each in (
        marks,
        full_marks,
        comment,
        saved_comment,
        adjustment,
        mended_line,
        removal,
        ruling_removal,
    )
}


def key_of(entry: InstructorEntry) -> str:
    return entry.comment.key or f"{entry.place} {entry.part}"


def penalty_in(form: Form, total: float) -> Adjustment:
    typed = form.get("amount", "10%").strip().lstrip("-")
    is_percent = typed.endswith("%")
    amount = _number(typed.removesuffix("%"), "A penalty", 100 if is_percent else total)
    if not amount:
        raise KataError("A penalty of 0 changes nothing. For lateness, press Excuse.")
    return Adjustment(-amount, is_percent=is_percent)


def _only_one(change: Adjustment) -> list[str]:
    """Return what it says of which a student can have only one, so that a new one replaces it."""
    is_lateness = change.decision in ("late", "excuse")
    says = {
        "score": change.score is not None,
        "lateness": is_lateness,
        "partner": change.same_as,
    }
    is_more = change.file or (change.points and not is_lateness)
    return [] if is_more else [name for name in says if says[name]]


def _give(given: GivenComment, it: Entering) -> str:
    own = it.files.comments
    own.given[own.new_key()] = given
    where = f"line {given.line} of " if given.line else ""
    return f"Saved a comment on {where}the work of {it.grade.student}."


def _as_given(wording: str, it: Entering) -> GivenComment:
    who, (source, number) = it.files.who(it.grade.student), _line_in(it)
    given = GivenComment(who["student"], who["id"], wording)
    if source:
        given.file, given.line, given.code = (
            source.name,
            number,
            source.lines[number - 1].strip(),
        )
    return given


def _line_in(it: Entering) -> tuple[Source | None, int]:
    number = it.form.get("line", 0, type=int)
    for source in submission_of(it.grade.student).sources if number else ():
        if source.name == it.form.get("file") and 0 < number <= len(source.lines):
            return source, number
    return None, 0


def _wording_in(it: Entering) -> Wording:
    rubric, text = it.now.run.rubric, _text(it.form, "text")
    if not text:
        raise KataError("A comment needs some words.")
    part = it.form.get("part") or next(iter(rubric.by_hand), "")
    typed = it.form.get("deduction", "").strip().lstrip("-") or "0"
    deduction = _number(typed, "A deduction", rubric.by_hand.get(part, rubric.total))
    is_saved = "keep" in it.form
    return Wording(
        text,
        deduction,
        part if deduction else "",
        is_saved,
        time.time() if is_saved else 0,
    )


def _partner(it: Entering) -> str:
    partner = it.now.by_slug.get(it.form.get("partner", ""))
    if not partner:
        raise KataError("Choose the partner whose result they get.")
    return partner.student.called


def _text(form: Form, name: str, strip: bool = True) -> str:
    text = form.get(name, "").replace("\r\n", "\n")
    if len(text) > _LONGEST_TEXT:
        raise KataError(
            f"That is longer than the limit of {_LONGEST_TEXT:,} characters."
        )
    return text.strip() if strip else text


def _number(typed: str, name: str, most: float) -> float:
    number = number_in(typed)
    if number is None or not 0 <= number <= most:
        raise KataError(
            f'{name} must be a number from 0 to {most:g}, not "{typed[:20]}".'
        )
    return number
