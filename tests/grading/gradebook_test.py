from types import SimpleNamespace

import pytest

from kata.common.errors import KataError
from kata.course.rubric import load_rubric
from kata.grading.gradebook.cells import cells_of
from kata.grading.gradebook.formats import read_gradebook
from kata.grading.gradebook.import_file import Import, send
from kata.grading.results.run import GradingRun
from kata.grading.results.shown import Origin
from kata.grading.sheets import read_sheet
from kata.grading.student import Student
from tests.support import write

CANVAS = (
    "Student,ID,SIS Login ID,Section,Quiz (7),War (8)\r\n"
    "    Points Possible,,,,5.00,100.00\r\n"
    '"A, Dick",11,dick,S1,4.50,{}\r\n'
    '"B, Jan\u00e9",12,jane,S1,3.00,{}\r\n'
)
MOODLE = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n"
    "Participant 11,Dick A,Submitted,{},100.00,\n"
    "Participant 12,Jan\u00e9 B,Submitted,{},100.00,\n"
)
GERMAN_MOODLE = (
    "ID;Vollst\u00e4ndiger Name;Status;Bewertung;Bestwertung;Feedback\r\n"
    "Teilnehmer/in11;Dick A;Abgegeben;{};100,00;\r\n"
    "Teilnehmer/in12;Jan\u00e9 B;Abgegeben;{};100,00;\r\n"
)
REORDERED_MOODLE = (
    "Maximum grade,Full name,Grade,Identifier\n"
    '100,"Dick A",{},"Participant 11"\n100,Jan\u00e9 B,{},Participant 12'
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"War [Total Pts: 100 Score] |99"\r\n'
    '"A"\t"Dick"\t"11"\t"{}"\r\n'
    '"B"\t"Jan\u00e9"\t"12"\t"{}"\r\n'
)


def grade(name, key, score):
    return name, key, score


BOTH = [grade("dick", "11", 87.5), grade("jane", "12", 100)]


def filled(tmp_path, sheet, grades=BOTH, column=None, platform=""):
    """Return the cells of our column, once the import has been read again."""
    write(tmp_path, {"sheet.csv": sheet})
    book = read_gradebook(tmp_path / "sheet.csv", column)
    scores = {Student(name, key, platform): score for name, key, score in grades}
    book.enrol(list(scores))
    run, cells = GradingRun(load_rubric(), maximum=book.maximum), cells_of(book, {}, "")
    rows = [
        (cells[each.row], SimpleNamespace(student=each, score=score, origin=Origin()))
        for each, score in scores.items()
        if each.row is not None
    ]
    write(tmp_path, {"import.csv": send(Import(rows, rows), book, run, "")})
    again = read_gradebook(tmp_path / "import.csv", column)
    assert (again.platform, again.maximum) == (book.platform, book.maximum)
    posted = {p.own_id: again.sheet.rows[p.row][again.column] for p in again.people}
    return [posted.get(person.own_id) for person in book.people]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    ("sheet", "first"),
    [
        (CANVAS, "87.5"),
        ("Grades for week 4\r\n\r\n" + CANVAS, "87.5"),
        ("sep=,\r\n" + CANVAS, "87.5"),
        (CANVAS.replace(",11,", ",11.0,").replace("War ", "War\xa0"), "87.5"),
        (MOODLE, "87.5"),
        (GERMAN_MOODLE, "87,5"),
        (CANVAS.replace("Student,ID,SIS Login ID", "LastName,ID,FirstName"), "87.5"),
        (MOODLE.replace("Status", "Username"), "87.5"),
        (MOODLE + "Total,,,,,\n", "87.5"),
        (MOODLE.replace("100.00", "", 1), "87.5"),
        (REORDERED_MOODLE, "87.5"),
        (BLACKBOARD, "87.5"),
        (BLACKBOARD.replace("War", "War [HW: 3]"), "87.5"),
    ],
)
def test_the_import_is_saved_as_the_sheet_was(tmp_path, sheet, first, encoding):
    saved = sheet.format("", "").encode(encoding)
    assert filled(tmp_path, saved) == [first, "100"]
    assert "Jan\u00e9" in (tmp_path / "import.csv").read_text(encoding)


