"""Importing a student's modules from memory, as often as needed, never from bytecode."""

import __future__

import builtins
import contextlib
import dataclasses
import importlib
import os
import random
import shutil
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from kata import course
from kata.common.text import class_of
from kata.runner import counter, instrument
from kata.runner.compiling import compiled, with_function
from kata.runner.environment import Environment
from kata.runner.job import Context
from kata.runner.limits import CHECK_SECONDS, IMPORT_OPERATIONS, SPARE_OPERATIONS
from kata.runner.patches import Patches
from kata.submission import MAIN_MODULE, Source
from kata.submission.names import is_test_name

Span = tuple[int, int, int, int]
_OF_THE_TEST_TOOLS = {"pytest.ini", ".pytest-tmp", ".hypothesis"}
_OFTEN_PATCHED = [builtins, random, time]
ClassSwap = Callable[[str, Any], Any]


@dataclass(frozen=True)
class FailedStatement:
    """A top-level statement that failed, or played a game, while it was imported."""

    source: Source
    line: int
    error: BaseException | None
    is_class: bool = False


_compiled_once = lru_cache(maxsize=256)(compile)


def _exec_compiled_once(text: str, *namespaces: Any) -> None:
    """`@dataclass` compiles its methods at each import, and there are hundreds of imports."""
    exec(_compiled_once(text, "<string>", "exec", dont_inherit=True), *namespaces)


