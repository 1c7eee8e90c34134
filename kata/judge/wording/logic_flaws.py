"""Lines that Python accepts, though the text proves that they cannot do what was meant."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import takewhile

from kata.judge.facts import Place
from kata.judge.flakes import flaws_in
from kata.judge.outline import Definition, Outline, tree_of
from kata.judge.syntax import (
    Block,
    called,
    every,
    is_same,
    is_self,
    is_set,
    nodes_in,
    quoted,
    shape_of,
)
from kata.war.promised_names import ONE_PLAY, ONE_ROUND, WHOLE_GAME

# The line, unless what is wrong is that one is missing, and the cause.
Flaw = tuple[Place | None, str]
_SIMILAR = 0.8


def in_the_logic(function: Definition, outline: Outline) -> Iterator[Flaw]:
    for node in every(ast.stmt, function.body):
        if said := _does_nothing(node, function) or _patches_one_object(node):
            yield function.place(node), said
    for condition in every(ast.BoolOp, function.body):
        if said := _half_a_condition(condition):
            yield function.place(condition), said
    yield from _misspelt_stores(function, outline)
    yield from in_the_loops(function)
    yield from _missing_commas(function, outline)
    yield from _shared_random(function)
    yield from _played_twice(function)


def in_the_loops(function: Definition) -> Iterator[Flaw]:
    for loop in every(ast.stmt, function.body):
        if isinstance(loop, ast.While) and (name := _never_changed(loop, function)):
            yield None, f"Nothing in the loop at line {loop.lineno} changes `{name}`."
        if isinstance(loop, ast.For | ast.While):
            yield from _fresh_each_turn(loop, function)


def _does_nothing(node: ast.stmt, function: Definition) -> str:
    parameters = {each.arg for each in every(ast.arg, [function.node])}
    match node:
        case ast.Expr(ast.Compare(ast.Attribute() | ast.Name(), [ast.Eq()])):
            if not function.node.name.startswith("test"):
                return "`==` only compares, and stores nothing. To store a value, write `=`."
        case ast.Expr(ast.BinOp(ast.Name() | ast.Attribute() as left, ast.Add())):
            return f"This adds, and throws the sum away. To change {quoted(left)}, write `+=`."
        case ast.Assign([target], ast.Attribute(owner, name) as value) if is_self(
            owner
        ):
            is_backwards = (
                isinstance(target, ast.Name) and function.node.name == "__init__"
            )
            if name in parameters and (is_backwards or is_same(target, value)):
                return f"To store the parameter, write `self.{name} = {name}`."
    return ""


def _patches_one_object(node: ast.stmt) -> str:
    match node:
        case ast.Expr(
            ast.Call(ast.Attribute(_, "setattr"), [ast.Call(ast.Name(name)), *_])
        ):
            if name.istitle():
                return (
                    f"This patches `{name}()`, one new object that nothing uses. To patch "
                    f"them all, write `{name}`, without the brackets."
                )
    return ""


def _half_a_condition(node: ast.BoolOp) -> str:
    word = "or" if isinstance(node.op, ast.Or) else "and"
    whole = f"Each side of `{word}` must be a whole comparison."
    match node.values:
        case [*_, ast.Compare(), ast.Constant(str() | int()) as alone]:
            return f"{quoted(alone)} stands alone here, and is compared with nothing. {whole}"
        case [
            ast.Call() as alone,
            ast.Compare(left, _, [ast.Constant() | ast.Name()]),
            *_,
        ]:
            if shape_of(alone) == shape_of(left):
                return f"{quoted(alone)} stands alone here, and is compared with nothing. {whole}"
        case [
            ast.Compare(one, [ast.NotEq()], [a]),
            ast.Compare(other, [ast.NotEq()], [b]),
        ]:
            are_values = isinstance(a, ast.Constant) and isinstance(b, ast.Constant)
            if word == "or" and are_values and is_same(one, other) and not called(one):
                return "Any value differs from one of the two, so this is always true. Use `and`."
    return ""


def _misspelt_stores(function: Definition, outline: Outline) -> Iterator[Flaw]:
    """Yield a value that nothing reads, under a name that is nearly another."""
    variables = {each.id for each in every(ast.Name, function.body) if not is_set(each)}
    for line, name in flaws_in(function.source, "UnusedVariable"):
        near = get_close_matches(name, variables, 1, _SIMILAR)
        if line in function.lines and near and _is_a_typo(name, near[0]):
            yield function.place(ast.Pass(lineno=line)), _misspelt(name, near[0])
    trees = [tree_of(source) for source in outline.submission.sources]
    read = {each.attr for each in every(ast.Attribute, trees) if not is_set(each)}
    for statement in every(ast.Assign, function.body):
        match statement:
            case ast.Assign([ast.Attribute(_, name)], value) if name not in read:
                near = get_close_matches(name, read, 1, _SIMILAR)
                # In `self.value = value` it is the other spelling that is wrong.
                if near and _is_a_typo(name, near[0]) and ast.unparse(value) != name:
                    yield (
                        function.place(statement),
                        _misspelt(f"self.{name}", f"self.{near[0]}"),
                    )


def _is_a_typo(name: str, other: str) -> bool:
    """`card2` is no misspelling of `card1`."""
    return re.sub(r"\d", "", name) != re.sub(r"\d", "", other)


def _misspelt(name: str, other: str) -> str:
    return f"Nothing reads `{name}`, so this value is lost. There is a `{other}`."


def _never_changed(loop: ast.While, function: Definition) -> str:
    """Return a variable on which the loop's end depends, if it stays as it is."""
    changed = {each.id for each in every(ast.Name, loop.body) if is_set(each)}
    names = [each.id for each in every(ast.Name, [loop.test])]
    is_plain = not any(
        isinstance(n, ast.Call | ast.Attribute) for n in nodes_in(loop.test)
    )
    if isinstance(loop.test, ast.Compare) and is_plain and changed.isdisjoint(names):
        is_a_number = isinstance(loop.test.comparators[0], ast.Constant)
        if names and is_a_number and not every(ast.Break, loop.body):
            return names[0]
    stores = [each.id for each in every(ast.Name, function.body) if is_set(each)]
    for statement in function.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Constant(0 | 1)) if name in names:
                if stores.count(name) == 1:
                    return name
    return ""


