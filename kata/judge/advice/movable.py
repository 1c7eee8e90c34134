"""Whether some lines can move to a function of their own: what they need, and give back."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from kata.judge.advice.their_code import parameters_of
from kata.judge.outline import Definition
from kata.judge.syntax import Block, every, is_set, named, nodes_in

# These set or read variables in ways that are not followed here.
_NOT_FOLLOWED = (
    *(ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Lambda, ast.Nonlocal),
    *(ast.Yield, ast.YieldFrom, ast.NamedExpr, ast.Match, ast.Import, ast.ImportFrom),
)


@dataclass(frozen=True)
class Movable:
    statements: Block
    needs: list[str]
    gives_back: list[str]
    # Every way through the lines ends in a `return`.
    returns: bool
    is_a_method: bool

    @property
    def said(self) -> str:
        """It follows "They"."""
        needs = f"need just {named(self.needs)}" if self.needs else "need no variable"
        if self.gives_back:
            return f"{needs}, and give back {named(self.gives_back)}"
        return needs

    @property
    def header(self) -> str:
        first = ["self"] if self.is_a_method else []
        return f"def new_name({', '.join(first + self.needs)}):"

    @property
    def call(self) -> str:
        call = f"{'self.' if self.is_a_method else ''}new_name({', '.join(self.needs)})"
        if self.gives_back:
            return f"{', '.join(self.gives_back)} = {call}"
        return f"return {call}" if self.returns else call

    @property
    def hint(self) -> str:
        last = f"`return {', '.join(self.gives_back)}`"
        end = f", and end with {last}" if self.gives_back else ""
        return f"Here, start with `{self.header}`{end}. The call is `{self.call}`."


class Variables:
    """Which of one function's variables are set before each statement, and read after it."""

    def __init__(self, function: Definition) -> None:
        parameters, body = set(parameters_of(function)), function.body
        self._is_a_method = "self" in parameters
        self._globals = {n for each in every(ast.Global, body) for n in each.names}
        self._own = (parameters | _maybe_set(body)) - self._globals - {"self"}
        self._own |= {each.name for each in every(ast.ExceptHandler, body) if each.name}
        self._set_before: dict[ast.stmt, set[str]] = {}
        self._read_after: dict[ast.stmt, set[str]] = {}
        nodes = (node for statement in body for node in nodes_in(statement))
        if not any(map(_is_not_followed, nodes)):
            self._follow(body, parameters, set(), set())

    def movable(self, lines: Block) -> Movable | None:
        """Take statements that follow each other in one block."""
        returns = _always_returns(lines)
        if lines[0] not in self._set_before or _jumps_out(lines):
            return None
        if every(ast.Return, lines) and not returns:
            return None
        if every(ast.Global, lines) or _maybe_set(lines) & self._globals:
            return None
        later = set() if returns else self._read_after[lines[-1]]
        gives_back = _maybe_set(lines) & later
        needs = (_read_first(lines) | (gives_back - _surely_set(lines))) & self._own
        if not needs <= self._set_before[lines[0]]:
            return None
        order = list(dict.fromkeys(name.id for name in every(ast.Name, lines)))
        return Movable(
            lines,
            sorted(needs, key=order.index),
            sorted(gives_back, key=order.index),
            returns,
            self._is_a_method,
        )

    def _follow(
        self, block: Block, known: set[str], later: set[str], after_a_jump: set[str]
    ) -> None:
        for statement in block:
            self._set_before[statement] = known
            known = known | _surely_set([statement])
        for statement in reversed(block):
            self._read_after[statement] = later
            self._follow_into(statement, after_a_jump)
            later = _read_first([statement]) | (later - _surely_set([statement]))
            if _jumps_out([statement]):
                later |= after_a_jump

    def _follow_into(self, statement: ast.stmt, after_a_jump: set[str]) -> None:
        known, later = self._set_before[statement], self._read_after[statement]
        if isinstance(statement, ast.If):
            self._follow(statement.body, known, later, after_a_jump)
            self._follow(statement.orelse, known, later, after_a_jump)
        elif isinstance(statement, ast.For | ast.While):
            again = _read_first([statement]) | later | after_a_jump
            self._follow(statement.body, known | _targets_of(statement), again, again)


def _is_not_followed(node: ast.AST) -> bool:
    is_deleted = isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del)
    return is_deleted or isinstance(node, _NOT_FOLLOWED)


def _read_first(block: Block) -> set[str]:
    """Return the variables that it may read before it has set them."""
    read: set[str] = set()
    known: set[str] = set()
    for statement in block:
        match statement:
            case ast.If(head, body, orelse) | ast.While(head, body, orelse):
                own = _read_in(head) | _read_first(body) | _read_first(orelse)
            case ast.For(target, head, body, orelse):
                own = _read_in(target) | _read_in(head) | _read_first(orelse)
                own |= _read_first(body) - _targets_of(statement)
            case _:
                own = _read_in(statement)
        read |= own - known
        known |= _surely_set([statement])
    return read


def _read_in(node: ast.AST) -> set[str]:
    updated = {each.target for each in every(ast.AugAssign, [node])}
    return {
        name.id for name in _variables_in(node) if not is_set(name) or name in updated
    }


def _maybe_set(roots: Sequence[ast.AST]) -> set[str]:
    return {name.id for root in roots for name in _variables_in(root) if is_set(name)}


@lru_cache(maxsize=4096)
def _variables_in(root: ast.AST) -> set[ast.Name]:
    """Leave out those that belong to a comprehension, and not to the function."""
    found = set(every(ast.Name, [root]))
    for node in nodes_in(root):
        if isinstance(
            node, ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
        ):
            own = _maybe_set([each.target for each in node.generators])
            inside = set(every(ast.Name, [node])) - set(
                nodes_in(node.generators[0].iter)
            )
            found -= {name for name in inside if name.id in own}
    return found


def _surely_set(block: Block) -> set[str]:
    known: set[str] = set()
    for statement in block:
        match statement:
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign(value=ast.expr()):
                known |= _maybe_set([statement])
            case ast.If(_, body, orelse):
                known |= _surely_set(body) & _surely_set(orelse)
            case ast.For(
                _, ast.Call(ast.Name("range"), [ast.Constant(int(times))]), body
            ):
                if times and not _jumps_out(body):
                    known |= _surely_set(body)
    return known


def _targets_of(loop: ast.For | ast.While) -> set[str]:
    return _maybe_set([loop.target]) if isinstance(loop, ast.For) else set()


def _jumps_out(block: Block) -> bool:
    """Whether it has a `break` or a `continue` of a loop that is outside it."""
    loops = [s for s in every(ast.stmt, block) if isinstance(s, ast.For | ast.While)]
    inside = {node for loop in loops for node in every(ast.stmt, loop.body)}
    return any(
        isinstance(each, ast.Break | ast.Continue) and each not in inside
        for each in every(ast.stmt, block)
    )


def _always_returns(block: Block) -> bool:
    match block[-1:]:
        case [ast.If(_, body, orelse)]:
            return _always_returns(body) and _always_returns(orelse)
        case [ast.Return()]:
            return True
    return False
