"""What a student wrote: no stub, and nothing that came with a step."""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from kata.common.text import class_of
from kata.judge.facts import Place
from kata.judge.outline import Definition, Outline, definitions_in, tree_of
from kata.judge.syntax import Node, every, is_self, is_set, nodes_in
from kata.submission import Source, Submission


class TheirCode:
    def __init__(self, submission: Submission) -> None:
        self.submission = submission
        self.outline = Outline(submission)
        functions = [
            function
            for source in submission.saved_sources
            for function in definitions_in(source)
            if self._is_theirs(function)
        ]
        # With their helpers.
        self.tests = list(filter(self._is_of_the_tests, functions))
        self.program = [each for each in functions if not self._is_of_the_tests(each)]

    def find(self, name: str) -> Definition | None:
        return next((each for each in self.program if each.name == name), None)

    def methods_of(self, owner: str) -> list[Definition]:
        return [each for each in self.program if owner_of(each) == owner]

    def in_the_program(self, kind: type[Node]) -> Iterator[tuple[Definition, Node]]:
        for function in self.program:
            for node in every(kind, function.body):
                yield function, node

    def uses_of_attribute(self, name: str) -> list[ast.AST]:
        return [each for each in self.mentions[name] if not isinstance(each, ast.Name)]

    @cached_property
    def top_level(self) -> list[tuple[Source, ast.stmt]]:
        """The program's statements that are outside any class or function."""
        return [
            (source, statement)
            for source in self.submission.code
            for statement in tree_of(source).body
            if not isinstance(statement, ast.ClassDef | ast.FunctionDef)
        ]

    @cached_property
    def mentions(self) -> dict[str, list[ast.AST]]:
        """Every variable, attribute or string with each name, in all the files."""
        found: dict[str, list[ast.AST]] = defaultdict(list)
        for source in self.submission.saved_sources:
            for node in nodes_in(tree_of(source)):
                match node:
                    case ast.Name(name) | ast.Attribute(attr=name):
                        found[name].append(node)
                    case ast.Constant(str(name)):  # As in `getattr`.
                        found[name].append(node)
        return found

    @cached_property
    def attributes(self) -> dict[tuple[str, str], tuple[Definition, ast.Attribute]]:
        """Where each is first set, by its class and its name."""
        found: dict[tuple[str, str], tuple[Definition, ast.Attribute]] = {}
        for function, node in self.in_the_program(ast.Attribute):
            if is_self(node.value) and is_set(node):
                found.setdefault((owner_of(function), node.attr), (function, node))
        return found

    def _is_theirs(self, function: Definition) -> bool:
        if not isinstance(function.node, ast.FunctionDef) or function.is_stub:
            return False
        return not function.is_as_supplied

    def _is_of_the_tests(self, function: Definition) -> bool:
        is_inline = function.name.lower().startswith("test")
        return is_inline or self.outline.is_test_file(function.source.name)


def owner_of(function: Definition) -> str:
    """Return its class, or nothing."""
    return class_of(function.name) if "." in function.name else ""


def parameters_of(function: Definition) -> list[str]:
    assert isinstance(function.node, ast.FunctionDef)
    return [each.arg for each in every(ast.arg, [function.node.args])]


def place_in(source: Source, line: int) -> Place:
    return Place(source.name, line, source.lines[line - 1].strip()[:200])
