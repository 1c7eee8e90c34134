import pytest

from kata.grading.intake.sorting import take_in
from kata.grading.summary import Summary
from kata.submission import choose_files
from tests.support import write, zipped

OLD, NEW = "class Old: pass", "class New: pass"
UUID = "3f2b8c1e-0a4d-4e6f-9b7a-1c2d3e4f5a6b"


def taken_in(tmp_path, files, as_zip):
    source = tmp_path / ("class.zip" if as_zip else "class")
    write(tmp_path, {"class.zip": zipped(files)}) if as_zip else write(source, files)
    summary = Summary()
    students = take_in(source, tmp_path / "out", (), summary)
    rows = []
    for student in sorted(students, key=lambda h: (h.name.casefold(), h.id)):
        code = choose_files(student.work.entries).code
        rows.append(
            (student.name, student.id, student.late, code[0].text if code else None)
        )
    return rows, sorted(path for path, _ in summary.left_out)


LAYOUTS = {
    "canvas": (
        {
            "dick_11_900_war.py": OLD,
            "dick_11_1000_war-1.py": OLD,
            f"dick_11_1001_war-{UUID}.py": NEW,
            "jan\u00e9_x_LATE_12_902_work.zip": zipped({"hw/war.py": NEW}),
            "LATE_anon_Ab3x_903_war.py": NEW,
            "typed_14_text.html": "<p>",
            "stray.py": NEW,
        },
        [
            ("anon", "Ab3x", "yes", NEW),
            ("dick", "11", "no", NEW),
            ("jan\u00e9_x", "12", "yes", NEW),
            ("typed", "14", "no", None),
        ],
        ["dick_11_1000_war-1.py", "dick_11_900_war.py", "stray.py"],
    ),
    "canvas, one attempt": (
        {"dick_11_100_war.py": NEW, "dick_11_200_war copy.py": OLD},
        [("dick", "11", "no", NEW)],
        [],
    ),
    "canvas, a group with a number": (
        {"team_7_102_9003_war.py": NEW, "dick_101_9001_2026_war.py": NEW},
        [("dick", "101", "no", NEW), ("team_7", "102", "no", NEW)],
        [],
    ),
    "brightspace, a forgotten file": (
        {
            "11-8 - Dick - Sep 30, 2026 900 AM/war.py": OLD,
            "11-8 - Dick - Oct 1, 2026 1159 AM/war.py": NEW,
            "11-8 - Dick - Oct 1, 2026 1201 PM/war_test.py": "",
        },
        [("Dick", "11", "", NEW)],
        ["11-8 - Dick - Sep 30, 2026 900 AM/war.py"],
    ),
    "sections": (
        {"Mon/Dick/war.py": NEW, "Mon/Jane/war.py": OLD, "Tue/Sally/war.py": NEW},
        [("Dick", "", "", NEW), ("Jane", "", "", OLD), ("Sally", "", "", NEW)],
        [],
    ),
    "a download for each section": (
        {
            "Mon.zip": zipped({"dick_11_900_war.py": NEW}),
            "Tue.zip": zipped({"jane_12_901_war.py": OLD}),
        },
        [("dick", "11", "no", NEW), ("jane", "12", "no", OLD)],
        [],
    ),
    "two versions are not a section": (
        {"Dick/v1/war.py": NEW, "Dick/v2/war.py": NEW, "Jane/hw/war.py": OLD},
        [("Dick", "", "", NEW), ("Jane", "", "", OLD)],
        [],
    ),
    "a virtual environment, and earlier results": (
        {
            "Dick/war.py": NEW,
            "Dick/pyvenv.cfg": "",
            "Dick/bin/war.py": OLD,
            "Jane/war.py": NEW,
            "results/grades.csv": "",
            "results/adjustments.csv": "",
        },
        [("Dick", "", "", NEW), ("Jane", "", "", NEW)],
        ["results"],
    ),
    "moodle": (
        {
            "download/Dick A_21_assignsubmission_file/war.py": NEW,
            "download/Dick A_21_assignsubmission_onlinetext/onlinetext.html": "",
            "download/Dick A_22_assignsubmission_file_/war.py": OLD,
            "download/Jane_23_assignsubmission_file_war.py": NEW,
        },
        [("Dick A", "21", "", NEW), ("Dick A", "22", "", OLD), ("Jane", "23", "", NEW)],
        [],
    ),
    "blackboard": (
        {
            "War_1_dick_a_attempt_2026-01-01-10-00-00_war.py": OLD,
            "War_1_dick_a_attempt_2026-01-02-09-00-00_war.py": NEW,
            "War_1_dick_a_attempt_2026-01-02-09-00-00.txt": "Name: Dick A (dick_a)\n",
            "War_1_jane_attempt_2026-01-01-10-00-00_war.py": NEW,
        },
        [("Dick A", "dick_a", "", NEW), ("jane", "jane", "", NEW)],
        ["War_1_dick_a_attempt_2026-01-01-10-00-00_war.py"],
    ),
    "repositories": (
        {
            "war-dick-a/.git/HEAD": "",
            "war-dick-a/my-war/war.py": NEW,
            "war-dick-a/solutions/01_card/war.py": OLD,
            "war-jane/.git/HEAD": "",
        },
        [("dick-a", "dick-a", "", NEW), ("jane", "jane", "", None)],
        [],
    ),
    "by hand, twice enclosed": (
        {
            "all/week 4/Dick/hw/War.py": NEW,
            "all/week 4/Jane.zip": zipped({"war.py": NEW}),
            "all/week 4/Late.rar": "",
            "__MACOSX/all/._x": "",
        },
        [("Dick", "", "", NEW), ("Jane", "", "", NEW)],
        ["Late.rar"],
    ),
    "one student": (
        {"Dick/src/war.py": NEW, "Dick/notes/a.txt": ""},
        [("Dick", "", "", NEW)],
        [],
    ),
    "a download in a folder": (
        {"submissions.zip": zipped({"dick_11_900_war.py": NEW})},
        [("dick", "11", "no", NEW)],
        [],
    ),
}


@pytest.mark.parametrize("as_zip", [True, False])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_recognised_without_flags(tmp_path, layout, as_zip):
    files, rows, left_out = LAYOUTS[layout]
    assert taken_in(tmp_path, files, as_zip) == (rows, left_out)


def test_a_path_that_leaves_costs_only_its_owner(tmp_path):
    files = {"Dick/../../war.py": NEW, "Jane/war.py": NEW, "../x.py": ""}
    rows = [("Dick", "", "", None), ("Jane", "", "", NEW)]
    assert taken_in(tmp_path, files, as_zip=True) == (rows, ["../x.py"])
