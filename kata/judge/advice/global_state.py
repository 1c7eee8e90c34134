"""State that belongs to an object, and is kept outside it."""

import ast
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of, parameters_of
from kata.judge.outline import Definition
from kata.judge.syntax import called, every, is_set, named
from kata.war.design import PARTS

_MOVE = "keep state in the object"


@rule("global", _MOVE, worth=72)
def global_statement(code: TheirCode) -> Iterator[Found]:
    """Any line could change a global, and one test leaves it changed for the next."""
    for function, node in code.in_the_program(ast.Global):
        do = "make each an attribute of `self`, in every method that uses it."
        if not owner_of(function):
            do = "pass the value in, and return the new one."
        elif not any(_is_used_elsewhere(name, function, code) for name in node.names):
            do = "only this method uses it, so make it a plain variable, or an attribute."
        yield Found(
            function.place(node),
            f"`{function.node.name}` shares {named(node.names)} with the whole file.",
            do,
            amount=len(node.names),
        )


@rule("global", _MOVE, worth=78)
def object_at_the_top_of_the_file(code: TheirCode) -> Iterator[Found]:
    """A test cannot give it fresh objects, and one test leaves them changed for the next."""
    shared = set()
    for _, statement in code.top_level:
        match statement:
            case ast.Assign([ast.Name(name)], value) if called(value) in PARTS:
                shared.add(name)
    for function in filter(owner_of, code.program) if shared else ():
        names = every(ast.Name, function.body)
        own = {each.id for each in names if is_set(each)}.union(parameters_of(function))
        if uses := [each for each in names if each.id in shared - own]:
            yield Found(
                function.place(uses[0]),
                f"`{function.node.name}` works on {named(each.id for each in uses)}, made "
                "outside any class.",
                "make each in `__init__`, and use it through `self` in every method.",
            )


@rule("global", _MOVE, worth=72)
def attribute_of_the_class(code: TheirCode) -> Iterator[Found]:
    """Every object of the class shares it, so one object's changes show in the next."""
    for function in code.program:
        changes = [
            each
            for each in every(ast.Attribute, function.body)
            if is_set(each) and getattr(each.value, "id", None) == owner_of(function)
        ]
        if changes:
            yield Found(
                function.place(changes[0]),
                f"`{function.node.name}` changes {named(map(ast.unparse, changes))}, on the "
                "class itself.",
                "set it on `self` in `__init__`, and use it through `self`.",
                amount=len(changes),
            )


def _is_used_elsewhere(name: str, function: Definition, code: TheirCode) -> bool:
    others = [
        f for f in code.program if f is not function and name not in parameters_of(f)
    ]
    return any(each.id == name for f in others for each in every(ast.Name, f.body))
