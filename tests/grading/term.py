"""A course on each platform: its downloads, its live gradebook, and the instructor's folder."""

import pytest

from tests.grading.classes import HEADER, kata_here, rows_of
from tests.support import model_work, write, zipped

PEOPLE = {1: "Quill, Ana", 2: "Tarn, Bo", 3: "Vell, Cy", 4: "Orm, Di", 5: "Fenn, Eli"}
PEOPLE[6] = "Reed, Flo"
TERM = """
[milestones.cards]
last_step = 2
column = "War 1"

[milestones.deck]
last_step = 3
column = "War 2"
"""
FULL, NO_TESTS = model_work(2), model_work(2, tests=False)
CLASS = {1: FULL, 2: FULL, 3: NO_TESTS, 4: NO_TESTS, 5: FULL}
FIRST = {1: 100, 2: 100, 3: 60, 4: 60, 5: 100}
# How each names a file. `time` grows with each upload, where the platform shows it.
NAMES = {
    "Canvas": "{last}{first}{late}_10{key}_9{time}{key}{index}_{file}",
    "Moodle": "{first} {last}_10{key}_assignsubmission_file/{file}",
    "Blackboard": "War_user{key}_attempt_2026-01-1{time}-10-00-00_{file}",
    "Brightspace": "10{key}-88 - {first} {last} - Oct 1{time}, 2026 803 PM/{file}",
    "Gradescope": "submission_{time}{key}/{file}",
    "By hand": "{first} {last}/{file}",
}
# The header, a column's heading, and a row.
CANVAS = (
    "Student,ID,SIS User ID,{columns}\nPoints Possible,,,{maximums}",
    "{title} (7{number})",
    '"{name}",10{key},s{key},{cells}',
)
SHEETS = {
    "Moodle": (
        "Identifier,Full name,Grade,Maximum grade",
        "",
        "Participant 10{key},{first} {last},{cell},{most}",
    ),
    "Blackboard": (
        "Last Name,First Name,Username,{columns}",
        "{title} [Total Pts: {most} Score] |7{number}",
        "{last},{first},user{key},{cells}",
    ),
    "Brightspace": (
        "OrgDefinedId,Last Name,First Name,{columns},End-of-Line Indicator",
        "{title} Points Grade <Numeric MaxPoints:{most}>",
        "#s{key},{last},{first},{cells},#",
    ),
}
on_every_platform = pytest.mark.parametrize("term", NAMES, indirect=True)


def person(key):
    last, first = PEOPLE[key].split(", ")
    return {"key": key, "name": PEOPLE[key], "first": first, "last": last}


class Term:
    """An instructor's folder, and the gradebook on their platform."""

    def __init__(self, folder, platform):
        self.folder, self.platform = folder, platform
        self.live, self.most = {"War 1": {}, "War 2": {}}, 100
        self.write({"rubric.toml": TERM})
        self.download("class.zip", CLASS)

    def write(self, files):
        write(self.folder, files)

    def enter(self, rows, name="adjustments.csv"):
        self.write({f"out/{name}": HEADER + rows})

    def download(self, name, works, time=1, late=()):
        files = {
            NAMES[self.platform].format(
                **person(key),
                time=time,
                index=n,
                file=file,
                late="_LATE" if key in late else "",
            ): text
            for key, work in works.items()
            for n, (file, text) in enumerate(work.items())
        }
        if self.platform == "Gradescope":
            files["submission_metadata.yml"] = "".join(
                f"submission_{time}{key}:\n  :submitters:\n"
                f"  - :name: {PEOPLE[key]}\n    :sid: s{key}\n"
                f"  :created_at: 2026-10-1{time} 12:00:00 Z\n"
                for key in works
            )
        self.write({name: zipped(files)})

    def export(self, title="War 1"):
        header, heading, row = SHEETS.get(self.platform, CANVAS)
        columns = ",".join(
            heading.format(title=each, number=number, most=self.most)
            for number, each in enumerate(self.live)
        )
        maximums = ",".join([str(self.most)] * len(self.live))
        lines = [header.format(columns=columns, maximums=maximums)]
        for key in PEOPLE:
            cells = ",".join(str(grades.get(key, "")) for grades in self.live.values())
            cell = self.live[title].get(key, "")
            lines.append(
                row.format(**person(key), cells=cells, cell=cell, most=self.most)
            )
        self.write({"sheet.csv": "\n".join(lines)})

    def grade(
        self,
        *flags,
        path="class.zip",
        out="out",
        name="cards",
        title="War 1",
        exports=True,
        imports=True,
    ):
        """Export, grade and import. Return the cells that are ours and final."""
        if exports:
            self.export(title)
        arguments = [path, "--out", out, "--gradebook", "sheet.csv", *flags]
        self.said = kata_here(
            "grade", *arguments, *(["--milestone", name] if name else [])
        )
        (line,) = [p for p in self.said.split() if "/gradebook." in p and "csv" in p]
        posted = {}
        for row in rows_of(self.folder / line):
            (heading,) = [h for h in row if h == "Grade" or h.startswith(title)]
            for key in PEOPLE:
                if person(key)["last"] in str(row):
                    posted[key] = float(row[heading])
        self.posted = posted
        (grades,) = [p for p in self.said.split() if "/grades." in p]
        if imports:
            self.live[title] |= posted
        final = {
            key: float(row["score"]) * self.most / float(row["max_score"])
            for row in rows_of(self.folder / grades)
            for key in PEOPLE
            if person(key)["last"] in row["student"]
            and row["status"] in ("graded", "adjusted")
        }
        kept = {
            k: v
            for k, v in self.live[title].items()
            if v == pytest.approx(final.get(k))
        }
        return kept | posted

    @property
    def is_asked(self):
        return "Still to do" in self.said

    @property
    def to_do(self):
        return self.said.partition("Still to do")[2].partition(" Also ")[0]

    def scores(self):
        return {
            r["student"]: r["score"] for r in rows_of(self.folder / "out/grades.csv")
        }


def without(key):
    return {each: score for each, score in FIRST.items() if each != key}
