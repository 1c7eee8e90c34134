"""A failing test in words, for the screen and for the notes of a grade."""

from dataclasses import dataclass, field, replace

from kata.judge import ruling
from kata.judge.diagnosis import Diagnosis
from kata.judge.facts import FailedTest, Failure, Place, TriedTest
from kata.judge.scoring import CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, what_happened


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
    said = diagnosis.ruling.sentence(test.name)
    if diagnosis.ruling == ruling.WRONG:
        blame = _on_a_wrong_test(test, diagnosis.row, explain)
    elif diagnosis.ruling.points_at_the_test:
        blame = _on_the_test(test, explain)
    else:
        blame = _on_the_code(test.failure, results, explain)
    return replace(blame, sentences=[said, *blame.sentences])


def _on_the_test(test: FailedTest, explain: Explainer) -> Explanation:
    place, cause = explain.in_the_tests(test.failure)
    # The call that crashed may only have met what an earlier line set up.
    if place and place in test.failure.chain[:-1] and place.line > test.place.line + 1:
        place = test.place
    return Explanation([], place or test.place, cause)


def _on_a_wrong_test(
    test: FailedTest, row: TriedTest, explain: Explainer
) -> Explanation:
    """Tell it where it fails on a correct program. Their own may stop it sooner."""
    usual = row.correct_runs[0].failure
    assert usual
    if (
        usual.error == "AttributeError"
    ):  # A name of our solution would mean nothing to them.
        return _on_the_test(test, explain)
    corrected = replace(test, failure=replace(usual, call=""))
    place = _on_the_test(corrected, explain).place
    in_the_test = [each for each in usual.chain if each.file == test.place.file]
    corrected = replace(test, failure=replace(corrected.failure, chain=in_the_test))
    blame = replace(_on_the_test(corrected, explain), place=place)
    here, there = explain.test(test), explain.test(corrected)
    is_alike = (usual.message, usual.values) == (
        test.failure.message,
        test.failure.values,
    )
    if is_alike and here.line == there.line:
        return blame
    said = f"On a correct program, at line {there.line}: {there.text}"
    return replace(blame, sentences=[said])


def _on_the_code(
    failure: Failure, results: list[CheckResult], explain: Explainer
) -> Explanation:
    suspects = explain.untrusted(failure.reached[::-1])
    result = _failed_check_of(failure, suspects, results, explain)
    if result is None or result.failure is None:
        place, cause = explain.proven(failure) or (None, explain.cause(failure))
        in_place = [place.function] if place else []
        return Explanation([], place, cause, in_place + suspects)
    check = result.check
    crashed_in = [
        p.function for p in failure.chain[-1:] if explain.is_in_the_program(p)
    ]
    if explain.untrusted(crashed_in):  # The crash speaks for itself.
        return Explanation(
            [], *explain.blame(failure, check.about), [check.id, check.about]
        )
    said = f"One of our checks fails too. {what_happened(result.failure)}"
    place, cause = explain.blame(result.failure, check.about)
    in_place = [place.function] if place else []
    return Explanation([said], place, cause, [check.id, *in_place, check.about])


def _failed_check_of(
    failure: Failure,
    suspects: list[str],
    results: list[CheckResult],
    explain: Explainer,
) -> CheckResult | None:
    """Return a failed check of a method that the test reached."""
    is_in_the_program = any(map(explain.is_in_the_program, failure.chain[-1:]))
    if failure.kind == "stub" or (is_in_the_program and explain.proven(failure)):
        return None
    failed = [r for r in results if r.status == "fail" and _is_of_code(r, explain)]
    for result in failed:
        if result.is_the_crash_of(failure):
            return result
    # A special method that is missing or misspelt is never reached.
    special = [r.check.about for r in failed if r.check.about.endswith("__")]
    classes = {name.partition(".")[0] for name in failure.reached}
    for name in suspects + [n for n in special if n.partition(".")[0] in classes]:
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
