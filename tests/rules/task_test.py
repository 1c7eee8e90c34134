import pytest

from kata import course
from kata.coach.task import next_task, recovered
from kata.coach.workspace import Progress
from kata.judge import catalog, facts
from kata.judge.scoring import CheckResult

STEPS = course.steps_through(1)


class FakeEvidence:
    """All is well, apart from troubles such as "check 3" or "given 2 stub"."""

    plan = catalog.Plan(None, STEPS, [])

    def __init__(self, troubles):
        words = [[*trouble.split(" ", 2), "crash"] for trouble in troubles]
        self.kinds = {(what, int(number)): kind for what, number, kind, *_ in words}

    def failure(self, what, number):
        kind = self.kinds.get((what, number))
        return facts.Failure(kind) if kind else None

    def failed_given_test(self, step):
        failure = self.failure("given", step.number)
        return failure and facts.FailedTest("given", None, failure)

    def check(self, check):
        (step,) = [step for step in STEPS if check in catalog.checks_of([step])]
        failure = self.failure("check", step.number)
        return CheckResult(check, "fail" if failure else "pass", failure)

    def own_tests(self):
        failure = self.failure("own", 0)
        failed = [facts.FailedTest("own", None, failure)] if failure else []
        return facts.SuiteRun(1, 0, failed, [], [])

    def flaky_tests(self):
        return [facts.FlakyTest("flaky", None)] if self.failure("flaky", 0) else []

    def hunt(self, bug):
        return facts.Hunt(bug.id, [] if self.failure("bug", step_of(bug)) else ["test"])

    def is_plantable(self, bug):
        return not self.failure("unplantable", step_of(bug))


def step_of(bug):
    return next(step.number for step in STEPS if bug in catalog.bugs_of([step]))


def described(task):
    if task is None:
        return "nothing"
    parts = [name for name in ("test", "check", "flaky", "bug") if getattr(task, name)]
    return " ".join([*parts, str(task.step.number if task.step else 0)])


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ([], "nothing"),
        (["check 3", "own 0"], "check 3"),
        (["own 0", "check 4"], "test 0"),
        (["check 4", "flaky 0"], "check 4"),
        (["flaky 0", "check 5"], "flaky 0"),
        (["flaky 0", "bug 2"], "flaky 0"),
        (["check 4", "bug 2"], "check 4"),
        (["bug 2", "bug 4"], "bug 2"),
        (["bug 4", "check 5"], "bug 4"),
        (["check 6", "bug 6"], "check 6"),
        # The workspace began at step 2.
        (["bug 1"], "nothing"),
        (["bug 4", "unplantable 4"], "nothing"),
        # A check explains a given test, unless either has only met a stub.
        (["given 4"], "test 4"),
        (["given 4", "check 4"], "test check 4"),
        (["given 4 stub", "check 4"], "test 4"),
        (["given 4 missing import", "check 4"], "test 4"),
        (["given 4", "check 4 stub"], "test 4"),
        (["check 4 stub"], "check 4"),
        # Step 9's checks waive step 7.
        (["given 7"], "nothing"),
        (["given 7", "check 9"], "test 7"),
    ],
)
def test_the_next_task_at_step_4(troubles, task):
    progress = Progress(start=2, furthest=4, part=1)
    assert described(next_task(FakeEvidence(troubles), progress)) == task


@pytest.mark.parametrize(
    ("troubles", "furthest"),
    [([], 10), (["own 0", "bug 5"], 5), (["check 2", "check 3"], 3), (["given 6"], 6)],
)
def test_a_lost_record_is_rebuilt_from_its_first_step(troubles, furthest):
    progress = recovered(FakeEvidence(troubles), Progress(start=3, furthest=3, part=1))
    assert progress == Progress(3, furthest, 1)
