"""The one short screen that a student sees at each save."""

from collections.abc import Iterator
from itertools import chain

from kata import course
from kata.coach.memory import Memory
from kata.coach.scaffold import LAST_GREEN
from kata.coach.task_text import TaskText, in_brief, notes_on, on_the_screen
from kata.coach.verdict import OWN_MISTAKE, Verdict
from kata.common.message import Message
from kata.common.terminal import Row, bar, rows_of, verbatim, whole
from kata.common.text import and_more, counted, shorten
from kata.war import sentences
from kata.war.text_templates import IS_A_PAGE, filled

HEIGHT = 23  # The cursor needs the 24th line.
KEYS = "h hint   w why   l lesson   n next step   q quit"
COMMANDS = "Stuck? Run `kata hint`, `kata why` or `kata lesson`."
_CUT = "(Cut short. `kata status` shows it all.)"


def screen(
    verdict: Verdict,
    memory: Memory,
    messages: list[str],
    footer: str,
    *,
    fit: bool = True,
) -> list[Row]:
    brief = in_brief(verdict)
    text = on_the_screen(verdict, memory.refactoring)
    head = [*_progress(verdict), Row(""), *headlines(verdict, memory)]
    seen = [row for message in text.seen for row in _message(message)]
    tail = [*_pointer(text), Row(""), *rows_of(f"Next: {text.next}", hang=2)]
    tail += _way_on(verdict, has_keys=footer == KEYS)
    notes = [
        rows_of(f"Note: {each}", "yellow", hang=2)
        for each in messages + notes_on(verdict)
    ]
    body = [*seen, *tail, *chain(*notes)]
    if fit and len(head + body) >= HEIGHT:
        room = HEIGHT - len(head + tail) - 2  # One row says what was cut.
        if brief:  # pytest's report ends with what matters most.
            del seen[1 : 1 - room]
        else:
            del seen[room:]
        left_out = 0
        while notes and len(seen) + sum(map(len, notes)) > room:
            notes.pop()
            left_out += 1
        cut = f"({counted(left_out, 'more note')}: `kata status` shows all.)"
        body = [*seen, *tail, *chain(*notes), Row(cut if left_out else _CUT, "dim")]
    return [*head, *body, Row(footer, "dim")]


def ticked(verdict: Verdict) -> list[course.Step]:
    if verdict.own_tests is None:  # A typing slip takes no progress away.
        return verdict.plan.through(verdict.progress.furthest - 1)
    return [*filter(verdict.is_done, verdict.steps)]


def _progress(verdict: Verdict) -> list[Row]:
    step = verdict.step
    done, total = len(ticked(verdict)), len(verdict.steps)
    return [
        Row(
            f"War kata  [{bar(done / total, 2 * total)}]  {done} of {total} steps done"
        ),
        Row(f"Step {step.number}: {step.title}   (steps/{step.id}/README.md)", "bold"),
    ]


def headlines(verdict: Verdict, memory: Memory) -> Iterator[Row]:
    task, own = verdict.task, verdict.own_tests
    if own is None:
        yield Row("COULD NOT RUN", "bold yellow")
        yield from _way_back(verdict, memory)
        return
    news = ""
    if memory.mended:
        verb = "passes" if len(memory.mended) == 1 else "pass"
        news = f"{_named(memory.mended)} {verb} now. "
    if not task.test:
        count = len(own.passed) + len(verdict.given_passed)
        news += f"All {count} tests pass." if count > 1 else "No test fails."
    if news:
        yield from rows_of(f"GREEN  {news}", "bold green", hang=7)
    if task.test:
        whose = "Your test" if task.diagnosis else "The given test"
        yield from rows_of(
            f"RED  {whose} {_named([task.test.name])} fails.", "bold red", hang=5
        )
        if task.test.name in memory.new_red and not verdict.step.is_on_their_own:
            yield Row("  A new test that fails: that is the red that you want.")
    else:
        for said in _on_green(verdict, memory):
            yield from rows_of(said, indent=2)
    yield from _way_back(verdict, memory)
    if task.is_done and memory.refactoring.was_followed:
        yield Row("  You took the advice, and it is all still green.")
    if task.is_done:
        yield from rows_of(_step_is_done(verdict, memory), "bold green", indent=2)
    elif task.step.number < verdict.progress.begun and task.step.id in verdict.unmet:
        yield Row(f"  This is about step {task.step.number}. You keep your place.")


def _way_back(verdict: Verdict, memory: Memory) -> list[Row]:
    if not memory.refactoring.has_broken(verdict):
        return []
    said = (
        f"Step {memory.refactoring.step} was done before this change. If you were "
        "refactoring, finish it in the tests too, or undo it (Ctrl+Z)."
    )
    if not IS_A_PAGE:
        said += f" Your last green files are in {LAST_GREEN}."
    return rows_of(said, "yellow", indent=2)


