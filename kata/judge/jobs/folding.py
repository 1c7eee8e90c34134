"""A traced run as rows to read, with long loops and long runs of calls folded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from kata.judge.facts import Pile, TraceRow
from kata.text import counted

_MOST_ROWS = 35
T = TypeVar("T")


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
    """Fold more and more, until the rows fit two screens."""
    for most_turns, deepest in [(4, 9), (2, 9), (1, 9), (1, 4), (1, 2)]:
        folder = _Folder(most_turns, deepest)
        rows = [*_fold(0, len(calls) - 3 * most_turns, "earlier call")]
        rows += [
            row for call in calls[-3 * most_turns :] for row in folder.call(call, 0)
        ]
        if len(rows) <= _MOST_ROWS:
            break
    else:
        rows[8 : 9 - _MOST_ROWS] = _fold(0, len(rows) + 1 - _MOST_ROWS, "more row")
    return rows + [TraceRow(0, "fold", "the run is too long to follow")] * cut_short


@dataclass(frozen=True)
class _Folder:
    most_turns: int
    deepest: int

    def call(self, call: Call, depth: int) -> Iterator[TraceRow]:
        called = f"{call.name}({call.arguments})"
        if (call.is_summed_up or depth > self.deepest) and not call.raised:
            gave = f" gave {call.gave}" * (call.gave != "None")
            yield from [TraceRow(depth, "gave", called + gave)] * bool(
                gave or not depth
            )
            return
        yield TraceRow(depth, "call", called, call.file)
        if call.is_summed_up and call.lines:
            call.lines[-1].changes.clear()
        yield from self._lines(call.lines, call.file, depth + 1)
        if call.raised:
            text = (
                "was stopped" if call.raised == "stopped" else f"raised {call.raised}"
            )
            yield TraceRow(depth, "raised", f"{call.name} {text}")
        elif call.gave != "None" or depth:
            yield TraceRow(depth, "gave", f"{call.name} gave {call.gave}")

    def _lines(self, lines: list[Line], file: str, depth: int) -> Iterator[TraceRow]:
        # Each statement, as its turns: one, unless it is a loop.
        statements: list[list[list[Line]]] = []
        for line in lines:
            head = statements[-1][0][0] if statements else None
            if not head or not head.number <= line.number <= head.loop_end:
                statements.append([[]])
            elif line.number == head.number:
                statements[-1].append([])
            statements[-1][-1].append(line)
        for turns in statements:
            # The last turn may only find that the loop is over.
            turns = turns[:-1] if turns[1:] and len(turns[-1]) == 1 else turns
            for turn in self._some(turns, depth, "more turn"):
                if isinstance(turn, TraceRow):
                    yield turn
                    continue
                line = turn[0]
                yield TraceRow(depth, "line", line.code, file, line.number, line.before)
                for call in self._some(line.calls, depth + 1, "more call", spare=2):
                    yield from (
                        self.call(call, depth + 1) if isinstance(call, Call) else [call]
                    )
                for change in line.changes:
                    yield TraceRow(
                        depth + 1, "change", change, file, line.number, line.after
                    )
                yield from self._lines(turn[1:], file, depth)

    def _some(
        self, items: list[T], depth: int, noun: str, spare: int = 0
    ) -> list[T | TraceRow]:
        """Keep the last ones, and the first if there is room."""
        most = self.most_turns + spare
        first, last = min(most - 1, 1), max(most - 2, 1)
        if len(items) <= most:
            return [*items]
        return [
            *items[:first],
            *_fold(depth, len(items) - first - last, noun),
            *items[-last:],
        ]


def _fold(depth: int, count: int, noun: str) -> list[TraceRow]:
    return [TraceRow(depth, "fold", counted(count, noun))] * (count > 0)
