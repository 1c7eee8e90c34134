"""A task in words: what was seen, whose line it is, and what to do."""

from dataclasses import dataclass, field, replace
from itertools import groupby

from kata import course
from kata.coach.task import Task
from kata.judge import catalog
from kata.judge.blame import Blame, miscalled
from kata.judge.evidence import Evidence
from kata.judge.facts import FailedTest, Failure, Opinion, Place
from kata.judge.scoring import CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, at
from kata.results import Finding
from kata.war.readings import RETURN_A_VALUE, RETURN_NOTHING
from kata.war.refactoring import suggestion

_LONGEST_CHAIN = 4


@dataclass
class Problem:
    # Paragraphs. One with a line is followed by that line's code.
    seen: list[Finding]
    next: str
    # The line that is most likely theirs to change, and the method or check at issue.
    place: Finding | None = None
    topics: list[str] = field(default_factory=list)
    # What the evidence shows to be the cause of a crash or a flaw.
    cause: str = ""
    trusted: set[str] = field(default_factory=set)
    # For a missed bug: a call, with its right and its wrong result.
    example: str = ""


def problem_of(task: Task, evidence: Evidence, reached: int) -> Problem:
    steps = evidence.plan.steps[:reached]
    results = [evidence.check(check) for check in evidence.plan.checks_in(steps)]
    explain = notes.explainer(evidence, [r for r in results if not _only_met_a_stub(r)])
    if task.test:
        problem = _failing_test(task, task.test, results, explain)
    elif task.idle:
        gap = task.bug.title if task.bug else ""
        seen = [
            Finding(f"Your tests still pass when {gap}, a bug that we planted.")
        ] * bool(gap)
        idle = notes.smell(task.idle)
        problem = Problem(
            [*seen, Finding(idle.text)],
            "mend that test.",
            at(task.idle.place, "Look at"),
        )
    elif task.check:
        problem = _failed_check(task, task.check, explain)
    elif task.bug:
        problem = _missed_bug(task, evidence)
    elif task.flaky:
        flaky = Finding(f"{task.flaky.name}: {notes.flaky(task.flaky).text}")
        problem = Problem([flaky], "mend that test.", at(task.flaky.place, "Look at"))
    else:
        texts = (
            evidence.submission.program_text,
            "\n".join(s.text for s in evidence.submission.tests),
        )
        idea = suggestion(task.step.number, *texts) or task.step.refactor
        problem = Problem([], f"refactor, while it is green. {idea}")
    problem.trusted = explain.blamer.trusted
    return problem


def _failing_test(
    task: Task, test: FailedTest, results: list[CheckResult], explain: Explainer
) -> Problem:
    failure, opinion, outline = test.failure, task.opinion, explain.blamer.outline
    in_tests = task.kind == "mend test"
    check = None if in_tests else _check_of_the_same_problem(failure, results, explain)
    about = check.check.about if check else ""
    if not check and (not opinion or opinion.verdict == "passes"):
        about = _last_called(failure, task.step.changes) or _named_method(
            test, task.step
        )
    blame = explain.blamer.of(failure, "" if in_tests else about, in_tests=in_tests)
    why = explain.why(failure, blame)
    seen = [explain.test(test)]
    if chain := _chain(failure, explain):
        seen.append(Finding(chain))
    elif source := _source_of_the_value(failure, explain):
        seen.append(
            Finding(
                f"That came from {source.function} ({source.file}, line {source.line})."
            )
        )
    if failure.output.strip():
        seen.append(Finding("It printed:", output=failure.output))
    is_wanted = check is not None or failure.kind != "assertion"
    if opinion and (said := _opinion_in_words(opinion, in_tests, is_wanted)):
        seen.append(Finding(said))
    if check and check.failure and not blame.flaw:
        blame = explain.blamer.of(check.failure, about)
        why = explain.why(check.failure, blame)
        if not blame.flaw:
            seen.append(
                Finding(
                    f"One of our checks fails too. {explain.what_happened(check.failure)}"
                )
            )
    if (
        in_tests
        and opinion
        and opinion.failure
        and opinion.failure.kind != failure.kind
    ):
        theirs = explain.what_happened(replace(opinion.failure, call=""))
        seen.append(Finding(f"On a correct program: {theirs}"))
    seen += [Finding(text) for text in (why, _helpers(blame, failure, explain)) if text]
    place = blame.place or test.place
    action = (
        "mend the test."
        if in_tests or (opinion and outline.is_test_file(place.file))
        else "make it pass."
    )
    if opinion and opinion.verdict == "passes on some" and not is_wanted:
        action = (
            "make the code work that way, if you want it to. Otherwise change the test."
        )
        action = (
            "change the test. It asks for more than the rules do."
            if in_tests
            else action
        )
    topics = [check.check.id] if check else []
    return Problem(
        seen,
        action,
        _pointer(Blame(place)),
        [*topics, place.function, about],
        why if blame.flaw or failure.kind == "crash" else "",
    )


