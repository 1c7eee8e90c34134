"""Grading a small class in this process, and reading what came of it."""

import contextlib
import csv
import io

from kata.cli import kata
from tests.support import CORPUS, flat, write, zipped

# These score 60 and 0.
GOOD = (CORPUS / "correct" / "plain_lists" / "war.py").read_text("utf-8")
POOR = "class Card:\n    pass\n"
FEW_TESTS = "from war import Deck\ndef test_new():\n    assert Deck().size() == 0\n"
# What GOOD scores with those tests, which catch one bug of 32.
WITH_FEW_TESTS = "61.25"
HEADER = "student,points,score,file,reason,same_as,decision\n"


def decide(who, word, points="", reason=""):
    return f"{who},{points},,,{reason},,{word}\n"


def grade(folder, files=None, sheet=None, adjustments=None, *, rubric=None, flags=()):
    """Return what the command printed."""
    if files:
        write(folder, {"class.zip": zipped(files)})
    if adjustments is not None:
        write(folder, {"out/adjustments.csv": HEADER + adjustments})
    arguments = ["grade", folder / "class.zip", "--out", folder / "out", *flags]
    for flag, name, text in [
        ("--gradebook", "sheet.csv", sheet),
        ("--rubric", "rubric.toml", rubric),
    ]:
        if text:
            arguments += [flag, write(folder, {name: text}) / name]
    return kata_here(*arguments)


def kata_here(*arguments):
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed):
        kata.main(list(map(str, arguments)), standalone_mode=False)
    return flat(printed.getvalue())


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def column(folder, heading, name="sheet.csv"):
    """Return a column of a result or, by default, of the sheet once it has the import."""
    if name != "sheet.csv":
        return [row[heading] for row in rows_of(folder / "out" / name)]
    imported, cells = rows_of(folder / "out/gradebook.csv"), []
    for row in rows_of(folder / name):
        for other in imported:
            if all(row[key] == other[key] for key in other.keys() - {heading}):
                row = other
        cells.append(row[heading])
    return cells


def page(folder, name="index.html"):
    return (folder / "out" / name).read_text("utf-8")
