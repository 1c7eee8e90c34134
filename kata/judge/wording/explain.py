"""Telling a failure at the student's own line."""

import re
import sys
from dataclasses import dataclass, replace

from kata import course
from kata.judge.blame import Blame, Blamer
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.scoring import CheckResult
from kata.judge.wording.causes import cause_of, flaw_in_words
from kata.results import Finding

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
    (r"expected an indented block", "The line after a colon must start further right."),
    (r"indent", "The lines of one block must start in the same column."),
    (r"f-string", "This is Python {}.{}.".format(*sys.version_info)),
    (r"^invalid syntax$", "The slip is on this line, or at the end of the one above."),
    (r"", ""),
]


def at(place: Place | None, text: str) -> Finding:
    return Finding(text, place.file, place.line, place.code) if place else Finding(text)


@dataclass(frozen=True)
class Explainer:
    blamer: Blamer

    def failure(
        self, failure: Failure, about: str = "", otherwise: Place | None = None
    ) -> Finding:
        """Say which call failed and how; and why, if the evidence shows it."""
        blame = self.blamer.of(failure, about)
        text = f"{self.what_happened(failure)} {self.why(failure, blame)}".strip()
        return at(blame.place or otherwise, text)

    def check(self, result: CheckResult) -> Finding:
        if result.waits_for:
            first = result.waits_for.title
            return Finding(f"This cannot be judged until another check passes: {first}")
        if result.failure is None:
            return Finding("This could not be run; the notes say why.")
        finding = self.failure(result.failure, result.check.about)
        if result.leans_on:
            text = f"This leans on your {result.leans_on} class, so mend that first."
            return replace(finding, text=f"{text} {finding.text}")
        return finding

    def test(self, test: FailedTest) -> Finding:
        """Tell it at the test's own line."""
        own = [place for place in test.failure.chain if place.file == test.place.file]
        own = own[-1:] if test.failure.kind == "assertion" else own
        return at(own[0] if own else test.place, self.what_happened(test.failure))

    def test_with_cause(self, test: FailedTest) -> Finding:
        finding, blame = self.test(test), self.blamer.of(test.failure)
        where = f" ({at(blame.place, '').place})" if blame.flaw else ""
        return replace(
            finding,
            text=f"{finding.text} {self.why(test.failure, blame)}{where}".strip(),
        )

    def what_happened(self, failure: Failure) -> str:
        said = self._what_happened(failure)
        said = said[:1].lower() + said[1:] if failure.story.endswith(",") else said
        return f"{failure.story} {said}".strip()

    def why(self, failure: Failure, blame: Blame) -> str:
        if blame.flaw:
            return flaw_in_words(blame.flaw)
        return cause_of(failure, self.blamer.outline) or failure.advice

    def _what_happened(self, failure: Failure) -> str:
        who = (
            f"`{failure.call}`"
            if failure.call
            else "This line"
            if failure.chain
            else "Trying it"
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
                if self.blamer.outline.submission.program_text.startswith("{\\rtf"):
                    advice = "The file is rich text. Save it as plain text."
                return f"Python cannot read this line (SyntaxError: {said}). {advice}".strip()
            case "limit":
                return f"{who} {failure.message}, so it was stopped."
            case "stub" if failure.chain:
                return f"`{failure.chain[-1].function}` raised NotImplementedError."
            case "missing import" if failure.name:
                return f"{course.CODE_FILE} has no `{failure.name}` to import."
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
                return f"The test has a parameter `{failure.name}`, and nothing supplies it."
        return f"{who} raised {failure.error}: {failure.message}".rstrip(":. ") + "."


def _what_the_assertion_saw(failure: Failure) -> str:
    values = failure.values
    if failure.difference:
        index, one, other = failure.difference
        return f"The two lists first differ at index {index}: {one} against {other}."
    seen = [
        f"`{v.code}` is {v.shown}"
        for v in values
        if v.code.replace('"', "'") != v.shown
    ]
    if not seen:
        return f"The assertion failed: {failure.message}".rstrip(":. ") + "."
    is_unittest = "self.assert" in failure.chain[-1].code
    said = (
        f"{failure.message.rstrip('.')}: "
        if failure.message and not is_unittest
        else ""
    )
    return f"{said}{', and '.join(seen)}."
