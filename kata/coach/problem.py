"""A task in words: what was seen, whose line it is, and what to do."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from kata import course
from kata.coach.task import Task
from kata.judge import catalog, ruling
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Failure, Place
from kata.judge.scoring import CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, at, trusted_by, what_happened
from kata.results import Finding
from kata.war import words
from kata.war.readings import PROMISED_NAMES

_LONGEST_CHAIN = 4
_ON_THEIR_OWN = (
    "take the next test from your list. When you are done, ask for the review."
)


@dataclass
class Problem:
    # Paragraphs. One with a line is followed by that line's code.
    seen: list[Finding]
    next: str
    # The line that is most likely theirs to change, and the method or check at issue.
    place: Finding | None = None
    topics: list[str] = field(default_factory=list)
    # What the evidence shows to be the cause.
    cause: str = ""
    trusted: set[str] = field(default_factory=set)
    # For a missed bug: a call, with its right and its wrong result.
    example: str = ""
    # What a student who is on their own sees instead, until they ask for a hint.
    brief: "Problem | None" = None


def problem_of(task: Task, evidence: Evidence, reached: int) -> Problem:
    checks = evidence.plan.checks_in(evidence.plan.through(reached))
    if task.test:
        checks = catalog.bearing_on(task.test.failure.reached, checks)
    # A check that a later stub stops says nothing against the method that it is about.
    results = [
        r for r in map(evidence.check, checks) if {*_stubs_met(r)} <= {r.check.about}
    ]
    explain = Explainer(evidence.outline, trusted := trusted_by(results))
    missed = (
        [f"Your tests still pass when {task.bug.title} (a planted bug)."]
        if task.bug
        else []
    )
    if task.test:
        problem = _failing_test(task, task.test, results, explain)
    elif task.row and task.ruling and task.check and task.check.failure:
        seen = _told(
            task.ruling.sentence(task.row.name), what_happened(task.check.failure)
        )
        problem = Problem(seen, task.ruling.next, _pointer(task.row.place))
    elif note := (task.idle and notes.smell(task.idle)) or (
        task.flaky and notes.flaky(task.flaky)
    ):
        problem = Problem(_told(*missed, note.text), "mend that test.", note)
    elif task.check:
        problem = _failed_check(task, task.check, explain)
    elif task.bug:
        hunt, example = evidence.hunt(task.bug), evidence.witness(task.bug).story
        how = (
            "strengthen a test or add one, so that it"
            if hunt.callers
            else "write a test that"
        )
        seen = _told(*missed, notes.why_missed(task.bug, hunt))
        problem = Problem(seen, f"{how} would fail with that bug.", example=example)
    elif task.kind == "write test":
        problem = Problem([], _ON_THEIR_OWN)
    else:
        problem = Problem([], f"refactor, while it is green. {task.step.refactor}")
    if course.step_numbered(reached).is_on_their_own:
        problem.brief = _brief(task, evidence)
    return replace(problem, trusted=trusted)


def _brief(task: Task, evidence: Evidence) -> Problem | None:
    if (
        task.test
        and task.row
        and task.test.failure.kind not in ("limit", "memory", "exit")
    ):
        lines = evidence.pytests_report(task.test)
        report = [Finding("", output="\n".join(lines))]
        return Problem(report, "read pytest's report, and decide.") if lines else None
    if task.check and not (task.row or task.idle) and task.step.supplies:
        return Problem([], f"make this true. {task.check.check.title}")
    return None


def _failing_test(
    task: Task, test: FailedTest, results: list[CheckResult], explain: Explainer
) -> Problem:
    failure, verdict = test.failure, task.ruling
    in_tests = verdict is not None and verdict.points_at_the_test
    seen = [explain.test(test), *_told(_chain(failure, explain))]
    seen += [Finding("It printed:", output=failure.output)] * bool(
        failure.output.strip()
    )
    seen += _told(verdict.sentence(test.name) if verdict else "")
    if task.idle:
        smell = notes.smell(task.idle)
        return Problem([*seen, *_told(smell.text)], ruling.FLAWED.next, smell)
    usual = (
        task.row.readings[0].failure if task.row and verdict == ruling.WRONG else None
    )
    # A line or a name of the solution is none of theirs.
    if usual and usual.error != "AttributeError":
        failure = replace(
            usual, chain=[p for p in usual.chain if p.file == test.place.file], call=""
        )
        there = explain.test(replace(test, failure=failure))
        if (there.line, usual.message, usual.values) != (
            seen[0].line,
            test.failure.message,
            test.failure.values,
        ):
            seen += _told(f"On a correct program, at line {there.line}: {there.text}")
    check = None if in_tests else _check_of_the_same_problem(failure, results, explain)
    about = check.check.about if check else _last_called(test, task.step, explain)
    place, why = explain.blame(failure, about, in_tests=in_tests)
    if check and check.failure:
        seen += _told(f"One of our checks fails too. {what_happened(check.failure)}")
        place, why = explain.blame(check.failure, about)
    is_a_guess = (
        verdict == ruling.UNTRIED and about in explain.trusted and not (check or why)
    )
    place = place if place and not is_a_guess else test.place
    if verdict == ruling.LEFT_BEHIND and not (check or why):
        return Problem(seen, verdict.next)  # The cause lies in an earlier test's run.
    seen += _told(why, _helpers(place, failure, explain))
    topics = [check.check.id] if check else []
    action = (verdict or ruling.GOOD).next
    return Problem(seen, action, _pointer(place), [*topics, place.function, about], why)


def _failed_check(task: Task, result: CheckResult, explain: Explainer) -> Problem:
    check, failure = result.check, result.failure
    assert failure
    topics = [check.id, check.about]
    is_set_aside = check.id not in [each.id for each in catalog.checks_of([task.step])]
    is_begun = explain.outline.is_written(check.about)
    if is_set_aside and not is_begun:
        return Problem(_told(words.OWN_DESIGN), words.CARRY_ON, None, topics)
    if task.kind == "write test" and failure.kind == "stub" and not is_begun:
        action = f"write a test in {task.step.test_file}, and see it fail."
        return Problem(
            [], f"{action} Nothing shows this yet: {check.title}", None, topics
        )
    place, why = explain.blame(failure, check.about)
    seen = _told(
        words.OWN_DESIGN * is_set_aside,
        f"But this is not true yet: {check.title}",
        what_happened(failure),
        _chain(failure, explain),
        why,
        _helpers(place, failure, explain),
    )
    file = task.step.test_file
    action = f"write a test in {file} that shows it. See it fail, then mend the code."
    if task.kind != "write test":
        action = "mend the code. This part needs no test of yours."
    return Problem(seen, action, _pointer(place), topics, why)


def _stubs_met(result: CheckResult) -> list[str]:
    failure = result.failure
    return (
        [p.function for p in failure.chain[-1:]]
        if failure and failure.kind == "stub"
        else []
    )


def _check_of_the_same_problem(
    failure: Failure, results: list[CheckResult], explain: Explainer
) -> CheckResult | None:
    """Return a failed check of a method that the test reached, or else of such a class."""
    inside = [p for p in failure.chain[-1:] if not explain.outline.is_test_file(p.file)]
    if any(failure.kind == "stub" or p.function not in explain.trusted for p in inside):
        return None  # The crash speaks for itself.
    failed = [r for r in results if r.status == "fail" and _is_of_code(r, explain)]
    names = [name for name in failure.reached[::-1] if name not in explain.trusted]
    if failure.kind == "assertion":
        names += [name.partition(".")[0] for name in names]
    found = (
        r for name in names for r in failed if name in (r.check.about, r.check.subject)
    )
    return next(found, None)


def _is_of_code(result: CheckResult, explain: Explainer) -> bool:
    """A method that is a stub or is not there says nothing about another."""
    about, failure = result.check.about, result.failure
    is_special = about.endswith("__") and failure is not None and failure.kind != "stub"
    return is_special or (explain.outline.is_written(about) and not _stubs_met(result))


def _last_called(test: FailedTest, step: course.Step, explain: Explainer) -> str:
    """Prefer a method that no check vouches for, then one that the failing line names."""
    code = " ".join(p.code for p in test.failure.chain if p.file == test.place.file)

    def likelihood(name: str) -> tuple[bool, ...]:
        is_named = f"{name.rpartition('.')[2].strip('_')}(" in code
        is_suspect = name not in explain.trusted and not name.endswith("__init__")
        return is_suspect, is_named, name in step.changes

    classes = {each.name for each in explain.outline.program}
    reached = [n for n in test.failure.reached if n.partition(".")[0] in classes]
    return max(reached[::-1] or step.changes[:1], key=likelihood)


def _chain(failure: Failure, explain: Explainer) -> str:
    frames = [p for p in failure.chain if not explain.outline.is_test_file(p.file)]
    named = [f"{p.function} (line {p.line})" for p in frames if "<" not in p.function]
    calls = [call for call, _ in groupby(named)]
    if not calls or (len(calls) == 1 and failure.kind in ("stub", "limit")):
        return ""
    if len(calls) > _LONGEST_CHAIN:
        calls[2:-2] = ["..."]
    return f"In {frames[-1].file}: {' > '.join(calls)}."


def _helpers(place: Place | None, failure: Failure, explain: Explainer) -> str:
    """Where only the method is known, the slip may be in a helper that it called."""
    if not place or place.code[:4] != "def " or place.file in course.supplied():
        return ""
    owner = place.function.partition(".")[0]
    ran = [
        explain.outline.find(n) for n in failure.reached if n.startswith(f"{owner}.")
    ]
    own = [
        d for d in ran if d and d.node.name not in PROMISED_NAMES and d.place() != place
    ]
    helpers = ", ".join(f"`{d.node.name}` (line {d.node.lineno})" for d in own[:4])
    return f"Your helpers ran too: {helpers}." if helpers else ""


def _told(*texts: str) -> list[Finding]:
    return [Finding(text) for text in texts if text]


def _pointer(place: Place | None) -> Finding | None:
    return at(place, "") if place else None
