"""The steps on disk."""

import os
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from kata.common.errors import KataError

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries the course inside the package; a checkout keeps it beside it.
ROOT = PACKAGE if (PACKAGE / "steps").is_dir() else PACKAGE.parent
STEPS = ROOT / "steps"
SOLUTIONS = ROOT / "solutions"
WAR = PACKAGE / "war"
CODE_FILE = "war.py"
TEST_FILE = "war_test.py"
SUBMISSION_ZIP = "war-submission.zip"
HISTORY_FILE = "war-history.json"
HANDOUT_FILE = "handout.toml"
START_SCRIPT = "start.py"
WORKSPACE_FILES = (
    "START_HERE.md",
    "pytest.ini",
    "setup.cfg",
    "tox.ini",
    "rubric.toml",
    "start.toml",
    HANDOUT_FILE,
)
# It is read, not graded, so it is no step.
LAST_LESSON = f"steps/{next(STEPS.glob('*_your_own_project')).name}/README.md"
GIVEN_TESTS = "given_*_test.py"
_NOT_OURS = (".", "__pycache__")


@dataclass(frozen=True)
class Step:
    """One folder of `steps/`. The fields are the keys of its `step.toml`."""

    id: str
    title: str
    part: int
    # By the method or the check that they are about.
    hints: dict[str, list[str]]
    changes: list[str]
    # Passing that step's checks completes this one too, so this one is then not graded.
    waived_by: str = ""
    # The methods and checks that a student is not expected to test.
    untested: list[str] = field(default_factory=list)
    # Its checks and bugs that an earlier step's answer meets already, with that step.
    met_since: dict[str, int] = field(default_factory=dict)
    # Files of the step's folder that become the student's own.
    supplies: list[str] = field(default_factory=list)
    # The coach says nothing about it until the student asks for a review.
    is_reviewed: bool = False
    # A test that the lesson has them write before its code.
    first_test: str = ""
    # Something more that the screen says once it is done.
    when_done: str = ""

    @cached_property
    def is_on_their_own(self) -> bool:
        """It has no given tests, and the coach explains only when asked."""
        return not self.given_tests.exists()

    @property
    def number(self) -> int:
        return int(self.id.partition("_")[0])

    @property
    def folder(self) -> Path:
        return STEPS / self.id

    @property
    def lesson(self) -> str:
        return (self.folder / "README.md").read_text("utf-8")

    @property
    def lesson_code(self) -> list[str]:
        return re.findall(r"(?s)```python\n(.*?)```", self.lesson)

    @property
    def test_file(self) -> str:
        return next((name for name in self.supplies if "_test" in name), TEST_FILE)

    @property
    def solution(self) -> Path:
        return SOLUTIONS / self.id

    @property
    def given_tests(self) -> Path:
        return self.folder / GIVEN_TESTS.replace("*", self.id)


@cache
def all_steps() -> list[Step]:
    return [
        Step(id=path.parent.name, **tomllib.loads(path.read_text("utf-8")))
        for path in sorted(STEPS.glob("*/step.toml"))
    ]


def last_lesson() -> str:
    return (ROOT / LAST_LESSON).read_text("utf-8")


def last_lesson_number() -> int:
    return len(all_steps()) + 1


def steps_through(part: int) -> list[Step]:
    return [step for step in all_steps() if step.part <= part]


def answers_after(number: int) -> dict[str, Path]:
    """Return the model work, by name. A solution holds only the files of its own step."""
    solutions = [step.solution for step in all_steps()[:number]]
    return {path.name: path for each in solutions for path in sorted(each.glob("*.py"))}


def finished_program() -> Path:
    return answers_after(len(all_steps()))[CODE_FILE]


@cache
def supplied() -> dict[str, Path]:
    return {name: step.folder / name for step in all_steps() for name in step.supplies}


@cache
def supplied_text() -> str:
    return "\n".join(path.read_text("utf-8") for path in supplied().values())


def ends_a_part(steps: list[Step]) -> bool:
    return steps[-1] == steps_through(steps[-1].part)[-1]


def waived_among(steps: list[Step]) -> list[Step]:
    """Return those that another of these steps completes."""
    ids = {step.id for step in steps}
    return [step for step in steps if step.waived_by in ids]


def step_numbered(number: int) -> Step:
    for step in all_steps():
        if step.number == number:
            return step
    raise KataError(f"There is no step {number}: they go from 1 to {len(all_steps())}.")


def files_of_the_kata() -> dict[str, Path]:
    """Return every file that makes up the kata, by its path in a wheel."""
    homes = {"kata": PACKAGE, "kata/steps": STEPS, "kata/solutions": SOLUTIONS}
    files = {}
    for name, home in homes.items():
        for folder, inner, names in os.walk(home):
            inner[:] = sorted(each for each in inner if not each.startswith(_NOT_OURS))
            start = Path(name, os.path.relpath(folder, home)).as_posix()
            for file in sorted(names):
                if not file.startswith(_NOT_OURS):
                    files[f"{start}/{file}"] = Path(folder, file)
    return files
