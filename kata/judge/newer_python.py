"""Recognising code that is sound, but written for a newer Python than this one."""

import re
import sys

from kata.judge.facts import Failure
from kata.submission import Submission

_SYNTAX = {
    (3, 12): r"""\bf(["']).*\{[^}]*(\1|\\|$)|^type \w+.* = |^(def|class) \w+\[""",
    (3, 14): r"""\bt["']|^except [\w.]+(, *[A-Z][\w.]*)+:""",
}
_NAMES = {
    (3, 12): {"batched", "override", "sumprod", "binomialvariate"},
    (3, 13): {"ReadOnly", "TypeIs", "deprecated"},
}


def newer_python_needed(failures: list[Failure], submission: Submission) -> str:
    for failure in (each for each in failures if each.chain):
        place, wanted = failure.chain[-1], _version_for(failure, submission)
        if wanted > sys.version_info[:2]:
            theirs, ours = (f"{v[0]}.{v[1]}" for v in (wanted, sys.version_info))
            return (
                f"{place.file}, line {place.line}, needs Python {theirs} or later, "
                f"and this is {ours}."
            )
    return ""


def _version_for(failure: Failure, submission: Submission) -> tuple[int, int]:
    place = failure.chain[-1]
    if failure.kind == "syntax":
        text = next((s.text for s in submission.sources if s.name == place.file), "")
        versions = [v for v, syntax in _SYNTAX.items() if re.search(syntax, place.code)]
        return versions[0] if versions and _is_sound(text) else (0, 0)
    versions = [version for version, names in _NAMES.items() if failure.name in names]
    return versions[0] if versions and failure.error != "NameError" else (0, 0)


def _is_sound(text: str) -> bool:
    """libcst reads the newest syntax. It comes with mutmut; without it, give the benefit."""
    try:
        import libcst
    except ImportError:
        return True
    try:
        libcst.parse_module(text)
    except Exception:
        return False
    return True
