"""Grading one submission. The result is the JSON of `kata check`."""

from collections.abc import Iterator
from dataclasses import replace

from kata.common.errors import KataError
from kata.common.message import Message
from kata.common.text import class_of
from kata.course.rubric import Rubric
from kata.judge import catalog, facts, mutants
from kata.judge.advice import Advice, advice_on
from kata.judge.bug_results import run_with_bugs
from kata.judge.diagnosis import diagnose
from kata.judge.evidence import Evidence
from kata.judge.outline import Outline
from kata.judge.pasted_tests import pasted_tests
from kata.judge.report_json import Report, json_of
from kata.judge.report_types import (
    ReportJson,
)
from kata.judge.scoring import BugResult, CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, helpers_cleared_by, trusted_by
from kata.judge.wording.failing_test import notes_on_failures
from kata.runner.job import Abandoned, Executor
from kata.runner.limits import TEST_SECONDS
from kata.runner.sandbox import Sandbox
from kata.submission import Submission

_MOST_FLAKY = 50


def judge(
    submission: Submission,
    rubric: Rubric,
    *,
    figures: bool = False,
    executor: Executor = Sandbox,
) -> ReportJson:
    plan = catalog.grading_plan(rubric)
    report = Report(
        [CheckResult(check, "blocked") for check in plan.marked_checks],
        [BugResult(bug) for bug in plan.bugs],
        Explainer(Outline(submission)),
        list(submission.notes),
    )
    if submission.problem:
        report.could_not_run(Message(submission.problem))
        return json_of(report, submission, plan.rubric)
    wants_figures = figures or plan.rubric.weighs_figures
    try:
        with Evidence(submission, plan, executor) as evidence:
            _fill_in(report, evidence)
        if wants_figures and report.ran and submission.tests and plan.bugs:
            if executor is Sandbox:
                _add_figures(report, evidence)
            else:
                report.hold_back("It counts mutmut or coverage, which cannot run here.")
    except Abandoned as reason:
        report.hold_back(f"The judge had to give up: {reason}.")
    return json_of(report, submission, plan.rubric)


def _fill_in(report: Report, evidence: Evidence) -> None:
    pasted_tests(evidence.outline)  # The children that run the tests inherit this work.
    failure = evidence.import_failure()
    report.limits = evidence.limits
    if failure:
        report.could_not_run(report.explain.failure(failure))
        report.refused_line = failure.last_call
        return
    report.ran = True
    problems = evidence.import_problems()
    for problem in problems:
        if problem.stops_python and problem.place.line:
            why = notes.import_problem(problem, report.explain)
            report.attention.append(f"Fails on import. {why}")
            break
    results = [evidence.check(check) for check in evidence.plan.checks]
    report.checks = [evidence.check(check) for check in evidence.plan.marked_checks]
    report.explain = Explainer(
        evidence.outline, trusted_by(results), helpers_cleared_by(results)
    )
    report.advice = _advice(report, evidence)
    failures = [result.failure for result in report.checks if result.failure]
    on_tests, our_limit = [], ""
    if evidence.plan.bugs and evidence.submission.tests:
        report.bugs, flaky = run_with_bugs(evidence)
        on_tests = _notes_on_tests(report, evidence, flaky)
        our_limit = _our_limit(report.bugs, evidence.own_tests())
        failures += [test.failure for test in evidence.own_tests().failed]
    elif evidence.plan.bugs:
        report.why_no_tests = Message("No tests of your own were found.")
    report.notes = [
        *_earlier_faults(results, report),
        *notes.on_the_work(
            evidence.outline, evidence.import_problems(), evidence.asides()
        ),
        *on_tests,
    ]
    report.other_helpers = _other_helpers(report, evidence)
    _name_unusable_files(report, evidence, problems)
    if our_limit:
        report.hold_back(our_limit)
    if refused := _refused_by_python(evidence.import_problems(), failures):
        report.refused_line = refused.last_call
        cause = str(report.explain.failure(refused))
        if not any(cause in said for said in report.attention):
            report.attention.append(cause)


def _advice(report: Report, evidence: Evidence) -> list[Advice]:
    """A line that is at fault needs mending, and not tidying."""
    told = [report.explain.check(r) for r in report.checks if r.status == "fail"]
    faulty = {(message.file, message.line) for message in told}
    advice = advice_on(evidence.submission)
    return [a for a in advice if (a.found.place.file, a.found.place.line) not in faulty]


def _earlier_faults(results: list[CheckResult], report: Report) -> Iterator[Message]:
    for result in results:
        if result.status == "fail" and result not in report.checks:
            fault = report.explain.check(result)
            yield replace(fault, text=f"{fault.text} This is from an earlier step.")


