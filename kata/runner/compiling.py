"""Compiling a source, with what `instrument` adds to it.

A forked child finds here whatever its parent has compiled, and so need not do that again.
"""

import ast
import contextlib
import warnings
from collections.abc import Iterator
from types import CodeType

from kata.runner import instrument
from kata.submission import Submission

_ahead: dict[object, CodeType] = {}


def compiled(
    text: str,
    module: str,
    file: str,
    aliases: dict[str, str],
    *,
    is_test: bool = False,
    is_guarded: bool = True,
    flags: int = 0,
) -> CodeType:
    known = _ahead.get((text, module, *aliases.items(), is_test))
    if known and is_guarded and not flags:
        return _moved(known, file)
    tree = ast.parse(text, file)
    instrument.count_operations(tree, module, aliases)
    if is_guarded:
        instrument.guard_top_level(tree, module, is_test=is_test)
    return compile(tree, file, "exec", flags, dont_inherit=True, optimize=0)


def compile_ahead(
    text: str, module: str, aliases: dict[str, str], is_test: bool = False
) -> None:
    # The child meets any error again, and reports it.
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        code = compiled(text, module, module, aliases, is_test=is_test)
        _ahead[text, module, *aliases.items(), is_test] = code


@contextlib.contextmanager
def compiled_ahead(submission: Submission) -> Iterator[None]:
    """Each of the children that judge it would otherwise compile it."""
    before = dict(_ahead)
    for source in submission.sources:
        is_test = source not in submission.code
        compile_ahead(source.text, source.module, submission.aliases, is_test)
    try:
        yield
    finally:
        _ahead.clear()
        _ahead.update(before)


def with_function(whole: CodeType, part: CodeType, name: str) -> CodeType:
    """Return the code of a module, with the named function taken from other code."""
    if whole.co_qualname == name:
        return next(each for each in _all_in(part) if each.co_qualname == name)
    inner = [
        with_function(each, part, name) if isinstance(each, CodeType) else each
        for each in whole.co_consts
    ]
    return whole.replace(co_consts=tuple(inner))


def _all_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, CodeType):
            yield from _all_in(each)


def _moved(code: CodeType, file: str) -> CodeType:
    inner = [_moved(c, file) if isinstance(c, CodeType) else c for c in code.co_consts]
    return code.replace(co_filename=file, co_consts=tuple(inner))
