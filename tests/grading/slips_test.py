"""No slip of an instructor's, and no typo of a student's, reaches the gradebook."""

import html
import json
import re
import zipfile

import pytest

from kata import course
from kata.common.errors import KataError
from tests.grading.classes import (
    FEW_TESTS,
    GOOD,
    WITH_FEW_TESTS,
    column,
    decide,
    grade,
    page,
    rows_of,
)
from tests.support import kata, solution, tarred, write, zipped

pytestmark = pytest.mark.slow

DICK, JANE, TESTS = "dick_11_900_war.py", "jane_12_901_war.py", "dick_11_9_war_test.py"
SHEET = 'Student,ID,War (8)\n"A, Dick",11,{}\n"B, Jane",12,{}\n'
TWO_COLUMNS = "Student,ID,War (8),Final (9)\nDick,11,{},\nJane,12,{},\nSally,13,,\n"
FIRST = "last_step = 2\n[weights]\ncode = 60\ntests = 25\n[by_hand]\nstyle = 15\n"
MARKS = {"out/marks.csv": "student,id,style,comment\ndick,11,14,Neat\njane,12,0,\n"}
STUBS = (course.step_numbered(1).folder / "war.py").read_text("utf-8")


def cells(folder, files=None, adjustments=None, held=("", ""), **options):
    grade(folder, files, SHEET.format(*held), adjustments, **options)
    return column(folder, "War (8)")


def said(folder, name="index.html"):
    return html.unescape(re.sub(r"<[^>]*>", "", page(folder, name)))


@pytest.fixture
def marked(tmp_path):
    write(tmp_path, MARKS)
    both = {DICK: GOOD, JANE: GOOD}
    assert cells(tmp_path, both, "11,-50%,,,Overdue", rubric=FIRST) == ["37", "60"]
    return tmp_path


def test_a_regrade_uses_what_the_folder_was_graded_with(tmp_path):
    private = (
        "from kata.author import *\n@check('Card')\ndef no(war):\n    expect(0, 'No.')"
    )
    write(tmp_path, {"p.py": private})
    rubric, sheet = "total = 50\nprivate_checks = ['p.py']", TWO_COLUMNS.format("", "")
    flags = ["--column", "Final", "--mutmut"]
    grade(tmp_path, {DICK: GOOD}, sheet, rubric=rubric, flags=flags)
    first = column(tmp_path, "Final (9)")
    printed = grade(tmp_path, None, sheet)
    assert "0 graded, 1 unchanged" in printed
    assert column(tmp_path, "Final (9)") == first
    assert "1 graded" in grade(tmp_path, None, sheet, flags=["--no-mutmut"])


def test_a_rubric_in_the_callers_folder_is_not_forgotten(tmp_path):
    write(tmp_path, {"c/Dick/war.py": GOOD, "rubric.toml": "total = 50"})
    assert "rubric.toml" in kata("grade", "c", "--out", "out", cwd=tmp_path).stderr
    assert column(tmp_path, "score", "grades.csv") == ["30"]
    assert "30 of 50" in kata("check", "c/Dick", cwd=tmp_path).stdout
    kata("export", "handout", cwd=tmp_path)
    assert "total = 50" in (tmp_path / "war-handout/rubric.toml").read_text()
    write(tmp_path, {"c/Dick/rubric.toml": "total = 500"})
    kata("grade", ".", "--out", "../../own", cwd=tmp_path / "c/Dick", expect=2)
    assert "60 of 100" in kata("check", "--no-mutmut", cwd=tmp_path / "c/Dick").stdout


def test_a_mark_is_out_of_the_scale_that_it_was_given_on(marked):
    wider = FIRST.replace("15", "30").replace("60", "45")
    assert cells(marked, rubric=wider) == ["", ""]
    write(marked, {"out/marks.csv": MARKS["out/marks.csv"].replace("14", "28")})
    assert cells(marked) == ["36.5", ""]


@pytest.mark.parametrize(
    ("who", "after"), [("all", ["37", "60"]), ("B, Jane", ["", "60"])]
)
def test_new_files_are_asked_about_until_confirmed(marked, who, after):
    again = {DICK: GOOD + "\n", JANE: GOOD + "\n"}
    # Nobody can confirm what no run has shown yet.
    assert cells(marked, again, flags=["--confirm", who]) == ["", ""]
    assert cells(marked) == ["", ""]
    assert cells(marked, flags=["--confirm", who]) == after
    assert cells(marked) == after


