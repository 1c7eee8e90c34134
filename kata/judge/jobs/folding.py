"""A traced run as rows to read, with long loops and long runs of calls folded."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from kata.judge.facts import Pile, TraceRow
from kata.text import counted

_MOST_TURNS = 4
_MOST_CALLS = 12
_MOST_ROWS = 600


@dataclass
class Line:
    number: int
    code: str
    # The last line of the loop that it opens, if it does.
    loop_end: int
    calls: list["Call"] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    before: list[Pile] = field(default_factory=list)
    after: list[Pile] | None = None


@dataclass
class Call:
    name: str
    file: str
    arguments: str
    is_summed_up: bool = False
    lines: list[Line] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    gave: str = ""
    raised: str = ""


def rows_of(calls: list[Call], cut_short: bool) -> list[TraceRow]:
    rows = [*_fold(0, len(calls) - _MOST_CALLS, "earlier call")]
    for call in calls[-_MOST_CALLS:]:
        rows += _call_rows(call, 0)
    if len(rows) > _MOST_ROWS:
        rows[100 : 100 - _MOST_ROWS] = _fold(0, len(rows) - _MOST_ROWS, "more row")
    if cut_short:
        rows.append(TraceRow(0, "fold", "the run went on, but is too long to follow"))
    return rows


def _call_rows(call: Call, depth: int) -> Iterator[TraceRow]:
    called = f"{call.name}({call.arguments})"
    if call.is_summed_up and not call.raised:
        if call.gave != "None":
            yield TraceRow(depth, "gave", f"{called} gave {call.gave}")
        elif depth == 0:
            yield TraceRow(depth, "gave", called)
        return
    yield TraceRow(depth, "call", called, call.file)
    if call.is_summed_up and call.lines:
        call.lines[-1].changes.clear()
    yield from _line_rows(call.lines, call.file, depth + 1)
    if call.raised:
        text = "was stopped" if call.raised == "stopped" else f"raised {call.raised}"
        yield TraceRow(depth, "raised", f"{call.name} {text}")
    elif call.gave != "None" or depth:
        yield TraceRow(depth, "gave", f"{call.name} gave {call.gave}")


def _line_rows(lines: list[Line], file: str, depth: int) -> Iterator[TraceRow]:
    index = 0
    while index < len(lines):
        head, turns = lines[index], [[lines[index]]]
        index += 1
        while (
            index < len(lines) and head.number <= lines[index].number <= head.loop_end
        ):
            if lines[index].number == head.number:
                turns.append([])
            turns[-1].append(lines[index])
            index += 1
        # The last turn may only find that the loop is over.
        kept = 2 if len(turns[-1]) > 1 else 3
        folded = len(turns) - 1 - kept if len(turns) > _MOST_TURNS + 1 else 0
        for number, turn in enumerate(turns):
            if number == 1:
                yield from _fold(depth, folded, "more turn")
            if not 1 <= number <= folded:
                yield from _one_line(turn[0], file, depth)
                yield from _line_rows(turn[1:], file, depth)


def _one_line(line: Line, file: str, depth: int) -> Iterator[TraceRow]:
    yield TraceRow(depth, "line", line.code, file, line.number, line.before)
    calls = line.calls
    folded = max(len(calls) - 4, 0) if len(calls) > 6 else 0
    for number, call in enumerate(calls):
        if number == 2:
            yield from _fold(depth + 1, folded, "more call")
        if not 2 <= number < 2 + folded:
            yield from _call_rows(call, depth + 1)
    yield from (
        TraceRow(depth + 1, "change", change, file, line.number, line.after)
        for change in line.changes
    )


def _fold(depth: int, count: int, noun: str) -> Iterator[TraceRow]:
    if count > 0:
        yield TraceRow(depth, "fold", counted(count, noun))
