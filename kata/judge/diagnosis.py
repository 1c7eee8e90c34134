"""Whose fault a failing test is. The screen, the hints and a grade all ask here."""

from dataclasses import dataclass, replace

from kata.author import Check
from kata.judge import catalog
from kata.judge.conclusions import Conclusion, conclusion_on
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Smell, TriedTest
from kata.war.correct_programs import BEFORE_THE_NEW_RULE


@dataclass(frozen=True)
class Diagnosis:
    tried: TriedTest
    conclusion: Conclusion
    # What is wrong with the test itself, or with one before it.
    smell: Smell | None = None


def diagnose(
    test: FailedTest, evidence: Evidence, checks: list[Check], has_passed: bool = False
) -> Diagnosis:
    """`checks` are those that the student has been asked to pass so far."""
    tried = evidence.tried(test)
    results = [evidence.check(c) for c in catalog.bearing_on(tried.reached, checks)]
    faulty = {result.check.about for result in results if result.status == "fail"}
    unmet = {result.check.about for result in results if result.status != "pass"}
    checked = {name for result in results for name in result.reached} - unmet
    ran = set(filter(evidence.outline.is_written, tried.reached))
    if faulty.isdisjoint(tried.reached):
        runs = [run for run in tried.correct_runs if run.choice != BEFORE_THE_NEW_RULE]
        tried = replace(tried, correct_runs=runs)
    # Of a test that had to be killed, it is not known what it reached.
    is_vouched_for = ran <= checked and not test.failure.by_the_clock
    smell = _smell_behind(tried, evidence.smells())
    conclusion = conclusion_on(tried, faulty, is_vouched_for, bool(smell), has_passed)
    return Diagnosis(tried, conclusion, smell)


def _smell_behind(tried: TriedTest, smells: list[Smell]) -> Smell | None:
    for smell in smells:
        if smell.kind == "left a patch":
            if tried.passes_alone:
                return smell
        elif smell.name == tried.name:
            return smell
    return None
