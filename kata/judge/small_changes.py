"""The small changes that would undo a beginner's usual slips, such as `>` for `>=`."""

import ast
import contextlib
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from difflib import get_close_matches

from kata.judge.syntax import Block, called, every, is_self, nodes_in, shape_of

_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_OPPOSITES: dict[type[ast.AST], type[ast.AST]] = {
    ast.And: ast.Or,
    ast.Add: ast.Sub,
    ast.Div: ast.FloorDiv,
    ast.Is: ast.IsNot,
    ast.In: ast.NotIn,
}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_ADDERS = {"append": "extend", "extend": "append"}
_PARAMETER = "a parameter"


@dataclass(frozen=True)
class Change:
    line: int
    # A node, one of its fields, and what that field becomes.
    edits: list[tuple[ast.AST, str, object]]

    @contextlib.contextmanager
    def made(self) -> Iterator[None]:
        before = [(node, field, getattr(node, field)) for node, field, _ in self.edits]
        try:
            for edit in self.edits:
                setattr(*edit)
            yield
        finally:
            for edit in before:
                setattr(*edit)


class SmallChanges:
    def __init__(self, program: ast.Module) -> None:
        self._texts = {
            n.value for n in every(ast.Constant, [program]) if type(n.value) is str
        }
        self._calls = every(ast.Call, [program])
        self._attributes = _first_values(program, ast.Attribute)

    def to(self, part: ast.stmt) -> Iterator[Change]:
        """Take a function, or a statement at the top of the file."""
        variables = _first_values(part, ast.Name)
        variables |= {
            a.arg: _PARAMETER for a in every(ast.arg, [part]) if a.arg != "self"
        }
        for parent in nodes_in(part):
            for field, value in ast.iter_fields(parent):
                if (
                    field in ("annotation", "returns", "decorator_list", "args")
                    and parent is part
                ):
                    continue
                for old in value if isinstance(value, list) else [value]:
                    for new in self._instead_of(old, variables, parent):
                        swapped = _swapped(value, old, new)
                        yield Change(old.lineno, [(parent, field, swapped)])
                if field in ("body", "orelse") and isinstance(value, list):
                    yield from _indented_otherwise(parent, field, value)

    def _instead_of(
        self, node: object, variables: dict[str, object], parent: ast.AST
    ) -> Iterator[ast.AST]:
        if isinstance(node, ast.stmt):
            yield from _other_statements(node)
        elif isinstance(node, ast.expr):
            yield from _other_operations(node)
            yield from self._other_values(node, variables, parent)

    def _other_values(
        self, node: ast.expr, variables: dict[str, object], parent: ast.AST
    ) -> Iterator[ast.AST]:
        if isinstance(node, ast.Constant) and isinstance(parent, ast.Assign):
            yield from (
                ast.Name(name) for name in variables if variables[name] == _PARAMETER
            )
        match node:
            case ast.Constant(bool(value)):
                yield ast.Constant(not value)
            case ast.Constant(int(value)):
                yield from (ast.Constant(value + 1), ast.Constant(value - 1))
            case ast.Constant(str(text)) if text and not isinstance(
                parent, ast.JoinedStr
            ):
                yield from map(
                    ast.Constant, get_close_matches(text, self._texts - {text}, 2, 0.8)
                )
            case ast.Name(name):
                yield from (_with(node, id=other) for other in _alike(name, variables))
            case ast.Attribute(owner, name) if is_self(owner):
                yield from (
                    _with(node, attr=other) for other in _alike(name, self._attributes)
                )
            case ast.Attribute(_, name) if name in _ADDERS:
                yield _with(node, attr=_ADDERS[name])
            case ast.Call():
                yield from self._other_arguments(node)

    def _other_arguments(self, call: ast.Call) -> Iterator[ast.AST]:
        name, given = called(call), call.args
        if name == "pop":
            yield _with(call, args=[] if given else [ast.Constant(0)])
        if name.istitle() and given and isinstance(given[0], ast.Name):
            text = ast.Call(ast.Name("str"), given[:1], [])
            yield _with(call, args=[text, *given[1:]])
        if not isinstance(call.func, ast.Attribute):
            return
        match given:
            case [ast.List([only])]:
                yield _with(call, args=[only])
            case [only]:
                yield _with(call, args=[ast.List([only])])
        # Another call of that method may pass an option that this one forgets.
        count = len(given) + len(call.keywords)
        alike = (each for each in self._calls if called(each) == name)
        if fuller := next(
            (c for c in alike if len(c.args) + len(c.keywords) > count), None
        ):
            yield _with(
                call, args=given + fuller.args[len(given) :], keywords=fuller.keywords
            )


