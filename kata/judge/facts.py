"""What jobs report. A fact with an `id` is asked for by it."""

import re
import sys
from dataclasses import field
from typing import Literal

from kata.runner.job import Fact

MutantStatus = Literal["killed", "survived", "timeout", "untested"]
Kind = Literal[
    "assertion",  # Of a test.
    "expectation",  # Of a check.
    "review",  # A check cannot tell.
    "broken check",  # An instructor's own.
    "stub",
    "syntax",
    "early annotation",  # It names a class before that exists.
    "limit",
    "exit",
    "memory",
    "missing module",
    "missing import",
    "missing fixture",
    "crash",
]


class Place(Fact):
    file: str
    line: int
    code: str
    function: str = ""


class Value(Fact):
    """Something that a failed assertion looked at."""

    code: str
    shown: str
    type_name: str


class Owner(Fact):
    """The object that lacked an attribute."""

    class_name: str
    is_builtin: bool
    attributes: list[str]


class Failure(Fact):
    kind: Kind
    # What a check saw, and its advice.
    story: str = ""
    advice: str = ""
    # The method at fault, where the check could tell.
    about: str = ""
    waits_for: list[str] = field(default_factory=list)
    # Where the referee noticed a foul, which need not be where the mistake is.
    at: Place | None = None
    # The call of theirs that was being made.
    call: str = ""
    # The exception: its class, its message, and the name that it could not find.
    error: str = ""
    message: str = ""
    name: str = ""
    owner: Owner | None = None
    # The student's calls that led to it, the outermost first.
    chain: list[Place] = field(default_factory=list)
    endless_loop: Place | None = None
    # It used up its processor time, which a slow machine can bring about.
    by_the_clock: bool = False
    values: list[Value] = field(default_factory=list)
    values_are_one_object: bool = False
    # Where two long lists first differ: the index, and the two items.
    difference: list[str] = field(default_factory=list)
    # The functions that were called, in order, even if Python refused the call.
    reached: list[str] = field(default_factory=list)
    output: str = ""

    @property
    def last_call(self) -> Place | None:
        return self.chain[-1] if self.chain else None

    @property
    def gist(self) -> object:
        """What is the same when two runs fail for one reason."""
        return self.error, self.message, self.last_call if self.error else self.story

    @property
    def miscalled(self) -> str:
        """The method that Python refused to call with those arguments, if any."""
        found = re.match(r"([\w.]+)\(\) (takes|missing|got)", self.message)
        if not found or self.error != "TypeError":
            return ""
        is_a_class = re.fullmatch(r"[A-Z]\w*", found[1])
        return f"{found[1]}.__init__" if is_a_class else found[1]

    @property
    def stops_loading(self) -> bool:
        """Whether a top-level statement failed itself, and not in a call of theirs."""
        kinds = ("syntax", "missing module", "missing import", "crash")
        return self.kind in kinds and all("<" in p.function for p in self.chain[1:])

    @property
    def is_beyond_the_library(self) -> bool:
        module = re.match(r"(?:module|cannot import name .* from) '(\w+)", self.message)
        return bool(module and module[1] in sys.stdlib_module_names)


class ImportProblem(Fact):
    """A top-level statement that failed or, with no failure, ran and printed."""

    place: Place
    failure: Failure | None
    is_class: bool

    @property
    def stops_python(self) -> bool:
        return self.failure is not None and self.failure.kind != "exit"


class UnwantedCall(Fact):
    id: str  # The function that was called, such as "input".
    place: Place


class CheckNote(Fact):
    id: str  # What a check passed to `war.note`.


class Opened(Fact):
    """What came of importing the program. With a failure, no other fact follows."""

    failure: Failure | None = None
    problems: list[ImportProblem] = field(default_factory=list)


class CheckRun(Fact):
    id: str
    failure: Failure | None = None
    # A broken class, for which no stand-in would do.
    leans_on: str = ""
    # The functions that it entered, if it passed.
    reached: list[str] = field(default_factory=list)


class Witness(Fact):
    id: str  # A bug's.
    # Its witness passes without the bug, and fails with it.
    is_plantable: bool
    # What the witness saw with the bug.
    story: str = ""
    # Without the bug, the witness could not even call the method as it expects to.
    does_not_fit: bool = False


