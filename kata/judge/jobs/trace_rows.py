"""A traced run as rows to read, with long loops and long runs of calls folded."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import TypeVar

from kata.common.text import counted
from kata.judge.facts import Pile, TraceRow

T = TypeVar("T")


@dataclass
class Line:
    number: int
    code: str
    # The last line of the loop that it opens, if it does.
    loop_end: int
    calls: list["TracedCall"] = field(default_factory=list)
    changes: list[str] = field(default_factory=list)
    before: list[Pile] = field(default_factory=list)
    after: list[Pile] | None = None


@dataclass
class TracedCall:
    name: str
    file: str
    arguments: str
    is_summed_up: bool = False
    lines: list[Line] = field(default_factory=list)
    variables: dict[str, str] = field(default_factory=dict)
    gave: str = ""
    raised: str = ""


def rows_of(
    calls: list[TracedCall], cut_short: bool, can_open: bool, most: int
) -> list[TraceRow]:
    """Fold more and more, until there are at most so many rows."""
    for most_turns, deepest in [(4, 9), (2, 9), (1, 9), (1, 4), (1, 2)]:
        if len(_Shortener(most_turns, deepest, False).calls(calls)) <= most:
            break
    shortener = _Shortener(most_turns, deepest, can_open)
    rows = shortener.calls(calls)
    if len(rows) > most:
        middle = slice(8, 9 - most)
        rows[middle] = [
            shortener.fold(0, counted(len(rows[middle]), "more row"), rows[middle])
        ]
    if cut_short:
        rows.append(TraceRow(0, "fold", "the run is too long to follow"))
    return rows


@dataclass(frozen=True)
class _Shortener:
    most_turns: int
    deepest: int
    can_open: bool

    def calls(self, calls: list[TracedCall]) -> list[TraceRow]:
        shown = 3 * self.most_turns
        rows = [row for call in calls[-shown:] for row in self.call(call, 0)]
        if earlier := calls[:-shown]:
            hidden = (row for call in earlier for row in self.call(call, 0))
            rows.insert(0, self.fold(0, counted(len(earlier), "earlier call"), hidden))
        return rows

    def fold(self, depth: int, text: str, rows: Iterable[TraceRow]) -> TraceRow:
        return TraceRow(depth, "fold", text, folded=[*rows] if self.can_open else [])

    def call(self, call: TracedCall, depth: int) -> Iterator[TraceRow]:
        called = f"{call.name}({call.arguments})"
        gave = "" if call.gave == "None" else f" gave {call.gave}"
        if call.is_summed_up and not call.raised:
            if gave or not depth or self.can_open:
                yield TraceRow(depth, "gave", called + gave, function=call.name)
        elif depth > self.deepest and not call.raised:
            inside = replace(self, deepest=depth)._opened(call, called, depth)
            fold = self.fold(depth, called + gave, inside)
            yield replace(fold, kind="gave", function=call.name)
        else:
            yield from self._opened(call, called, depth)

    def _opened(self, call: TracedCall, called: str, depth: int) -> Iterator[TraceRow]:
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
            turn_rows = partial(self._turn, file=file, depth=depth)
            yield from self._some(turns, turn_rows, depth, "more turn", self.most_turns)

    def _turn(self, turn: list[Line], file: str, depth: int) -> Iterator[TraceRow]:
        line, inner = turn[0], depth + 1
        yield TraceRow(depth, "line", line.code, file, line.number, line.before)
        call_rows = partial(self.call, depth=inner)
        yield from self._some(
            line.calls, call_rows, inner, "more call", self.most_turns + 2
        )
        for change in line.changes:
            yield TraceRow(inner, "change", change, file, line.number, line.after)
        yield from self._lines(turn[1:], file, depth)

    def _some(
        self,
        items: list[T],
        rows_of: Callable[[T], Iterator[TraceRow]],
        depth: int,
        noun: str,
        most: int,
    ) -> Iterator[TraceRow]:
        """Keep the last ones, and the first if there is room."""

        def rows(some: list[T]) -> Iterator[TraceRow]:
            return chain.from_iterable(map(rows_of, some))

        if len(items) <= most:
            yield from rows(items)
            return
        first, last = min(most - 1, 1), max(most - 2, 1)
        middle = items[first:-last]
        yield from rows(items[:first])
        yield self.fold(depth, counted(len(middle), noun), rows(middle))
        yield from rows(items[-last:])
