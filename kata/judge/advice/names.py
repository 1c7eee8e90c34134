"""A name that says nothing, or says something else."""

import ast
import re
from collections.abc import Iterator

from kata.judge.advice.rules import Found, rule
from kata.judge.advice.their_code import TheirCode, owner_of, parameters_of
from kata.judge.outline import Definition
from kata.judge.syntax import every, is_set, named

_MOVE = "rename"
_SAYS_NOTHING = re.compile(
    r"(?i)_*(([a-z])\2?|te?mp|stuff|things?|data|foo|flag|aux|res|var|li?st|arr|helper|func)_?\d*"
)
_NUMBERED_TEST = re.compile(r"(?i)test_?(\d+|[a-z]|one|two|three|four|five)")
# Those that a beginner has met, and may want again.
_BUILT_INS = {
    "list",
    "str",
    "len",
    "max",
    "min",
    "sum",
    "round",
    "type",
    "input",
    "range",
}


@rule("name", _MOVE, worth=46)
def vague_attribute(code: TheirCode) -> Iterator[Found]:
    """An attribute is used far from where it is set, so its name has to explain it."""
    for function in code.program:
        vague = {
            f"self.{name}": node
            for (_, name), (setter, node) in code.attributes.items()
            if setter is function and _SAYS_NOTHING.fullmatch(name)
        }
        if vague:
            yield Found(
                function.place(next(iter(vague.values()))),
                f"In `{owner_of(function)}`, {named(vague)} could be anything.",
                "call each what it holds, wherever it is used.",
                amount=len(vague),
                extra_worth=min(6 * len(vague), 18),
            )


@rule("name", _MOVE, worth=55)
def vague_function(code: TheirCode) -> Iterator[Found]:
    """With a good name, nobody has to read a method to know what calling it does."""
    for function in code.program:
        if _SAYS_NOTHING.fullmatch(name := function.node.name):
            yield Found(
                function.place(),
                f"`{name}` does not say what it does.",
                "call it what it does, here and wherever it is called.",
                about=name,
            )


@rule("name", _MOVE, worth=26)
def vague_variables(code: TheirCode) -> Iterator[Found]:
    """A good name saves the reader from working out what it holds."""
    for function in code.program:
        variables = _variables_of(function)
        vague = [name for name in variables if _SAYS_NOTHING.fullmatch(name)]
        if vague := [name for name in vague if name not in _BUILT_INS]:
            yield Found(
                function.place(variables[vague[0]]),
                f"In `{function.node.name}`, {named(vague)} could be anything.",
                "call each what it holds.",
                amount=len(vague),
                extra_worth=min(6 * len(vague), 30),
            )


@rule("name", _MOVE, worth=44)
def hidden_built_in(code: TheirCode) -> Iterator[Found]:
    """In this method Python's own is out of reach, and a reader may take one for the other."""
    for function in code.program:
        for name, node in _variables_of(function).items():
            if name in _BUILT_INS:
                yield Found(
                    function.place(node),
                    f"The variable `{name}` has the name of one of Python's functions.",
                    "call it what it holds.",
                    about=name,
                )


@rule("name", _MOVE, worth=42)
def numbered_tests(code: TheirCode) -> Iterator[Found]:
    """When a test fails, its name should tell you what has broken."""
    if tests := [
        each for each in code.tests if _NUMBERED_TEST.fullmatch(each.node.name)
    ]:
        yield Found(
            tests[0].place(),
            f"{named(each.node.name for each in tests)} could be about anything.",
            "name each test after the fact that it checks, still starting with `test_`.",
            amount=len(tests),
            extra_worth=min(2 * len(tests), 16),
        )


def _variables_of(function: Definition) -> dict[str, ast.AST]:
    """Return where each is first set. A loop's own variable may be short, and is left out."""
    found: dict[str, ast.AST] = dict.fromkeys(parameters_of(function), function.node)
    for statement in every(ast.Assign, function.body):
        for name in every(ast.Name, statement.targets):
            if is_set(name) and name.id not in ("i", "j"):
                found.setdefault(name.id, name)
    return found
