"""The one short screen that a student sees at each save."""

from collections.abc import Iterator

from kata import course
from kata.coach.memory import Memory
from kata.coach.task_text import TaskText
from kata.coach.verdict import Verdict
from kata.common.message import Message
from kata.common.terminal import Row, bar, rows_of, verbatim, whole
from kata.common.text import counted, shorten
from kata.war import sentences
from kata.war.text_templates import filled

HEIGHT = 23  # The cursor needs the 24th line.
KEYS = "h hint   w why   l lesson   n next step   q quit"
COMMANDS = "Stuck? Run `kata hint`, `kata why` or `kata lesson`."
_SUPPLY = "A planted bug can supply the red."
_PLANTED = (
    "Your code passes our checks of this step. Then we planted a bug in a copy of it."
)
_CUT = "(Cut short. `kata status` shows it all.)"


def screen(
    verdict: Verdict,
    memory: Memory,
    messages: list[str],
    footer: str,
    *,
    fit: bool = True,
) -> list[Row]:
    head = [*_progress(verdict), Row(""), *headlines(verdict, memory)]
    problem = verdict.problem.brief or verdict.problem
    seen = [row for message in problem.seen for row in _message(message)]
    tail = [*_pointer(problem), Row(""), *_next(verdict, problem, footer == KEYS)]
    texts = messages + list(dict.fromkeys(map(str, verdict.notes)))
    notes = [rows_of(f"Note: {text}", "yellow", hang=2) for text in texts]
    room = HEIGHT - len(head + tail) - 1
    if fit and len(seen) + sum(map(len, notes)) > room:
        # pytest's report ends with what matters most.
        del seen[slice(1, 2 - room) if verdict.problem.brief else slice(room - 1, None)]
        while notes and len(seen) + sum(map(len, notes)) > room - 1:
            notes.pop()
        left_out = len(texts) - len(notes)
        cut = (
            f"({counted(left_out, 'more note')}: `kata status` shows all.)"
            if left_out
            else _CUT
        )
        notes.append([Row(cut, "dim")])
    return [
        *head,
        *seen,
        *tail,
        *(row for note in notes for row in note),
        Row(footer, "dim"),
    ]


def ticked(verdict: Verdict) -> list[course.Step]:
    if verdict.own_tests is None:  # A typing slip takes no progress away.
        return verdict.plan.through(verdict.progress.furthest - 1)
    return [*filter(verdict.is_done, verdict.steps)]


def _progress(verdict: Verdict) -> list[Row]:
    total, step = len(verdict.steps), verdict.step
    done = len(ticked(verdict))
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
        return
    verb = "pass" if memory.mended[1:] else "passes"
    news = f"{_named(memory.mended)} {verb} now. " if memory.mended else ""
    if task.test:
        yield from rows_of(f"GREEN  {news}", "bold green", hang=7) if news else []
        whose, name = "Your test" if task.row else "The given test", task.test.name
        yield from rows_of(
            f"RED  {whose} {shorten(name, 70)} fails.", "bold red", hang=5
        )
        if name in memory.new_red and not verdict.step.is_on_their_own:
            yield Row("  A new test that fails: that is the red that you want.")
    else:
        count = len(own.passed) + len(verdict.given_passed)
        news += f"All {count} tests pass." if count > 1 else "No test fails."
        yield from rows_of(f"GREEN  {news}", "bold green", hang=7)
        for said in _on_green(verdict, memory):
            yield from rows_of(said, indent=2)
    if task.kind in ("refactor", "finished"):
        yield from rows_of(_step_is_done(verdict, memory), "bold green", indent=2)
    elif task.step.number < verdict.progress.begun and task.step.id in verdict.unmet:
        yield Row(f"  This is about step {task.step.number}. You keep your place.")


def _on_green(verdict: Verdict, memory: Memory) -> Iterator[str]:
    is_news = "at once" not in memory.explained and verdict.task.kind != "mend test"
    is_news &= not verdict.step.is_on_their_own
    if catcher := verdict.caught.get(memory.caught):
        yield f"With {_named([catcher])}, your tests go red on the planted bug: caught."
    elif 0 < len(memory.passed_at_once) <= 3 and is_news:
        names = _named(memory.passed_at_once)
        yield f"{names} passed at once: the code came first. That is fine. {_SUPPLY}"
    if (
        verdict.task.bug
        and "bug" not in memory.explained
        and not verdict.step.is_on_their_own
    ):
        yield _PLANTED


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
    what = (
        f"Part {step.part}"
        if course.ends_a_part(verdict.steps)
        else f"The work up to step {step.number}"
    )
    return (
        f"{what} is finished: every check passes, and no planted bug got "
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
    parts = {step.part for step in course.all_steps()} - {verdict.plan.rubric.skip_part}
    is_free = course.ends_a_part(verdict.steps)
    return sorted(parts - {step.part for step in verdict.steps}) if is_free else []


def _named(names: list[str]) -> str:
    others = f" and {len(names) - 1} more" if names[1:] else ""
    return shorten(names[0], 70) + others


def _message(message: Message) -> Iterator[Row]:
    if message.line:
        yield from _place(message, "", "")
    yield from rows_of(message.text, indent=2) if message.text else []
    for line in message.output.splitlines():
        yield from [verbatim(f"      {line}")] if message.text else whole(line)


def _pointer(problem: TaskText) -> Iterator[Row]:
    if place := problem.place:
        if place.place in [each.place for each in problem.seen]:
            yield verbatim(f"  Look at {place.place}, shown above.", "cyan")
        else:
            yield from _place(place, "Look at ", "cyan")


def _place(message: Message, lead: str, style: str) -> Iterator[Row]:
    yield verbatim(f"  {lead}{message.place}:", style)
    yield verbatim(f"      {message.code}")


def _next(verdict: Verdict, problem: TaskText, has_keys: bool) -> Iterator[Row]:
    yield from rows_of(f"Next: {problem.next}", hang=2)
    how, following = "Press n" if has_keys else "Run `kata next`", verdict.current
    if following is None:
        yield Row(
            "Then press q, and paste the two lines that appear:"
            if has_keys
            else "Then:"
        )
        if len(verdict.steps) >= len(course.steps_through(1)):
            yield Row(f"  python {course.CODE_FILE}         {sentences.PLAY_IT}")
        yield Row("  kata submit           zips your work, and shows its score")
        if len(verdict.steps) >= len(course.steps_through(1)):
            command = f"kata lesson {course.last_lesson_number()}"
            yield Row(f"  {command}        shows how to start a project of your own")
        for part in other_parts(verdict):
            yield Row(f"  kata start --part {part}   adds {sentences.PARTS[part]}")
    elif verdict.task.kind == "refactor":
        yield from rows_of(
            f"{how} for step {following.number}: {following.title}", indent=2
        )
    elif verdict.awaits_review and verdict.colour == "green":
        yield Row(f"  {how} for the review.")
