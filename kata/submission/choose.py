"""Which of a student's files are the code, which the tests, and which neither."""

import contextlib
import re
import sys
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath

from kata import course
from kata.common.message import Message
from kata.submission.entries import MEGABYTE, Entry, Refused, with_archives_opened
from kata.submission.model import MAIN_MODULE, Source, Submission
from kata.submission.names import (
    DEFINES_A_TEST,
    is_closed_archive,
    is_python,
    is_test_name,
    plain_stem,
)
from kata.submission.source_text import parsed, source_text

MAX_SOURCE_BYTES = MEGABYTE
MAX_SOURCES = 200
_DATA_SUFFIXES = {".txt", ".json", ".csv"}
_VIRTUAL_ENVIRONMENT = "pyvenv.cfg bin Scripts lib Lib lib64 include"
_MAX_DATA_BYTES = 100_000
_TAKEN = {*sys.stdlib_module_names, "pytest", "kata", MAIN_MODULE, ""}
_IMPORT = re.compile(r"^[ \t]*(?:from|import)[ \t]+(.+)", re.M)
_CLASS = re.compile(r"^class[ \t]+(\w+)", re.M)


@dataclass(frozen=True, eq=False)
class _File:
    path: PurePosixPath
    data: bytes
    text: str
    notes: list[Message]
    is_pinned: bool

    @cached_property
    def module(self) -> str:
        """The name by which the student's other files would import this one."""
        if self.path.name == "__init__.py":
            return self.path.parent.name.casefold()
        return plain_stem(self.path.name)

    @property
    def is_named_as_test(self) -> bool:
        return is_test_name(self.path.name, self.text)

    @cached_property
    def has_tests(self) -> bool:
        if DEFINES_A_TEST.search(self.text):
            return True
        # Tests in another form, or with a syntax error, deserve to be told so.
        asserts = re.search(r"^[^#\n]*\bassert", self.text, re.M)
        return self.is_named_as_test and bool(asserts or not parsed(self.text))

    @cached_property
    def imports(self) -> set[str]:
        return set(re.findall(r"\w+", " ".join(_IMPORT.findall(self.text)).casefold()))


def choose_files(entries: Iterable[Entry], pinned: Collection[str] = ()) -> Submission:
    """Sort one student's files. What cannot be used gives a `problem`, not an error.

    A `pinned` path is never passed over for another version of that file.
    """
    try:
        own = own_work(with_archives_opened(entries))
        histories = [each for each in own if each.is_history]
        own = [each for each in own if each not in histories]
        submission = _sorted_out(own, _python_files(own, pinned))
        if histories and not histories[0].is_link:
            with contextlib.suppress(Refused):
                submission.history = histories[0].read()
        return submission
    except Refused as refusal:
        return Submission.from_refusal(refusal)


def own_work(entries: list[Entry]) -> list[Entry]:
    """Leave out what the kata or a tool put there."""
    paths = {entry.path for entry in entries}
    foreign = set()
    for path in paths:
        if path.name == "pyvenv.cfg":  # The student's own files may be right beside it.
            foreign |= {path.parent / name for name in _VIRTUAL_ENVIRONMENT.split()}
        if path.name == course.HANDOUT_FILE:
            foreign.add(path.with_name(course.START_SCRIPT))
        if path.parts[-2:] == ("kata", "author.py"):  # A checkout of the kata itself.
            ours = ("kata", "tests", "docs", "solutions", course.START_SCRIPT)
            foreign |= {path.parent.parent / name for name in ours}
    return [
        entry
        for entry in entries
        if foreign.isdisjoint([entry.path, *entry.path.parents])
        and not re.search(r"(^|/)(mutants/|(steps|solutions)/\d\d_)", str(entry.path))
        and not any(map(entry.path.match, (course.GIVEN_TESTS, "war_kata-*.whl")))
        and not entry.path.name.startswith(".")
        # What `kata submit` made earlier is older than the workspace around it.
        and not any(
            zipped.name == course.SUBMISSION_ZIP
            and zipped.with_name(course.CODE_FILE) in paths
            for zipped in entry.path.parents
        )
    ]


def _python_files(entries: list[Entry], pinned: Collection[str]) -> list[_File]:
    python = [e for e in entries if is_python(e.path.name) and not e.is_link]
    if len(python) > MAX_SOURCES:
        raise Refused(f"there are more than {MAX_SOURCES} Python files")
    files = []
    for entry in python:
        if entry.size > MAX_SOURCE_BYTES:
            if entry.path.suffix == ".ipynb" and python[1:]:
                continue  # Its pictures must not cost the other files their marks.
            raise Refused(f"{entry.path.name} is larger than 1 MB")
        data = entry.read()
        text, notes = source_text(entry.path.name, data)
        files.append(_File(entry.path, data, text, notes, str(entry.path) in pinned))
    return files


