"""What the buttons of a question do."""

from dataclasses import replace

from kata.common.errors import KataError
from kata.common.text import counted
from kata.grading.entries.adjusted_score import DECISIONS, Adjustment
from kata.grading.results.shown import Shown, last_shown
from kata.marking.buttons import Asked, all_asked
from kata.marking.entering import Form, penalty_in
from kata.marking.marker import Marker
from kata.marking.own_files import OwnFiles


def answer(marker: Marker, form: Form) -> str:
    """Give one answer to each question that the form names."""
    word, chosen = form["word"], _chosen(marker, form.getlist("question"))
    who = [asked.grade.student for asked in chosen if asked.grade]
    about = str(who[0]) if len(who) == 1 else counted(len(who), "student")
    said = f"Answered {word.strip('-').removesuffix(' all')} for {about if who else 'the class'}."
    if not all(word in [button.word for button in asked.buttons] for asked in chosen):
        raise KataError("That is not an answer to this question.")
    if word.startswith("--confirm") and who:
        return marker.confirm(who, said)
    if word.startswith("--"):
        return marker.write_with(word, said)
    if word in DECISIONS and not _were_shown(chosen, marker):
        marker.record_the_questions()  # An answer settles only what a run has asked.
    change = Adjustment(decision=word)
    if word == "late":
        change = replace(
            penalty_in(form, marker.standing().run.rubric.total), decision=word
        )

    def edit(files: OwnFiles) -> str:
        for asked in chosen:
            if word in asked.question.edits:
                files.make(asked.question.edits[word])
            elif asked.grade:
                files.adjust(asked.grade.student, change)
        return said

    return marker.change(edit, form["seen"], who)


def _chosen(marker: Marker, ids: list[str]) -> list[Asked]:
    now = marker.standing()
    by_id = {asked.id: asked for asked in all_asked(now, marker.own_files(now))}
    if not ids:
        raise KataError("Tick at least one student.")
    if not by_id.keys() >= set(ids):
        raise KataError(
            "That question has changed meanwhile, so nothing was saved. Look again."
        )
    return [by_id[id] for id in ids]


def _were_shown(chosen: list[Asked], marker: Marker) -> bool:
    shown = last_shown(marker.folder) or {}
    questions = [asked.question for asked in chosen]
    return all(
        each.key in shown.get(each.student, Shown()).questions for each in questions
    )