def test_confirming_all_does_not_put_an_old_copy_over_new_work(tmp_path):
    write(tmp_path, {"out/war.py": GOOD})
    assert cells(tmp_path, {DICK: "class Card"}, "11,,,war.py")[0] == "60"
    assert cells(tmp_path, {DICK: GOOD + "\n"})[0] == ""
    assert cells(tmp_path, flags=["--confirm", "all"])[0] == ""
    assert cells(tmp_path, flags=["--confirm", "11"])[0] == "60"


def test_a_new_mark_does_not_bring_back_the_old_comment(marked):
    cells(marked, {DICK: GOOD + "\n", JANE: GOOD}, "")
    write(marked, {"out/marks.csv": MARKS["out/marks.csv"].replace("14", "3")})
    assert cells(marked) == ["", "60"]
    assert 'comment "Neat"' in said(marked)


def test_a_latecomer_can_be_marked_as_they_arrive(tmp_path):
    cells(tmp_path, {JANE: GOOD}, rubric=FIRST)
    write(tmp_path, MARKS)
    assert cells(tmp_path, {DICK: GOOD, JANE: GOOD}, "11,-4") == ["70", "60"]


@pytest.mark.parametrize(
    ("row", "cell"),
    [("11,10%", ""), ("11,,0.85", ""), ("11,+10%", "66"), ("11,'+10%", "66")],
)
def test_a_number_that_may_mean_something_else_is_a_question(tmp_path, row, cell):
    assert cells(tmp_path, {DICK: GOOD}, row)[0] == cell


def test_a_cell_is_ours_only_while_it_holds_what_we_wrote(tmp_path):
    both = {DICK: GOOD, JANE: GOOD}
    assert cells(tmp_path, both) == ["60", "60"]
    assert cells(tmp_path, None, "11,-5\n12,-5", ("60.00", "75")) == ["55", "75"]
    assert "It has 75, and the kata gives 55" in said(tmp_path)
    assert cells(tmp_path, held=("55", "75"), flags=["--confirm", "12"]) == ["55", "75"]
    assert cells(tmp_path, held=("55", "75"), flags=["--replace"]) == ["55", "55"]
    assert cells(tmp_path, None, "12,-5", ("55", "55")) == ["60", "55"]


@pytest.mark.parametrize(
    "files",
    [
        {DICK: "class Card\n"},
        {DICK: STUBS},
        {DICK: GOOD + "FACES = newer_dict(J=11)\n"},
        {DICK: GOOD, TESTS: "def test_it()\n"},
        {TESTS: FEW_TESTS},
        {"dick_11_900_war-1.py": GOOD},
    ],
    ids=["colon", "stubs", "newer", "tests' colon", "missing", "sent again alone"],
)
def test_a_zero_is_a_persons_decision(tmp_path, files):
    assert cells(tmp_path, files, held=("80", "EX")) == ["80", "EX"]
    assert "1 still to do" in said(tmp_path)
    assert cells(tmp_path, None, "11,-5")[0] == ""
    assert cells(tmp_path, None, decide(11, "accept"))[0] != ""


def test_the_row_to_paste_grades_a_mended_copy(tmp_path):
    cells(tmp_path, {DICK: GOOD.replace("class Deck:", "class Deck")})
    assert "<code>class Deck</code>" in page(tmp_path)
    mend, accept, *_ = re.findall(r'class="row">(.*?)<', page(tmp_path))
    assert cells(tmp_path, None, mend)[0] == ""
    (copy,) = tmp_path.glob("out/mended/*/war.py")
    copy.write_text(GOOD, "utf-8")
    assert cells(tmp_path)[0] == "60"
    assert cells(tmp_path, None, "")[0] == ""
    assert cells(tmp_path, None, accept)[0] == "0"
    assert copy.read_text("utf-8") == GOOD


def test_a_resubmission_that_lacks_a_file_waits_until_it_is_settled(tmp_path):
    cells(tmp_path, {DICK: GOOD, TESTS: FEW_TESTS}, "12,,,,,11")
    for _ in range(2):
        assert cells(tmp_path, {DICK: GOOD}) == ["", ""]
        assert "lacks war_test.py" in said(tmp_path)
    assert cells(tmp_path, None, decide(11, "accept") + "12,,,,,11") == ["60", "60"]
    renamed = {DICK: GOOD, "dick_11_9_tests.py": FEW_TESTS + "\n"}
    assert cells(tmp_path, renamed, "12,,,,,11") == [WITH_FEW_TESTS, WITH_FEW_TESTS]


def test_a_question_that_many_have_is_told_once(tmp_path):
    late = {f"s{n}_LATE_1{n}_90{n}_war.py": solution(1) for n in range(4)}
    printed = grade(tmp_path, late, rubric="last_step = 1")
    assert printed.count("Handed in late.") == 1
    assert "s3 (13): Answers: `late` with -10% gives 54; `excuse` gives 60." in printed