class FailedTest(Fact):
    name: str
    place: Place
    failure: Failure


class SuiteRun(Fact):
    """The student's own tests, on their own code."""

    count: int
    # There were more tests than the judge runs.
    is_cut_off: bool
    passed: list[str]
    failed: list[FailedTest]
    problems: list[ImportProblem]
    # The classes that test files define for themselves.
    classes: list[Place]
    # The functions that passing tests reach.
    reached: list[str] = field(default_factory=list)


class GivenRun(Fact):
    id: str  # A step's.
    # The tests before the first that fails.
    passed: list[str]
    failed: FailedTest | None = None


class CorrectRun(Fact):
    """What a test did on one correct program."""

    choice: str
    failure: Failure | None


class TriedTest(Fact):
    """What a test of theirs did on their program, and on each correct one."""

    name: str
    place: Place
    reached: list[str]
    failure: Failure | None = None
    # Our solution comes first. There are none if they cannot run the test.
    correct_runs: list[CorrectRun] = field(default_factory=list)
    passes_alone: bool = False
    # It does, and the tests before it make it fail on a correct program too.
    shares_state: bool = False
    # It passes under another seed.
    is_unlucky: bool = False
    # Under another seed it sees other values, whether it passes there or not.
    goes_by_chance: bool = False

    @property
    def id(self) -> str:
        return self.name


class TriedTests(Fact):
    tests: list[TriedTest]


class PytestReport(Fact):
    lines: list[str]


class Smell(Fact):
    """A test that never runs, or an assertion that shows nothing."""

    name: str
    place: Place
    kind: str
    # The names of all that the test calls, or of what it left patched.
    calls: list[str] = field(default_factory=list)
    cannot_fail: bool = False


class Smells(Fact):
    found: list[Smell]


class FlakyTest(Fact):
    name: str
    place: Place
    # Under other seeds. With no runs, it is the order of the tests that matters.
    passes: int = 0
    runs: int = 0


class Flakiness(Fact):
    tests: list[FlakyTest]


class BugRun(Fact):
    """How the student's tests fared against one bug."""

    id: str
    catcher: str = ""
    # The passing tests that call the method themselves.
    callers: list[str] = field(default_factory=list)
    # A test that the bug turned red in a way that does not count, and that way.
    near_miss: list[str] = field(default_factory=list)
    # What the tests of that method come to without the bug.
    usual_results: list[str] = field(default_factory=list)
    # The assertion that caught it: the test, and how many held before it. A crash has none.
    assertion: str = ""


class OldMistakeRun(Fact):
    """How the student's tests fared when a mistake of their own was put back."""

    # The check fails as it did then, and the tests can still be imported.
    fits: bool
    catcher: str = ""

    @property
    def got_past(self) -> bool:
        return self.fits and not self.catcher


class LineSearch(Fact):
    """Where the fault behind one failed check may be."""

    # One small change to any of these makes the checks pass.
    mendable: list[Place]
    # The check ran these, and the passing checks that were followed did not.
    only_failing: list[Place]


class Pile(Fact):
    """A variable that can be drawn, such as "9C" and "13H" in `self.hand`."""

    name: str
    faces: list[str]
    is_top_first: bool
    # Whether the kata can tell what it holds.
    is_known: bool = True


class TraceRow(Fact):
    depth: int
    kind: Literal["call", "line", "gave", "change", "raised", "fold"]
    text: str
    file: str = ""
    line: int = 0
    # As they lie at that moment, where that was noted.
    piles: list[Pile] | None = None
    # The rows that this one stands for, where the reader can open it.
    folded: list["TraceRow"] = field(default_factory=list)
    # Of a call that is summed up. Another trace can open it.
    function: str = ""


class Trace(Fact):
    rows: list[TraceRow]


class GameFrames(Fact):
    frames: str  # As JSON. Empty if no game could be watched.
    failure: Failure | None = None


class MutantRun(Fact):
    id: str
    status: MutantStatus
    # The first test that failed.
    by: str = ""


class FunctionCoverage(Fact):
    file: str
    function: str
    covered: int
    total: int
    missing_lines: list[int]
    partial_lines: list[int]


class Coverage(Fact):
    functions: list[FunctionCoverage]
