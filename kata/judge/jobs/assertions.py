"""Watching assertions hold, to see which of them show nothing."""

import ast
import contextlib
from collections import defaultdict
from collections.abc import Iterator
from types import GeneratorType, MethodType

from kata.runner.loader import Loader


class Assertions:
    def __init__(self, loader: Loader) -> None:
        self._loader = loader
        # How the assertion at each file and line was empty; "" for a time that it was not.
        self._held: dict[tuple[str, int], set[str]] = defaultdict(set)

    def on_held(self, file: str, line: int, is_equality: bool) -> None:
        values = [value for at, _, value in self._loader.seen if at == line]
        kind = ""
        if is_equality and len(values) == 2 and values[0] is values[1]:
            kinds = {type(None): "both None", list: "same list"}
            kind = kinds.get(type(values[0]), "")
        elif len(values) == 1 and type(values[0]) in (MethodType, GeneratorType):
            kind = type(values[0]).__name__
        self._held[file, line].add(kind)

    def empty_in(self, file: str, test: ast.FunctionDef) -> tuple[int, str] | None:
        """Return the first assertion of a passing test that was empty every time."""
        lines = range(test.lineno, (test.end_lineno or 0) + 1)
        held = {
            line: self._held[file, line] for line in lines if (file, line) in self._held
        }
        for line, kinds in held.items():
            if len(kinds) == 1 and "" not in kinds:
                return line, min(kinds)
        nodes = list(ast.walk(test))
        written = [node.lineno for node in nodes if isinstance(node, ast.Assert)]
        # `assert False` is meant never to be reached.
        if held or any(isinstance(node, ast.Try | ast.With) for node in nodes):
            return None
        return (min(written), "unreached") if written else None


@contextlib.contextmanager
def watching_assertions(loader: Loader) -> Iterator[Assertions]:
    assertions = Assertions(loader)
    loader.on_held = assertions.on_held
    try:
        yield assertions
    finally:
        loader.on_held = None
