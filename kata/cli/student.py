"""The commands of a workspace."""

import contextlib
import os
import sys
from pathlib import Path
from shlex import quote

import click

from kata import course
from kata.cli import options
from kata.coach import history, scaffold, screen
from kata.coach.answers import answers_to
from kata.coach.closer_look import with_a_closer_look
from kata.coach.hints import next_hint
from kata.coach.keys import show_paged
from kata.coach.lesson import lesson, rendered
from kata.coach.memory import Memory
from kata.coach.packing import pack
from kata.coach.verdict import Verdict, begin_the_next_step, examine
from kata.coach.watch import Watch
from kata.coach.why import functions_called, why
from kata.coach.workspace import Workspace
from kata.common import interrupts
from kata.common.errors import KataError
from kata.common.formats import FORMAT
from kata.common.terminal import say, say_json, say_verbatim, show
from kata.judge.report import judge
from kata.judge.wording.notes import further_checks
from kata.submission import read_submission

_DEFAULT_FOLDER = "my-war"
_SWITCHED_OFF = "Your instructor's handout has {} switched off. Try `kata hint`."


@click.command()
@click.argument("folder", type=options.PATH, required=False, metavar="[DIR]")
@click.option("--step", type=int, help="Begin a new workspace at this step.")
@click.option(
    "--part",
    type=click.IntRange(1, course.all_steps()[-1].part),
    default=1,
    help="Add the steps of this part of the course.",
)
@click.option("--no-watch", is_flag=True, help="Set up, but do not run ptw.")
def start(folder: Path | None, step: int | None, part: int, no_watch: bool) -> None:
    """Make or resume a workspace, and watch it with ptw.

    DIR is the workspace that you are in, or else ./my-war.
    """
    interrupts.defer()
    here = Workspace.around(Path.cwd())
    if here is None and (Path(course.CODE_FILE).exists() and Path("steps").is_dir()):
        here = Workspace(Path.cwd())  # Its hidden files and settings have been lost.
    workspace = Workspace(
        folder or (here.root if here else Path(_DEFAULT_FOLDER).resolve())
    )
    if step is not None and (workspace.is_handout or (here and here.is_handout)):
        raise KataError(_SWITCHED_OFF.format("--step"))
    first = None if step is None else course.step_numbered(step)
    messages = scaffold.prepare(workspace.root, first, part)
    scaffold.point_at_this_python(workspace)
    for message in messages:
        say(message, "yellow")
    say_verbatim(f"Your workspace is {workspace.root}")
    say("START_HERE.md in that folder says how to come back to it.")
    if no_watch:
        return
    if messages and sys.stdin.isatty():
        click.pause("Press any key to go on.")  # ptw is about to clear the screen.
    from pytest_watch.command import main as ptw

    os.chdir(workspace.root)
    ptw([])
    say("\nTo go to your workspace, with `kata` at hand, paste these two lines:\n")
    say_verbatim(scaffold.way_back(workspace))


@click.command()
@options.as_json
def status(as_json: bool) -> None:
    """Show which steps are done."""
    workspace = Workspace.here()
    verdict = _verdict(workspace, thorough=True)
    current = verdict.current
    if as_json:
        say_json(
            {
                "format": FORMAT,
                "current": current and current.id,
                "steps": [
                    {"id": s.id, "done": verdict.is_done(s)} for s in verdict.steps
                ],
                "colour": verdict.colour,
                "task": verdict.task.kind,
            }
        )
        return
    for step in verdict.steps:
        mark = "now" if step == current else ""
        if verdict.is_done(step):
            mark = "done"
        say_verbatim(f"  {mark:<5}{step.number:>2}  {step.title}")
    say()
    memory = Memory.of(workspace).after(verdict)
    show(screen.screen(verdict, memory, [], screen.COMMANDS, fit=False))


@click.command()
def hint() -> None:
    """Show the next hint for the problem on the screen."""
    workspace = Workspace.here()
    show(next_hint(workspace, _verdict(workspace)))


@click.command("why")
@click.argument("names", nargs=-1, metavar="[NAME]...")
def why_command(names: tuple[str, ...]) -> None:
    """Trace the failing test or check through your code.

    Name a method or a class to see inside its calls.
    """
    verdict = _verdict(Workspace.here())
    opened = [each for name in names for each in functions_called(name, verdict)]
    show_paged(why(verdict, opened))


@click.command("lesson")
@click.argument("step", type=int, required=False)
def lesson_command(step: int | None) -> None:
    """Show the lesson of a step: the one that you are on, unless you name one."""
    if step == course.last_lesson_number():
        show_paged(rendered(course.last_lesson()))
        return
    workspace = Workspace.here()
    chosen = course.step_numbered(workspace.progress().begun if step is None else step)
    if chosen not in workspace.steps(chosen.part):
        raise KataError(f"Your instructor has not set step {chosen.number}.")
    show_paged(lesson(chosen, workspace.rubric()))


@click.command("next")
def next_command() -> None:
    """Begin the next step once this one is done. In the last step, ask for its review."""
    workspace = Workspace.here()
    if refusal := begin_the_next_step(workspace, _verdict(workspace)):
        say(refusal, "yellow")
    Watch(workspace).judge()


@click.command()
@click.option("--yes", is_flag=True, help="Do not ask first.")
def solution(yes: bool) -> None:
    """Show the answer to the current step. Your files are not touched."""
    workspace = Workspace.here()
    if workspace.is_handout:
        raise KataError(_SWITCHED_OFF.format("`kata solution`"))
    verdict = _verdict(workspace)
    step = verdict.step
    question = (
        f"Show the answer to step {step.number}? You learn more from `kata hint`."
    )
    with contextlib.suppress(click.Abort):  # Nobody at the keyboard means no.
        yes = yes or click.confirm(question)
    if not yes:
        say("\nNothing was shown.")
        return
    for file, answer in answers_to(step):
        say(f"\nWhat step {step.number} adds to {file}\n", "bold")
        say_verbatim(answer)
    say_verbatim(f"The whole files are in {step.solution}")


@click.command()
def log() -> None:
    """Show your history of red and green. It is never graded."""
    show(history.summary(Workspace.here()))


@click.command()
@options.milestone
def submit(milestone: str | None) -> None:
    """Zip what is to be handed in, and grade that zip."""
    workspace = Workspace.here()
    term = workspace.rubric()
    rubric = workspace.milestone_of(term, milestone)
    path, names = pack(workspace)
    report = judge(read_submission(path), rubric)
    say(f"Packed {', '.join(names)}. Hand in this file:")
    say_verbatim(f"  {path}")
    say(
        f"{course.HISTORY_FILE} shows your instructor your reds and greens. It is not graded."
    )
    score = f"{report['score']:g} of {report['max_score']:g}"
    say(f"The zip scores {score} for {rubric.scope}.", "bold")
    if report["needs_review"]:
        say("That is not final: an instructor has to review it.")
    if further := further_checks(rubric):
        say(further, "yellow")
    flag = f" --milestone {quote(milestone)}" if milestone else ""
    if report["score"] < report["max_score"]:
        say(f"`kata check{flag}` says where the other marks went.")
    if others := [name for name in term.milestones if name != rubric.milestone]:
        say("The zip is the same for every deadline. To see its score for another:")
        for name in others:
            say_verbatim(f"  kata submit --milestone {quote(name)}")


def _verdict(workspace: Workspace, thorough: bool = False) -> Verdict:
    past = Memory.of(workspace).past
    verdict = examine(workspace, workspace.submission(), past, thorough=thorough)
    return with_a_closer_look(verdict)
