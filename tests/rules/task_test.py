from types import SimpleNamespace

import pytest

from kata import course
from kata.coach.next_task import NO_PAST, Past, advanced, next_task, recovered
from kata.coach.task import Task
from kata.coach.workspace import Progress
from kata.course.rubric import load_rubric
from kata.judge import catalog, facts
from kata.judge.conclusions import EXPECTS_A_MISTAKE
from kata.judge.old_mistake import OldMistake
from kata.judge.scoring import CheckResult

STEPS = course.all_steps()
PLACE = facts.Place("war_test.py", 1, "")
REMOVES = "get_removes_the_card"


def failure(kind="assertion", *visited, **details):
    return facts.Failure(kind, reached=[*visited], **details)


class FakeEvidence:
    """All is well, apart from what is named: `given` and `checks` fail, `bugs` get past.

    Steps are named by number. A check may be named by its id instead.
    """

    def __init__(self, given=(), checks=(), bugs=(), written=(), **others):
        steps = course.steps_through(others.get("part", 1))
        bug_ids = [bug.id for bug in catalog.bugs_of(steps)]
        self.plan = catalog.Plan(load_rubric(), steps, bug_ids)
        self.given, self.checks = (
            each if isinstance(each, dict) else dict.fromkeys(each, failure())
            for each in (given, checks)
        )
        self.bugs, self.get = bugs, others.get
        self.submission = SimpleNamespace(digest="these files")
        self.outline = SimpleNamespace(is_written=lambda method: method in written)

    def given_tests(self, step):
        if step.number not in self.given:
            return facts.GivenRun(step.id, [] if step.is_on_their_own else ["test"])
        failed = facts.FailedTest("given", None, self.given[step.number])
        return facts.GivenRun(step.id, self.get("given_passed", []), failed)

    def check(self, check):
        (step,) = [
            step
            for step in STEPS
            if check.id in [c.id for c in catalog.checks_of([step])]
        ]
        found = self.checks.get(check.id) or self.checks.get(step.number)
        return CheckResult(
            check, self.get("status", "fail") if found else "pass", found
        )

    def own_tests(self):
        failed = (
            [facts.FailedTest("own", None, self.get("own"))] if self.get("own") else []
        )
        return facts.SuiteRun(1, False, [], failed, [], [], self.get("tested", []))

    def tried(self, test):
        own = self.get("own")
        return facts.TriedTest(
            test.name, PLACE, own.reached, own, self.get("correct_runs", [])
        )

    def passing_tests_reaching(self, method):
        if method != self.get("passing_reach"):
            return []
        runs = [facts.CorrectRun("", self.get("on_correct"))]
        return [
            facts.TriedTest("other", PLACE, [method]),
            facts.TriedTest("own", PLACE, [method], None, runs),
        ]

    def smells(self):
        name = self.get("smelly", "other")
        return [facts.Smell(name, None, self.get("smell", ""), self.get("calls", []))]

    def flaky_tests(self):
        return [facts.FlakyTest("flaky", None)] if self.get("flaky") else []

    def bug_run(self, bug):
        return facts.BugRun(bug.id, "" if bug in self.missed() else "test")

    def witness(self, bug):
        return facts.Witness(bug.id, self.get("plantable", True))

    def old_mistake_run(self, mistake):
        catcher = self.get("catcher", "") if mistake.check == REMOVES else ""
        return facts.OldMistakeRun(self.get("fits", True), catcher)

    def missed(self):
        missed = catalog.bugs_of(STEPS[number - 1] for number in self.bugs)
        return missed[self.get("bugs_from", 0) :]


