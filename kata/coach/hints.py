"""Help for a student who is stuck: the next hint, or the answer."""

import ast
import textwrap

from kata import course
from kata.coach import history
from kata.coach.verdict import Obstacle
from kata.coach.workspace import Workspace
from kata.course import Step
from kata.terminal import say, say_finding


def show_hint(workspace: Workspace, current: Step, obstacle: Obstacle) -> None:
    step = obstacle.step or current
    if obstacle.kind in ("could not run", "flaky"):
        say("This comes first:", "bold")
        say_finding(obstacle.finding)
    elif obstacle.kind == "bug":
        say(f"Your code is right. Your tests still pass when {obstacle.title}.", "bold")
        say(f"{obstacle.finding.text} {obstacle.hint}".strip())
        say(
            f"The test goes in {course.TEST_FILE}. It must call that method itself, pass "
            "on your code as it is, and have an `assert` that the bug would make false."
        )
    else:
        entries = history.entries(workspace)
        taken = sum(e["event"] == "hint" and e["step"] == step.id for e in entries)
        number = min(taken + 1, len(step.hints))
        say(f"Hint {number} of {len(step.hints)} for step {step.number}:", "bold")
        say(step.hints[number - 1])
        history.add(workspace, step.id, "hint", f"hint {number}")
        if number == len(step.hints) and not workspace.is_handout:
            say("\nThat is the last hint. `kata solution` shows the answer.", "dim")


def answer_to(step: Step, file: str) -> str:
    """Return what this step adds to, or changes in, a file of the solution before it."""
    steps = course.all_steps()
    earlier = steps[: steps.index(step)][-1:]
    known = {text for old in earlier for _, text in _pieces(old, file)}
    lines, shown_class = [], ""
    for class_line, text in _pieces(step, file):
        if text not in known:
            lines += [class_line] if class_line not in ("", shown_class) else []
            lines += [text, ""]
            shown_class = class_line
    return "\n".join(lines)


def _pieces(step: Step, file: str) -> list[tuple[str, str]]:
    """Return each method or other statement, with the line that opens its class."""
    text = (step.solution / file).read_text("utf-8")
    lines = text.split("\n")

    def source(node: ast.stmt) -> str:
        first = min(
            part.lineno for part in [node, *getattr(node, "decorator_list", [])]
        )
        return "\n".join(lines[first - 1 : node.end_lineno])

    pieces = []
    for node in ast.parse(text).body:
        methods = [
            n for n in getattr(node, "body", []) if isinstance(n, ast.FunctionDef)
        ]
        if isinstance(node, ast.ClassDef) and methods:
            pieces += [(f"class {node.name}:", source(method)) for method in methods]
        elif not isinstance(node, ast.Expr):
            pieces.append(("", textwrap.dedent(source(node))))
    return pieces
