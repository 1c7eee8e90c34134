"""`kata why`: the failing test or check, line by line."""

from collections.abc import Collection
from dataclasses import replace

from kata.coach.task_text import in_full, trusted_in
from kata.coach.verdict import Verdict
from kata.common.errors import KataError
from kata.common.terminal import Row, rows_of, verbatim
from kata.common.text import class_of
from kata.judge.facts import Trace, TraceRow
from kata.judge.jobs.tracing import TraceJob
from kata.judge.outline import Outline
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox
from kata.war import sentences

_STYLES = {"call": "bold", "change": "cyan", "raised": "red", "fold": "dim"}
_DEEPEST = 7
BY_COMMAND = "To see inside a call, name it: `kata why {}`."
BY_KEY = "To see inside every call, press o."


def why(
    verdict: Verdict, opened: Collection[str] = (), how_to_open: str = BY_COMMAND
) -> list[Row]:
    trace = trace_of(verdict, Sandbox, opened)
    rows = heading_of(verdict, bool(trace))
    if trace:
        rows += rows_of(sentences.LEGEND + "\n", "dim")
        rows += [row for each in trace for row in _rows(each)]
        if summed_up := [row.function for row in trace if row.function]:
            rows += rows_of(how_to_open.format(summed_up[-1]), "dim")
        rows.append(Row(""))
    for message in in_full(verdict).seen[:3]:
        rows += rows_of(message.text)
    return rows


def functions_called(name: str, verdict: Verdict) -> list[str]:
    """Take a function, with or without its class, or a class. Nothing stands for all."""
    names = [each.name for each in Outline(verdict.submission).definitions]
    found = [each for each in names if not name or name in (each, *each.split("."))]
    if name and not found and not verdict.obstacle:
        raise KataError(f"Your files have no function or class called {name}.")
    return found


def heading_of(verdict: Verdict, has_trace: bool) -> list[Row]:
    task = verdict.task
    if has_trace and task.test:
        return rows_of(f"Tracing {task.test.name}", "bold")
    if has_trace and task.check:
        rows = rows_of(f"Tracing our check: {task.check.check.title}", "bold")
        if task.kind == "mend code":  # Only the referee's checks need no test.
            rows.append(Row(sentences.STACKED, "dim"))
        return rows
    why_not = "No test or check fails"
    if verdict.obstacle:
        why_not = "Python cannot run your files"
    elif task.test or task.check:
        why_not = "No line of yours could be followed"
    return rows_of(f"{why_not}, so there is nothing to trace.")


def trace_of(
    verdict: Verdict,
    executor: Executor,
    opened: Collection[str] = (),
    can_open: bool = False,
) -> list[TraceRow]:
    task, topics = verdict.task, in_full(verdict).topics
    trusted = trusted_in(verdict).difference(topics, map(class_of, topics))
    if task.test:
        given = None if task.diagnosis else task.step
        job = TraceJob(verdict.plan, task.test.name, given=given)
    elif task.check:
        job = TraceJob(verdict.plan, task.check.check.id, is_check=True)
    else:
        return []
    job = replace(job, trusted=trusted, opened=frozenset(opened), can_open=can_open)
    try:
        with executor(job, verdict.submission) as run:
            return run.fact(Trace).rows
    except Abandoned:
        return []


def _rows(row: TraceRow) -> list[Row]:
    indent = 2 * min(row.depth, _DEEPEST)
    if row.kind == "line":
        return [verbatim(f"{' ' * indent}{row.line:<3} {row.text}")]
    if row.depth:
        indent += 2
    texts = {"call": f"{row.text}, in {row.file}", "fold": f"... {row.text} ..."}
    return rows_of(
        texts.get(row.kind, row.text), _STYLES.get(row.kind, ""), indent=indent, hang=4
    )
