"""A refactoring that applies to this student's code, found by reading it."""

import ast
import re
from collections import Counter
from collections.abc import Callable, Iterator

from kata.submission.source_text import parsed

_LONG_METHOD = 18
_Methods = dict[str, ast.FunctionDef]


def suggestion(step: int, code: str, tests: str) -> str:
    """Return the first that applies, this step's own before the general ones."""
    tree, suite = (parsed(text) or ast.Module([], []) for text in (code, tests))
    methods = {
        f"{cls.name}.{node.name}": node
        for cls in tree.body
        if isinstance(cls, ast.ClassDef)
        for node in cls.body
        if isinstance(node, ast.FunctionDef)
        if "NotImplementedError" not in ast.unparse(node)
    }
    if step == 5:
        return ""  # It has the mutant hunt instead.
    found = [
        *(_OF_A_STEP[step](methods) if step in _OF_A_STEP else []),
        *_in_any_code(methods, code),
        *_in_the_tests(suite),
    ]
    return found[0] if found else ""


def _having(methods: _Methods, prefix: str, pattern: str) -> list[str]:
    """Return the methods whose code, docstring apart, matches."""
    return [
        name.partition(".")[2]
        for name, node in methods.items()
        if name.startswith(prefix)
        if re.search(
            pattern,
            ast.unparse(ast.Module(node.body[bool(ast.get_docstring(node)) :], [])),
            re.S,
        )
    ]


def _compare(methods: _Methods) -> Iterator[str]:
    if _having(methods, "Card.compare", r"\bif\b"):
        yield "Your `compare` has an `if`. Can it be one subtraction? Your tests will tell you."


def _deal(methods: _Methods) -> Iterator[str]:
    if _having(methods, "Deck.fill", r"'Clubs?'"):
        yield "The suits are written out inside `fill`. Give the list a name, `SUITS`, at the top."
    if _having(methods, "Deck.deal", r"\.pop\(|\[.*:.*\]"):
        yield (
            "Your `deal` goes to the list itself. With `self.get()`, only `get` "
            "would know where the top is."
        )


def _player(methods: _Methods) -> Iterator[str]:
    for name in _having(methods, "Player.", r"self\.\w+\.\w+\b(?!\()"):
        yield f"`Player.{name}` reaches into its Deck. Let it use only the Deck's methods."


def _number(number: int, name: str) -> Callable[[_Methods], Iterator[str]]:
    def find(methods: _Methods) -> Iterator[str]:
        for method in _having(methods, "Game.", rf"(?:[<>=]=? |range\(){number}\b"):
            yield (
                f"The {number} in `{method}` is a rule of the game. Give it a name, "
                f"such as `{name}`."
            )

    return find


def _aces(methods: _Methods) -> Iterator[str]:
    if _having(methods, "Card.compare", r"\b14\b.*\b14\b"):
        yield '"An ace counts as 14" is written twice in `compare`. Give it a helper, `rank`.'
    if _having(methods, "Card.full_name", r"elif.*elif"):
        yield "A dictionary of names would be shorter than the `elif` chain in `full_name`."


def _pickup(methods: _Methods) -> Iterator[str]:
    if _having(methods, "Game.play_round", r"seat-order"):
        yield "`play_round` knows every pickup. Move the order of the won cards to a helper."


def _positions(methods: _Methods) -> Iterator[str]:
    if _having(methods, "Game.play_to_end", r"(?<!self)\.\w+\.\w+\b(?!\()"):
        yield (
            "`play_to_end` reaches into a player's deck. Let it ask the player, "
            "who asks the deck."
        )


def _dealing(methods: _Methods) -> Iterator[str]:
    if len(dealers := _having(methods, "Game.", r"\.fill\(")) > 1:
        yield f"`{dealers[0]}` and `{dealers[1]}` both fill and deal. Let them share a helper."


def _in_any_code(methods: _Methods, code: str) -> Iterator[str]:
    lines = code.split("\n")
    for name, node in methods.items():
        text = "\n".join(lines[node.lineno : node.end_lineno])
        if comment := re.search(r"# Step \d+", text):
            yield f"The stub's comment `{comment[0]}` is still in `{name}`. Delete it."
        if re.search(r"if .*:\s+return True\s+(else:\s+)?return False", text):
            yield (
                f"`{name}` says `if ...: return True`, and then `return False`. "
                "Return the condition itself."
            )
        if short := re.search(r"self\.([a-z])\b", text):
            yield f"What does `self.{short[1]}` hold? Give it a name that says so."
        length = len([n for n in ast.walk(node) if isinstance(n, ast.stmt)])
        if length > _LONG_METHOD:
            yield (
                f"`{name}` has {length} statements. Move one part of it to a helper "
                "with a good name."
            )


def _in_the_tests(suite: ast.Module) -> Iterator[str]:
    tests = [
        n
        for n in ast.walk(suite)
        if isinstance(n, ast.FunctionDef) and n.name.startswith("test")
    ]
    openings = Counter(
        "; ".join(map(ast.unparse, test.body[:2])) for test in tests if test.body[2:]
    )
    for opening, count in openings.most_common(1):
        if count >= 3 and len(opening) < 60:
            yield f"{count} of your tests begin with `{opening}`. Move that to a helper function."
    for test in tests:
        if re.fullmatch(r"test_?\d*", test.name):
            yield (
                f"Rename `{test.name}` to say what it shows. That name is what you "
                "read when it fails."
            )


_OF_A_STEP = {
    2: _compare,
    4: _deal,
    6: _player,
    8: _number(4, "WAR_CARDS"),
    9: _number(25, "MAX_ROUNDS"),
    10: _aces,
    11: _pickup,
    12: _positions,
    13: _dealing,
}