def task_at(furthest, begun, once_green=(), reviewed="", mistakes=(), **troubles):
    progress = Progress(2, furthest, 1, begun, reviewed=reviewed)
    task = next_task(FakeEvidence(**troubles), progress, Past(once_green, mistakes))
    fields = ("test", "diagnosis", "check", "bug", "mistake", "flaky", "smell")
    parts = [name for name in fields if getattr(task, name)]
    return " ".join([task.kind, str(task.step.number), *parts])


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ({}, "finished 9"),
        ({"given": [3], "own": failure()}, "mend code 3 test"),
        # The cause may lie in an earlier step, which their own tests are nearer to.
        (
            {"given": [3], "checks": [2], "own": failure()},
            "check test 4 test diagnosis",
        ),
        ({"given": [3], "checks": [3], "own": failure()}, "mend code 3 test"),
        ({"given": [3, 4], "checks": [2]}, "mend code 3 test"),
        ({"own": failure(), "given": [4]}, "check test 4 test diagnosis"),
        ({"given": [4], "checks": [3]}, "mend code 4 test"),
        ({"checks": [3, 4]}, "write test 3 check"),
        ({"checks": [4], "flaky": 1}, "write test 4 check"),
        ({"flaky": 1, "checks": [5]}, "mend test 4 flaky"),
        ({"flaky": 1, "bugs": [2]}, "mend test 4 flaky"),
        ({"smell": "left a patch", "bugs": [2]}, "mend test 4 smell"),
        ({"bugs": [2, 4]}, "write test 2 bug"),
        ({"bugs": [4], "checks": [5]}, "write test 4 bug"),
        ({"checks": [6], "bugs": [6]}, "write test 6 check"),
        ({"given": [6], "checks": [6], "given_passed": ["a"]}, "mend code 6 test"),
        # The workspace began at step 2.
        ({"bugs": [1]}, "finished 9"),
        ({"bugs": [4], "plantable": False}, "finished 9"),
        # A test that shows nothing comes first only if it is about this step.
        ({"bugs": [4], "calls": ["deal"]}, "mend test 4 bug smell"),
        ({"bugs": [6], "calls": ["str"]}, "mend test 6 bug smell"),
        ({"bugs": [4], "calls": ["compare"]}, "write test 4 bug"),
        ({"given": [4], "calls": ["deal"]}, "mend code 4 test"),
    ],
)
def test_what_comes_first_at_step_4(troubles, task):
    assert task_at(4, 4, **troubles) == task


STUB = failure("stub", "Deck.fill")


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ({}, "refactor 3"),
        ({"checks": [4]}, "refactor 3"),
        ({"written": ["Deck.put"]}, "refactor 3"),
        ({"written": ["Deck.fill"]}, "mend code 4 test"),
        ({"given_passed": ["a"]}, "mend code 4 test"),
        ({"flaky": 1}, "mend test 3 flaky"),
        ({"own": failure()}, "check test 3 test diagnosis"),
        ({"own": STUB}, "mend code 4 test diagnosis"),
        # A feature of their own is no step's, and a test that may be wrong begins none.
        ({"own": failure("stub", "Deck.shuffle")}, "mend code 3 test diagnosis"),
        ({"own": failure("stub", "Deck.peek")}, "mend code 3 test diagnosis"),
        ({"own": failure("crash", "Deck.fill")}, "check test 3 test diagnosis"),
        ({"own": STUB, "once_green": ["own"]}, "mend code 3 test diagnosis"),
    ],
)
def test_a_finished_step_waits_until_the_next_is_begun(troubles, task):
    assert task_at(4, 3, given=[4], **troubles) == task


WHISKER = "closest_win_is_by_a_whisker"


@pytest.mark.parametrize(
    ("step", "begun", "troubles", "task"),
    [
        (14, 13, {"checks": [14]}, "refactor 13"),
        (14, 13, {"bugs": [14]}, "refactor 13"),
        (14, 13, {}, f"finished {len(STEPS)}"),
        # Checks and bugs are asked for in the order in which they are written.
        (15, 15, {"checks": [WHISKER], "bugs": [15]}, "write test 15 bug"),
        (
            15,
            15,
            {"checks": [WHISKER], "bugs": [15], "bugs_from": -1},
            "write test 15 check",
        ),
        (15, 15, {"bugs": [15], "calls": ["commentary"]}, "mend test 15 bug smell"),
        (15, 15, {"bugs": [15], "calls": ["deal"]}, "write test 15 bug"),
        (17, 17, {"checks": [17], "calls": ["beggar"]}, "write test 17"),
        (17, 17, {"checks": [17], "reviewed": "these files"}, "write test 17 check"),
    ],
)
def test_on_their_own(step, begun, troubles, task):
    assert task_at(step, begun, part=3, **troubles) == task


