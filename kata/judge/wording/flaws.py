"""Common slips that the text proves, and that lie away from the line that fails."""

import ast
import re
from collections.abc import Iterator
from difflib import get_close_matches

from kata.common.text import class_of
from kata.judge.facts import Failure
from kata.judge.outline import Definition, Outline
from kata.judge.wording.logic_flaws import Flaw, in_the_logic, in_the_loops
from kata.war.promised_names import (
    PROMISED_NAMES,
    must_return,
    returns_nothing,
)

_GIVE_NONE = {"shuffle", "sort", "reverse", "append", "extend", "insert", "remove"}
_SPECIAL = {
    "__init__": r"_*in+i?t+_*(self)?|_+int_+",
    "__str__": r"_*(to_?)?str(ing)?_*",
}


def misplaced(name: str, outline: Outline) -> Iterator[Flaw]:
    """Yield why a class or a method is not the one that Python finds."""
    same = [d for d in outline.program if d.name == name and not d.node.decorator_list]
    if len(same) > 1:
        lines = f"at lines {same[-2].node.lineno} and {same[-1].node.lineno}"
        said = f"`{name}` is defined twice, {lines}, and Python keeps only the second."
        yield same[-1].place(), f"{said} Make them one."
    if not outline.find(name) and name.rpartition(".")[2] in PROMISED_NAMES:
        for each in outline.program:
            if said := _meant_as(name, each.name):
                yield each.place(), said


def _meant_as(wanted: str, written: str) -> str:
    owner, _, name = wanted.rpartition(".")
    scope, _, other = written.rpartition(".")
    if scope == owner and name in _SPECIAL:
        if re.fullmatch(_SPECIAL[name], other, re.I):
            return f"`{other}` should be spelt `{name}`, or Python never calls it."
    elif scope == owner:
        if other not in PROMISED_NAMES and get_close_matches(name, [other], 1, 0.75):
            return f"There is a `{other}`, but no `{name}`. The names must match."
    elif other == name and not scope:
        return f"`def {name}` is not indented, so it is outside `{owner}`."
    elif other == name and scope.startswith(f"{owner}."):
        return f"`def {name}` is indented too far, so it is inside `{scope}`."
    return ""


def in_a_class(cls: Definition, outline: Outline) -> Iterator[Flaw]:
    start = outline.find(f"{cls.name}.__init__")
    for node in cls.statements:
        match node:
            case ast.Assign([ast.Attribute(ast.Name("self"), name)]):
                method = outline.find(f"{cls.name}.{name}")
                if method and not method.node.decorator_list:
                    said = f"The attribute `self.{name}` hides the method `{name}`. Rename it."
                    yield cls.place(node), said
            case ast.Assign([ast.Name(name)], ast.List([]) | ast.Call()) if (
                node in cls.body
            ):
                is_changed = re.search(
                    rf"self\.{name}\.(append|extend|insert|put)\(", cls.text
                )
                if is_changed and not (start and f"self.{name} =" in start.text):
                    said = f"`{name}` is made in the class body, so every {cls.name} shares it."
                    yield cls.place(node), f"{said} Make it in `__init__`."


def in_a_function(
    function: Definition, failure: Failure, outline: Outline
) -> Iterator[Flaw]:
    name, node = function.node.name, function.node
    if not isinstance(node, ast.FunctionDef) or function.is_stub:
        return
    is_refused = failure.miscalled == function.name or failure.name == "self"
    has_self = node.decorator_list or "self" in [each.arg for each in node.args.args]
    if is_refused and "." in function.name and not has_self:
        yield function.place(), f"`{name}` has no `self`, a method's first parameter."
    if failure.kind == "stub" and failure.chain[-1].function == function.name:
        yield failure.chain[-1], "This `raise` is left over from the stub. Delete it."
    lists = [value.code for value in failure.values if value.type_name == "list"]
    if len(lists) > 1 and failure.values_are_one_object:
        for each in function.statements:
            if (alias := function.code_at(each).partition(" =")[0]) in lists:
                said = f"`{alias}` is a second name for the very same list."
                yield function.place(each), f"{said} Keep a copy with list(...)."
    if failure.kind == "limit":
        yield from in_the_loops(function)
    if failure.kind in ("stub", "limit") or failure.error == "NameError":
        return  # Such a failure speaks for itself.
    yield from _uncalled_methods(function, outline)
    for statement in function.statements:
        said = _in_a_statement(statement, function, outline)
        if said := said or _forgotten_variable(statement, function, outline):
            yield function.place(getattr(statement, "body", [statement])[-1]), said
    yield from in_the_logic(function, outline)
    if _gives_nothing(function) and _needs_a_value(function, failure, outline):
        does = "prints, but has" if "print(" in function.text else "has"
        said = f"`{function.name}` {does} no `return`, so it gives None."
        yield function.place(function.only_statement), said