def _other_operations(node: ast.expr) -> Iterator[ast.AST]:
    match node:
        case ast.Compare(_, [operator]) if isinstance(operator, _ORDERS):
            others = (kind for kind in _ORDERS if not isinstance(operator, kind))
            yield from (_with(node, ops=[kind()]) for kind in others)
        case ast.Compare(_, [operator]):
            yield _with(node, ops=[_OPPOSITES[type(operator)]()])
        case ast.UnaryOp(ast.Not(), inner):
            yield inner
        case ast.BoolOp(op=operator) | ast.BinOp(op=operator) if (
            type(operator) in _OPPOSITES
        ):
            yield _with(node, op=_OPPOSITES[type(operator)]())
            if isinstance(node, ast.BinOp):
                yield _with(node, left=node.right, right=node.left)


def _other_statements(node: ast.stmt) -> Iterator[ast.AST]:
    match node:
        case ast.Assign([ast.Name() | ast.Attribute() as target], value):
            yield ast.AugAssign(target, ast.Add(), value)
        case ast.Expr(ast.Call(ast.Attribute(owner)) as call) if is_self(owner):
            yield ast.Return(call)
        case ast.AugAssign(target, _, value):
            yield ast.copy_location(ast.Assign([target], value), node)
        case ast.If(test, body, orelse) | ast.While(test, body, orelse):
            if isinstance(test, ast.Call | ast.Name | ast.Attribute):
                yield _with(node, test=ast.UnaryOp(ast.Not(), test))
            if not orelse:
                yield (ast.While if isinstance(node, ast.If) else ast.If)(
                    test, body, []
                )


def _indented_otherwise(parent: ast.AST, field: str, block: Block) -> Iterator[Change]:
    """Move the last lines of a loop or a branch out of it, or the next lines into it."""
    for index, statement in enumerate(block):
        if not isinstance(statement, ast.If | ast.For | ast.While):
            continue
        end = "orelse" if statement.orelse else "body"
        inner, before, after = (
            getattr(statement, end),
            block[: index + 1],
            block[index + 1 :],
        )
        # An `else` may lose its only statement, which turns an `elif` into an `if`.
        for count in range(1, min(len(inner) - (0 if statement.orelse else 1), 2) + 1):
            out = inner[-count:]
            edits = [
                (statement, end, inner[:-count]),
                (parent, field, before + out + after),
            ]
            yield Change(out[0].lineno, [*edits])
        for count in range(1, min(len(after), 2) + 1):
            edits = [
                (statement, end, inner + after[:count]),
                (parent, field, before + after[count:]),
            ]
            yield Change(after[0].lineno, [*edits])


def _first_values(
    root: ast.AST, kind: type[ast.Name | ast.Attribute]
) -> dict[str, object]:
    """Return the shape of what each variable, or each attribute, is first given."""
    found: dict[str, object] = {}
    for statement in every(ast.stmt, [root]):
        match statement:
            case ast.Assign([target], value) | ast.AnnAssign(
                target, _, ast.expr() as value
            ):
                if isinstance(target, kind):
                    name = target.id if isinstance(target, ast.Name) else target.attr
                    found.setdefault(name, shape_of(value))
    return found


def _alike(name: str, first_values: dict[str, object]) -> list[str]:
    """Return the names that are easily taken for it, as `second` is for `first`."""
    own = first_values.get(name)
    return [
        other for other, value in first_values.items() if value == own and other != name
    ][:3]


def _swapped(value: object, old: ast.AST, new: ast.AST) -> object:
    return (
        [new if each is old else each for each in value]
        if isinstance(value, list)
        else new
    )


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
