"""Whatever an instructor does, and forgets to do, over a live gradebook."""

import os
import tempfile
import time
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from kata.grading.gradebook import export
from kata.grading.results.folder import ResultsFolder
from tests.grading.classes import decide, rows_of
from tests.grading.term import FULL, NAMES, NO_TESTS, PEOPLE, TERM, Term, person

DAY = 24 * 60 * 60
WORKS = {
    "full": FULL,
    "no tests": NO_TESTS,
    "empty tests": FULL | {"war_test.py": ""},
    "broken": {"war.py": "class Card\n"},
}
ROWS = [
    "",
    "{},-5\n",
    "{},,42\n",
    *(decide("{}", word) for word in ("accept", "keep", "excuse")),
    decide("{}", "late", "-10%"),
]
students = st.sampled_from([1, 2, 3])


class AnyTerm(RuleBasedStateMachine):
    """No kata can know of a grade that is typed between an export and its import. So here
    a grade is typed on a later day, and an import is made at once or never."""

    def __init__(self, home, platform, monkeypatch):
        super().__init__()
        folder = Path(tempfile.mkdtemp(dir=home))
        monkeypatch.chdir(folder)
        self.now = time.time()
        clock = SimpleNamespace(**vars(time) | {"time": lambda: self.now})
        monkeypatch.setattr(export, "time", clock)
        self.term = Term(folder, platform)
        self.live = self.term.live["War 1"]
        self.uploads, self.handed_in = 1, set()
        self.rows = dict.fromkeys([1, 2, 3], "")
        self.typed, self.typed_since_the_export = {}, set()
        # Those about whom a person has said something since their cell last changed.
        self.spoken_of = set()

    @initialize(imports=st.booleans())
    def first_deadline(self, imports):
        self.term.download("class.zip", {1: FULL, 2: NO_TESTS})
        self.grade(exports=True, imports=imports)

    @rule(
        key=students,
        work=st.sampled_from(list(WORKS)),
        exports=st.booleans(),
        imports=st.booleans(),
    )
    def download(self, key, work, exports, imports):
        self.uploads = min(self.uploads + 1, 9)
        self.term.download("class.zip", {key: WORKS[work]}, time=self.uploads)
        self.grade(exports, imports)
        self.handed_in.add((key, *sorted(WORKS[work].items())))

    @rule(
        key=students,
        row=st.sampled_from(ROWS),
        exports=st.booleans(),
        imports=st.booleans(),
    )
    def enter(self, key, row, exports, imports):
        """An empty row stands for deleting theirs."""
        name = "{first} {last}".format(**person(key))
        self.rows[key] = row and self.rows[key] + row.format(name)
        self.term.enter("".join(self.rows.values()))
        self.spoken_of.add(key)
        self.grade(exports, imports)

    @rule(exports=st.booleans(), imports=st.booleans())
    def confirm_all(self, exports, imports):
        self.spoken_of.update(self.rows)
        self.grade(exports, imports, "--confirm", "all")

    @rule(code=st.sampled_from([60, 80]))
    def edit_the_rubric(self, code):
        weights = f"[weights]\ncode = {code}\ntests = {100 - code}"
        self.term.write({"rubric.toml": TERM + weights})

    @rule(key=students)
    def type_a_grade(self, key):
        self.now += DAY
        self.live[key] = self.typed[key] = 77.0
        self.typed_since_the_export.add(key)

    @rule(exports=st.booleans(), imports=st.booleans())
    def grade(self, exports, imports, *flags):
        self.now += 60
        if exports:
            self.term.export()
            os.utime("sheet.csv", (self.now, self.now))
            self.typed_since_the_export.clear()
        self.term.grade(*flags, exports=False, imports=False)
        posted = self.term.posted
        self.each_cell_is_right_or_asked_about(self.live | posted)
        for key in posted if imports else ():
            if self.live.get(key, posted[key]) != posted[key]:
                assert key in self.spoken_of
            self.live[key] = posted[key]
        # A word is spent once an export shows what came of it.
        if exports:
            asked = {k for k in self.rows if person(k)["last"] in self.term.to_do}
            self.spoken_of &= asked | posted.keys()

    def each_cell_is_right_or_asked_about(self, cells):
        if "there is nothing to import" in self.term.to_do:
            return
        rows = rows_of(Path("out/grades.csv"))
        for key in self.rows.keys() - self.typed_since_the_export:
            last = person(key)["last"]
            scores = [float(row["score"]) for row in rows if last in row["student"]]
            is_kept = key in self.typed and "keep" in self.rows[key]
            is_theirs_alone = key in self.typed and not scores
            assert (
                [cells.get(key)] == scores
                or last in self.term.to_do
                or is_kept
                or is_theirs_alone
            )

    @invariant()
    def no_typed_grade_is_overwritten(self):
        assert self.typed.items() <= self.live.items()

    @invariant()
    def nothing_that_was_handed_in_is_lost(self):
        kept = set()
        for path in Path("out/handed-in").glob("*/*.zip"):
            (key,) = [
                k for k in PEOPLE if person(k)["last"].lower() in path.parent.name
            ]
            with zipfile.ZipFile(path) as files:
                texts = [(name, files.read(name).decode()) for name in files.namelist()]
            kept.add((key, *sorted(texts)))
        assert self.handed_in <= kept


@pytest.mark.slow
@pytest.mark.parametrize("platform", NAMES)
def test_any_term(platform, tmp_path, monkeypatch):
    # Each work is judged once for all the terms, and nobody is flagged for our own tests.
    monkeypatch.setattr(ResultsFolder, "_memory", lambda _, key: tmp_path / key)
    monkeypatch.setattr("kata.grading.classroom.flag_copies", lambda *_: [])
    run_state_machine_as_test(
        lambda: AnyTerm(tmp_path, platform, monkeypatch),
        settings=settings(
            phases=[Phase.generate],  # Shrinking would take many minutes.
            max_examples=15,
            stateful_step_count=20,
        ),
    )
