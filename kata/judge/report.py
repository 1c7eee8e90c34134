"""Grading one submission. The result is the JSON of `kata check`."""

import re
from dataclasses import dataclass, field, replace

from kata import __version__, course
from kata.author import Bug, Check
from kata.errors import KataError
from kata.judge import bug_hunt, catalog, checking
from kata.judge.scoring import code_share, tests_share
from kata.results import FORMAT, BugResult, CheckResult, Finding, Json, TestFailure
from kata.rubric import Rubric
from kata.runner.child import Abandoned, Child
from kata.submission import Submission, read_submission

_MOST_CATCHERS = 5


@dataclass
class _Evidence:
    checks: dict[str, CheckResult] = field(default_factory=dict)
    bugs: dict[str, BugResult] = field(default_factory=dict)
    notes: list[Finding] = field(default_factory=list)
    # Why a person should look at this one.
    attention: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    idle_tests: list[str] = field(default_factory=list)
    ran: bool = False

    def could_not_run(self, why: Finding) -> None:
        self.notes.insert(0, why)
        self.attention.append(f"Could not run. {why}")


def judge(submission: Submission, rubric: Rubric, *, figures: bool = False) -> Json:
    checks, bugs = catalog.graded_checks(rubric), catalog.graded_bugs()
    evidence = _Evidence(notes=list(submission.notes))
    if submission.problem:
        evidence.could_not_run(Finding(submission.problem))
    else:
        try:
            _examine(submission, rubric, checks, bugs, evidence)
        except Abandoned as reason:
            evidence.could_not_run(Finding(f"The judge had to give up: {reason}."))
    not_run = Finding("This could not be run; the notes say why.")
    check_results = [
        evidence.checks.get(c.id)
        or CheckResult(c.id, c.subject, c.title, "blocked", not_run)
        for c in checks
    ]
    bug_results = [
        evidence.bugs.get(b.id) or BugResult(b.id, b.subject, b.title, b.hint)
        for b in bugs
    ]
    shares = {
        "code": code_share(check_results, rubric),
        "tests": tests_share(bug_results),
    }
    measured: Json = {}
    if (figures or rubric.weighs_figures) and evidence.ran and submission.tests:
        measured = _figures(submission, rubric, bugs, evidence)
    for part in ("mutation", "coverage"):
        if rubric.weights[part]:
            # Tests that catch no bug run plenty of lines, and crash on plenty of mutants.
            earned = part in measured and shares["tests"] > 0
            shares[part] = measured[part]["share"] if earned else 0.0
    notes = list({str(note): note for note in evidence.notes}.values())
    points = {part: share * rubric.points_for(part) for part, share in shares.items()}
    return {
        "format": FORMAT,
        "score": round(sum(points.values()), 2),
        "max_score": rubric.total,
        "parts": {
            part: {
                "score": round(score, 2),
                "max_score": round(rubric.points_for(part), 2),
            }
            for part, score in points.items()
        },
        "checks": [result.to_json() for result in check_results],
        "bugs": [result.to_json() for result in bug_results],
        "notes": [str(note) for note in notes] + submission.doubts,
        "findings": [
            {"file": note.file, "line": note.line, "message": note.text}
            for note in notes
            if note.line
        ],
        "figures": measured,
        "ran": evidence.ran,
        "attention": evidence.attention
        + submission.doubts
        + [f"Review: {c.finding}" for c in check_results if c.status == "review"][:1],
        "limits": evidence.limits,
        "kata_version": __version__,
        "rubric": rubric.public(),
        "files": submission.hashes,
    }


def try_private_checks(rubric: Rubric) -> list[str]:
    """Run them on the published solution. Raises for a broken one; returns any doubts."""
    public = catalog.checks_of(course.graded_steps())
    private = [check for check in catalog.graded_checks(rubric) if check not in public]
    if not private:
        return []
    solution = read_submission(course.graded_steps()[-1].solution)
    with Child(checking.CheckJob(rubric), solution) as child:
        results = [checking.result_of(check, child)[0] for check in private]
    for result in results:
        if result.status == "review":
            raise KataError(
                f"In the rubric's `private_checks`, {result.id}: {result.finding}"
            )
    return [
        f"The private check {result.id} fails on the published solution. {result.finding.text}"
        for result in results
        if result.finding
    ]


