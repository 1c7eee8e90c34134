"""The job that runs mutants against a student's tests."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kata.judge.habits import open_program
from kata.judge.mutants import Mutant
from kata.judge.own_tests import Change, OwnTests
from kata.runner.inside import Bench
from kata.runner.loader import Loader
from kata.runner.suite import Suite, with_suite
from kata.submission import Source

# Generous, because a mutant may be slow and still right.
_PATIENCE = 40


@dataclass(frozen=True)
class MutationJob:
    mutants: list[Mutant]
    ignored_tests: list[str]

    def __call__(self, bench: Bench) -> None:
        if open_program(bench):
            with_suite(bench, lambda suite: self._run(bench, suite))

    def _run(self, bench: Bench, suite: Suite) -> None:
        own = OwnTests(bench, suite, bench.loader.load)
        own.run_once(self.ignored_tests)
        own.unreliable(try_seeds=False)
        for mutant in self.mutants:
            bench.answer(mutant.name, _status(mutant, own, bench.loader))


def _status(mutant: Mutant, own: OwnTests, loader: Loader) -> str:
    trace = f"{mutant.module}.{mutant.function}"
    if not own.meeting(trace):
        return "untested"
    source = next(s for s in loader.submission.code if s.module == mutant.module)
    replacement = _compiled_alone(mutant, source, loader)

    def applied(afresh: bool) -> contextlib.AbstractContextManager[object]:
        if afresh:
            return loader.substituting(source, mutant.applied_to(source))
        return _swapped(mutant, replacement)

    change = Change(mutant.name, trace, applied, replacement is None, _PATIENCE)
    try:
        spoiled = own.noticing(change, lambda _: True, most=1)
    except SyntaxError:
        return "killed"
    if spoiled == []:
        return "survived"
    return "timeout" if spoiled and spoiled[0].result == "runaway" else "killed"


def _compiled_alone(mutant: Mutant, source: Source, loader: Loader) -> Any:
    """Return the mutated function, or None if only a whole import can put it in place."""
    class_name = mutant.function.rpartition(".")[0]
    text = f"class {class_name}:\n{mutant.text}" if class_name else mutant.text
    try:
        namespace = dict(vars(sys.modules[mutant.module]))
        original = _function_in(namespace, mutant)
        exec(loader.compile(source, text), namespace)
        function = _function_in(namespace, mutant)
        code = original.__code__
        same_function = code.co_firstlineno == mutant.first_line
        same_cells = code.co_freevars == function.__code__.co_freevars
    except Exception:
        return None
    return function if same_function and same_cells else None


@contextlib.contextmanager
def _swapped(mutant: Mutant, replacement: Any) -> Iterator[None]:
    """Change the function's insides, so that every reference to it sees the mutant."""
    function = _function_in(vars(sys.modules[mutant.module]), mutant)
    parts = ("__code__", "__defaults__", "__kwdefaults__")
    original = [getattr(function, part) for part in parts]
    try:
        for part in parts:
            setattr(function, part, getattr(replacement, part))
        yield
    finally:
        for part, value in zip(parts, original, strict=True):
            setattr(function, part, value)


def _function_in(namespace: Any, mutant: Mutant) -> Any:
    class_name, _, name = mutant.function.rpartition(".")
    found = (vars(namespace[class_name]) if class_name else namespace)[name]
    return getattr(found, "__func__", found)
