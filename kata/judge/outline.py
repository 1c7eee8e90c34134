"""The student's files as syntax trees, for what can be proved without running them."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from kata.judge.facts import Place
from kata.submission import Source, Submission
from kata.submission.source_text import parsed


@dataclass(frozen=True)
class Definition:
    name: str  # "Class.method", or a class's or a function's own.
    node: ast.FunctionDef | ast.ClassDef
    source: Source

    @property
    def body(self) -> list[ast.stmt]:
        """Its statements, without the docstring."""
        return self.node.body[0 if ast.get_docstring(self.node) is None else 1 :]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for statement in self.node.body for node in ast.walk(statement)]

    @property
    def is_stub(self) -> bool:
        return all(map(is_placeholder, self.body))

    def place(self, node: ast.AST | None = None) -> Place:
        line = getattr(node or self.node, "lineno", 0)
        return Place(
            self.source.name, line, self.source.lines[line - 1].strip()[:200], self.name
        )


def is_placeholder(statement: ast.stmt) -> bool:
    text = ast.unparse(statement)
    return text in ("pass", "...") or text.startswith("raise NotImplementedError")


@dataclass(frozen=True)
class Outline:
    submission: Submission
    # Where the classes and methods that Python ended up with were defined.
    places: list[Place]

    @cached_property
    def definitions(self) -> list[Definition]:
        """Every one in the files, in order, even if a later one replaces it."""
        return [
            definition
            for source in self.submission.sources
            if (tree := parsed(source.text))
            for definition in _definitions(tree.body, "", source)
        ]

    @cached_property
    def program(self) -> list[Definition]:
        return [d for d in self.definitions if d.source in self.submission.code]

    def find(self, name: str) -> Definition | None:
        """Return the definition in force."""
        lines = [(p.file, p.line) for p in self.places if p.function == name]
        for each in reversed(self.definitions):
            start = min(part.lineno for part in [each.node, *each.node.decorator_list])
            if each.name == name and (
                not lines
                or (each.source.name, start) in lines
                or (each.source.name, each.node.lineno) in lines
            ):
                return each
        return None

    def is_written(self, method: str) -> bool:
        definition = self.find(method)
        return definition is not None and not definition.is_stub

    def is_test_file(self, name: str) -> bool:
        return name not in [source.name for source in self.submission.code]


def _definitions(
    body: list[ast.stmt], prefix: str, source: Source
) -> Iterator[Definition]:
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield Definition(prefix + node.name, node, source)
        if isinstance(node, ast.ClassDef):
            yield from _definitions(node.body, f"{prefix}{node.name}.", source)
