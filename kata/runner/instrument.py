"""Small changes to a student's syntax tree. Every line keeps its number.

The names that the changes call are put into `builtins` by the loader.
"""

import ast
import re
import sys
from collections.abc import Iterator
from typing import Any, TypeVar

TURN, ENTER, SEEN = "__kata_turn__", "__kata_enter__", "__kata_seen__"
GUARD, DEFINED, HELD = "__kata_guard__", "__kata_defined__", "__kata_held__"
CHARGE, CLOCK, TIME = "__kata_charge__", "__kata_clock__", "__kata_time__"
SEARCHED = "__kata_searched__"
_GO = "__kata_go__"
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_LEAVES = (ast.Name, ast.Constant, ast.expr_context, ast.operator, ast.cmpop)
_BRANCHES = {
    kind
    for kind in vars(ast).values()
    if isinstance(kind, type)
    and issubclass(kind, ast.AST)
    and not issubclass(kind, _LEAVES)
}
Node = TypeVar("Node", bound=ast.AST)


def count_operations(node: ast.AST, scope: str, aliases: dict[str, str]) -> None:
    """Count turns and calls, record what asserts compare, and mend imports."""
    if isinstance(node, _DEFINITIONS):
        scope = f"{scope}.{node.name}"
    for field in node._fields:  # Twice as fast as ast.iter_child_nodes.
        value: Any = getattr(node, field, None)
        children = [*value] if type(value) is list else [value]
        for child in children:
            if type(child) in _BRANCHES:
                may_be_endless = _may_be_endless(child)
                count_operations(child, scope, aliases)
                if may_be_endless:
                    _time(child, value)
    if isinstance(node, (ast.stmt, ast.comprehension)):
        _change(node, scope, aliases)


def _change(node: ast.AST, scope: str, aliases: dict[str, str]) -> None:
    match node:
        case ast.FunctionDef(body=body) | ast.AsyncFunctionDef(body=body):
            first = 0 if ast.get_docstring(node, clean=False) is None else 1
            beside = body[min(first, len(body) - 1)]
            body.insert(first, _statement(_call(ENTER, beside, scope)))
        case ast.While():
            node.body.insert(0, _statement(_call(TURN, node, True)))
        case ast.If(ast.Compare(_, [ast.In() | ast.NotIn()], [container]) as test):
            searched = _call(SEARCHED, container)
            searched.args.append(container)
            test.comparators = [searched]
        case ast.For() | ast.AsyncFor():
            feeds_itself = _feeds_itself(node)
            node.body.insert(0, _statement(_call(TURN, node, feeds_itself)))
            if feeds_itself:  # It is stopped sooner, as there is no doubt about it.
                node.body.insert(0, _statement(_call(CHARGE, node, 200)))
        case ast.comprehension():
            node.ifs.insert(0, _call(TURN, node.target, False))
        case ast.Assert(test, lineno=line):
            is_equality = isinstance(test, ast.Compare) and type(test.ops[0]) is ast.Eq
            held = _call(HELD, node, line, is_equality)
            node.test = _at(ast.BoolOp(ast.And(), [_recorded(test, line), held]), node)
        case ast.Expr(ast.Call(ast.Attribute(attr=name)) as call, lineno=line):
            if name == "set_trace":
                node.value = _call("breakpoint", node)
            elif re.match(r"assert(?!Raises|Warns)[A-Z]", name):  # One of unittest's.
                held = _call(HELD, node, line, name == "assertEqual")
                call.args[:2] = [_recorded(value, line) for value in call.args[:2]]
                node.value = _at(ast.BoolOp(ast.Or(), [call, held]), node)
        case ast.Import() | ast.ImportFrom():
            _mend_import(node, aliases)


def _may_be_endless(node: ast.AST) -> bool:
    match node:
        case ast.For(iter=ast.Call(ast.Name(name) | ast.Attribute(attr=name))):
            return name in ("count", "cycle", "repeat", "iter")
        case ast.For():
            return _feeds_itself(node)
    return isinstance(node, ast.While)


def _time(loop: ast.While | ast.For, block: list[ast.stmt]) -> None:
    """Note the time before the loop, and pass it on at each turn."""
    began = f"__kata_began_{loop.lineno}__"
    target = _at(ast.Name(began, ast.Store()), loop)
    block.insert(block.index(loop), _at(ast.Assign([target], _call(CLOCK, loop)), loop))
    look = _call(TIME, loop)
    look.args.append(_name(began, loop))
    loop.body.insert(0, _statement(look))


