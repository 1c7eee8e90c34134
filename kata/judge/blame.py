"""Choosing the line that is most likely the student's to change."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from kata.judge.class_flaws import class_flaws, who_reads
from kata.judge.facts import Failure, Place
from kata.judge.flaws import Flaw, flaws_in, gives_nothing
from kata.judge.outline import Outline, is_placeholder
from kata.judge.scoring import CheckResult
from kata.submission import MAIN_MODULE
from kata.war.readings import RETURN_NOTHING, must_return

# Errors that a correct method raises too, if it is given the wrong thing.
_ERRORS_OF_INPUT = (
    "TypeError",
    "AttributeError",
    "IndexError",
    "ValueError",
    "KeyError",
    "AssertionError",
)
_QUIET = ("assertion", "expectation", "review")


@dataclass(frozen=True)
class Blame:
    place: Place | None
    # What the text proves about that line.
    flaw: Flaw | None = None


def trusted_by(results: Iterable[CheckResult]) -> set[str]:
    """Return the classes and methods that have checks, and pass them all."""
    named = [(r, name) for r in results for name in (r.check.subject, r.check.about)]
    return {name for _, name in named} - {
        name for r, name in named if r.status != "pass"
    }


def miscalled(failure: Failure) -> str:
    """Return the method that Python refused to call with those arguments, if any."""
    found = re.match(r"([\w.]+)\(\) (takes|missing|got)", failure.message)
    name = found[1] if found and failure.error == "TypeError" else ""
    return f"{name}.__init__" if name[:1].isupper() and "." not in name else name


@dataclass(frozen=True)
class Blamer:
    outline: Outline
    trusted: set[str]

    def of(self, failure: Failure, about: str = "", *, in_tests: bool = False) -> Blame:
        """`about` is the method under suspicion; `in_tests` says that the test is."""
        about = failure.about or ("" if in_tests else miscalled(failure)) or about
        if failure.options and failure.kind in _QUIET:
            readers, flaw = who_reads(failure, about.partition(".")[0], self.outline)
            if flaw:
                return Blame(flaw.place, flaw)
            about = readers[0] if len(readers) == 1 else about
        place = self._place(failure, about, in_tests)
        for flaw in self._flaws(failure, about, place):
            if not in_tests or self.outline.is_test_file(flaw.place.file):
                return Blame(flaw.place, flaw)
        return Blame(place)

    def _place(self, failure: Failure, about: str, in_tests: bool) -> Place | None:
        chain, outline = failure.chain, self.outline
        if failure.endless_loop:
            return failure.endless_loop
        if failure.kind == "syntax":
            return chain[-1]
        if failure.at:
            return failure.at
        own_tests = [
            p
            for p in chain
            if outline.is_test_file(p.file) and not p.file.startswith("steps/")
        ]
        if in_tests and own_tests:
            return own_tests[-1]
        program = [place for place in chain if not outline.is_test_file(place.file)]
        if failure.kind == "crash" and failure.error in _ERRORS_OF_INPUT:
            suspects = [
                place for place in program if not self._is_trusted(place.function)
            ]
            program = suspects or ([] if about or own_tests else program[:1])
        if program:
            return program[-1]
        if definition := outline.find(about):
            only = (
                definition.body[0]
                if len(definition.body) == 1 and failure.kind in _QUIET
                else None
            )
            return definition.place(
                only if isinstance(only, ast.Return | ast.Expr | ast.Assign) else None
            )
        if definition := outline.find(about.partition(".")[0]):
            return definition.place()
        return own_tests[-1] if own_tests else None

    def _is_trusted(self, function: str) -> bool:
        return not self.trusted.isdisjoint(
            [".".join(function.split(".")[:2]), function.partition(".")[0]]
        )

    def _flaws(
        self, failure: Failure, about: str, place: Place | None
    ) -> Iterator[Flaw]:
        outline, here = self.outline, place.function if place else ""
        if failure.kind in ("syntax", "review"):
            return
        yield from self._stub_flaws(failure)
        yield from self._in_the_tests(failure)
        concerned = [here, about, failure.owner.class_name if failure.owner else ""]
        for name in dict.fromkeys(filter(None, concerned)):
            cls, _, method = name.partition(".")
            if cls and (cls not in self.trusted or name == miscalled(failure)):
                yield from class_flaws(cls, method, failure, outline)
        if failure.kind == "stub":
            return
        if _may_be_none(failure):
            yield from self._no_return(failure, about)
        suspects = [here, about] + [
            f for f in failure.visited if not self._is_trusted(f)
        ]
        for name in dict.fromkeys(suspects):
            definition = outline.find(name)
            if definition and isinstance(definition.node, ast.FunctionDef):
                is_central = name in (
                    here,
                    about,
                    f"{about.partition('.')[0]}.__init__",
                )
                yield from (
                    f
                    for f in flaws_in(definition, outline)
                    if _accounts_for(f, failure, is_central)
                )

    def _stub_flaws(self, failure: Failure) -> Iterator[Flaw]:
        if failure.kind == "stub" and failure.chain:
            place = failure.chain[-1]
            definition = self.outline.find(place.function)
            if (
                definition
                and not definition.is_stub
                and any(map(is_placeholder, definition.body))
            ):
                twice = class_flaws(
                    *place.function.partition(".")[::2], failure, self.outline
                )
                yield from (flaw for flaw in twice if flaw.kind == "defined twice")
                yield Flaw("raise left", place, (place.function,))

    def _in_the_tests(self, failure: Failure) -> Iterator[Flaw]:
        place = failure.chain[-1] if failure.chain else None
        if not place or not self.outline.is_test_file(place.file):
            return
        source = next(
            (s for s in self.outline.submission.sources if s.name == place.file), None
        )
        if (
            source
            and failure.error == "NameError"
            and self.outline.find(failure.name) in self.outline.program
        ):
            for number, line in enumerate(source.lines, start=1):
                if line.startswith(f"from {MAIN_MODULE} import"):
                    yield Flaw(
                        "not imported", Place(place.file, number, line), (failure.name,)
                    )
        test = self.outline.find(place.function)
        if (
            test
            and failure.values_are_one_object
            and [v.type_name for v in failure.values] == ["list"] * 2
        ):
            for node in test.nodes:
                if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in [
                    v.code for v in failure.values
                ]:
                    yield Flaw(
                        "alias", test.place(node), (ast.unparse(node.targets[0]),)
                    )

    def _no_return(self, failure: Failure, about: str) -> Iterator[Flaw]:
        """A function without a `return`, whose result was needed."""
        ran = [d for name in failure.visited if (d := self.outline.find(name))]
        nodes = [node for definition in ran for node in definition.nodes]
        passed_on = [n.value for n in nodes if isinstance(n, ast.Expr | ast.Return)]
        used = {
            ast.unparse(node.func).rpartition(".")[2]
            for node in nodes
            if isinstance(node, ast.Call) and node not in passed_on
        }
        # A call is known only by its name, which another class's method may share.
        giving = {d.node.name for d in self.outline.definitions if not gives_nothing(d)}
        used -= RETURN_NOTHING | giving
        for definition in sorted(ran, key=lambda each: each.name != about):
            is_needed = (
                must_return(definition.name, about) or definition.node.name in used
            )
            if (
                is_needed
                and gives_nothing(definition)
                and not self._is_trusted(definition.name)
            ):
                only = definition.body[0] if len(definition.body) == 1 else None
                names = [n.id for n in definition.nodes if isinstance(n, ast.Name)]
                kind = "prints instead" if "print" in names else "no return"
                yield Flaw(kind, definition.place(only), (definition.name,))


def _may_be_none(failure: Failure) -> bool:
    return failure.kind in _QUIET or "NoneType" in failure.message


def _accounts_for(flaw: Flaw, failure: Failure, is_central: bool) -> bool:
    """Whether a flaw in a function that ran can be what made this failure."""
    match flaw.kind:
        case "stores None":
            return _may_be_none(failure)
        case "stuck loop":
            return failure.kind == "limit" or (
                any(
                    p.function == flaw.place.function and p.line >= flaw.place.line
                    for p in failure.chain
                )
                and failure.error != "NameError"
            )
        case "stores a class":
            return failure.kind in _QUIET or failure.error in _ERRORS_OF_INPUT
        case "stores another parameter":
            return True
        case "local for attribute":
            return failure.kind in _QUIET or failure.name == flaw.details[0]
        case "not called":
            return (
                failure.kind in _QUIET
                or "method" in failure.message
                or failure.error == "IndexError"
            )
        case "unused parameter" | "never reached":
            return is_central and failure.kind in _QUIET
    return failure.kind in (*_QUIET, "limit")
