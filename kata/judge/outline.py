"""The student's files as syntax trees, for what can be proved without running them."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Any

from kata import course
from kata.common.text import function_of
from kata.judge.facts import Place
from kata.submission import Source, Submission
from kata.submission.source_text import parsed


@dataclass(frozen=True)
class Definition:
    name: str  # "Class.method", or a class's or a function's own.
    node: ast.FunctionDef | ast.ClassDef
    source: Source

    @cached_property
    def body(self) -> list[ast.stmt]:
        """Its statements, without the docstring."""
        return self.node.body[0 if ast.get_docstring(self.node) is None else 1 :]

    @cached_property
    def statements(self) -> list[ast.stmt]:
        """At any depth, in order."""
        return list(_statements(self.node))

    @property
    def only_statement(self) -> ast.stmt | None:
        """Its whole body, if that is one simple statement."""
        match self.body:
            case [ast.Return() | ast.Expr() | ast.Assign() as only]:
                return only
        return None

    @property
    def is_stub(self) -> bool:
        placeholders = ("pass", "...", "raise NotImplementedError")
        return all(self.code_at(each).startswith(placeholders) for each in self.body)

    @property
    def is_as_supplied(self) -> bool:
        """Whether it came with a step, and has not been changed."""
        supplied = _supplied_texts()
        return self.name in supplied and supplied[self.name] == self.text

    @property
    def first_line(self) -> int:
        return min(part.lineno for part in [self.node, *self.node.decorator_list])

    @property
    def lines(self) -> range:
        return range(self.first_line, (self.node.end_lineno or 0) + 1)

    @cached_property
    def text(self) -> str:
        """Its code alone, so that no comment or docstring can change a result."""
        return ast.unparse(self.node)

    def code_at(self, node: ast.stmt | ast.ExceptHandler) -> str:
        return self.source.lines[node.lineno - 1].encode()[node.col_offset :].decode()

    def place(self, node: ast.AST | None = None) -> Place:
        line = getattr(node or self.node, "lineno", 0)
        code = self.source.lines[line - 1].strip()[:200]
        return Place(self.source.name, line, code, self.name)


@dataclass(frozen=True)
class Outline:
    submission: Submission

    @cached_property
    def definitions(self) -> list[Definition]:
        """Every one in the files, in order, even if a later one replaces it."""
        return [each for s in self.submission.sources for each in definitions_in(s)]

    @cached_property
    def program(self) -> list[Definition]:
        return [each for s in self.submission.code for each in definitions_in(s)]

    def find(self, name: str) -> Definition | None:
        """Return the definition in force."""
        return self._in_force.get(name)

    def is_written(self, method: str) -> bool:
        return any(each.name == method and not each.is_stub for each in self.program)

    def constants_used_by(self, functions: list[Definition]) -> dict[str, int]:
        """Return the line of each."""
        found = {}
        for function in functions:
            for statement in tree_of(function.source).body:
                match statement:
                    case ast.Assign([ast.Name(name)]) if name.isupper():
                        if re.search(rf"\b{name}\b", function.text):
                            found[name] = statement.lineno
        return found

    def is_test_file(self, name: str) -> bool:
        return name not in [source.name for source in self.submission.code]

    def behind(self, test: str) -> list[Definition]:
        """Return a test, with the helpers and fixtures that it names."""
        found = [*filter(None, [self.find(function_of(test))])]
        for each in found:
            words = set(re.findall(r"\w+", each.text))
            found += [
                d for d in self._helpers if d.node.name in words and d not in found
            ]
        return found

    @cached_property
    def program_text(self) -> str:
        return "\n".join(ast.unparse(tree_of(s)) for s in self.submission.code)

    @cached_property
    def whole_text(self) -> str:
        return "\n".join(ast.unparse(tree_of(s)) for s in self.submission.sources)

    @cached_property
    def _in_force(self) -> dict[str, Definition]:
        # A test file's own copy of a class must not hide the program's.
        return {each.name: each for each in self.definitions + self.program}

    @cached_property
    def _helpers(self) -> list[Definition]:
        own = [d for d in self.definitions if self.is_test_file(d.source.name)]
        return [each for each in own if not each.node.name.lower().startswith("test")]


@lru_cache(maxsize=16)  # Most saves change only one file.
def tree_of(source: Source) -> ast.Module:
    """Return it with every docstring emptied."""
    tree = parsed(source.text) or ast.Module([], [])
    for statement in _statements(tree):
        match statement:
            case ast.Expr(ast.Constant(str()) as docstring):
                docstring.value = ""
    return tree


@lru_cache(maxsize=16)
def definitions_in(source: Source) -> list[Definition]:
    def under(node: ast.AST, prefix: str) -> Iterator[Definition]:
        for child in _children(node):
            if isinstance(child, ast.FunctionDef | ast.ClassDef):
                yield Definition(prefix + child.name, child, source)
                yield from under(child, f"{prefix}{child.name}.")
            else:
                yield from under(child, prefix)

    return list(under(tree_of(source), ""))


def _children(node: ast.AST) -> list[Any]:
    """Expressions are most of a tree, and hold no statement."""
    blocks = (
        getattr(node, name, []) for name in ("body", "handlers", "orelse", "finalbody")
    )
    return [child for block in blocks for child in block]


def _statements(node: ast.AST) -> Iterator[ast.stmt]:
    for child in _children(node):
        if isinstance(child, ast.stmt):
            yield child
        yield from _statements(child)


@cache
def _supplied_texts() -> dict[str, str]:
    texts = [path.read_text("utf-8") for path in course.supplied().values()]
    sources = [Source("", "", text) for text in texts]
    return {each.name: each.text for s in sources for each in definitions_in(s)}
