"""The job that runs mutants against a student's tests."""

import contextlib
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from kata.judge.facts import MutantRun
from kata.judge.jobs.program import Program, ProgramJob
from kata.judge.jobs.suite import Suite, Version
from kata.judge.mutants import Mutant
from kata.runner.loader import Loader
from kata.submission import Source

# Generous, because a mutant may be slow and still right.
_PATIENCE = 40


@dataclass(frozen=True)
class MutationJob(ProgramJob):
    mutants: list[Mutant]
    ignored_tests: list[str]

    def run(self, program: Program) -> None:
        suite = Suite(program, program.loader.load, self.ignored_tests)
        suite.try_backwards()
        for mutant in self.mutants:
            program.report(_run_of(mutant, suite, program.loader))


def _run_of(mutant: Mutant, suite: Suite, loader: Loader) -> MutantRun:
    trigger = f"{mutant.module}.{mutant.function}"
    if not (tests := suite.reaching(trigger)):
        return MutantRun(mutant.name, "untested")
    source = next(s for s in loader.submission.code if s.module == mutant.module)
    replacement = _compiled_alone(mutant, source, loader)

    def applied(afresh: bool) -> contextlib.AbstractContextManager[object]:
        if afresh:
            return loader.substituting(source, mutant.applied_to(source))
        return _swapped(mutant, replacement)

    version = Version(
        mutant.name, trigger, applied, None if replacement else suite.load, _PATIENCE
    )
    try:
        outcomes = suite.outcomes(tests, version, until=lambda outcome: outcome.failed)
    except SyntaxError:
        return MutantRun(mutant.name, "killed")
    failed = [test for test, outcome in outcomes.items() if outcome.failed]
    if not failed:
        return MutantRun(mutant.name, "killed" if suite.import_broke else "survived")
    if suite.has_worn_out(failed[0]):
        return _run_of(mutant, suite, loader)
    # If the file of tests cannot be imported, pytest would name no test.
    by = "" if suite.import_broke else failed[0].name
    is_endless = outcomes[failed[0]].result == "limit"
    return MutantRun(mutant.name, "timeout" if is_endless else "killed", by)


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
