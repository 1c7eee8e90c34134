"""A failing test in words, for the screen and for the notes of a grade."""

from collections import defaultdict
from dataclasses import dataclass, field, replace

from kata.author import Check
from kata.common.message import Message
from kata.common.text import and_more, class_of
from kata.judge import conclusions
from kata.judge.diagnosis import Diagnosis
from kata.judge.facts import FailedTest, Failure, Place, TriedTest
from kata.judge.scoring import CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, at, what_happened

_MOST_NAMED = 3


@dataclass(frozen=True)
class Explanation:
    """What is said of a failing test, after what it saw."""

    sentences: list[str]
    # Only a line that the evidence points to.
    place: Place | None = None
    cause: str = ""
    # The check and the methods that are at issue, for the hints.
    topics: list[str] = field(default_factory=list)


def explanation_of(
    test: FailedTest,
    diagnosis: Diagnosis | None,
    results: list[CheckResult],
    explain: Explainer,
) -> Explanation:
    """A given test needs no diagnosis: the code is at fault."""
    if diagnosis is None:
        return _on_the_code(test.failure, results, explain)
    if diagnosis.smell:
        return Explanation([notes.smell(diagnosis.smell).text], diagnosis.smell.place)
    conclusion = diagnosis.conclusion
    if conclusion == conclusions.WRONG:
        found = _on_a_wrong_test(test, diagnosis.tried, explain)
    elif conclusion.points_at_the_test:
        found = _on_the_test(test, explain)
    else:
        found = _on_the_code(test.failure, results, explain)
    found.sentences.insert(0, conclusion.sentence(test.name))
    return found


def _on_the_test(test: FailedTest, explain: Explainer) -> Explanation:
    """An assertion that fails, or a call that crashes, may only meet what was set up before."""
    place, cause = explain.in_the_tests(test.failure)
    is_proven = cause and place not in test.failure.chain[:-1]
    return Explanation([], place if is_proven else None, cause)


def _on_a_wrong_test(
    test: FailedTest, tried: TriedTest, explain: Explainer
) -> Explanation:
    """Tell it where it fails on a correct program. Their own may stop it sooner."""
    usual = tried.correct_runs[0].failure
    assert usual
    if usual.error == "AttributeError":
        return _on_the_test(test, explain)  # A name of ours would mean nothing to them.
    place = _on_the_test(replace(test, failure=usual), explain).place
    in_the_test = [each for each in usual.chain if each.file == test.place.file]
    there = replace(test, failure=replace(usual, call="", chain=in_the_test))
    found = replace(_on_the_test(there, explain), place=place)
    seen = explain.test(there)
    is_alike = (
        usual.message == test.failure.message and usual.values == test.failure.values
    )
    if not is_alike or seen.line != explain.test(test).line:
        found.sentences.append(
            f"On a correct program, at line {seen.line}: {seen.text}"
        )
    return found


def _on_the_code(
    failure: Failure, results: list[CheckResult], explain: Explainer
) -> Explanation:
    suspects = explain.untrusted(failure.reached[::-1])
    crash = failure.last_call
    if crash and not explain.is_in_the_program(crash):
        crash = None
    proven = explain.proven(failure)
    result = None
    if failure.kind != "stub" and not (crash and proven):
        result = _failed_check_of(failure, suspects, results, explain)
    if result is None or result.failure is None:
        cause = explain.cause(failure)
        place, cause = proven or explain.mendable(cause, crash) or (None, cause)
        return Explanation([], place, cause, _function_of(place) + suspects)
    check = result.check
    if crash and explain.untrusted([crash.function]):  # The crash speaks for itself.
        place, cause = explain.blame(failure, check.about)
        return Explanation([], place, cause, [check.id, check.about])
    said = f"One of our checks fails too. {what_happened(result.failure)}"
    place, cause = explain.blame(result.failure, check.about)
    return Explanation(
        [said], place, cause, [check.id, *_function_of(place), check.about]
    )


def _function_of(place: Place | None) -> list[str]:
    return [place.function] if place else []


def _failed_check_of(
    failure: Failure,
    suspects: list[str],
    results: list[CheckResult],
    explain: Explainer,
) -> CheckResult | None:
    """Return a failed check of a method that the test reached."""
    failed = [r for r in results if r.status == "fail" and _is_of_code(r, explain)]
    for result in failed:
        if result.is_the_crash_of(failure):
            return result
    # A special method that is missing or misspelt is never reached.
    classes = set(map(class_of, failure.reached))
    special = [
        r.check.about
        for r in failed
        if r.check.about.endswith("__") and r.check.subject in classes
    ]
    for name in suspects + special:
        for result in failed:
            if name == result.check.about:
                return result
    return None


def _is_of_code(result: CheckResult, explain: Explainer) -> bool:
    """A method that is a stub or is not there says nothing about another."""
    if result.failure is None or result.failure.kind == "stub":
        return False
    about = result.check.about
    return about.endswith("__") or explain.outline.is_written(about)


def notes_on_failures(
    failed: list[tuple[FailedTest, Diagnosis]],
    results: list[CheckResult],
    explain: Explainer,
) -> list[Message]:
    """For a grade. Tests that fail for one fault of the code share a note."""
    told = {r.check: explain.check(r).place for r in results if r.status == "fail"}
    by_check: dict[Check, list[str]] = defaultdict(list)
    by_cause = defaultdict(list)
    for test, diagnosis in failed:
        found = explanation_of(test, diagnosis, results, explain)
        where = at(found.place, "").place
        checks = [
            c for c in told if c.id in found.topics or (where and told[c] == where)
        ]
        if checks:
            by_check[checks[0]].append(test.name)
        else:
            cause = found.place or tuple(found.topics[:1]) or test.name
            by_cause[cause].append((test, found))
    return [*map(_pointing_to, by_check, by_check.values())] + [
        _in_full(group, explain) for group in by_cause.values()
    ]


def _pointing_to(check: Check, tests: list[str]) -> Message:
    """The check has told the fault."""
    fail, reach = ("fail", "They reach") if tests[1:] else ("fails", "It reaches")
    return Message(
        f"{_named(tests)} {fail} on your own code. {reach} the fault that this check "
        f"found: {check.title}"
    )


def _in_full(
    group: list[tuple[FailedTest, Explanation]], explain: Explainer
) -> Message:
    (test, found), *others = group
    seen = explain.test(test)
    parts = [
        f"{test.name} fails on your own code.",
        seen.text,
        *found.sentences,
        found.cause,
    ]
    where = at(found.place, "").place
    if where and where != seen.place:
        parts.append(f"({where})")
    if others:
        parts.append(
            f"The same goes for {_named([other.name for other, _ in others])}."
        )
    return replace(seen, text=" ".join(filter(None, parts)))


def _named(tests: list[str]) -> str:
    return ", ".join(tests[:_MOST_NAMED]) + and_more(len(tests) - _MOST_NAMED)
