"""The answer to a step: what its solution adds to the one before."""

import re
from collections.abc import Iterator

from kata import course
from kata.course import Step


def answers_to(step: Step) -> Iterator[tuple[str, str]]:
    """Yield each file that the step changes, with its new definitions."""
    earlier = course.supplied() | course.answers_after(step.number - 1)
    for path in sorted(step.solution.glob("*.py")):
        old = earlier.get(path.name)
        known = _pieces(old.read_text("utf-8")) if old else []
        pieces = _pieces(path.read_text("utf-8"))
        new = [p for p in pieces if p not in known or p.startswith("class ")]
        # A class is named only if something in it is new.
        pairs = zip(new, [*new[1:], ""], strict=False)
        shown = [
            piece for piece, after in pairs if piece not in known or after[:1] == " "
        ]
        if shown:
            yield path.name, "\n\n".join(shown)


def _pieces(text: str) -> list[str]:
    return re.split(r"\n\n+(?=\S|    def |    @)", text.strip())
