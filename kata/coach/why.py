"""`kata why`: the failing test or check, line by line."""

from kata.coach.verdict import Verdict
from kata.common.terminal import Row, rows_of, verbatim
from kata.judge.facts import Trace, TraceRow
from kata.judge.jobs.tracing import TraceJob
from kata.runner.job import Abandoned, Executor
from kata.runner.sandbox import Sandbox
from kata.war import sentences

_STYLES = {"call": "bold", "change": "cyan", "raised": "red", "fold": "dim"}
_DEEPEST = 7


def why(verdict: Verdict, executor: Executor = Sandbox) -> list[Row]:
    trace = trace_of(verdict, executor)
    head, seen = around_the_trace(verdict, bool(trace))
    legend = Row(sentences.LEGEND, "dim")
    lines = [legend, Row(""), *(row for each in trace for row in _rows(each)), Row("")]
    return [*head, *(lines if trace else []), *seen]


def around_the_trace(verdict: Verdict, has_trace: bool) -> tuple[list[Row], list[Row]]:
    task = verdict.task
    seen = [
        row for message in verdict.problem.seen[:3] for row in rows_of(message.text)
    ]
    if not has_trace:
        nothing = (
            "No line of yours ran"
            if task.test or task.check
            else "No test or check fails"
        )
        if verdict.own_tests is None:
            nothing = "Python cannot run your files"
        return rows_of(f"{nothing}, so there is nothing to trace."), seen
    is_refereed = not task.test and task.kind == "mend code"
    what = (
        task.test.name
        if task.test
        else f"our check: {task.check and task.check.check.title}"
    )
    stacked = [Row(sentences.STACKED, "dim")] if is_refereed else []
    return [*rows_of(f"Tracing {what}", "bold"), *stacked], seen


def trace_of(
    verdict: Verdict, executor: Executor, can_open: bool = False
) -> list[TraceRow]:
    task, topics = verdict.task, verdict.problem.topics
    trusted = verdict.problem.trusted - {
        *topics,
        *(t.partition(".")[0] for t in topics),
    }
    if task.test:
        given = None if task.row else task.step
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
    indent, style = 2 * min(row.depth, _DEEPEST), _STYLES.get(row.kind, "")
    if row.kind == "line":
        return [verbatim(f"{' ' * indent}{row.line:<3} {row.text}")]
    texts = {"call": f"{row.text}, in {row.file}", "fold": f"... {row.text} ..."}
    return rows_of(
        texts.get(row.kind, row.text),
        style,
        indent=indent + (2 if row.depth else 0),
        hang=4,
    )
