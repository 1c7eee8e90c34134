"""Running a student's tests for a grade: on their own classes, or on stand-ins."""

from dataclasses import replace

from kata.author import Bug
from kata.judge.evidence import Evidence
from kata.judge.facts import BugRun, Flakiness, FlakyTest, SuiteRun
from kata.judge.jobs.suite_job import SuiteJob
from kata.judge.scoring import BugResult
from kata.runner.job import Run


def run_with_bugs(evidence: Evidence) -> tuple[list[BugResult], list[FlakyTest]]:
    plan = evidence.plan
    failing = {c.subject for c in plan.checks if evidence.check(c).status != "pass"}
    unplantable = [bug for bug in plan.bugs if not evidence.witness(bug).is_plantable]
    # A good test fails on a broken class, so a correct one stands in for it.
    movable = [bug for bug in plan.bugs if plan.has_a_stand_in(bug)]
    broken = failing & {bug.subject for bug in movable}
    moved = [bug for bug in movable if broken or bug in unplantable]
    staying = [bug for bug in plan.bugs if bug not in moved]
    _run_on_their_program(evidence, staying, unplantable)
    runs = {bug.id: evidence.bug_run(bug) for bug in staying}
    if moved:
        classes = broken | {bug.subject for bug in moved if bug in unplantable}
        on_stand_ins = _started(evidence, moved, sorted(classes))
        runs |= _bug_runs(on_stand_ins, moved)
        # A test may rest on something that only their own class has.
        if set(evidence.own_tests().passed) - set(on_stand_ins.fact(SuiteRun).passed):
            missed = [b for b in moved if not (runs[b.id].catcher or b in unplantable)]
            if missed:
                runs |= _bug_runs(_started(evidence, missed, []), missed)
    results = []
    for bug in plan.bugs:
        run = runs[bug.id]
        if bug in moved:
            # Their tests do not fit the stand-in, or their code is correct.
            is_excused = "crash" in run.usual_results or not broken
        else:
            # Where the bug cannot be planted, a good test can only fail.
            is_excused = "assertion" in run.usual_results or not failing
        is_blocked = is_excused and bug in unplantable and not run.catcher
        results.append(BugResult(bug, run, is_blocked))
    if staying:
        return results, evidence.flaky_tests()
    return results, on_stand_ins.fact(Flakiness).tests


def _run_on_their_program(
    evidence: Evidence, bugs: list[Bug], unplantable: list[Bug]
) -> None:
    """A test that was stopped gets longer, if it may have cost them a bug."""
    job = SuiteJob(evidence.plan, only=[bug.id for bug in bugs])
    evidence.run_the_tests(job)
    useless = [smell.name for smell in evidence.smells()]
    failed = [test for test in evidence.own_tests().failed if test.name not in useless]
    was_stopped = any(test.failure.endless_loop for test in failed)
    planted = [bug for bug in bugs if bug not in unplantable]
    if was_stopped and not all(evidence.bug_run(bug).catcher for bug in planted):
        evidence.run_the_tests(replace(job, patient=True))


def _started(evidence: Evidence, bugs: list[Bug], stand_ins: list[str]) -> Run:
    ids = [bug.id for bug in bugs]
    return evidence.start(SuiteJob(evidence.plan, stand_ins, ids, is_first=False))


def _bug_runs(run: Run, bugs: list[Bug]) -> dict[str, BugRun]:
    return {bug.id: run.fact(BugRun, bug.id) for bug in bugs}
