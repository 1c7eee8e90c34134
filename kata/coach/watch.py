"""One run under `ptw` or `pytest`: judge the files, show the screen, keep the history."""

import contextlib
import time

from kata.coach import history, scaffold, screen
from kata.coach.verdict import Verdict, examine
from kata.coach.workspace import Workspace
from kata.course import Step
from kata.errors import KataError
from kata.terminal import busy, say, tolerate_any_code_page

_MOST_TRIES = 3
_CHEER_SECONDS = 4


def run_once(workspace: Workspace) -> int:
    """Return pytest's exit code: 0 once every step is done, and 1 until then."""
    tolerate_any_code_page()
    try:
        return _judge_and_show(workspace)
    except (KataError, OSError) as error:
        say(f"COULD NOT RUN\n{error}")
        return 1


def _judge_and_show(workspace: Workspace) -> int:
    messages = []
    with contextlib.suppress(OSError):  # A read-only folder still gets its verdict.
        messages = scaffold.restore_steps(workspace, workspace.progress().part)
    messages = messages or scaffold.lately_restored(workspace)
    submission = workspace.submission()
    for _ in range(_MOST_TRIES):
        with busy("Running the tests and checks..."):
            verdict = examine(workspace, submission)
        judged, submission = submission, workspace.submission()
        if submission.originals == judged.originals:
            break
    else:
        raise KataError(
            "Your files kept changing while they were checked. Save once more."
        )
    ages = _seconds_since_done(workspace)
    start = workspace.progress().start
    done = [s for s in verdict.steps if verdict.is_done(s) and s.number >= start]
    finished = [step for step in done if step.id not in ages]
    # Some editors save twice, and the second run must not wipe the cheer away.
    cheered = [step for step in done if ages.get(step.id, 0) < _CHEER_SECONDS]
    screen.show(verdict, cheered, messages)
    with contextlib.suppress(OSError):
        _add_to_history(workspace, verdict, finished)
        scaffold.remember_own_files(workspace)
    return 1 if verdict.obstacle else 0


def _add_to_history(
    workspace: Workspace, verdict: Verdict, finished: list[Step]
) -> None:
    for step in finished:
        history.add(workspace, step.id, "green", "step done")
    if (obstacle := verdict.obstacle) and verdict.current:
        what = obstacle.title or str(obstacle.finding)
        what = f"missed: {what}" if obstacle.kind == "bug" else what
        history.add(workspace, verdict.current.id, verdict.colour, what)
    elif not finished:
        history.add(workspace, verdict.steps[-1].id, "green", "all done")


def _seconds_since_done(workspace: Workspace) -> dict[str, float]:
    """Return the age of each step's first green entry in the history."""
    return {
        entry["step"]: abs(time.time() - entry["seconds"])
        for entry in reversed(history.entries(workspace))
        if entry["event"] == "green"
    }