def _other_helpers(report: Report, evidence: Evidence) -> list[str]:
    """Return the suggested methods that a working program does without, or has in another form."""
    passes = [result.status == "pass" for result in report.checks]
    suggested = catalog.bugs_of_helpers(evidence.plan.rubric)
    found = []
    for bug in evidence.plan.bugs:
        if bug.id in suggested and any(passes):
            witness = evidence.witness(bug)
            # In a faulty program, the helper may be the lesson's, with a mistake in it.
            is_another = all(passes) or witness.does_not_fit
            if is_another and not witness.is_plantable:
                found.append(bug.about)
    return list(dict.fromkeys(found))


def _name_unusable_files(
    report: Report, evidence: Evidence, problems: list[facts.ImportProblem]
) -> None:
    """Code that the marked steps supplied may be missing, or unable to run."""
    sources = {f"{source.module}.py": source for source in evidence.submission.code}
    broken = {each.place.file: each for each in problems if not each.place.line}
    for step in evidence.plan.rubric.marked_steps:
        for name in set(step.supplies) - {step.test_file}:
            if name not in sources:
                report.could_not_run(Message(f"{name} is missing."))
            elif problem := broken.get(sources[name].name):
                report.could_not_run(notes.import_problem(problem, report.explain))
            else:
                continue
            report.unusable.append(name)


def _our_limit(bugs: list[BugResult], own: facts.SuiteRun) -> str:
    """Return a limit of ours that may have cost this work marks."""
    if all(bug.caught or bug.blocked for bug in bugs):
        return ""
    if own.is_cut_off:
        return f"Only the first {own.count:,} tests were run."
    for test in own.failed:
        if test.failure.by_the_clock:
            return f"{test.name} was stopped after {TEST_SECONDS} seconds."
    return ""


def _refused_by_python(
    problems: list[facts.ImportProblem], later: list[facts.Failure]
) -> facts.Failure | None:
    """Return a line that cannot load, or that wants what the standard library lacks."""
    refused = [p.failure for p in problems if p.failure and p.failure.stops_loading]
    refused += [failure for failure in later if failure.is_beyond_the_library]
    return next((failure for failure in refused if failure.chain), None)


def _notes_on_tests(
    report: Report, evidence: Evidence, flaky: list[facts.FlakyTest]
) -> list[Message]:
    own, checks = evidence.own_tests(), evidence.plan.checks
    flaky_names = [each.name for each in flaky]
    failed = [
        (test, diagnose(test, evidence, checks))
        for test in own.failed
        if test.name not in flaky_names
    ]
    found = notes_on_failures(failed, list(map(evidence.check, checks)), report.explain)
    found += map(notes.flaky, flaky[:_MOST_FLAKY])
    if not (own.passed or any(bug.caught for bug in report.bugs)):
        report.why_no_tests = _why_no_tests(own, report.explain)
    if not own.count:
        report.attention.append(f"The tests earn nothing. {report.why_no_tests}")
    for copy in own.classes:
        if copy.function in {bug.subject for bug in evidence.plan.bugs}:
            said = f"{copy.file} tests its own copy of {copy.function}. Import yours instead."
            found.append(Message(said))
            report.attention.append(said)
    return found


def _why_no_tests(own: facts.SuiteRun, explain: Explainer) -> Message:
    for problem in own.problems:
        if problem.stops_python:
            return notes.import_problem(problem, explain)
    if own.count:
        return Message("None of your tests passes, so none can show a planted bug.")
    return Message("No test ran. A test is a function whose name starts with `test`.")


def _add_figures(report: Report, evidence: Evidence) -> None:
    from kata.judge.figures import measure

    rubric = evidence.plan.rubric
    classes = {bug.subject for bug in evidence.plan.bugs}
    unmarked = catalog.unmarked_methods(rubric)

    def wanted(function: str) -> bool:
        return class_of(function) in classes and function not in unmarked

    ignored = []
    if rubric.weighs_figures:
        ignored += [smell.name for smell in evidence.smells() if smell.cannot_fail]
        ignored += [test.name for test in pasted_tests(evidence.outline)]
    try:
        figures = measure(evidence.submission, wanted=wanted, ignored_tests=ignored)
    except KataError as error:
        report.notes.append(Message(str(error)))
        if rubric.weighs_figures:
            report.attention.append(str(error))
        return
    if mutants.is_installed():
        report.figures["mutation"] = figures.mutation()
    elif rubric.weights["mutation"]:
        report.hold_back(mutants.NOT_INSTALLED)
    report.figures["coverage"] = figures.coverage()
