"""`kata why`: the failing test or check, line by line."""

from kata.coach.task_text import in_full, trusted_in
from kata.coach.verdict import Verdict
from kata.common.terminal import Row, rows_of, verbatim
from kata.common.text import class_of
from kata.judge.facts import Trace, TraceRow
from kata.judge.jobs.tracing import TraceJob
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox
from kata.war import sentences

_STYLES = {"call": "bold", "change": "cyan", "raised": "red", "fold": "dim"}
_DEEPEST = 7


def why(verdict: Verdict) -> list[Row]:
    trace = trace_of(verdict, Sandbox)
    rows = heading_of(verdict, bool(trace))
    if trace:
        rows += rows_of(sentences.LEGEND + "\n", "dim")
        rows += [row for each in trace for row in _rows(each)]
        rows.append(Row(""))
    for message in in_full(verdict).seen[:3]:
        rows += rows_of(message.text)
    return rows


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
    verdict: Verdict, executor: Executor, can_open: bool = False
) -> list[TraceRow]:
    task, topics = verdict.task, in_full(verdict).topics
    trusted = trusted_in(verdict).difference(topics, map(class_of, topics))
    if task.test:
        given = None if task.diagnosis else task.step
        job = TraceJob(verdict.plan, task.test.name, False, given, trusted, can_open)
    elif task.check:
        job = TraceJob(verdict.plan, task.check.check.id, True, None, trusted, can_open)
    else:
        return []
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