def _feeds_itself(loop: ast.For | ast.AsyncFor) -> bool:
    """A `for` ends, unless it adds to the very list that it goes through."""
    if isinstance(loop.iter, ast.Call):
        return False
    grows = f"{ast.unparse(loop.iter)}.append("
    return any(ast.unparse(each).startswith(grows) for each in loop.body)


def guard_top_level(tree: ast.Module, module: str, *, is_test: bool) -> None:
    """Let the loader survive, or skip, each statement that runs at import."""
    body: list[ast.stmt] = []
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef) and not is_test:
            statement.decorator_list.insert(0, _name(DEFINED, statement))
        if _needs_a_guard(statement, is_test):
            body += [_guarded(part, module) for part in _one_name_each(statement)]
        else:
            body.append(statement)
    tree.body = body


def _needs_a_guard(statement: ast.stmt, is_test: bool) -> bool:
    match statement:
        case ast.ImportFrom("__future__") | ast.Expr(ast.Constant()):
            return False
        case ast.Import() | ast.ImportFrom():
            return is_test
        case ast.FunctionDef(args=args):
            # Only these parts of a `def` run at import.
            annotations = [statement.returns, *(each.annotation for each in args.args)]
            return is_test and any(
                [*statement.decorator_list, *args.defaults, *annotations]
            )
    return True


def _one_name_each(statement: ast.stmt) -> Iterator[ast.stmt]:
    """Split `from war import A, B`, so that a missing B spares the tests of A."""
    if isinstance(statement, ast.ImportFrom):
        for name in statement.names:
            part = ast.ImportFrom(statement.module, [name], statement.level)
            yield _at(part, statement)
    else:
        yield statement


def _guarded(statement: ast.stmt, module: str) -> ast.stmt:
    guard = _call(GUARD, statement, module, statement.lineno, type(statement).__name__)
    go = _at(ast.Name(_GO, ast.Store()), statement)
    maybe = _at(ast.If(_name(_GO, statement), [statement], []), statement)
    return _at(ast.With([ast.withitem(guard, go)], [maybe]), statement)


def _recorded(test: ast.expr, line: int) -> ast.expr:
    if isinstance(test, ast.BoolOp):
        test.values = [_recorded(value, line) for value in test.values]
    elif isinstance(test, ast.UnaryOp):
        test.operand = _recorded(test.operand, line)
    elif isinstance(test, ast.Compare):
        test.left = _recorded(test.left, line)
        test.comparators = [_recorded(value, line) for value in test.comparators]
    elif not isinstance(test, ast.Constant | ast.Starred):
        span = (test.lineno, test.col_offset, test.end_lineno, test.end_col_offset)
        call = _call(SEEN, test, line, span)
        call.args.append(test)
        return call
    return test


def _mend_import(node: ast.Import | ast.ImportFrom, aliases: dict[str, str]) -> None:
    """Point imports at the student's own files, however those were named or nested."""

    def own(dotted: str) -> str | None:
        parts = dotted.split(".")
        if parts[0] in sys.stdlib_module_names:
            return None
        return aliases.get(parts[-1].casefold())

    if isinstance(node, ast.Import):
        for name in node.names:
            if module := own(name.name):
                name.asname = name.asname or name.name.rpartition(".")[2]
                name.name = module
    elif module := own(node.module or ""):
        node.module, node.level = module, 0
    elif (node.module or "") not in sys.stdlib_module_names and all(
        name.name in aliases for name in node.names
    ):
        # `from package import war`, where every file now sits in one folder.
        node.__class__ = ast.Import  # type: ignore[assignment]
        _mend_import(node, aliases)


def _call(function: str, beside: ast.AST, *constants: Any) -> ast.Call:
    arguments: list[ast.expr] = [_at(ast.Constant(c), beside) for c in constants]
    return _at(ast.Call(_name(function, beside), arguments, []), beside)


def _name(name: str, beside: ast.AST) -> ast.Name:
    return _at(ast.Name(name, ast.Load()), beside)


def _statement(call: ast.Call) -> ast.Expr:
    return _at(ast.Expr(call), call)


def _at(node: Node, beside: Any) -> Node:
    line, column = beside.lineno, beside.col_offset
    vars(node).update(
        lineno=line, end_lineno=line, col_offset=column, end_col_offset=column
    )
    return node
