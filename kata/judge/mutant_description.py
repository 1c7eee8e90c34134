"""Telling what a mutant changed, and whether it is worth a test."""

import ast
import re
from dataclasses import dataclass
from functools import lru_cache

from kata.common.text import shorten
from kata.judge.mutants import Mutant
from kata.submission import Source

_TOKEN = re.compile(r"""\w*"[^"]*"|\w*'[^']*'|\w+|[<>=!+*/-]=?|\s+|.""")
_MARK = re.compile(r"#\s*equivalent\b\s*(?:\(([\d,\s]+)\))?", re.I)
_SPEAKING_CALLS = {"print", "input", "info", "debug", "warning", "write"}


@dataclass(frozen=True)
class MutantResult:
    name: str
    file: str
    function: str
    line: int
    status: str
    diff: str
    sentence: str
    # It changes only a message or a print.
    wording: bool
    # The student has marked it with an `# equivalent` comment.
    equivalent: bool

    @property
    def noticed(self) -> bool:
        return self.status in ("killed", "timeout")


def described(mutant: Mutant, source: Source, status: str) -> MutantResult:
    lines = source.text.split("\n")
    same, before, after = _differing(
        [line.strip() for line in lines[mutant.first_line - 1 : mutant.last_line]],
        [line.strip() for line in mutant.text.split("\n")],
    )
    line = mutant.first_line + same
    return MutantResult(
        name=mutant.name,
        file=source.name,
        function=mutant.function,
        line=line,
        status=status,
        diff="\n".join(
            [f"- {text}" for text in before] + [f"+ {text}" for text in after]
        ),
        sentence=_sentence(" ".join(before), " ".join(after)),
        wording=any(
            start <= (mutant.line, mutant.column) < end
            for start, end in _wording_spans(source.text)
        ),
        equivalent=_is_marked(mutant, lines[line - 1]),
    )


def _differing(one: list[str], other: list[str]) -> tuple[int, list[str], list[str]]:
    """Return where two lists start to differ, and what lies between their equal ends."""
    start = _common_start(one, other)
    one, other = one[start:], other[start:]
    end = _common_start(one[::-1], other[::-1])
    return start, one[: len(one) - end], other[: len(other) - end]


def _common_start(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(one), len(other)))


def _sentence(before: str, after: str) -> str:
    forced = re.search(r"\) (?:or (True)|and (False))", after)
    if forced and forced[0] not in before:
        return f"the condition is always {forced[1] or forced[2]}"
    old, new = _differing(_TOKEN.findall(before), _TOKEN.findall(after))[1:]
    removed, added = (shorten("".join(side).strip(" ,"), 50) for side in (old, new))
    if removed and added:
        return f"`{removed}` becomes `{added}`"
    return f"`{removed}` is left out" if removed else f"`{added}` is put in"


def _is_marked(mutant: Mutant, line: str) -> bool:
    mark = _MARK.search(line)
    number = mutant.name.rpartition("_")[2]
    return bool(mark and (not mark[1] or number in re.findall(r"\d+", mark[1])))


@lru_cache(maxsize=4)
def _wording_spans(text: str) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Return where the prints, the exceptions' messages and other sentences are."""
    spans = []
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.Raise(exc=ast.Call() as part):
                pass
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name)) as part if (
                name in _SPEAKING_CALLS
            ):
                pass
            case ast.Constant(str(words)) as sentence if " " in words:
                part = sentence  # type: ignore[assignment]
            case _:
                continue
        end = (part.end_lineno or 0, part.end_col_offset or 0)
        spans.append(((part.lineno, part.col_offset), end))
    return spans