def _failed_check(task: Task, result: CheckResult, explain: Explainer) -> Problem:
    check, failure = result.check, result.failure
    assert failure
    blame = explain.blamer.of(failure, check.about)
    topics = [check.id, check.about]
    if task.kind == "write test" and failure.kind == "stub" and not blame.flaw:
        return Problem(
            [],
            (
                f"write a test in {course.TEST_FILE}, and see it fail. Nothing "
                f"shows this yet: {check.title}"
            ),
            None,
            topics,
        )
    own_design = [
        Finding(
            "Your Game is of your own design, so the given tests of this step are set aside."
        )
    ]
    seen = [
        *(
            own_design
            if check.id not in [c.id for c in catalog.checks_of([task.step])]
            else []
        ),
        Finding(f"But this is not true yet: {check.title}"),
        Finding(explain.what_happened(failure)),
    ]
    seen += [
        Finding(text)
        for text in (
            _chain(failure, explain),
            explain.why(failure, blame),
            _helpers(blame, failure, explain),
        )
        if text
    ]
    action = f"write a test in {course.TEST_FILE} that shows it. See it fail, then mend the code."
    return Problem(
        seen,
        action
        if task.kind == "write test"
        else "mend the code. This part needs no test of yours.",
        _pointer(blame),
        topics,
        explain.why(failure, blame) if blame.flaw or failure.kind == "crash" else "",
    )


def _missed_bug(task: Task, evidence: Evidence) -> Problem:
    assert task.bug
    hunt = evidence.hunt(task.bug)
    seen = [
        "Your code passes our checks of this step. Then we planted a bug in a copy of it.",
        f"Your tests still pass when {task.bug.title}.",
        notes.why_missed(task.bug, hunt),
    ]
    if not hunt.reached:
        seen[-1] += (
            " The code came before its test, which happens. The bug will do as your red."
        )
    action = f"write a test in {course.TEST_FILE} that would fail with that bug."
    return Problem(
        [Finding(text) for text in seen if text],
        action,
        example=evidence.witness(task.bug).story,
    )


def _only_met_a_stub(result: CheckResult) -> bool:
    """A check that a later stub stops says nothing against the method that it is about."""
    failure = result.failure
    return bool(
        failure
        and failure.kind == "stub"
        and failure.chain
        and failure.chain[-1].function != result.check.about
    )