def _examine(
    submission: Submission,
    rubric: Rubric,
    checks: list[Check],
    bugs: list[Bug],
    evidence: _Evidence,
) -> None:
    with Child(checking.CheckJob(rubric), submission) as child:
        problem = child.answer("problem")
        evidence.limits = child.limits
        if problem:
            evidence.could_not_run(Finding(**problem))
            return
        evidence.ran = True
        at_import = [Finding(**note) for note in child.answer("import notes")]
        evidence.notes += at_import
        evidence.attention += [
            f"Fails on import. {n}" for n in at_import if n.stops_python
        ][:1]
        for check in checks:
            evidence.checks[check.id], notes = checking.result_of(check, child)
            evidence.notes += notes
        plantable = [bug for bug in bugs if child.answer(f"plantable {bug.id}")]
    if not submission.tests:
        evidence.notes.append(Finding("No tests of your own were found."))
        return
    with Child(_hunt(plantable), submission) as child:
        evidence.notes += _notes_on_tests(child, evidence)
        for bug in plantable:
            evidence.bugs[bug.id] = bug_hunt.result_of(bug, child)
    for source in submission.tests:
        for subject in sorted({bug.subject for bug in bugs}):
            if re.search(rf"^class {subject}\b", source.text, re.M):
                why = f"{source.name} tests its own copy of {subject}. Import yours instead."
                evidence.notes.append(Finding(why))
                evidence.attention.append(why)
    _second_chance(submission, bugs, evidence)


def _second_chance(
    submission: Submission, bugs: list[Bug], evidence: _Evidence
) -> None:
    """A good test fails on a broken class, so try it on the reference class as well."""
    subjects = {bug.subject for bug in bugs}
    broken = {
        c.subject for c in evidence.checks.values() if c.status != "pass"
    } & subjects
    unplanted = [bug for bug in bugs if bug.id not in evidence.bugs]
    missed = [
        b for b in bugs if b.id in evidence.bugs and not evidence.bugs[b.id].caught
    ]
    retried = unplanted + (missed if broken else [])
    if not retried:
        return
    stand_ins = sorted(broken | {bug.subject for bug in unplanted})
    with Child(replace(_hunt(retried), stand_ins=stand_ins), submission) as child:
        for bug in retried:
            result = bug_hunt.result_of(bug, child)
            if result.caught or bug in unplanted:
                # That a bug will not take root in correct code is not the student's fault.
                blocked = not result.caught and (result.blocked or not broken)
                evidence.bugs[bug.id] = replace(result, blocked=blocked)


def _hunt(bugs: list[Bug]) -> bug_hunt.BugHunt:
    return bug_hunt.BugHunt([bug.id for bug in bugs], most_catchers=_MOST_CATCHERS)


def _notes_on_tests(child: Child, evidence: _Evidence) -> list[Finding]:
    own = child.answer("own")
    notes = [Finding(**note) for note in own["notes"]]
    if not own["count"]:
        why = "No test ran. Each test is a function whose name starts with `test`."
        notes.append(Finding(why))
        evidence.attention.append(f"The tests earn nothing. {notes[0]}")
    smells = [TestFailure.from_json(smell) for smell in child.answer("smells")]
    evidence.idle_tests = [s.name for s in smells if "cannot fail" in s.finding.text]
    unreliable = [TestFailure.from_json(test) for test in child.answer("unreliable")]
    for failure in map(TestFailure.from_json, own["failures"]):
        if failure.name not in [test.name for test in unreliable]:
            text = f"{failure.name} fails on your own code. {failure.finding.text}"
            notes.append(replace(failure.finding, text=text))
    return notes + [
        replace(test.finding, text=f"{test.name}: {test.finding.text}")
        for test in (unreliable + smells)[:50]
    ]


def _figures(
    submission: Submission, rubric: Rubric, bugs: list[Bug], evidence: _Evidence
) -> Json:
    from kata.judge.figures import measure

    classes = {bug.subject for bug in bugs}
    ignored = evidence.idle_tests if rubric.weighs_figures else []
    try:
        figures = measure(submission, classes=classes, ignored_tests=ignored)
    except KataError as error:
        evidence.notes.append(Finding(str(error)))
        evidence.attention += [str(error)] if rubric.weighs_figures else []
        return {}
    return {"mutation": figures.mutation(), "coverage": figures.coverage()}
