"""Telling a failure at the student's own line."""

import re
import sys
from dataclasses import dataclass, replace

from kata import course
from kata.course import Step
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.scoring import CheckResult
from kata.judge.wording.causes import likely_cause
from kata.results import Finding

_REFUSALS = ("ValueError", "TypeError", "AssertionError")
_SYNTAX_ADVICE = [
    (
        r"Missing parentheses in call",
        "This is Python 2. In Python 3, write print(...).",
    ),
    (
        r"multiple exception types",
        "This is Python 2. In Python 3, write `except E as e`.",
    ),
    (r"invalid character '[\u2018-\u201d]", "Use straight quotes, not curly ones."),
    (r"tabs and spaces", "Indent with spaces only."),
    (r"indent", "Lines of one block start in the same column, and no block is empty."),
    (r"f-string", "This is Python {}.{}.".format(*sys.version_info)),
    (r"", "Look at that line and the one above for a missing colon, bracket or quote."),
]


def at(place: Place | None, text: str) -> Finding:
    return Finding(text, place.file, place.line, place.code) if place else Finding(text)


@dataclass(frozen=True)
class Explainer:
    # The student's source text, and where its classes and methods are.
    program: str
    definitions: list[Place]

    def failure(self, failure: Failure, otherwise: Place | None = None) -> Finding:
        """Say which call failed, how, and probably why."""
        text = f"{failure.story} {self._what_happened(failure)}".strip()
        chain = failure.chain
        in_constructor = len(chain) > 1 and chain[-1].function.endswith("__init__")
        if in_constructor and failure.error in _REFUSALS:
            # A value that is refused is usually the caller's mistake.
            text += f" The call came from {chain[-2].file}, line {chain[-2].line}."
        place = failure.endless_loop or (chain[-1] if chain else otherwise)
        return replace(at(place, text), output=failure.output)

    def check(self, result: CheckResult) -> Finding:
        if result.waits_for:
            first = result.waits_for.title
            return Finding(f"This cannot be judged until another check passes: {first}")
        if result.failure is None:
            return Finding("This could not be run; the notes say why.")
        finding = self.failure(result.failure, self._definition(result.check.about))
        if result.leans_on:
            text = f"This leans on your {result.leans_on} class, so mend that first."
            return replace(finding, text=f"{text} {finding.text}")
        return finding

    def test(self, test: FailedTest) -> Finding:
        return self.failure(test.failure, test.place)

    def given_test(self, test: FailedTest, step: Step) -> Finding:
        """Point at the student's method that the test is named after, not at the test."""
        finding = self.test(test)
        if test.failure.kind == "missing import":
            text = f"{course.CODE_FILE} has no {test.failure.name} yet."
            return replace(finding, text=text)
        if finding.file != test.place.file:
            return finding
        named = [m for m in step.changes if m.partition(".")[2].strip("_") in test.name]
        text = f"The test says: {finding.code}\n{self._what_happened(test.failure, 'That')}"
        moved = at(self._definition((named or step.changes)[0]), text)
        return replace(moved, output=finding.output)

    def _definition(self, about: str) -> Place | None:
        """Return the `def` of "Class.method", or failing that the `class`."""
        places = {place.function: place for place in self.definitions}
        return places.get(about) or places.get(about.partition(".")[0])

    def _what_happened(self, failure: Failure, line: str = "This line") -> str:
        who = (
            f"`{failure.call}`"
            if failure.call
            else line
            if failure.chain
            else "Your code"
        )
        match failure.kind:
            case "expectation" | "review":
                return ""
            case "assertion":
                return _what_the_assertion_saw(failure)
            case "broken check":
                return f"The check itself is broken: {failure.message}."
            case "syntax":
                said = failure.message
                advice = next(
                    say for key, say in _SYNTAX_ADVICE if re.search(key, said)
                )
                if self.program.startswith("{\\rtf"):
                    advice = "The file is rich text. Save it as plain text."
                return f"Python cannot read this line (SyntaxError: {said}). {advice}"
            case "limit":
                loop = " Something inside this loop must bring its end nearer."
                text = f"{who} {failure.message}, so it was stopped."
                return text + (loop if failure.endless_loop else "")
            case "stub" if failure.chain:
                stub = failure.chain[-1].function
                return (
                    f"`{stub}` is still a stub. Replace the `raise` with your own code."
                )
            case "exit":
                return f"{who} ended the whole program. A method should return instead."
            case "memory":
                return f"{who} used up too much memory, so it was stopped."
            case "missing module":
                return (
                    f"The module `{failure.name}` is neither installed here nor among your "
                    "files. Use only what comes with Python, and hand in every file of your own."
                )
            case "missing fixture":
                return f"pytest has nothing to pass as `{failure.name}`. Remove that parameter."
        raised = f"{failure.error}: {failure.message}".rstrip(":. ")
        return f"{who} raised {raised}. {likely_cause(failure, self.program)}".strip()


def _what_the_assertion_saw(failure: Failure) -> str:
    values, text = failure.values, failure.message or "This assertion failed."
    if seen := [f"{v.code} is {v.shown}" for v in values if v.code != v.shown]:
        text = f"{text.rstrip('.')}: {', and '.join(seen)}."
    if len(values) != 2:
        return text
    if failure.values_are_one_object and values[0].is_list:
        return f"{text} Both sides are the very same list. Keep a copy with list(...)."
    if values[0].shown == values[1].shown and "==" in failure.chain[-1].code:
        return (
            f"{text} They look alike, but are different objects. Compare their str()."
        )
    return text
