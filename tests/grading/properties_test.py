"""What holds for any file name and any sheet."""

import csv
import io

from hypothesis import given
from hypothesis import strategies as st

from kata.grading.intake.platforms import labels_of
from kata.grading.sheets import read_sheet

names = st.from_regex(r"[a-z\u00e9\u4e2d]{1,6}([_ -][a-z]{1,4})?", fullmatch=True)
files = st.from_regex(r"([0-9]{1,8}_)?[a-z]{1,4}(_test| \(1\))?\.py", fullmatch=True)
ids = st.integers(100, 9999).map(str)


def read(*names, known=()):
    label = labels_of({(name, False) for name in names}, known)[names[0], False]
    return label.name, label.id, label.file


@given(names, st.sampled_from(["", "_7"]), st.sampled_from(["", "LATE_"]), ids, files)
def test_a_canvas_name_gives_back_its_parts(name, number, late, key, file):
    full = f"{name}{number}_{late}{key}_5000001_{file}"
    assert read(full, "jane_12_5000002_war.py") == (name + number, key, file)
    assert read(full, known={key}) == (name + number, key, file)


@given(names, ids, files)
def test_other_platforms_names_give_back_their_parts(name, key, file):
    moodle = f"{name}_{key}_assignsubmission_file_{file}"
    brightspace = f"{key}-88 - {name} - Oct 1, 2026 803 PM - {file}"
    assert read(moodle) == read(brightspace) == (name, key, file)
    assert read(f"{name}_attempt_2026-01-01-10-00-00_{file}") == ("", name, file)


@given(st.text(), st.booleans())
def test_any_name_is_read_or_passed_over(name, is_folder):
    labels = labels_of({(name, is_folder)}, ())
    assert all(label.id in name for label in labels.values())


@given(
    st.lists(st.lists(st.text('a\u00e9 "\n,;1'), min_size=3, max_size=3), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.sampled_from(["\n", "\r\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_a_sheet_is_read_however_it_was_saved(
    tmp_path_factory, rows, delimiter, quoting, newline, encoding
):
    rows = [["Student", "ID", "Section", "War (8)"], *([*row, ""] for row in rows)]
    text = io.StringIO()
    style = {"delimiter": delimiter, "quoting": quoting, "lineterminator": newline}
    csv.writer(text, **style).writerows(rows)
    path = tmp_path_factory.mktemp("sheet") / "sheet.csv"
    path.write_bytes(text.getvalue().encode(encoding))
    assert list(filter(None, read_sheet(path).rows)) == rows
