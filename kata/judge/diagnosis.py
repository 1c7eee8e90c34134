"""Whose fault a failing test is. The screen, the hints and a grade all ask here."""

from dataclasses import dataclass, replace

from kata.author import Check
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Smell, TriedTest
from kata.judge.ruling import Ruling, ruling_on
from kata.war.correct_programs import BEFORE_THE_NEW_RULE


@dataclass(frozen=True)
class Diagnosis:
    row: TriedTest
    ruling: Ruling
    # What is wrong with the test itself, or with one before it.
    smell: Smell | None = None


def diagnose(
    test: FailedTest, evidence: Evidence, checks: list[Check], has_passed: bool = False
) -> Diagnosis:
    """`checks` are those that the student has been asked to pass so far."""
    row = evidence.row(test)
    results = [evidence.check(c) for c in catalog.bearing_on(row.reached, checks)]
    faulty = {result.check.about for result in results if result.status == "fail"}
    unmet = {result.check.about for result in results if result.status != "pass"}
    checked = {name for result in results for name in result.reached} - unmet
    ran = {name for name in row.reached if evidence.outline.is_written(name)}
    if faulty.isdisjoint(row.reached):
        current = [r for r in row.correct_runs if r.choice != BEFORE_THE_NEW_RULE]
        row = replace(row, correct_runs=current)
    smell = _smell_behind(row, evidence.smells())
    ruling = ruling_on(row, faulty, ran <= checked, bool(smell), has_passed)
    assert ruling
    return Diagnosis(row, ruling, smell)


def _smell_behind(row: TriedTest, smells: list[Smell]) -> Smell | None:
    for smell in smells:
        if smell.kind == "left a patch":
            if row.passes_alone:
                return smell
        elif smell.name == row.name:
            return smell
    return None
