"""The answer to a step: what its solution adds to the one before."""

import ast
import textwrap

from kata import course
from kata.course import Step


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