def _on_green(verdict: Verdict, memory: Memory) -> Iterator[str]:
    catcher = verdict.caught.get(memory.caught)
    if catcher:
        what = "your old mistake" if memory.caught == OWN_MISTAKE else "the planted bug"
        yield f"With {_named([catcher])}, your tests go red on {what}: caught."
    if verdict.step.is_on_their_own:
        return
    if memory.code_came_first_at and verdict.task.kind != "finished":
        yield (
            f"{_named(memory.passed_at_once)} passed at once: the code came first, so you "
            f"missed the red that proves a test. {_test_to_write_first(verdict)}".strip()
        )
    if verdict.task.bug and "bug" not in memory.explained:
        yield "Your code passes our checks of this step. Then we planted a bug in a copy of it."


def _test_to_write_first(verdict: Verdict) -> str:
    if verdict.task.check and verdict.task.kind == "write test":
        return "Write the next one, below, before its code."
    for step in verdict.steps:
        if step.number > verdict.step.number and step.first_test:
            test = filled(step.first_test, verdict.plan.rubric.settings)
            return f"In step {step.number}, test this before you write it: {test}."
    return ""


def _step_is_done(verdict: Verdict, memory: Memory) -> str:
    step = verdict.task.step
    first, new = memory.tally(step.number)
    tally = (
        f" You saw {first} of your {counted(new, 'new test')} fail first."
        if new
        else ""
    )
    if verdict.task.kind == "refactor":
        return f"Step {step.number} is done.{tally}{_deadline_at(step, verdict)}"
    what = f"The work up to step {step.number}"
    if course.ends_a_part(verdict.steps):
        what = f"Part {step.part}"
    here = " here" if verdict.plan.rubric.lacks_further_checks else ""
    return (
        f"{what} is finished: every check{here} passes, and no planted bug got "
        f"past your tests.{tally}"
    )


def _deadline_at(step: course.Step, verdict: Verdict) -> str:
    rubric = verdict.plan.rubric
    for name, milestone in rubric.milestones.items():
        if milestone["last_step"] == step.number:
            how = filled("$submit", rubric.settings)
            return f" That ends the milestone {name}: {how} packs it up to hand in."
    return ""


def other_parts(verdict: Verdict) -> list[int]:
    """Return those that they may add."""
    if not course.ends_a_part(verdict.steps):
        return []
    parts = {step.part for step in course.all_steps() if step not in verdict.steps}
    return sorted(parts - {verdict.plan.rubric.skip_part})


def _named(names: list[str]) -> str:
    return shorten(names[0], 70) + and_more(len(names) - 1)


def _message(message: Message) -> Iterator[Row]:
    if message.line:
        yield from _place(message, "", "")
    if message.text:
        yield from rows_of(message.text, indent=2)
    for line in message.output.splitlines():
        if message.text:
            yield verbatim(f"      {line}")
        else:
            yield from whole(line)


def _pointer(text: TaskText) -> Iterator[Row]:
    if place := text.place:
        if place.place in [each.place for each in text.seen]:
            yield verbatim(f"  Look at {place.place}, shown above.", "cyan")
        else:
            yield from _place(place, "Look at ", "cyan")


def _way_on(verdict: Verdict, has_keys: bool) -> Iterator[Row]:
    how = "Press n" if has_keys else "Run `kata next`"
    following = verdict.current
    if following is None:
        yield Row(
            "Then press q, and paste the two lines that appear:"
            if has_keys
            else "Then:"
        )
        has_a_whole_game = len(verdict.steps) >= len(course.steps_through(1))
        if has_a_whole_game:
            yield Row(f"  python {course.CODE_FILE}         {sentences.PLAY_IT}")
        yield Row("  kata submit           zips your work, and shows its score")
        if has_a_whole_game:
            command = f"kata lesson {course.last_lesson_number()}"
            yield Row(f"  {command}        shows how to start a project of your own")
        for part in other_parts(verdict):
            yield Row(f"  kata start --part {part}   adds {sentences.PARTS[part]}")
    elif verdict.task.kind == "refactor":
        yield from rows_of(
            f"{how} for step {following.number}: {following.title}", indent=2
        )
    elif verdict.awaits_review:
        yield Row(f"  {how} for the review.")


def _place(message: Message, lead: str, style: str) -> Iterator[Row]:
    yield verbatim(f"  {lead}{message.place}:", style)
    yield verbatim(f"      {message.code}")