def test_nobody_reads_a_note_on_anothers_files(tmp_path):
    grade(tmp_path, {"Dick/war.py": GOOD, "Dick/json.py": "", "Dick/a.md": ""})
    files = {"Dick/war.py": "import json\n" + GOOD, "Dick/json.py": ""}
    grade(tmp_path, files)
    grade(tmp_path, files | {"Jane/war.py": files["Dick/war.py"]})
    assert "Rename json.py" in said(tmp_path, "feedback/dick/feedback.html")
    assert "json.py" not in said(tmp_path, "feedback/jane/feedback.html")


def test_a_tar_is_a_student_or_a_class(tmp_path):
    students = {"Dick.tar.gz": tarred({"war.py": GOOD}), "Jane.zip": zipped({"a": ""})}
    write(tmp_path, {"all.tgz": tarred(students)})
    kata("grade", "all.tgz", "--out", "out", cwd=tmp_path)
    assert column(tmp_path, "student", "grades.csv") == ["Dick", "Jane"]
    assert column(tmp_path, "score", "grades.csv") == ["60", "0"]


def test_an_id_without_its_zeros_fits_only_if_one_student_can_be_meant(tmp_path):
    files = {f"{key}/war.py": GOOD for key in ("00123", "045", "0045")}
    sheet = "Student,ID,SIS User ID,War (8)\nA,1,123,\nB,2,45,\n"
    grade(tmp_path, files, sheet, "123,-5")
    assert column(tmp_path, "War (8)") == ["55", ""]
    grade(tmp_path)
    assert column(tmp_path, "score", "grades.csv") == ["55", "60", "60"]
    with pytest.raises(KataError, match="fits several"):
        grade(tmp_path, adjustments="45,-5")


@pytest.mark.parametrize("name", ["adjusted.json", "run.json"])
@pytest.mark.parametrize("text", ["{", "[]", '{"format": 1, "rows": {"a": {"b": 1}}}'])
def test_a_damaged_record_is_named(marked, name, text):
    write(marked, {f"out/.kata/{name}": text})
    with pytest.raises(KataError, match=f"{name} is damaged"):
        cells(marked)
    (marked / "out/.kata" / name).unlink()
    cells(marked, rubric=FIRST)
    assert cells(marked, flags=["--confirm", "all"]) == ["37", "60"]


def test_a_partner_gets_the_comment_and_a_page(tmp_path):
    write(tmp_path, {"out/marks.csv": "student,style,comment\n11,0,Neat"})
    assert cells(tmp_path, {DICK: GOOD}, "12,,,,,11", rubric=FIRST) == ["60", "60"]
    upload = zipfile.ZipFile(tmp_path / "out/feedback.zip")
    text = upload.read("bjane_12_900_war.py").decode()
    assert "Neat" in text
    assert "Style  0 of 15" in text


def test_an_unmarked_part_is_not_a_zero(tmp_path):
    write(tmp_path, {"out/marks.csv": "student,a_b,c\n11,0,"})
    cells(tmp_path, {DICK: GOOD}, rubric="[by_hand]\na_b = 50\nc = 50")
    text = said(tmp_path, "feedback/a-dick-11/feedback.html")
    assert "A b0 of 25" in text
    assert "Cnot marked yet" in text
    assert "+0" not in text
    (row,) = rows_of(tmp_path / "out/grades.csv")
    assert (row["a_b"], row["c"]) == ("0", "")
    assert json.loads(page(tmp_path, "feedback/a-dick-11/result.json"))["unmarked"] == [
        "c"
    ]


def test_a_row_may_be_pasted_into_one_cell_of_a_spreadsheet(tmp_path):
    write(
        tmp_path,
        {"out/adjustments.csv": "student;points;score;file;reason\n11,-5,,,;;;;"},
    )
    assert cells(tmp_path, {DICK: GOOD}) == ["55", ""]


@pytest.mark.parametrize("saved", ["1234.0", '"1,234"', "1 234", "001234"])
def test_an_id_fits_however_a_spreadsheet_saved_it(tmp_path, saved):
    grade(tmp_path, {"dick_1234_9_war.py": GOOD}, adjustments=f"{saved},-5")
    assert column(tmp_path, "score", "grades.csv") == ["55"]


def test_a_score_settles_partners_whose_marks_disagree(tmp_path):
    write(tmp_path, {"out/marks.csv": "student,style\n11,1\n12,2"})
    rows = "12,,,,,11\n12,,70"
    assert cells(tmp_path, {DICK: GOOD}, rows, rubric=FIRST) == ["61", "70"]
