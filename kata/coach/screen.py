"""The one short screen that a student sees at each save."""

from collections.abc import Iterator

from kata import course
from kata.coach.memory import Memory
from kata.coach.verdict import Verdict
from kata.results import Finding
from kata.terminal import Row, bar, rows_of, verbatim
from kata.text import counted, shorten
from kata.war import words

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
    seen = [
        row for finding in verdict.problem.seen for row in _finding(finding, verdict)
    ]
    tail = [*_pointer(verdict), Row(""), *_next(verdict, footer == KEYS)]
    texts = messages + list(dict.fromkeys(map(str, verdict.notes)))
    notes = [rows_of(f"Note: {text}", "yellow", hang=2) for text in texts]
    room = HEIGHT - len(head + tail) - 1
    if fit and len(seen) + sum(map(len, notes)) > room:
        del seen[room - 1 :]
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


def _progress(verdict: Verdict) -> list[Row]:
    total, step = len(verdict.steps), verdict.steps[verdict.progress.begun - 1]
    done = sum(map(verdict.is_done, verdict.steps))
    if verdict.own_tests is None:  # A typing slip takes no progress away.
        done = min(verdict.progress.furthest - 1, total)
    return [
        Row(
            f"War kata  [{bar(done / total, 3 * total)}]  {done} of {total} steps done"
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
        if name in memory.new_red:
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
    if catcher := verdict.caught.get(memory.caught):
        yield f"With {_named([catcher])}, your tests go red on the planted bug: caught."
    elif 0 < len(memory.passed_at_once) <= 3 and is_news:
        names = _named(memory.passed_at_once)
        yield f"{names} passed at once: the code came first. That is fine. {_SUPPLY}"
    if verdict.task.bug and "bug" not in memory.explained:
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
        return f"Step {step.number} is done.{tally}"
    what = (
        f"Part {step.part}"
        if course.ends_a_part(verdict.steps)
        else f"The work up to step {step.number}"
    )
    return (
        f"{what} is finished: every check passes, and no planted bug got "
        f"past your tests.{tally}"
    )


def has_another_part(verdict: Verdict) -> bool:
    return course.ends_a_part(verdict.steps) and verdict.steps != course.all_steps()


def _named(names: list[str]) -> str:
    others = f" and {len(names) - 1} more" if names[1:] else ""
    return shorten(names[0], 70) + others


def _finding(finding: Finding, verdict: Verdict) -> Iterator[Row]:
    if finding.line:
        yield from _place(finding, "", "")
    yield from rows_of(finding.text, indent=2)
    yield from (verbatim(f"      {line}") for line in finding.output.splitlines())


def _pointer(verdict: Verdict) -> Iterator[Row]:
    if place := verdict.problem.place:
        if any(
            (s.file, s.line) == (place.file, place.line) for s in verdict.problem.seen
        ):
            yield verbatim(f"  Look at {place.place}, shown above.", "cyan")
        else:
            yield from _place(place, "Look at ", "cyan")


def _place(finding: Finding, lead: str, style: str) -> Iterator[Row]:
    yield verbatim(f"  {lead}{finding.place}:", style)
    yield verbatim(f"      {finding.code}")


def _next(verdict: Verdict, has_keys: bool) -> Iterator[Row]:
    task = verdict.task
    yield from rows_of(f"Next: {verdict.problem.next}", hang=2)
    if task.kind == "refactor":
        following = verdict.steps[task.step.number]
        how = "Press n" if has_keys else "Run `kata next`"
        yield from rows_of(
            f"{how} for step {following.number}: {following.title}", indent=2
        )
    if task.kind == "finished":
        yield Row(
            "Then press q, and paste the two lines that appear:"
            if has_keys
            else "Then:"
        )
        if len(verdict.steps) >= len(course.steps_through(1)):
            yield Row(f"  python {course.CODE_FILE}         {words.PLAY_IT}")
        yield Row("  kata submit           zips your work, and shows its score")
        if has_another_part(verdict):
            yield Row(
                f"  kata start --part {task.step.part + 1}   goes on to the next part"
            )
