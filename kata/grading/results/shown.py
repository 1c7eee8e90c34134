"""What the last run showed the instructor. Their next answers are about that."""

from dataclasses import dataclass, field

from kata.common.formats import record_from
from kata.grading.questions import Answer
from kata.grading.results.folder import ResultsFolder

SHOWN_RECORD = ".kata/shown.json"
# The class has a place among the students, under a name that none of them can have.
CLASS = ""


@dataclass(frozen=True)
class Origin:
    """What a grade was made from. What is not known is empty."""

    # The score, and what the judge gave of it, as shares of the total.
    share: float = 0
    earned: float | None = None
    # The versions of the student's files, and then of their partner's.
    files: list[str] = field(default_factory=list)
    # The Python's version, and digests of the rubric and the kata.
    python: str = ""
    rubric: str = ""
    kata: str = ""
    # What was entered, as plain values.
    entries: list[str] | None = None

    @property
    def before_entries(self) -> object:
        return self.files, self.python, self.rubric, self.kata


@dataclass
class Shown:
    grade: Origin = Origin()
    # The version of their latest files, which need not be those that were graded.
    latest: str = ""
    # The grade that `keep` would go back to.
    former: Origin | None = None
    # The keys of their open questions.
    questions: list[str] = field(default_factory=list)
    # What flags have answered. A row of adjustments has its own record.
    answers: list[Answer] = field(default_factory=list)


def last_shown(folder: ResultsFolder) -> dict[str, Shown] | None:
    """Return it by slug."""
    return folder.read_record(
        SHOWN_RECORD,
        lambda record: {
            slug: record_from(Shown, each) for slug, each in record["shown"].items()
        },
    )


def keep_shown(shown: dict[str, Shown], folder: ResultsFolder) -> None:
    folder.write_record(SHOWN_RECORD, {"shown": shown})
