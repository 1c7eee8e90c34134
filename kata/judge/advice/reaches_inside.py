"""One class that handles what another class keeps."""

import ast
from collections import defaultdict
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of
from kata.judge.outline import Definition
from kata.judge.syntax import called, every, is_self, lines_of, named, quoted
from kata.war.design import PARTS
from kata.war.promised_names import RETURN_A_VALUE, RETURN_NOTHING

_MOVE = "use the method that you have"


@rule("reaches inside", _MOVE, worth=68)
def another_objects_contents(code: TheirCode) -> Iterator[Found]:
    """If that class ever keeps things in another way, this will break too."""
    keepers = _keepers(code)
    for function in code.program:
        reaches = _reaches_in(function, keepers)
        if not reaches:
            continue
        # The outermost comes first.
        keeper = min(
            keepers[reaches[0].attr], key=lambda each: each == owner_of(function)
        )
        yield Found(
            function.place(reaches[0]),
            f"`{function.name}` reaches into another object, for {quoted(reaches[0])}, at "
            f"{lines_of(reaches)}.",
            "call a method of that object instead.",
            amount=len(reaches),
            extra_worth=min(2 * len(reaches), 20),
            hint=f"`{keeper}` has {named(_methods_of(keeper))}.",
        )


@rule("reaches inside", _MOVE, worth=25)
def test_that_looks_inside(code: TheirCode) -> Iterator[Found]:
    """A test that looks inside breaks at a refactoring, though the code still works."""
    keepers = _keepers(code)
    for test in code.tests:
        reaches = _reaches_in(test, keepers)
        inner = set(reaches)
        # A class's own tests may look one level down.
        if deep := [each for each in reaches if each.value in inner]:
            yield Found(
                test.place(deep[0]),
                f"`{test.node.name}` reaches through one object into another: {quoted(deep[0])}.",
                "set it up and check it with the outer object's methods alone.",
                amount=len(deep),
            )


def _keepers(code: TheirCode) -> dict[str, list[str]]:
    """Return the classes that keep a list or an object under each name."""
    found = defaultdict(list)
    for owner in PARTS:
        first = code.find(f"{owner}.__init__")
        for statement in first.body if first else ():
            match statement:
                case ast.Assign([ast.Attribute(_, name)], value) | ast.AnnAssign(
                    ast.Attribute(_, name), _, ast.expr() as value
                ):
                    if isinstance(value, ast.List) or called(value) in (
                        *PARTS,
                        "list",
                        "deque",
                    ):
                        found[name].append(owner)
    return found


def _reaches_in(
    function: Definition, keepers: dict[str, list[str]]
) -> list[ast.Attribute]:
    called_methods = {each.func for each in every(ast.Call, function.body)}
    return [
        each
        for each in every(ast.Attribute, function.body)
        if each.attr in keepers
        and not is_self(each.value)
        and each not in called_methods
        # Two objects of one class may look into each other.
        if not (
            isinstance(each.value, ast.Name)
            and owner_of(function) in keepers[each.attr]
        )
    ]


def _methods_of(owner: str) -> list[str]:
    promised = (name.partition(".") for name in sorted(RETURN_A_VALUE | RETURN_NOTHING))
    return [name for each, _, name in promised if each == owner and name != "__str__"]