def _fresh_each_turn(loop: ast.For | ast.While, function: Definition) -> Iterator[Flaw]:
    """Yield a set that is made anew at each turn, though it is to remember earlier ones."""
    # An inner loop may fill it before it is asked.
    inner = [
        s for s in every(ast.stmt, loop.body) if isinstance(s, ast.For | ast.While)
    ]
    filled, text = {each.id for each in every(ast.Name, inner)}, ast.unparse(loop)
    for statement in loop.body:
        match statement:
            case ast.Assign([ast.Name(name)]) if name not in filled:
                asked_then_added = (
                    rf"(?s)\bin {name}:.*\b{name}(\.add\(|\.append\(|\[.*\] =)"
                )
                if re.search(asked_then_added, text):
                    said = f"`{name}` starts afresh at each turn of the loop."
                    yield (
                        function.place(statement),
                        f"{said} Make it once, above the loop.",
                    )


def _missing_commas(function: Definition, outline: Outline) -> Iterator[Flaw]:
    source, lines = function.source, outline.constants_used_by([function]).values()
    constants = [each for each in tree_of(source).body if each.lineno in lines]
    for row in every(ast.List, [*constants, *function.body]):
        for text in row.elts if len(row.elts) > 1 else ():
            written = (
                ast.get_source_segment(source.text, text) or ""
                if _is_a_word(text)
                else ""
            )
            if re.fullmatch(r"""["']\w+["']\s*["']\w+["']""", written):
                said = (
                    f"A comma is missing, so two texts are joined into {quoted(text)}."
                )
                yield function.place(text), said


def _is_a_word(node: ast.expr) -> bool:
    """Whether it is a text that takes more room in the file than one word in quotes."""
    if not (isinstance(node, ast.Constant) and isinstance(node.value, str)):
        return False
    width = (node.end_col_offset or 0) - node.col_offset
    return node.end_lineno != node.lineno or width > len(node.value) + 2


def _played_twice(function: Definition) -> Iterator[Flaw]:
    """Yield a call that changes something, and that is repeated as if it only looked."""
    if function.name == ONE_ROUND:
        opening = takewhile(lambda each: not hasattr(each, "body"), function.body)
        yield from _twice_in(list(opening), ONE_PLAY, function)
    for loop in every(ast.stmt, function.body):
        if isinstance(loop, ast.For | ast.While) and function.name == WHOLE_GAME:
            yield from _twice_in(loop.body, ONE_ROUND, function)


def _twice_in(block: Block, method: str, function: Definition) -> Iterator[Flaw]:
    name, first = method.partition(".")[2], dict[str, ast.Call]()
    for call in every(ast.Call, _outside_branches(block)):
        earlier = (
            first.setdefault(ast.unparse(call), call) if called(call) == name else call
        )
        if earlier is not call:
            said = f"{quoted(call)} is at line {earlier.lineno} too, and each call plays anew."
            yield (
                function.place(call),
                f"{said} If you mean that same play, call it once, and keep what it returns.",
            )


def _outside_branches(block: Block) -> Iterator[ast.AST]:
    """Yield the simple statements, and the conditions of each `if` and `elif`."""
    for statement in block:
        if isinstance(statement, ast.If):
            yield statement.test
            yield from _outside_branches(
                [s for s in statement.orelse if isinstance(s, ast.If)]
            )
        elif not hasattr(statement, "body"):
            yield statement


def _shared_random(function: Definition) -> Iterator[Flaw]:
    """Only a test that expects two runs to be equal is at fault for that."""
    if not (function.node.name.startswith("test") and "==" in function.text):
        return
    loops = every(ast.For, function.body)
    for statement in function.body:
        match statement:
            case ast.Assign([ast.Name(name)], ast.Call() as value) if (
                called(value) == "Random"
            ):
                uses = [
                    each for each in every(ast.Name, function.body) if each.id == name
                ]
                in_a_loop = [each for each in every(ast.Name, loops) if each.id == name]
                if sum(map(is_set, uses)) == 1 and (len(uses) > 2 or in_a_loop):
                    yield (
                        function.place(statement),
                        f"Both runs share one `Random`, `{name}`, so the second goes on where "
                        "the first stopped. Make a new one for each, with the same seed.",
                    )