ENTERED = failure("assertion", "Game.play_round")
MISSING = failure("crash", "Game.play_round", owner=facts.Owner("Game", False, []))
IS_OVER = "is_over_knows_the_end"


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ({"given": [7], "checks": [7]}, "finished 9"),
        ({"given": [7], "checks": [7, IS_OVER]}, "finished 9"),
        ({"given": [7], "checks": [9]}, "mend code 7 test"),
        ({"checks": [7, 9]}, "write test 7 check"),
        ({"checks": [7, 9], "written": ["Game.start"]}, "write test 7 check"),
        # A Game of their own design.
        ({"given": [7], "checks": [9], "written": ["Game.start"]}, "mend code 7 check"),
        (
            {"given": {7: ENTERED}, "checks": [9], "written": ["Game.start"]},
            "mend code 7 test",
        ),
        ({"given": [7], "checks": [9], "tested": ["Game.duel"]}, "mend code 7 check"),
        (
            {"given": [7], "checks": [9], "tested": ["Game.leader", "Deck.peek"]},
            "mend code 7 test",
        ),
        (
            {"given": {7: MISSING}, "checks": [9], "written": ["Game.start"]},
            "mend code 7 check",
        ),
        # A helper is asked for while the game is unfinished, or once they use it.
        ({"checks": [9]}, "write test 9 check"),
        ({"checks": ["game_runs"]}, "mend code 9 check"),
        ({"checks": {IS_OVER: failure("stub", "Game.is_over")}}, "finished 9"),
        (
            {"checks": {IS_OVER: failure("expectation", "Game.is_over")}},
            "write test 9 check",
        ),
    ],
)
def test_the_helpers_of_a_game_are_only_a_guide(troubles, task):
    assert task_at(7, 7, **troubles) == task


def test_a_game_of_their_own_design_begins_step_8():
    troubles = {"given": [8], "checks": [9], "written": ["Game.start"]}
    assert task_at(8, 7, **troubles) == "mend code 8 check"


def test_the_method_of_step_7_does_not_begin_step_8():
    assert (
        task_at(8, 7, given=[8], checks=[9], written=["Game.play_round"])
        == "refactor 7"
    )


DEALT = failure("assertion", "Deck.deal")
ON_SOME = [facts.CorrectRun("", None), facts.CorrectRun("a choice", failure())]
EXPECTING_THE_MISTAKE = {
    "checks": [4],
    "passing_reach": "Deck.fill",
    "on_correct": failure(),
}


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ({"own": DEALT, "correct_runs": ON_SOME}, "mend test 4 test diagnosis"),
        (
            {"own": DEALT, "correct_runs": ON_SOME, "checks": [4]},
            "mend code 4 test diagnosis",
        ),
        (
            {"own": DEALT, "correct_runs": ON_SOME, "checks": [4], "status": "blocked"},
            "mend test 4 test diagnosis",
        ),
        ({"own": STUB, "smelly": "own"}, "mend test 4 test diagnosis smell"),
        (EXPECTING_THE_MISTAKE, "mend test 4 diagnosis check"),
        (EXPECTING_THE_MISTAKE | {"on_correct": None}, "write test 4 check"),
        (EXPECTING_THE_MISTAKE | {"status": "blocked"}, "write test 4 check"),
    ],
)
def test_the_diagnosis_of_their_test_is_the_task(troubles, task):
    assert task_at(4, 4, once_green=["own"], **troubles) == task


@pytest.mark.parametrize(
    ("kind", "step", "after"),
    [
        ("mend code", 2, (4, 3)),
        ("write test", 5, (5, 5)),
        ("refactor", 5, (6, 5)),
        ("finished", 9, (10, 9)),
    ],
)
def test_progress_never_goes_back(kind, step, after):
    progress = advanced(Progress(1, 4, 1, 3), Task(kind, STEPS[step - 1]))
    assert (progress.furthest, progress.begun) == after


@pytest.mark.parametrize(
    ("troubles", "furthest", "begun"),
    [({}, 10, 9), ({"own": STUB, "bugs": [5]}, 5, 5), ({"checks": [2, 3]}, 3, 3)],
)
def test_a_lost_record_is_rebuilt_from_its_first_step(troubles, furthest, begun):
    progress = recovered(FakeEvidence(**troubles), Progress(3, 3, 1, 3))
    assert progress == Progress(3, furthest, 1, begun)


def test_a_test_that_expects_the_mistake_is_named_in_the_task():
    task = next_task(
        FakeEvidence(**EXPECTING_THE_MISTAKE), Progress(2, 4, 1, 4), NO_PAST
    )
    assert task.diagnosis.tried.name == "own"
    assert task.diagnosis.conclusion == EXPECTS_A_MISTAKE


@pytest.mark.parametrize(
    ("troubles", "task"),
    [
        ({}, "write test 3 mistake"),
        ({"checks": [4], "bugs": [2]}, "write test 3 mistake"),
        ({"calls": ["get"]}, "mend test 3 mistake smell"),
        ({"given": [4]}, "mend code 4 test"),
        ({"checks": [REMOVES]}, "write test 3 check"),
        ({"catcher": "test"}, "finished 9"),
        ({"fits": False}, "finished 9"),
    ],
)
def test_a_mended_mistake_waits_for_a_test(troubles, task):
    mistakes = [OldMistake(REMOVES, "Deck.get", "", {}, [])]
    assert task_at(4, 4, mistakes=mistakes, **troubles) == task