def _check_of_the_same_problem(
    failure: Failure, results: list[CheckResult], explain: Explainer
) -> CheckResult | None:
    """Return the failed check of the method that the test called last, if it has one."""
    blamed = explain.blamer.of(failure).place
    is_in_the_program = blamed and not explain.blamer.outline.is_test_file(blamed.file)
    if failure.kind != "assertion" and (is_in_the_program or failure.kind != "crash"):
        return None  # The crash speaks for itself.
    failed = {
        result.check.about: result
        for result in reversed(results)
        if result.status == "fail" and result.failure and result.failure.kind != "stub"
    }
    called = [*failure.visited, *(each.place.function for each in failure.returns)]
    called += (
        [f"{owner.class_name}.{failure.name}"]
        if (owner := failure.owner)
        else [miscalled(failure)]
    )
    # Python's own text for an object is made without entering any method of theirs.
    called += [
        about
        for about in failed
        if about.endswith(".__str__")
        and any(f"{about.partition('.')[0]} object" in v.shown for v in failure.values)
    ]
    return next((failed[name] for name in reversed(called) if name in failed), None)


def _last_called(failure: Failure, methods: list[str]) -> str:
    called = [each.place.function for each in failure.returns]
    return next((name for name in reversed(called) if name in methods), "")


def _named_method(test: FailedTest, step: course.Step) -> str:
    """A given test is named after its method."""
    if not test.place.file.startswith("steps/"):
        return ""
    named = [m for m in step.changes if m.partition(".")[2].strip("_") in test.name]
    return (named or step.changes)[0]


def _source_of_the_value(failure: Failure, explain: Explainer) -> Place | None:
    if failure.kind != "assertion" or not failure.chain:
        return None
    outline = explain.blamer.outline
    at_that_line = [
        r.place for r in failure.returns if r.test_line == failure.chain[0].line
    ]
    theirs = [place for place in at_that_line if not outline.is_test_file(place.file)]
    named = [
        p
        for p in theirs
        if f"{p.function.rpartition('.')[2].strip('_')}(" in failure.chain[0].code
    ]
    suspect = [p for p in named if p.function not in explain.blamer.trusted]
    return suspect[-1] if suspect and len(failure.chain) == 1 else None


def _chain(failure: Failure, explain: Explainer) -> str:
    outline = explain.blamer.outline
    frames = [
        p
        for p in failure.chain
        if not outline.is_test_file(p.file) and "<" not in p.function
    ]
    calls = [
        call for call, _ in groupby(f"{p.function} (line {p.line})" for p in frames)
    ]
    if not calls or (len(calls) == 1 and failure.kind == "stub"):
        return ""
    if len(calls) > _LONGEST_CHAIN:
        calls[2:-2] = ["..."]
    return f"In {frames[-1].file}: {' > '.join(calls)}."


def _helpers(blame: Blame, failure: Failure, explain: Explainer) -> str:
    """Where only the method is known, the slip may be in a helper that it called."""
    if blame.flaw or not blame.place or not blame.place.code.startswith("def "):
        return ""
    owner, outline = blame.place.function.partition(".")[0], explain.blamer.outline
    ran = [
        outline.find(name) for name in failure.visited if name.startswith(f"{owner}.")
    ]
    helpers = [
        f"`{d.node.name}` (line {d.node.lineno})"
        for d in ran
        if d
        and d.name not in RETURN_A_VALUE
        and d.node.name not in RETURN_NOTHING
        and d.name != blame.place.function
    ]
    return f"Your helpers ran too: {', '.join(helpers[:4])}." if helpers else ""


def _opinion_in_words(opinion: Opinion, in_tests: bool, is_wanted: bool) -> str:
    choice = opinion.choices[0] if opinion.choices else ""
    match opinion.verdict:
        case "passes":
            return (
                "Your test is good: it passes on every correct program that we tried."
            )
        case "passes on some" if not in_tests and is_wanted:
            return "Your test is good: a correct program can pass it."
        case "passes on some":
            return (
                "Some correct programs pass this test, and some do not. The rules "
                f"leave open {choice}."
            )
        case "fails alike":
            return (
                "The test is at fault: it fails in the same way on every correct "
                "program that we tried."
            )
        case "fails" if in_tests:
            return (
                "It fails on every correct program that we tried too, so look at "
                "the test first."
            )
    return ""


def _pointer(blame: Blame) -> Finding | None:
    return at(blame.place, "Look at") if blame.place else None