def _sorted_out(entries: list[Entry], files: list[_File]) -> Submission:
    main = _main_among(files)
    if main is None:
        return Submission(problem=_nothing_to_run(entries))
    by_module = _nearest_of_each_name(files, main)
    supplied = [f for f in by_module.values() if f"{f.module}.py" in course.supplied()]
    code = _imported_by(
        [main, *(f for f in supplied if not f.is_named_as_test)], by_module
    )
    others = [file for file in by_module.values() if file not in code]
    tests = [file for file in others if file.has_tests]
    conftest = [file for file in others if file.module == "conftest"]
    helpers = _imported_by(tests + conftest, by_module)
    support = [file for file in helpers if file not in code + tests]
    code += [f for f in support if _CLASS.search(f.text) and not f.is_named_as_test]
    fixtures = [file for file in support if file not in code]

    def source(file: _File) -> Source:
        module = MAIN_MODULE if file is main else file.module
        return Source(module, file.path.name, file.text)

    used = code + fixtures + tests
    data = {e.path: e.read() for e in entries if _is_data_for(used, e)}
    originals = {file.path: file.data for file in used} | data
    submission = Submission(
        code=[source(file) for file in code],
        tests=[source(file) for file in tests],
        fixtures=[source(file) for file in fixtures],
        data={path.name: content for path, content in data.items()},
        aliases={file.module: source(file).module for file in used}
        | {MAIN_MODULE: MAIN_MODULE},
        originals={str(path): content for path, content in originals.items()},
        unused=[str(entry.path) for entry in entries if entry.path not in originals],
        notes=[note for file in used for note in file.notes],
        doubts=_doubts(files, used),
    )
    if main.path.name != course.CODE_FILE:
        text = f"{main.path.name} was taken as your {course.CODE_FILE}. Use that name."
        submission.notes.append(Message(text))
    submission.notes += [
        Message(
            f"Rename {file.path.name}: it hides Python's own `{file.module}`, so `python "
            f"{course.CODE_FILE}` imports it instead. The kata left it out."
        )
        for file in files
        if file.module in sys.stdlib_module_names and file not in used
        if file.path.parent == main.path.parent
        and any(file.module in f.imports for f in used)
    ]
    if not tests and DEFINES_A_TEST.search(main.text):
        inline = f"from {MAIN_MODULE} import *\n"
        submission.tests = [Source("inline_test", main.path.name, inline)]
        submission.has_inline_tests = True
    if not submission.tests:
        submission.doubts += [
            f"No tests were read from {path}."
            for path in submission.unused
            if is_closed_archive(path)
            or (is_test_name(PurePosixPath(path).name) and not is_python(path))
        ]
    return submission


def _main_among(files: list[_File]) -> _File | None:
    """Prefer the expected name; failing that, the file that reaches most classes."""

    def merit(file: _File) -> tuple[int, ...]:
        reached = _imported_by([file], _nearest_of_each_name(files, file))
        classes = sum(len(_CLASS.findall(other.text)) for other in reached)
        named = file.module == MAIN_MODULE
        return (
            file.is_pinned,
            classes > 0 or (named and not parsed(file.text)),
            named,
            0 if named else classes,
            -len(file.path.parts),
            file.path.name == course.CODE_FILE,
            MAIN_MODULE in file.module,
            -len(reached),
        )

    others = ("conftest.py", *course.supplied())
    candidates = [
        f for f in files if not (f.is_named_as_test or f"{f.module}.py" in others)
    ]
    main = max(candidates, key=merit, default=None)
    if main and (main.module == MAIN_MODULE or any(merit(main)[:2])):
        return main
    return None


def _nearest_of_each_name(files: list[_File], main: _File) -> dict[str, _File]:
    def distance(file: _File) -> tuple[int, ...]:
        elsewhere = main.path.parent not in file.path.parents
        lengths = len(file.path.parts), len(file.path.name)
        is_other = file is not main, not file.is_pinned
        return *is_other, elsewhere, not file.has_tests, *lengths

    nearest: dict[str, _File] = {}
    for file in sorted(files, key=distance):
        if file is main or file.module not in _TAKEN:
            nearest.setdefault(file.module, file)
    return nearest


def _imported_by(roots: list[_File], by_module: dict[str, _File]) -> list[_File]:
    reached = list(roots)
    for file in reached:
        for name in sorted(file.imports & by_module.keys()):
            other = by_module[name]
            if other not in reached and not DEFINES_A_TEST.search(other.text):
                reached.append(other)
    return reached


def _is_data_for(files: list[_File], entry: Entry) -> bool:
    return (
        entry.path.suffix in _DATA_SUFFIXES
        and entry.size <= _MAX_DATA_BYTES
        and not entry.is_link
        and bool(re.fullmatch(r"[\w .-]+", entry.path.name))
        and any(entry.path.name in file.text for file in files)
    )


def _doubts(files: list[_File], used: list[_File]) -> list[str]:
    """Name each unused file that could be another version of one in use."""
    doubts = []
    for other in files:
        classes = set(_CLASS.findall(other.text))
        is_work = classes or other.has_tests
        if is_work and other.text not in [file.text for file in used]:
            doubts += [
                f"{file.path} was graded; {other.path} differs from it."
                for file in used
                if file.module == other.module
                or classes & set(_CLASS.findall(file.text))
            ][:1]
    return doubts


def _nothing_to_run(entries: list[Entry]) -> str:
    for entry in entries:
        if is_closed_archive(entry.path.name):
            return f"{entry.path} is an archive that the kata cannot open. Use a zip."
    names = [
        f"{entry.path} (a link, which is not followed)"
        if entry.is_link
        else str(entry.path)
        for entry in entries
    ]
    listed = ", ".join(names[:8]) + (" and more" if len(names) > 8 else "")
    found = f"The files are: {listed}." if names else "There are no files of your own."
    return f"{course.CODE_FILE} is missing. {found}"
