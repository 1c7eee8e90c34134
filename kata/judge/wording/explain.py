"""Telling a failure, at a line of the student's only where the evidence points to one."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace

from kata import course
from kata.common.message import Message
from kata.common.text import class_of
from kata.judge.facts import FailedTest, Failure, LineSearch, Place
from kata.judge.outline import Definition, Outline
from kata.judge.scoring import CheckResult
from kata.judge.wording import flaws
from kata.judge.wording.causes import cause_of, is_the_lines_fault
from kata.judge.wording.logic_flaws import Flaw
from kata.judge.wording.syntax_errors import earlier_cause
from kata.war import sentences
from kata.war.promised_names import CHECKED_WITH, RETURN_A_VALUE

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
_MOST_LISTED, _MOST_SUSPECTS, _MOST_UNSHARED = 3, 6, 14


def at(place: Place | None, text: str) -> Message:
    return Message(text, place.file, place.line, place.code) if place else Message(text)


def trusted_by(results: Iterable[CheckResult]) -> set[str]:
    """Return the classes and methods that have checks, and pass them all."""
    named, failed = set(), set()
    for result in results:
        check = result.check
        named |= {check.subject, check.about}
        if result.status != "pass":
            # Whatever a class gets wrong may have begun in its constructor.
            failed |= {check.subject, check.about, f"{check.subject}.__init__"}
    return named - failed


def helpers_cleared_by(results: Collection[CheckResult]) -> set[str]:
    """Return what the checks of a method entered, if that method passes them all."""
    trusted = trusted_by(results)
    return {name for r in results if r.check.about in trusted for name in r.reached}


def what_happened(failure: Failure, who: str = "") -> str:
    if not who:
        who = "This line" if failure.chain else "Trying it"
        if failure.call:
            who = f"`{failure.call}`"
    template = _BY_KIND.get(failure.kind)
    if failure.kind == "assertion":
        said = _what_the_assertion_saw(failure)
    elif template is None or ("{name}" in template and not failure.name):
        said = f"{who} raised {failure.error}: {failure.message}".rstrip(":. ") + "."
    else:
        function = failure.chain[-1].function if failure.chain else "It"
        said = template.format(who=who, function=function, **vars(failure))
    if failure.story.endswith(","):
        said = said[:1].lower() + said[1:]
    return f"{failure.story} {said}".strip()


@dataclass(frozen=True)
class Explainer:
    outline: Outline
    trusted: Collection[str] = ()
    cleared: Collection[str] = ()
    search: LineSearch | None = None

    def failure(
        self, failure: Failure, about: str = "", otherwise: Place | None = None
    ) -> Message:
        """Say which call failed and how; and why, if the evidence shows it."""
        place, why = self.blame(failure, about)
        return at(place or otherwise, f"{what_happened(failure)} {why}".strip())

    def check(self, result: CheckResult) -> Message:
        if result.status == "pass":
            return Message(result.check.title)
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
        failure = test.failure
        loop = failure.endless_loop
        if loop and loop.file == test.place.file:
            return at(loop, what_happened(failure, "This loop"))
        own = [place for place in failure.chain if place.file == test.place.file]
        own = own or [test.place]
        place = own[-1] if failure.kind == "assertion" else own[0]
        return at(place, what_happened(failure))

    def blame(self, failure: Failure, about: str = "") -> tuple[Place | None, str]:
        """Return the line and the cause. `about` is the method whose check failed."""
        about = failure.about or about
        if flaw := self.proven(failure, about):
            return flaw
        cause = self.cause(failure)
        if found := self.mendable(cause, failure.last_call):
            return found
        if failure.at:
            said = sentences.NOTICED.format(place=at(failure.at, "").place)
            return None, f"{cause} {said}".strip()
        suspects = self._suspects(failure, about)
        calls = filter(self.is_in_the_program, reversed(failure.chain))
        # A correct method crashes too, if it is given the wrong thing.
        crash = next(
            (call for call in calls if not self._is_trusted(call.function)), None
        )
        if crash:
            cause += f" It stopped at line {crash.line}: `{crash.code}`."
        if unshared := self._run_only_by_the_failing_check():
            return None, f"{cause} {unshared}".strip()
        lines = {each.node.name: each.node.lineno for each in suspects}
        if len(lines) <= 2:  # A longer list would help nobody.
            lines |= self.outline.constants_used_by(suspects)
        is_one_line = len(lines) == 1 and suspects[0].only_statement
        if is_one_line or (len(lines) == 1 and not (crash or self.search)):
            return suspects[0].place(suspects[0].only_statement), self.cause(failure)
        if len(lines) > _MOST_SUSPECTS:
            return None, cause
        if lines:
            return None, f"{cause} Look first in {_listed(lines)}.".strip()
        return crash or self.in_the_tests(failure)[0], self.cause(failure)

    def mendable(
        self, cause: str, crash: Place | None = None
    ) -> tuple[Place | None, str] | None:
        """Return the line at which a small change made the checks pass, if there is just one."""
        places = self.search.mendable if self.search else []
        if crash and [crash.line] != [each.line for each in places]:
            cause = cause.replace("this line", f"line {crash.line}")
        said = f"{cause} Our checks pass after one small change to".strip()
        if len(places) == 1:
            return places[0], f"{said} this line."
        numbers = sorted(each.line for each in places[:_MOST_LISTED])
        return (
            (None, f"{said} line {' or '.join(map(str, numbers))}.") if places else None
        )

    def worth_searching(self, failure: Failure, about: str) -> list[str]:
        """Return the functions that could be at fault, the likeliest first."""
        likely = [each.name for each in self._suspects(failure, failure.about or about)]
        others = [
            n
            for n in failure.reached
            if _belongs_with(n, about) or not self._is_trusted(n)
        ]
        return list(dict.fromkeys(likely + others))

    def _run_only_by_the_failing_check(self) -> str:
        """Say so if that is a few lines of one function, and not the whole of it."""
        places = self.search.only_failing if self.search else []
        function = self.outline.find(places[0].function) if places else None
        if not function or any(each.function != function.name for each in places):
            return ""
        if len(places) > _MOST_UNSHARED or places[0].line == function.body[0].lineno:
            return ""
        first, last = places[0].line, places[-1].line
        lines = f"line {first}" if first == last else f"lines {first} to {last}"
        return (
            f"Look first around {lines}, in `{function.node.name}`, where this check goes "
            "another way than those that pass."
        )

    def proven(self, failure: Failure, about: str = "") -> Flaw | None:
        """Return a line of the program that is at fault whatever any check says."""
        last, loop = failure.last_call, failure.endless_loop
        if last and failure.kind == "syntax":
            usual = last, self.cause(failure)
            return next(earlier_cause(failure, self.outline), usual)
        if flaw := next(self._flaws(failure, about), None):
            return flaw
        if loop and self.is_in_the_program(loop):
            # That is where the run stayed, which need not be where the slip is.
            return self.mendable("") or (loop, self.cause(failure))
        if (
            last
            and self.is_in_the_program(last)
            and is_the_lines_fault(failure, self.outline)
        ):
            return last, self.cause(failure)
        return None

    def in_the_tests(self, failure: Failure) -> tuple[Place | None, str]:
        """Return the line of their tests that is at issue, and the cause."""
        for flaw in self._flaws(failure, ""):
            if flaw[0] and not self.is_in_the_program(flaw[0]):
                return flaw
        for place in [failure.endless_loop, *reversed(failure.chain)]:
            if place and not (
                self.is_in_the_program(place) or place.file.startswith("steps/")
            ):
                return place, self.cause(failure)
        return None, self.cause(failure)

    def cause(self, failure: Failure) -> str:
        return cause_of(failure, self.outline) or failure.advice

    def is_in_the_program(self, place: Place) -> bool:
        return not self.outline.is_test_file(place.file)

    def untrusted(self, functions: Iterable[str]) -> list[str]:
        return [name for name in functions if not self._is_trusted(name)]

    def _is_trusted(self, function: str) -> bool:
        method = ".".join(function.split(".")[:2])
        return (
            class_of(method) in self.trusted
            or CHECKED_WITH.get(method, method) in self.trusted
        )

    def _suspects(self, failure: Failure, about: str) -> list[Definition]:
        """Return the method that a check is about, and what else of its class could be at fault."""
        if not self.outline.find(about):
            owner = self.outline.find(class_of(about))
            return [owner] if owner else []
        # A check that names the method has no doubt about it.
        reached = [] if failure.about else failure.reached
        ran = [name for name in reached if _belongs_with(name, about)]
        constructor = f"{class_of(about)}.__init__"
        others = [name for name in self._doubted(ran, about) if name != constructor]
        if about != constructor:
            others = [name for name in others if name not in self.cleared]
        # On a new object, a wrong answer may be a true one about a wrong start.
        is_new = set(ran) == {constructor, about} and self._others_fail_too(about)
        if is_new or (failure.owner and failure.owner.class_name == class_of(about)):
            others.append(constructor)
        others += [failure.miscalled, failure.miscalled.removesuffix(".__init__")]
        found = map(self.outline.find, dict.fromkeys([about, *others]))
        return [each for each in found if each and each in self.outline.program]

    def _others_fail_too(self, about: str) -> bool:
        """Whether another promised method of its class fails its checks."""
        others = [
            name for name in RETURN_A_VALUE - {about} if _belongs_with(name, about)
        ]
        function = self.outline.find(about)
        is_a_getter = function is not None and function.only_statement is not None
        return is_a_getter and any(map(self.outline.is_written, self.untrusted(others)))

    def _doubted(self, functions: list[str], about: str) -> list[str]:
        """An option of a constructor is used by methods whose own checks do without it."""
        return functions if about.endswith(".__init__") else self.untrusted(functions)

    def _flaws(self, failure: Failure, about: str) -> Iterator[Flaw]:
        if failure.kind in ("syntax", "review"):
            return
        # Another class's flaw has a check of its own, and explains only a crash inside it.
        ran = [n for n in failure.reached if not about or _belongs_with(n, about)]
        crashed_in = [place.function for place in failure.chain[::-1]]
        names = self.untrusted([failure.miscalled, *crashed_in, about])
        names += self._doubted(ran, about)
        for name in dict.fromkeys(filter(None, names)):
            cls = class_of(name)
            for each in (cls, f"{cls}.__init__", name):
                yield from flaws.misplaced(each, self.outline)
            if function := self.outline.find(name):
                yield from flaws.in_a_function(function, failure, self.outline)
            owner = self.outline.find(cls)
            if owner and cls != name and failure.kind != "stub":
                yield from flaws.in_a_class(owner, self.outline)


def _belongs_with(function: str, about: str) -> bool:
    """Whether it is of the same class, or of none."""
    return "." not in function or class_of(function) == class_of(about)


def _listed(lines: dict[str, int]) -> str:
    *others, last = [f"`{name}` (line {line})" for name, line in lines.items()]
    return f"{', '.join(others)} or {last}" if others else last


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