@pytest.mark.parametrize(
    ("sheet", "header"),
    [
        (CANVAS, "Student,ID,SIS Login ID,Section,War (8)"),
        (
            MOODLE.replace("Status", "Last modified (grade)"),
            "Identifier,Full name,Last modified (grade),Grade,Maximum Grade",
        ),
        (GERMAN_MOODLE, "ID,Vollst\u00e4ndiger Name,Bewertung,Bestwertung"),
        (
            "Nom,Pr\u00e9nom,Login,Quiz |7,War |8\nA,Dick,11,4,\n",
            "Nom,Pr\u00e9nom,Login,War |8",
        ),
    ],
)
def test_the_import_holds_no_other_grade_or_comment(tmp_path, sheet, header):
    filled(tmp_path, sheet.format("", ""))
    assert ",".join(read_sheet(tmp_path / "import.csv").rows[0]) == header


def test_folders_are_matched_by_name_or_login(tmp_path):
    grades = [grade("dick", "dick", 1), grade("jane_b", "", 2)]
    assert filled(tmp_path, CANVAS.format("", ""), grades) == ["1", "2"]


@pytest.mark.parametrize("sheet", [MOODLE, CANVAS.replace("Points Possible", "Puntos")])
def test_scores_are_scaled_to_the_sheets_maximum(tmp_path, sheet):
    sheet = sheet.replace("100.00", "20.00")
    assert filled(tmp_path, sheet.format("", "")) == ["17.5", "20"]


def test_an_unclear_column_is_asked_for(tmp_path):
    sheet = CANVAS.replace("War", "Lab 4")
    with pytest.raises(KataError, match=r"--column: Quiz \(7\); Lab 4 \(8\)"):
        filled(tmp_path, sheet.format("", ""))
    assert filled(tmp_path, sheet.format("", ""), column="lab 4") == ["87.5", "100"]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        ("a,b\n1,2", "not a Canvas"),
        (b"PK\3\4", "workbook"),
        (MOODLE.replace("Maximum Grade", "Scale"), "on a scale"),
        (GERMAN_MOODLE.replace("100,00", '"Ja\nNein"'), "on a scale"),
        (MOODLE.replace("100.00", ""), "has no maximum"),
        (BLACKBOARD.replace("Score", "Percentage"), "as a percentage"),
    ],
)
def test_something_else_is_refused(tmp_path, sheet, cause):
    with pytest.raises(KataError, match=cause):
        filled(tmp_path, sheet)


@pytest.mark.parametrize("total", ["1,000", "1.000", "1 000", "up to 1,000.00"])
def test_a_total_may_have_a_thousands_separator(tmp_path, total):
    sheet = BLACKBOARD.replace("100", total)
    assert filled(tmp_path, sheet.format("", "")) == ["875", "1000"]


def test_one_platforms_numbers_mean_nothing_to_another(tmp_path):
    grades = [grade("Jane B", "11", 1), grade("Dick A", "12", 2)]
    data = filled(tmp_path, CANVAS.format("", ""), grades, platform="Moodle")
    assert data == ["2", "1"]


@pytest.mark.parametrize(
    ("encoding", "name", "title"),
    [
        ("cp1250", "\u0141ukasz \u0160\u0165astn\u00fd", "War \u0165\u0179"),
        (
            "cp1251",
            "\u0418\u0432\u0430\u043d\u043e\u0432",
            "War \u0412\u043e\u0439\u043d\u0430",
        ),
        ("cp932", "\u5c71\u7530\u3000\u592a\u90ce", "War \u8ab2\u984c"),
    ],
)
def test_another_code_page_is_named_and_written_back_whole(
    tmp_path, encoding, name, title
):
    sheet = CANVAS.replace("Jan\u00e9", name).replace("War", title).format("", "")
    assert filled(tmp_path, sheet.encode(encoding)) == ["87.5", "100"]
    imported = (tmp_path / "import.csv").read_text(encoding)
    assert name in imported
    assert title in imported
    assert "CSV UTF-8" in read_sheet(tmp_path / "sheet.csv").doubt
