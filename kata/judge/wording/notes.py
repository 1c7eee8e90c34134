"""Notes: what is worth telling a student, though it is no failed check."""

from kata.author import Bug
from kata.common.message import Message
from kata.common.text import and_more
from kata.course.rubric import Rubric
from kata.judge import facts
from kata.judge.outline import Definition, Outline
from kata.judge.pasted_tests import pasted_tests
from kata.judge.wording.explain import Explainer, at
from kata.runner.job import Fact

FEW_ASSERTIONS = (
    "Most bugs are caught by a few assertions that each take in many methods at once. Such "
    "a test notices everything and locates nothing, so an instructor has to look before "
    "these marks count. Write a short test for each thing that a method promises."
)
_MOST_SMELLS = 50
_UNDER_MAIN = 'Move it under `if __name__ == "__main__":`.'
_UNWANTED_CALLS = {
    "input": "input() waits for a person, and a test has nobody to type. The kata "
    "answered it for you. The computer should play by itself.",
    "sleep": "sleep() makes every test wait. The kata skipped the wait.",
    "breakpoint": "breakpoint() is skipped here. To use it, run one test by itself.",
    "main": f"main() starts the tests whenever this file is imported. {_UNDER_MAIN}",
}
_RUNS = "This test never runs: "
_SMELLS = {
    "misnamed": _RUNS + "its name does not start with `test`. Rename it.",
    "nested": _RUNS + "it is indented inside another. Move it to the left margin.",
    "skipped": _RUNS + "it is skipped, or marked as expected to fail.",
    "in a class": _RUNS
    + "its class needs a name that starts with `Test`, and no `__init__`.",
    "wrong file": _RUNS + "move it to your file of tests.",
    "shadowed": _RUNS + "a later test has the same name. Rename one of them.",
    "both None": "Both sides of this `==` were None, so it showed nothing. Methods such as "
    "`.sort()` give None; `sorted(...)` gives a list.",
    "same list": "Both sides of this `==` were the very same list, so it showed nothing. "
    "Keep a copy with list(...).",
    "method": "This asserts a method itself, so it shows nothing. Call it, with brackets.",
    "generator": "This asserts a generator, which is always true. Wrap it in all(...).",
    "left a patch": "This test replaces `{0}` and never puts it back, so every later test "
    "gets the replacement. Use pytest's `monkeypatch.setattr`, which puts it back.",
    "unreached": "The test ended without ever reaching this assertion.",
    "after the raise": "This assertion never runs: the line above raises first. Move it out "
    "of the `with` block.",
    "not None": "This test cannot fail: that call returns None, which differs from everything. "
    "Make the call on a line of its own, and compare before with after.",
    "no assertion": "This test has no assertion, so it cannot fail when an answer is wrong.",
    "swallowed": "This test cannot fail: its `except` swallows the failed assertion.",
    "assertTrue": "This test cannot fail: assertTrue takes its second argument as a "
    "message. Use assertEqual.",
    "comma": "What follows the comma is only a message. To compare two values, write `==`.",
    "tuple": "This test cannot fail: a pair in brackets is always true. Drop the brackets.",
    "always true": "This test cannot fail: it asserts something that is always true.",
}


def on_the_work(
    outline: Outline, problems: list[facts.ImportProblem], asides: list[Fact]
) -> list[Message]:
    """`asides` are the facts that were reported along the way, of whatever kind."""
    found = [*outline.submission.notes]
    if pasted := pasted_tests(outline):
        found.append(_on_pasted(*pasted))
    found += [import_problem(problem, Explainer(outline)) for problem in problems]
    for fact in asides:
        match fact:
            case facts.UnwantedCall(function, place):
                found.append(at(place, _UNWANTED_CALLS[function]))
            case facts.CheckNote(text):
                found.append(Message(text))
            case facts.Smells(smells):
                found += map(smell, smells[:_MOST_SMELLS])
    return found


def other_helpers(methods: list[str]) -> str:
    named = ", ".join(f"`{method}`" for method in methods)
    return (
        f"The test marks come from bugs planted in the lessons' helpers, and {named} "
        "could not be used as the lessons describe. Other helpers are allowed, so an "
        "instructor has to read the tests."
    )


def further_checks(rubric: Rubric) -> str:
    """Tell a student of the private checks that were left out of their handout."""
    if not rubric.lacks_further_checks:
        return ""
    pages = " and ".join(rubric.further_checks["pages"])
    where = f"Read {pages}." if pages else "Ask your instructor what they cover."
    return (
        f"Your instructor has further checks, which count but are not run here. {where}"
    )


def _on_pasted(first: Definition, *others: Definition) -> Message:
    said = f"{first.name} is a copy of a given test, so it earns nothing"
    if others:
        said += f". The same goes for {len(others)} more"
    return at(first.place(), f"{said}. Write your own, with cases that you choose.")


def smell(smell: facts.Smell) -> Message:
    return at(smell.place, f"{smell.name}: {_SMELLS[smell.kind].format(*smell.calls)}")


def import_problem(problem: facts.ImportProblem, explain: Explainer) -> Message:
    place, failure = problem.place, problem.failure
    runs = f"This line runs whenever {place.file} is imported, as it is by every test."
    if failure is None or not problem.stops_python:
        return at(place, f"{runs} {_UNDER_MAIN}")
    if failure.kind == "early annotation":
        return at(place, "This annotation names a class too early. Put it in quotes.")
    cause = explain.failure(failure, otherwise=place)
    calls_a_function = any(
        frame.function[:1] not in ("", "<") for frame in failure.chain
    )
    if place.line and calls_a_function and not problem.is_class:
        return at(place, f"{runs} {_UNDER_MAIN} It fails at {cause}")
    return cause


def flaky(test: facts.FlakyTest) -> Message:
    text = (
        f"This test depends on luck: it passed {test.passes} of {test.runs} runs. Take the "
        "chance out, or assert something that holds every time."
        if test.runs
        else "Whether this test passes depends on which tests ran before it. Let each "
        "test make its own objects."
    )
    return at(test.place, f"{test.name}: {text}")


def why_missed(bug: Bug, run: facts.BugRun | None) -> str:
    if run is None or run.catcher:
        return ""
    match run.near_miss:
        case [test, "AssertionError"]:
            return f"{test} notices it only by luck."
        case [test, error]:
            did = (
                "never finished"
                if error == "LimitExceeded"
                else f"crashed with {error}"
            )
            return f"With the bug {test} {did}, but only a failed assertion counts."
    class_name, _, name = bug.about.rpartition(".")
    special = {
        "__init__": f"`{class_name}(...)`",
        "__str__": f"`str()` on a {class_name}",
    }
    called = special.get(name, f"`{bug.about}`")
    match run.callers:
        case []:
            return f"No passing test of yours calls {called} itself."
        case [test]:
            return f"{test} calls {called}, but notices nothing."
    named = ", ".join(run.callers[-3:]) + and_more(len(run.callers) - 3)
    return f"{named} call {called}, but notice nothing."
