"""A closer look at a failure. It can take a second, so the screen is drawn before it."""

import ast
import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from kata.coach.task_text import explainer_of, in_full
from kata.coach.verdict import Verdict
from kata.coach.why import trace_of
from kata.common.text import function_of
from kata.judge import conclusions
from kata.judge.facts import FailedTest, LineSearch
from kata.judge.jobs.line_search import LineSearchJob
from kata.judge.outline import Outline
from kata.judge.scoring import CheckResult
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox

# The latest search, by what it depends on. Most saves in a row change only the tests.
_latest: dict[str, LineSearch] = {}


def with_a_closer_look(verdict: Verdict, executor: Executor = Sandbox) -> Verdict:
    """Return the same verdict if there is nothing to look for."""
    test, diagnosis = verdict.task.test, verdict.task.diagnosis
    if test and diagnosis and diagnosis.conclusion == conclusions.WRONG:
        return replace(verdict, earlier_change=_earlier_change(test, verdict, executor))
    with contextlib.suppress(Abandoned):
        if result := _unexplained_check(verdict):
            return replace(verdict, line_search=_search(result, verdict, executor))
    return verdict


def _earlier_change(test: FailedTest, verdict: Verdict, executor: Executor) -> str:
    """A call that was made for its result may have changed its object too, as `get` does."""
    function = Outline(verdict.submission).find(function_of(test.name))
    failing = test.failure.chain[0] if test.failure.chain else None
    if not (function and failing):
        return ""
    calls = {
        (call.lineno, name): ast.unparse(call)
        for call, name in _calls_for_a_result(function.node)
        if call.lineno < failing.line and re.search(rf"\b{name}\b", failing.code)
    }
    rows = trace_of(verdict, executor) if calls else []
    changes = [r for r in rows if r.kind == "change" and r.file == failing.file]
    for change in reversed(changes):
        name, _, value = change.text.partition(" = ")
        if call := calls.get((change.line, name)):
            return f"`{call}`, at line {change.line}, had already changed `{name}` to {value}."
    return ""


def _calls_for_a_result(function: ast.AST) -> Iterator[tuple[ast.Call, str]]:
    """Yield each with the name of the object that it is made on."""
    alone = [each.value for each in ast.walk(function) if isinstance(each, ast.Expr)]
    for node in ast.walk(function):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name))) if node not in alone:
                yield node, name


def _unexplained_check(verdict: Verdict) -> CheckResult | None:
    task = verdict.task
    if task.smell or (task.diagnosis and task.diagnosis.conclusion.points_at_the_test):
        return None
    seen = task.test or task.check
    if not (seen and seen.failure) or seen.failure.kind == "stub":
        return None
    topics = in_full(verdict).topics
    failed = [each for each in verdict.checks if _shows_a_fault(each)]
    named = [each for each in failed if each.check.id in topics]
    reached = [each for each in failed if each.check.about in seen.failure.reached]
    if not (named or reached):
        return None
    result = (named or reached)[0]
    assert result.failure
    is_proven = explainer_of(verdict).proven(result.failure, result.check.about)
    return None if is_proven and result.failure.kind != "limit" else result


def _shows_a_fault(result: CheckResult) -> bool:
    return result.failure is not None and result.failure.kind not in ("stub", "review")


def _search(result: CheckResult, verdict: Verdict, executor: Executor) -> LineSearch:
    assert result.failure
    others = [each for each in verdict.checks if each is not result]
    job = LineSearchJob(
        verdict.plan,
        result.check.id,
        {r.check.id: r.reached for r in others if r.status == "pass"},
        {
            r.check.id: r.failure.reached
            for r in others
            if r.failure and _shows_a_fault(r)
        },
        explainer_of(verdict).worth_searching(result.failure, result.check.about),
    )
    key = repr((job, [source.text.rstrip() for source in verdict.submission.code]))
    if key not in _latest:
        with executor(job, verdict.submission) as run:
            found = run.fact(LineSearch)
        _latest.clear()
        _latest[key] = found
    return _latest[key]
