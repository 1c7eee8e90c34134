"""Notes: what is worth telling a student, though it is no failed check."""

from collections.abc import Iterable
from dataclasses import replace

from kata.author import Bug
from kata.judge import facts
from kata.judge.blame import Blamer, trusted_by
from kata.judge.evidence import Evidence
from kata.judge.scoring import CheckResult
from kata.judge.wording.explain import Explainer, at
from kata.results import Finding

_MOST_SMELLS = 50
_UNDER_MAIN = 'Move it under `if __name__ == "__main__":`.'
_HABITS = {
    "input": "input() waits for a person, and a test has nobody to type. The kata "
    "answered it for you. The computer should play by itself.",
    "sleep": "sleep() makes every test wait. The kata skipped the wait.",
    "breakpoint": "breakpoint() is skipped here. To use it, run one test by itself.",
    "main": f"main() starts the tests whenever this file is imported. {_UNDER_MAIN}",
}
_RUNS = "This test never runs: "
_SMELLS = {
    "misnamed": _RUNS + "its name does not start with `test`. Rename it.",
    "nested": _RUNS + "it is indented inside `{}`. Move it to the left margin.",
    "skipped": _RUNS + "it is skipped, or marked as expected to fail.",
    "class with __init__": _RUNS + "pytest passes over `{}`, as it has an `__init__`.",
    "misnamed class": _RUNS
    + "the name of its class, `{}`, does not start with `Test`.",
    "wrong file": _RUNS + "it is in {}. Move it to your file of tests.",
    "both None": "Both sides of this `==` were None, so it showed nothing. Methods such as "
    "`.sort()` give None; `sorted(...)` gives a list.",
    "same list": "Both sides of this `==` were the very same list, so it showed nothing. "
    "Keep a copy with list(...).",
    "method": "This asserts a method itself, so it shows nothing. Call it, with brackets.",
    "generator": "This asserts a generator, which is always true. Wrap it in all(...).",
    "unreached": "The test ended without ever reaching this assertion.",
    "shadowed": "The test on line {} has the same name, so this one never runs. Rename it.",
    "reads the source": "This test reads the source code. Call the method and check what it does.",
    "no assertion": "This test has no assertion, so it cannot fail when an answer is wrong.",
    "swallowed": "This test cannot fail: its `except` swallows the failed assertion.",
    "assertTrue": "This test cannot fail: assertTrue takes its second argument as a "
    "message. Use assertEqual.",
    "tuple": "This test cannot fail: a pair in brackets is always true. Drop the brackets.",
    "always true": "This test cannot fail: it asserts something that is always true.",
    "same sides": "This test cannot fail: it compares a thing with itself.",
    "alias": "This test cannot fail: `{}` is the very same list. Keep a copy with list(...).",
}


def explainer(evidence: Evidence, results: Iterable[CheckResult] = ()) -> Explainer:
    """`results` say which methods can be trusted."""
    return Explainer(Blamer(evidence.outline, trusted_by(results)))


def so_far(evidence: Evidence) -> list[Finding]:
    """Return the notes on all the evidence that has been asked for."""
    problems = [p for run in evidence.so_far(facts.SuiteRun) for p in run.problems]
    problems[:0] = evidence.opened().problems
    return [
        *evidence.submission.notes,
        *(import_problem(problem, explainer(evidence)) for problem in problems),
        *(at(habit.place, _HABITS[habit.id]) for habit in evidence.so_far(facts.Habit)),
        *(Finding(remark.id) for remark in evidence.so_far(facts.Remark)),
        *map(
            smell, evidence.smells()[:_MOST_SMELLS] if evidence.submission.tests else []
        ),
    ]


def smell(smell: facts.Smell) -> Finding:
    return at(smell.place, f"{smell.name}: {_SMELLS[smell.kind].format(smell.detail)}")


def import_problem(problem: facts.ImportProblem, explain: Explainer) -> Finding:
    place, failure = problem.place, problem.failure
    runs = f"This line runs whenever {place.file} is imported, as it is by every test."
    if failure is None or not problem.stops_python:
        return at(place, f"{runs} {_UNDER_MAIN}")
    if failure.kind == "early annotation":
        return at(
            place,
            "This annotation names a class before it exists. Put the name in quotes.",
        )
    cause = explain.failure(failure, otherwise=place)
    calls_a_function = any("<" not in frame.function for frame in failure.chain)
    if place.line and calls_a_function and not problem.is_class:
        return at(place, f"{runs} {_UNDER_MAIN} It fails at {cause}")
    return cause


def flaky(test: facts.FlakyTest) -> Finding:
    text = (
        f"This test depends on luck: it passed {test.passes} of {test.runs} runs. Assert "
        "something that holds every time."
        if test.runs
        else "Whether this test passes depends on which tests ran before it. Let each "
        "test make its own objects."
    )
    return at(test.place, text)


def named(name: str, finding: Finding) -> Finding:
    return replace(finding, text=f"{name} {finding.text}")


def why_missed(bug: Bug, hunt: facts.Hunt | None) -> str:
    only_asserts = "but only a failed assertion counts as noticing."
    match hunt:
        case facts.Hunt(reached=False):
            return f"No passing test of yours calls {_as_called(bug.about)} itself."
        case facts.Hunt(broke_the_import=True):
            return f"With the bug your test file crashed as it was imported, {only_asserts}"
        case facts.Hunt(near_miss=facts.NearMiss(name, "assertion")):
            return f"{name} notices it only by luck."
        case facts.Hunt(near_miss=facts.NearMiss(name, result, error)):
            did = f"crashed with {error}" if result == "crash" else "never finished"
            return f"With the bug {name} {did}, {only_asserts}"
    return ""


def _as_called(method: str) -> str:
    class_name, _, name = method.partition(".")
    special = {
        "__init__": f"`{class_name}(...)`",
        "__str__": f"`str()` on a {class_name}",
    }
    return special.get(name, f"`{method}`")
