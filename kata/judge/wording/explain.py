"""Telling a failure, at a line of the student's only where the evidence points to one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from kata import course
from kata.common.message import Message
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.outline import Definition, Outline
from kata.judge.scoring import CheckResult
from kata.judge.wording import flaws
from kata.judge.wording.causes import cause_of
from kata.war import sentences
from kata.war.correct_programs import CHECKED_WITH, RETURN_A_VALUE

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


def at(place: Place | None, text: str) -> Message:
    return Message(text, place.file, place.line, place.code) if place else Message(text)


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
    ) -> Message:
        """Say which call failed and how; and why, if the evidence shows it."""
        place, why = self.blame(failure, about)
        return at(place or otherwise, f"{what_happened(failure)} {why}".strip())

    def check(self, result: CheckResult) -> Message:
        if result.waits_for:
            return Message(
                f"This earns nothing until another check passes: {result.waits_for.title}"
            )
        if result.failure is None:
            return Message("This could not be run; the notes say why.")
        message = self.failure(result.failure, result.check.about)
        if not result.leans_on:
            return message
        leans = f"This leans on your {result.leans_on} class, so mend that first."
        return replace(message, text=f"{leans} {message.text}")

    def test(self, test: FailedTest) -> Message:
        """Tell it at the test's own line."""
        failure, loop = test.failure, test.failure.endless_loop
        if loop and loop.file == test.place.file:
            return at(loop, what_happened(failure, in_tests=True))
        own = [place for place in failure.chain if place.file == test.place.file]
        own = own[-1:] if failure.kind == "assertion" else own
        return at(own[0] if own else test.place, what_happened(failure))

    def blame(self, failure: Failure, about: str = "") -> tuple[Place | None, str]:
        """Return the line and the cause. `about` is the method whose check failed."""
        about = failure.about or about
        if flaw := self.proven(failure, about):
            return flaw
        cause = self.cause(failure)
        if noticed := failure.at:
            said = sentences.NOTICED.format(place=at(noticed, "").place)
            return None, f"{cause} {said}".strip()
        suspects = self._suspects(failure, about)
        frames = [place for place in failure.chain if self.is_in_the_program(place)]
        # A correct method crashes too, if it is given the wrong thing.
        crashes = [place for place in frames if not self._is_trusted(place.function)]
        lines = {each.node.name: each.node.lineno for each in suspects}
        if len(lines) <= 2:  # A longer list would help nobody.
            lines |= self.outline.constants_used_by(suspects)
        if len(lines) > 1:
            for crash in crashes[-1:]:
                cause += f" It stopped at line {crash.line}: `{crash.code}`."
            return None, f"{cause} Look first in {_listed(lines)}.".strip()
        if crashes:
            return crashes[-1], cause
        if suspects:
            return suspects[0].place(suspects[0].only_statement), cause
        return self.in_the_tests(failure)[0], cause

    def proven(self, failure: Failure, about: str = "") -> flaws.Flaw | None:
        """Return a line of the program that is at fault whatever any check says."""
        last = failure.chain[-1] if failure.chain else None
        if last and failure.kind == "syntax":
            return last, self.cause(failure)
        for flaw in self._flaws(failure, about):
            return flaw
        if failure.endless_loop and self.is_in_the_program(failure.endless_loop):
            return failure.endless_loop, self.cause(failure)
        is_plain = failure.error in (
            "NameError",
            "UnboundLocalError",
            "NotImplementedError",
        )
        if last and is_plain and self.is_in_the_program(last):
            return last, self.cause(failure)
        return None

    def in_the_tests(self, failure: Failure) -> tuple[Place | None, str]:
        """Return the line of their tests that is at issue, and the cause."""
        for place, cause in self._flaws(failure, ""):
            if not self.is_in_the_program(place):
                return place, cause
        places = [*failure.chain, *filter(None, [failure.endless_loop])]
        own = [p for p in places if not self.is_in_the_program(p)]
        own = [p for p in own if not p.file.startswith("steps/")]
        return own[-1] if own else None, self.cause(failure)

    def cause(self, failure: Failure) -> str:
        return cause_of(failure, self.outline) or failure.advice

    def is_in_the_program(self, place: Place) -> bool:
        return not self.outline.is_test_file(place.file)

    def untrusted(self, functions: Iterable[str]) -> list[str]:
        return [name for name in functions if not self._is_trusted(name)]

    def _is_trusted(self, function: str) -> bool:
        cls, *rest = function.split(".")
        method = ".".join([cls, *rest[:1]])
        return cls in self.trusted or CHECKED_WITH.get(method, method) in self.trusted

    def _suspects(self, failure: Failure, about: str) -> list[Definition]:
        """Return the method that a check is about, and what else of its class could be at fault."""
        # A check that names the method has no doubt about it.
        reached = [] if failure.about else failure.reached
        ran = [name for name in reached if _belongs_with(name, about)]
        constructor = f"{about.partition('.')[0]}.__init__"
        others = [name for name in self.untrusted(ran) if name != constructor]
        # On a new object, a wrong answer may be a true one about a wrong start.
        is_new = set(ran) == {constructor, about} and not self._is_the_only_fault(about)
        if is_new or set(others) - {about}:
            others.append(constructor)
        others += [failure.miscalled, failure.miscalled.removesuffix(".__init__")]
        found = [self.outline.find(name) for name in dict.fromkeys([about, *others])]
        if not found[0]:
            return [*filter(None, [self.outline.find(about.partition(".")[0])])]
        return [each for each in found if each and each in self.outline.program]

    def _is_the_only_fault(self, about: str) -> bool:
        """Whether the other promised methods of its class pass their checks."""
        cls = about.partition(".")[0]
        others = {name for name in RETURN_A_VALUE if name.startswith(f"{cls}.")} - {
            about
        }
        return not any(map(self.outline.find, self.untrusted(others)))

    def _flaws(self, failure: Failure, about: str) -> Iterator[flaws.Flaw]:
        if failure.kind in ("syntax", "review"):
            return
        # Another class's flaw has a check of its own, and explains only a crash inside it.
        ran = [n for n in failure.reached if not about or _belongs_with(n, about)]
        crashed_in = [place.function for place in failure.chain[::-1]]
        names = self.untrusted([failure.miscalled, *crashed_in, about, *ran])
        for name in dict.fromkeys(filter(None, names)):
            cls = name.partition(".")[0]
            for each in (cls, f"{cls}.__init__", name):
                yield from flaws.misplaced(each, self.outline)
            if function := self.outline.find(name):
                yield from flaws.in_a_function(function, failure, self.outline)
            owner = self.outline.find(cls)
            if owner and cls != name and failure.kind != "stub":
                yield from flaws.in_a_class(owner, self.outline)


def _belongs_with(function: str, about: str) -> bool:
    """Whether it is of the same class, or of none."""
    return "." not in function or function.partition(".")[0] == about.partition(".")[0]


def _listed(lines: dict[str, int]) -> str:
    named = [f"`{name}` (line {line})" for name, line in lines.items()]
    *others, last = named
    return f"{', '.join(others)} or {last}"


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
