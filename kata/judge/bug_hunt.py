"""The job that runs a student's tests, and then plants the named bugs in front of them."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from kata import course
from kata.author import Bug
from kata.course import Step
from kata.judge import catalog
from kata.judge.explain import at_definition
from kata.judge.habits import habit_notes, open_program, stumble_notes
from kata.judge.own_tests import Change, OwnTests, failure_of
from kata.judge.planting import Planter, trace_of
from kata.judge.smells import smells_in
from kata.judge.stand_ins import StandIns
from kata.results import BugResult, Json, TestFailure
from kata.runner.child import Child
from kata.runner.inside import Bench
from kata.runner.limits import CHECK_SECONDS, TEST_STEPS
from kata.runner.suite import Outcome, Suite, with_suite
from kata.submission import Source


@dataclass(frozen=True)
class BugHunt:
    bug_ids: list[str]
    # The steps whose given tests are run too.
    given: list[Step] = field(default_factory=list)
    stand_ins: list[str] = field(default_factory=list)
    most_catchers: int = 1

    def __call__(self, bench: Bench) -> None:
        if open_program(bench):
            with_suite(bench, lambda suite: self._hunt(bench, suite))

    def _hunt(self, bench: Bench, suite: Suite) -> None:
        steps = self.given or course.graded_steps()
        bugs = [bug for bug in catalog.bugs_of(steps) if bug.id in self.bug_ids]
        planter = Planter(bench.loader, bugs)
        suite.before_each = planter.memory.clear

        def load() -> None:
            StandIns(bench.loader, self.stand_ins).load()
            planter.install()

        own = OwnTests(bench, suite, load)
        own.run_once()
        notes = own.import_notes + habit_notes(bench)
        count = len(own.tests)
        bench.answer("own", {"count": count, "failures": own.failures, "notes": notes})
        for step in self.given:
            bench.answer(f"given {step.id}", _given_failure(step, bench, suite))
            bench.answer(f"habits {step.id}", habit_notes(bench))
        bench.answer("smells", smells_in(bench.loader.submission))
        bench.answer("unreliable", own.unreliable())
        for bug in bugs:
            bench.answer(f"bug {bug.id}", self._plant(bug, planter, own))

    def _plant(self, bug: Bug, planter: Planter, own: OwnTests) -> BugResult:
        @contextlib.contextmanager
        def planted(_: bool) -> Iterator[None]:
            planter.active = bug
            try:
                yield
            finally:
                planter.active = None

        trace = trace_of(bug)
        result = BugResult(bug.id, bug.subject, bug.title, bug.hint)
        # Tests written for the student's own class may not run on a stand-in.
        blocked = bool(self.stand_ins) and any(
            outcome.result == "crash" and trace in outcome.visited
            for outcome in own.baseline.values()
        )
        if not own.meeting(trace):
            why = f"No passing test of yours calls {_as_called(bug.method)} itself."
            return replace(result, why=why, blocked=blocked)
        change = Change(bug.id, trace, planted)
        spoiled = own.noticing(change, _by_assertion, self.most_catchers)
        by = [
            outcome.test.name
            for outcome in filter(_by_assertion, spoiled or [])
            if own.notices_whatever_the_luck(outcome, change)
        ]
        if by:
            return replace(result, by=by)
        return replace(result, why=_why_missed(spoiled), blocked=blocked)


def result_of(bug: Bug, child: Child) -> BugResult:
    return BugResult(**child.answer(f"bug {bug.id}"))


def _by_assertion(outcome: Outcome) -> bool:
    return outcome.result == "assertion"


def _as_called(method: str) -> str:
    class_name, _, name = method.partition(".")
    special = {
        "__init__": f"`{class_name}(...)`",
        "__str__": f"`str()` on a {class_name}",
    }
    return special.get(name, f"`{method}`")


def _why_missed(spoiled: list[Outcome] | None) -> str:
    only_asserts = "but only a failed assertion counts as noticing."
    if spoiled is None:
        return f"With the bug your test file crashed as it was imported, {only_asserts}"
    if not spoiled:
        return ""
    name, result = spoiled[0].test.name, spoiled[0].result
    if result == "assertion":
        return f"{name} notices it only by luck."
    did = "never finished"
    if result == "crash":
        did = f"crashed with {type(spoiled[0].error).__name__}"
    return f"With the bug {name} {did}, {only_asserts}"


def _given_failure(step: Step, bench: Bench, suite: Suite) -> Json | None:
    """Run the course's copy of the given tests, whatever became of the workspace's."""
    path, loader = step.given_tests, bench.loader
    source = Source(path.stem, f"steps/{step.id}/{path.name}", path.read_text("utf-8"))
    loader.add(source)
    loader.load()
    tests = suite.collect([source], fixtures=False)
    for note in stumble_notes(
        [s for s in loader.stumbles if s.source == source], loader
    ):
        missing = re.search(r"cannot import name '(\w+)'", note.text)
        text = f"{course.CODE_FILE} has no {missing[1]} yet." if missing else note.text
        failure = TestFailure("its import line", replace(note, text=text))
        return {"failure": failure, "result": "stub"}
    outcomes = suite.run(
        tests, lambda _: TEST_STEPS // 3, label="given", seconds=CHECK_SECONDS
    )
    for outcome in outcomes:
        if outcome.result != "passed":
            failure = _at_their_method(failure_of(outcome, bench), step, source, bench)
            is_stub = isinstance(outcome.error, NotImplementedError)
            return {"failure": failure, "result": "stub" if is_stub else outcome.result}
    return None


def _at_their_method(
    failure: TestFailure, step: Step, given: Source, bench: Bench
) -> TestFailure:
    """Point at the student's method that the test is named after, not at the test."""
    finding = failure.finding
    if finding.file != given.name:
        return failure
    named = [m for m in step.changes if m.partition(".")[2].strip("_") in failure.name]
    text = f"The test says: {finding.code}\n{finding.text.replace('This line', 'That')}"
    moved = at_definition(text, (named or step.changes)[0], bench.loader)
    return TestFailure(failure.name, replace(moved, output=finding.output))
