"""Turning a saved file into source that Python accepts."""

import ast
import json
import re
import warnings
from functools import lru_cache

from kata.common.message import Message
from kata.common.text import decode

_DECLARATION = re.compile(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+")


@lru_cache(maxsize=128)  # Grading a class looks at each student's files several times.
def source_text(name: str, data: bytes) -> tuple[str, list[Message]]:
    """Return the text, and a note for each thing that Python itself would refuse."""
    # The judge's copy is always UTF-8, so another declaration would be untrue of it.
    text, is_declared = _DECLARATION.subn(r"\1utf-8", decode(data))
    faults = []
    if not is_declared and data.decode(errors="ignore").encode() != data:
        faults.append((f"{name} is not saved as UTF-8, which Python expects.", 0))
    if (cells := _code_cells(text)) is not None:
        text = cells
        faults.append(
            (f"{name} is a notebook. Its code cells were used. Export it as Python.", 0)
        )
    if "\xa0" in text and not parsed(text):
        why = "Python refuses non-breaking spaces, which text copied from a page has."
        faults.append((why, _line_with("\xa0", text)))
        text = text.replace("\xa0", " ")
    if "\t" in text and not parsed(text) and (untabbed := _without_tabs(text)):
        why = (
            "Python refuses a file indented with both tabs and spaces. Use spaces only."
        )
        faults.append((why, _line_with("\t", text)))
        text = untabbed
    return text, [Message(fault, name, line) for fault, line in faults]


def _code_cells(text: str) -> str | None:
    try:
        cells = json.loads(text)["cells"]
        code = "\n\n".join(
            "".join(c["source"]) for c in cells if c["cell_type"] == "code"
        )
    except (ValueError, KeyError, TypeError, RecursionError):
        return None
    return re.sub(r"(?m)^[%!]", "# ", code) + "\n"


def _line_with(character: str, text: str) -> int:
    return text.count("\n", 0, text.index(character)) + 1


@lru_cache(maxsize=16)  # Several parts of the kata read each file.
def parsed(text: str) -> ast.Module | None:
    """Return the syntax tree, or None where there is none. Nothing is run."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _without_tabs(text: str) -> str | None:
    """Return the text in spaces, if all usual tab widths that parse mean the same."""
    meanings = {}
    for width in (4, 8):
        spaced = "\n".join(_indented(line, width) for line in text.split("\n"))
        if tree := parsed(spaced):
            docstrings_aside = re.sub(r" +", " ", ast.dump(tree))
            meanings[docstrings_aside] = spaced
    return meanings.popitem()[1] if len(meanings) == 1 else None


def _indented(line: str, tab_width: int) -> str:
    code = line.lstrip(" \t")
    return line[: len(line) - len(code)].expandtabs(tab_width) + code
