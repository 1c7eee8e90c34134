"""Telling a failure at the line that is most likely the student's to change."""

import ast
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from kata import course
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.outline import Outline
from kata.judge.scoring import CheckResult
from kata.judge.wording import flaws
from kata.judge.wording.causes import cause_of
from kata.results import Finding

_BY_KIND = {
    "expectation": "",
    "review": "",
    "broken check": "The check itself is broken: {message}.",
    "syntax": "Python cannot read this line (SyntaxError: {message}).",
    "limit": "{who} {message}, so it was stopped.",
    "stub": "`{function}` raised NotImplementedError.",
    "missing import": f"{course.CODE_FILE} has no `{{name}}` to import.",
    "exit": "{who} ended the whole program. A method should return instead.",
    "memory": "{who} used up too much memory, so it was stopped.",
    "missing module": "The module `{name}` is neither installed here nor among your files. "
    "Use only what comes with Python, and hand in every file of your own.",
    "missing fixture": "The test has a parameter `{name}`, and nothing supplies it.",
}


def at(place: Place | None, text: str) -> Finding:
    return Finding(text, place.file, place.line, place.code) if place else Finding(text)


def trusted_by(results: Iterable[CheckResult]) -> set[str]:
    """Return the classes and methods that have checks, and pass them all."""
    named = [(r, name) for r in results for name in (r.check.subject, r.check.about)]
    failed = {name for result, name in named if result.status != "pass"}
    # Whatever a class gets wrong may have begun in its constructor.
    return (
        {name for _, name in named} - failed - {f"{name}.__init__" for name in failed}
    )


def what_happened(failure: Failure, in_tests: bool = False) -> str:
    who = "This line" if failure.chain else "Trying it"
    who = f"`{failure.call}`" if failure.call else who
    who = "This loop" if in_tests and failure.endless_loop else who
    said = f"{who} raised {failure.error}: {failure.message}".rstrip(":. ") + "."
    if failure.kind == "assertion":
        said = _what_the_assertion_saw(failure)
    elif failure.kind in _BY_KIND and (
        failure.name or "{name}" not in _BY_KIND[failure.kind]
    ):
        function = failure.chain[-1].function if failure.chain else "It"
        said = _BY_KIND[failure.kind].format(
            who=who, function=function, **vars(failure)
        )
    said = said[:1].lower() + said[1:] if failure.story.endswith(",") else said
    return f"{failure.story} {said}".strip()


@dataclass(frozen=True)
class Explainer:
    outline: Outline
    trusted: Collection[str] = ()

    def failure(
        self, failure: Failure, about: str = "", otherwise: Place | None = None
    ) -> Finding:
        """Say which call failed and how; and why, if the evidence shows it."""
        place, why = self.blame(failure, about)
        return at(place or otherwise, f"{what_happened(failure)} {why}".strip())

    def check(self, result: CheckResult) -> Finding:
        if result.waits_for:
            return Finding(
                f"This earns nothing until another check passes: {result.waits_for.title}"
            )
        if result.failure is None:
            return Finding("This could not be run; the notes say why.")
        finding = self.failure(result.failure, result.check.about)
        leans = f"This leans on your {result.leans_on} class, so mend that first. "
        return replace(finding, text=leans * bool(result.leans_on) + finding.text)

    def test(self, test: FailedTest) -> Finding:
        """Tell it at the test's own line."""
        failure, loop = test.failure, test.failure.endless_loop
        if loop and loop.file == test.place.file:
            return at(loop, what_happened(failure, in_tests=True))
        own = [place for place in failure.chain if place.file == test.place.file]
        own = own[-1:] if failure.kind == "assertion" else own
        return at(own[0] if own else test.place, what_happened(failure))

    def blame(
        self, failure: Failure, about: str = "", *, in_tests: bool = False
    ) -> tuple[Place | None, str]:
        """Return the line and the cause. `about` is the method under suspicion."""
        about = "" if in_tests else failure.about or failure.miscalled or about
        place = self._place(failure, about, in_tests)
        for flaw in self._flaws(failure, [place.function if place else "", about]):
            if self.outline.is_test_file(flaw[0].file) or not in_tests:
                return flaw
        return place, cause_of(failure, self.outline) or failure.advice

    def _place(self, failure: Failure, about: str, in_tests: bool) -> Place | None:
        if failure.kind == "syntax":
            return failure.chain[-1]
        tests = [p for p in failure.chain if self.outline.is_test_file(p.file)]
        program = [place for place in failure.chain if place not in tests]
        own_tests = [place for place in tests if not place.file.startswith("steps/")]
        loop = failure.endless_loop
        if loop and (in_tests or not (about and self.outline.is_test_file(loop.file))):
            return loop
        if failure.at or (in_tests and own_tests):
            return failure.at or own_tests[-1]
        # A correct method crashes too, if it is given the wrong thing.
        suspects = [p for p in program if not self._is_trusted(p.function)]
        suspects = (
            program
            if failure.error in ("NameError", "NotImplementedError")
            else suspects
        )
        if not loop and (suspects or (program and not about)):
            return (suspects or program[:1])[-1]
        if found := self.outline.find(about) or self.outline.find(
            about.partition(".")[0]
        ):
            only = (
                found.body[0] if len(found.body) == 1 and found.name == about else None
            )
            return found.place(
                only if isinstance(only, ast.Return | ast.Expr | ast.Assign) else None
            )
        return own_tests[-1] if own_tests else None

    def _is_trusted(self, function: str) -> bool:
        cls, *rest = function.split(".")
        return cls in self.trusted or ".".join([cls, *rest[:1]]) in self.trusted

    def _flaws(self, failure: Failure, central: list[str]) -> Iterator[flaws.Flaw]:
        ran = [name for name in failure.reached if not self._is_trusted(name)]
        names = (
            []
            if failure.kind in ("syntax", "review")
            else [*filter(None, central), *ran]
        )
        for name in dict.fromkeys(names):
            cls = name.partition(".")[0]
            for each in (cls, f"{cls}.__init__", name):
                yield from flaws.misplaced(each, self.outline)
            if function := self.outline.find(name):
                yield from flaws.in_a_function(function, failure, self.outline)
            if (
                cls not in self.trusted
                and failure.kind != "stub"
                and (found := self.outline.find(cls))
            ):
                yield from flaws.in_a_class(found, self.outline) if cls != name else ()


def _what_the_assertion_saw(failure: Failure) -> str:
    if failure.difference:
        return "The two lists first differ at index {}: {} against {}.".format(
            *failure.difference
        )
    values = [v for v in failure.values if v.code.replace('"', "'") != v.shown]
    if not values:
        return f"The assertion failed: {failure.message}".rstrip(":. ") + "."
    is_theirs = failure.message and "self.assert" not in failure.chain[-1].code
    said = f"{failure.message.rstrip('.')}: " if is_theirs else ""
    return said + ", and ".join(f"`{v.code}` is {v.shown}" for v in values) + "."
