"""Our import and feedback.zip, read by the rules in Canvas's own source.

The rules are those of instructure/canvas-lms: lib/gradebook_importer.rb at 01c4c24, and
`infer_comment_context_from_filename` in app/models/assignment.rb.
"""

import csv
import re
import zipfile

import pytest

from tests.grading.classes import FEW_TESTS, GOOD, grade

NAMES = [["Student"], ["LastName", "FirstName"]]
SCHOOLS_IDS = [
    [],
    ["SIS Login ID"],
    ["SIS User ID", "SIS Login ID"],
    ["SIS User ID", "SIS Login ID", "Integration ID", "Root Account"],
]
UPLOADS = {
    "roedick_11_900_war.py": GOOD,
    "doejane_LATE_12_901_war.py": GOOD,
    "doejane_LATE_12_902_war_test.py": FEW_TESTS,
    "poesally_13_903_war_2.py": GOOD,
}


def imported(path):
    """Return the points possible, and each user's grade, by the assignment's id."""
    lines = path.read_text("utf-8-sig").splitlines()

    def width_with(delimiter):
        widths = {len(row) for row in csv.reader(lines[:3], delimiter=delimiter)}
        return widths.pop() if len(widths) == 1 else 0

    delimiter = ";" if width_with(";") > width_with(",") else ","
    header, *rows = csv.reader(lines, delimiter=delimiter)
    section = header.index("Section")
    names = next(each for each in NAMES if header[: len(each)] == each)
    assert header[len(names)] == "ID"
    assert header[len(names) + 1 : section] in SCHOOLS_IDS
    found = {}
    for column, heading in enumerate(header[section + 1 :], start=section + 1):
        # Canvas would offer to make a new assignment of a heading with no id.
        cells = found[re.fullmatch(r".* \((\d+)\)", heading)[1]] = {}
        for row in rows:
            if not re.fullmatch(r"\s*(Muted|Manual Posting.*)?", "".join(row)):
                who = "most" if "Points Possible" in row[0] else row[len(names)]
                cells[who] = number_in(row[column])
    return found


def number_in(cell):
    """The last point or comma is the decimal one."""
    *whole, last = re.split("[.,]", cell)
    return float(f"{''.join(whole)}.{last}" if whole else last)


def export(names, ids, delimiter):
    point = "," if delimiter == ";" else "."
    blank = [""] * (len(names) + len(ids) + 2)
    rows = [
        [
            *names,
            "ID",
            *ids,
            "Section",
            "Notes",
            "Quiz (7)",
            "War (8)",
            "Current Score",
        ],
        ["", *blank, "Manual Posting", "", ""],
        ["    Points Possible", *blank, f"5{point}00", f"20{point}00", "(read only)"],
    ]
    for id, name in enumerate(["Roe Dick", "Doe Jane", "Poe Sally"], start=11):
        called = name.split() if names[1:] else [f'"{name.replace(" ", ", ")}"']
        own = [f"{each[4]}{id}" for each in ids]
        rows.append(
            [*called, str(id), *own, "A", "Hm", f"4{point}50", "", f"90{point}00"]
        )
    return "\n".join(delimiter.join(row) for row in rows)


@pytest.mark.sweep
@pytest.mark.parametrize("delimiter", ",;")
@pytest.mark.parametrize("ids", SCHOOLS_IDS)
@pytest.mark.parametrize("names", NAMES)
def test_canvas_reads_our_grades_and_no_others(tmp_path, names, ids, delimiter):
    grade(tmp_path, UPLOADS, export(names, ids, delimiter))
    grades = {"most": 20, "11": 12, "12": 12.25, "13": 12}
    assert imported(tmp_path / "out/gradebook.csv") == {"8": grades}


def test_canvas_gives_each_page_to_its_student(tmp_path):
    """The first two numbers are a user, and an attachment of that user's submission."""
    grade(tmp_path, UPLOADS, export(NAMES[0], [], ","))
    attachments = {"11": ["900"], "12": ["901", "902"], "13": ["903"]}
    pages = {}
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as uploads:
        for name in uploads.namelist():
            user, attachment, *_ = filter(str.isdigit, name.split("_"))
            assert attachment in attachments[user]
            assert not name.split("_")[-1].startswith("link")
            pages[user] = uploads.read(name).decode().partition(":")[0]
    assert pages == {"11": "# Roe, Dick", "12": "# Doe, Jane", "13": "# Poe, Sally"}