class Loader:
    def __init__(self, context: Context, environment: Environment) -> None:
        self.submission = submission = context.submission
        self.failed_statements: list[FailedStatement] = []
        # The latest values that assert statements looked at: (line, span, value).
        self.seen: deque[tuple[int, Span, Any]] = deque(maxlen=8)
        # Set if annotations name a class before it exists, which only 3.14 allows.
        self.early_annotation: NameError | None = None
        # Hears of each assertion that holds: its file and line, and whether it is an `==`.
        self.on_held: Callable[[str, int, bool], None] | None = None
        self.assertions_held = 0
        self.imports_made = 0
        self.stage_prefix = "import"
        self._flags = 0
        self._variables = set(os.environ)
        self._folder = context.folder
        self._environment = environment
        self._begin = context.begin
        self._sources: dict[str, Source] = {}
        self._by_file: dict[str, Source] = {}
        self._compiled: dict[str, CodeType] = {}
        self._skipped: set[tuple[str, int]] = set()
        self._swap: ClassSwap | None = None
        self._has_a_class = False
        self._code_modules = {source.module for source in submission.code}
        for source in submission.sources:
            self.add(source)
        for name, data in submission.data.items():
            (context.folder / name).write_bytes(data)
        vars(builtins).update(
            {
                instrument.TURN: counter.turn,
                instrument.CHARGE: counter.charge,
                instrument.SEARCHED: counter.searched,
                instrument.CLOCK: counter.clock,
                instrument.TIME: counter.look_at_the_clock,
                instrument.ENTER: counter.enter,
                instrument.SEEN: self._see,
                instrument.HELD: self._held,
                instrument.GUARD: self._guard,
                instrument.DEFINED: self._defined,
            }
        )
        vars(dataclasses)["exec"] = _exec_compiled_once
        sys.meta_path.insert(0, self)
        self._patches = Patches(_OFTEN_PATCHED)

    def add(self, source: Source) -> None:
        self._sources[source.module] = source
        self._by_file[str(self.path_of(source))] = source
        self.path_of(source).write_text(source.text, "utf-8", "replace", "\n")

    @property
    def sources(self) -> list[Source]:
        return list(self._sources.values())

    def path_of(self, source: Source) -> Path:
        return self._folder / f"{source.module}.py"

    def source_at(self, file: str) -> Source | None:
        return self._by_file.get(file)

    def is_program(self, code: CodeType) -> bool:
        """Whether this is the student's program, as against a test or code of ours."""
        source = self._by_file.get(code.co_filename)
        if source is None or source.module not in self._code_modules:
            return False
        if self.submission.has_inline_tests:
            owner = class_of(code.co_qualname)
            return bool(self.find_class(owner)) and not is_test_name(owner)
        return True

    def first_load(self) -> list[FailedStatement]:
        """Import the program, and skip from now on whatever only got in the way."""
        try:
            self.load()
            errors = [s.error for s in self.failed_statements if s.is_class]
        except NameError as error:
            errors = [error]
        if unknown := [error for error in errors if isinstance(error, NameError)]:
            self._flags = __future__.annotations.compiler_flag
            self._compiled.clear()
            self.load()
            if not any(s.is_class for s in self.failed_statements):
                self.early_annotation = unknown[0]
        found = self.failed_statements
        # A class that failed may yet work, beside a stand-in.
        self._skipped = {(s.source.module, s.line) for s in found if not s.is_class}
        return found

    def load(self, swap: ClassSwap | None = None) -> ModuleType:
        """Import the program afresh. `swap` may replace each class as it is defined."""
        for name in self._sources:
            sys.modules.pop(name, None)
        self.imports_made += 1
        self.failed_statements = []
        self._swap = swap
        counter.current_threads.clear()
        self._has_a_class = False
        self._environment.reset()
        self._tidy_up()
        counter.allow(IMPORT_OPERATIONS, SPARE_OPERATIONS)
        self._begin(self.stage_prefix, CHECK_SECONDS)
        main = importlib.import_module(MAIN_MODULE)
        for source in self.submission.code:
            if f"{source.module}.py" in course.supplied():
                try:
                    importlib.import_module(source.module)
                except BaseException as error:  # The other steps can still be judged.
                    self.failed_statements.append(FailedStatement(source, 0, error))
        return main

    def leftovers(self) -> set[str]:
        """Return what the student's code has put in the folder since it was imported."""
        modules = {f"{module}.py" for module in self._sources}
        return set(os.listdir(self._folder)).difference(
            modules, self.submission.data, _OF_THE_TEST_TOOLS
        )

    def _tidy_up(self) -> None:
        """Each import finds the folder and the environment as the first one did."""
        os.chdir(self._folder)
        self._patches.undo()
        for path in map(self._folder.joinpath, self.leftovers()):
            shutil.rmtree(path, ignore_errors=True)
            with contextlib.suppress(OSError):
                path.unlink()
        if len(os.environ) != len(self._variables):  # Listing them is slow.
            for name in set(os.environ) - self._variables:
                del os.environ[name]

    def watch_for_patches(self) -> Patches:
        modules = self.loaded_code()
        values = [value for module in modules for value in vars(module).values()]
        classes = [
            v
            for v in values
            if isinstance(v, type) and v.__module__ in self._code_modules
        ]
        return Patches([*_OFTEN_PATCHED, *modules, *classes])

    def loaded_code(self) -> list[ModuleType]:
        modules = [source.module for source in self.submission.code]
        return [sys.modules[name] for name in modules if name in sys.modules]

    def find_class(self, name: str) -> Any:
        """Return the class from whichever of the student's modules has it, or None."""
        found = (vars(module).get(name) for module in self.loaded_code())
        return next((each for each in found if isinstance(each, type)), None)

    def modules_with(self, name: str) -> list[ModuleType]:
        return [each for each in self.loaded_code() if vars(each).get(name) is not None]

    def compile(
        self, source: Source, text: str = "", is_guarded: bool = True
    ) -> CodeType:
        return compiled(
            text or source.text,
            source.module,
            str(self.path_of(source)),
            self.submission.aliases,
            is_test=source.module not in self._code_modules,
            is_guarded=is_guarded,
            flags=self._flags,
        )

    @contextlib.contextmanager
    def substituting(
        self, source: Source, text: str, *, unrelated: bool = False, only: str = ""
    ) -> Iterator[None]:
        """Have `load` use other text for one module: an edit of it, or `unrelated`.

        With `only`, the text has just the function of that name, which is quicker.
        """
        original = self._compiled.pop(source.module, None)
        skipped = self._skipped
        if unrelated:
            file = str(self.path_of(source))
            self._compiled[source.module] = compiled(text, source.module, file, {})
            self._skipped = set()
        elif only:
            whole, part = original or self.compile(source), self.compile(source, text)
            self._compiled[source.module] = with_function(whole, part, only)
        else:
            self._compiled[source.module] = self.compile(source, text)
        try:
            yield
        finally:
            self._skipped = skipped
            del self._compiled[source.module]
            if original:
                self._compiled[source.module] = original

    # The import system calls these four.

    def find_spec(self, name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        if name not in self._sources:
            return None
        origin = str(self.path_of(self._sources[name]))
        spec = ModuleSpec(name, self, origin=origin)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def get_code(self, name: str) -> CodeType:
        """`runpy` runs it as a program, of which no line may be skipped."""
        return self.compile(self._sources[name], is_guarded=False)

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        if "__builtins__" in vars(module):
            return  # A test's `importlib.reload` would throw the planted bugs away.
        source = self._sources[module.__name__]
        if source.module not in self._compiled:
            self._compiled[source.module] = self.compile(source)
        exec(self._compiled[source.module], vars(module))

    # Instrumented code calls these four.

    def _see(self, line: int, span: Span, value: Any) -> Any:
        self.seen.append((line, span, value))
        return value

    def _held(self, line: int, is_equality: bool) -> bool:
        if self.on_held:
            self.on_held(sys._getframe(1).f_code.co_filename, line, is_equality)
        self.seen.clear()
        self.assertions_held += 1
        return True

    def _defined(self, cls: Any) -> Any:
        self._has_a_class = True
        return self._swap(getattr(cls, "__name__", ""), cls) if self._swap else cls

    @contextlib.contextmanager
    def _guard(self, module: str, line: int, kind: str) -> Iterator[bool]:
        """Wrap one top-level statement. It yields whether to run it."""
        if (module, line) in self._skipped:
            yield False
            return
        environment = self._environment
        questions, printed = environment.questions, environment.printed_length
        counter.allow(IMPORT_OPERATIONS, SPARE_OPERATIONS)
        error: BaseException | None = None
        try:
            self._begin(f"{self.stage_prefix} {module} {line}", CHECK_SECONDS)
        except counter.LimitExceeded as exceeded:
            error = exceeded
        reached: dict[str, None] = {}
        try:
            with counter.recording_in(reached):
                yield error is None
        except BaseException as raised:
            error = raised
        counter.reached |= reached
        counter.allow(IMPORT_OPERATIONS)
        is_class = kind == "ClassDef"
        has_played = reached and environment.printed_length > printed
        if error:
            may_be_a_demo = (
                is_class or self._has_a_class or environment.questions > questions
            )
            if module in self._code_modules and not may_be_a_demo:
                raise error  # The program itself cannot start.
            environment.reset()
        if error or (has_played and not kind.endswith(("Assign", "Def"))):
            self.failed_statements.append(
                FailedStatement(self._sources[module], line, error, is_class)
            )