def _uncalled_methods(function: Definition, outline: Outline) -> Iterator[Flaw]:
    for part in ast.walk(function.node):
        if isinstance(part, ast.Compare | ast.BinOp | ast.FormattedValue):
            for side in ast.iter_child_nodes(part):
                if isinstance(side, ast.Attribute) and _is_only_a_method(
                    side.attr, outline
                ):
                    said = (
                        f"`{ast.unparse(side)}` has no brackets, so it is never called."
                    )
                    yield function.place(side), said


def _needs_a_value(function: Definition, failure: Failure, outline: Outline) -> bool:
    """Whether a None from it could explain this failure."""
    if failure.error and failure.kind != "assertion" and "None" not in failure.message:
        return False
    name = function.node.name
    text = outline.whole_text
    is_stored = f"= {name}(" in text or f"= self.{name}(" in text
    if is_stored and not returns_nothing(name):
        return True
    return must_return(function.name, failure.reached)


def _in_a_statement(node: ast.stmt, function: Definition, outline: Outline) -> str:
    match node:
        case ast.Assign([target], ast.Call(called)):
            call, stored = ast.unparse(called), ast.unparse(target)
            of, dot, name = call.rpartition(".")
            theirs = [d for d in outline.program if f".{d.name}".endswith(f".{name}")]
            theirs = [d for d in theirs if ("." in d.name) == bool(dot)]
            gives_none = name in _GIVE_NONE
            if theirs and of != "random":
                gives_none = returns_nothing(name) and all(map(_gives_nothing, theirs))
            if gives_none:
                mend = "Use sorted(...)." if name == "sort" else "Do not store it."
                return f"`{call}(...)` returns None, so `{stored}` becomes None. {mend}"
        case ast.Assign([_], ast.Name(name)) if (
            name in PROMISED_NAMES and name.istitle()
        ):
            return (
                f"This stores the class `{name}` itself. `{name}(...)` makes an object."
            )
        case ast.Assign(value=ast.UnaryOp(ast.UAdd())):
            return "`=+` only stores what follows. To add it, write `+=`."
        case (
            ast.For(body=[*_, ast.Return()]) | ast.While(body=[*_, ast.Return()])
        ) if not (re.search(r"\b(continue|break)\b", function.text)):
            return "This `return` is inside the loop, so it ends the loop's first turn."
        case ast.Assign(value=ast.Tuple([_])) if re.match(
            r"[^#]*,\s*(#|$)", function.code_at(node)
        ):
            return "The comma at the end makes a tuple. Take it away."
        case ast.Expr(ast.Attribute(attr=name)) if _is_a_method(name, outline):
            return f"`{ast.unparse(node)}` has no brackets, so it calls nothing."
        case ast.Return(ast.Constant(str(text))) if re.search(r"\{[a-z].*\}", text):
            return "This text has no `f` in front, so its braces are not filled in."
    return ""


def _forgotten_variable(node: ast.stmt, function: Definition, outline: Outline) -> str:
    """The class has an attribute of that name, and the variable is never read."""
    if not (isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)):
        return ""
    name, owner = node.targets[0].id, outline.find(class_of(function.name))
    if node.targets[1:] or not (owner and re.search(rf"self\.{name}\b", owner.text)):
        return ""
    if any(isinstance(each, ast.For | ast.While) for each in function.statements):
        return ""
    later = [each for each in function.statements if each.lineno > node.lineno]
    if any(re.search(rf"(?<![.\w]){name}\b", ast.unparse(each)) for each in later):
        return ""
    return f"`{name} = ...` is forgotten when the method ends. Write `self.{name}`."


def _is_a_method(name: str, outline: Outline) -> bool:
    """Of theirs, or of a list or of `random`."""
    return name in {*_GIVE_NONE, "pop", "clear"} or _is_only_a_method(name, outline)


def _is_only_a_method(name: str, outline: Outline) -> bool:
    found = [each for each in outline.program if each.name.endswith(f".{name}")]
    is_stored = re.search(rf"\b{name}(: \w+)? *[-+]?=(?!=)", outline.program_text)
    return bool(found) and not (is_stored or any(d.node.decorator_list for d in found))


def _gives_nothing(function: Definition) -> bool:
    returns = [
        node.value for node in function.statements if isinstance(node, ast.Return)
    ]
    return not (any(returns) or "yield" in function.text)
