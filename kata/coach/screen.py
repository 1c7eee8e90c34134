"""The one short screen that a student sees at each save."""

from kata import course
from kata.coach.verdict import Obstacle, Verdict
from kata.course import Step
from kata.terminal import bar, say, say_finding, say_verbatim

_HEADLINES = {
    "could not run": "COULD NOT RUN",
    "given": "RED  A given test fails: {title}",
    "check": "RED  The given tests pass, but this is not true yet: {title}",
    "own": "RED  Your own test fails: {title}",
    "flaky": "RED  Your own test cannot be trusted: {title}",
    "bug": "RED  Your code is right, but your tests have a gap.",
}
_NEXT = {
    "could not run": "Mend that, and save.",
    "given": f"Change {course.CODE_FILE} until this test passes, and save.",
    "check": f"Write a test in {course.TEST_FILE} that shows this, if you can. "
    f"Then change {course.CODE_FILE}.",
    "own": "If you have just written this test, good: this is the red of red, green, "
    "refactor. Now write the code that passes it. If the code is right, mend the test.",
    "flaky": "Mend the test, and save.",
    "bug": f"Write a test in {course.TEST_FILE} that notices.",
}


def show(verdict: Verdict, finished: list[Step], messages: list[str]) -> None:
    """`finished` holds the steps that were completed by this save."""
    show_progress(verdict)
    if finished:
        say()
        latest = finished[-1]
        say(f"GREEN  Step {latest.number} is done: {latest.title}", "bold green")
        say(f"Refactor: {latest.refactor}", indent=2, hang=2)
    step, obstacle = verdict.current, verdict.obstacle
    say()
    if step and obstacle:
        say(f"Step {step.number}: {step.title}", "bold")
        say_verbatim(f"Lesson: steps/{step.id}/README.md")
        say()
        _show_obstacle(obstacle, step)
    else:
        _show_the_end(verdict)
    notes = messages + list(dict.fromkeys(map(str, verdict.notes)))
    is_crowded = bool(finished or (obstacle and obstacle.finding.output.strip()))
    for note in notes[: 1 if is_crowded else 2]:
        say(f"Note: {note}", "yellow", hang=2)


def show_progress(verdict: Verdict) -> None:
    total = len(verdict.steps)
    done = sum(map(verdict.is_done, verdict.steps))
    if verdict.colour == "could not run":  # A typing slip takes no progress away.
        done = min(verdict.furthest - 1, total)
    say(f"War kata  [{bar(done / total, 3 * total)}]  {done} of {total} steps done")


def _show_obstacle(obstacle: Obstacle, current: Step) -> None:
    style = "bold yellow" if obstacle.kind == "could not run" else "bold red"
    say(_HEADLINES[obstacle.kind].format(title=obstacle.title), style, hang=5)
    earlier = obstacle.step if obstacle.step != current else None
    if earlier:
        what = "uncovered a gap in" if obstacle.kind == "bug" else "broke"
        text = f"This {what} step {earlier.number}; you are still on step {current.number}."
        say(text, indent=2)
    if obstacle.kind == "bug":
        say(
            f"Your tests still pass when {obstacle.title}. We planted that bug in a copy; "
            f"it is not in your file. {obstacle.finding.text}".strip(),
            indent=2,
        )
    else:
        say_finding(obstacle.finding)
    say()
    say(f"Next: {_NEXT[obstacle.kind]} {obstacle.hint}".strip(), hang=2)
    if obstacle.kind in ("given", "check") and not earlier:
        say(f"Your turn: {current.your_turn}", hang=2)
    say("Stuck? Run `kata hint` in a second terminal (see START_HERE.md).", "dim")


def _show_the_end(verdict: Verdict) -> None:
    part = verdict.steps[-1].part
    say(
        f"GREEN  Part {part} is finished, and your tests catch every bug.", "bold green"
    )
    say(
        "Press Ctrl+C, and paste the two lines that appear (or see START_HERE.md). Then:"
    )
    say_verbatim(f"  python {course.CODE_FILE}         plays the game that you built")
    say_verbatim("  kata submit           zips your work, and shows its score")
    if verdict.steps != course.all_steps():
        say_verbatim(f"  kata start --part {part + 1}   goes on to the next part")
