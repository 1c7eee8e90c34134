"""Grading one submission. The result is the JSON of `kata check`."""

from collections import defaultdict
from dataclasses import asdict, dataclass, field, replace

from kata import __version__
from kata.common.errors import KataError
from kata.common.formats import FORMAT, Json
from kata.common.message import Message
from kata.common.text import counted, shorten
from kata.course.rubric import Rubric
from kata.judge import catalog, facts, mutants, private, scoring
from kata.judge.diagnosis import diagnose
from kata.judge.evidence import Evidence
from kata.judge.outline import Outline
from kata.judge.pasted_tests import pasted_tests
from kata.judge.scoring import BugResult, CheckResult
from kata.judge.wording import notes
from kata.judge.wording.explain import Explainer, at, trusted_by
from kata.judge.wording.failing_test import Explanation, explanation_of
from kata.runner.job import Abandoned, Executor
from kata.runner.limits import TEST_SECONDS
from kata.runner.sandbox import Sandbox
from kata.submission import Submission


@dataclass
class _Draft:
    checks: list[CheckResult]
    bugs: list[BugResult]
    explain: Explainer
    notes: list[Message]
    # Why a person should look at this one.
    attention: list[str] = field(default_factory=list)
    limits: list[str] = field(default_factory=list)
    figures: Json = field(default_factory=dict)
    ran: bool = False
    # Supplied files that are missing, or cannot run.
    unusable: list[str] = field(default_factory=list)
    # The limit of ours that was reached, so that the score may be too low.
    held_back: str = ""
    # A typo, or sound code for a newer Python: only a person can tell.
    refused_line: facts.Place | None = None

    def hold_back(self, why: str) -> None:
        self.held_back = why
        self.notes.insert(0, Message(f"This score is not final. {why}"))
        self.attention.append(f"Held back. {why}")

    def could_not_run(self, why: Message) -> None:
        self.notes.insert(0, why)
        self.attention.append(f"Could not run. {why}")


def judge(
    submission: Submission,
    rubric: Rubric,
    *,
    figures: bool = False,
    executor: Executor = Sandbox,
) -> Json:
    plan = catalog.grading_plan(rubric)
    rubric = plan.rubric
    draft = _Draft(
        [CheckResult(check, "blocked") for check in plan.marked_checks],
        [BugResult(bug) for bug in plan.bugs],
        Explainer(Outline(submission)),
        list(submission.notes),
    )
    if submission.problem:
        draft.could_not_run(Message(submission.problem))
        return _as_json(draft, submission, rubric)
    has_tests = bool(submission.tests and plan.bugs)
    try:
        with Evidence(submission, plan, executor) as evidence:
            _fill_in(draft, evidence)
        if (figures or rubric.weighs_figures) and draft.ran and has_tests:
            if executor is Sandbox:
                _add_figures(draft, evidence)
            else:
                draft.hold_back("It counts mutmut or coverage, which cannot run here.")
    except Abandoned as reason:
        draft.hold_back(f"The judge had to give up: {reason}.")
    return _as_json(draft, submission, rubric)


def _fill_in(draft: _Draft, evidence: Evidence) -> None:
    opened = evidence.opened()
    draft.limits = evidence.limits
    if opened.failure:
        draft.could_not_run(draft.explain.failure(opened.failure))
        draft.refused_line = next(reversed(opened.failure.chain), None)
        return
    draft.ran = True
    fatal = [
        notes.import_problem(p, draft.explain)
        for p in opened.problems
        if p.stops_python and p.place.line
    ]
    draft.attention += [f"Fails on import. {note}" for note in fatal[:1]]
    results = [evidence.check(check) for check in evidence.plan.checks]
    draft.checks = [evidence.check(check) for check in evidence.plan.marked_checks]
    draft.explain = Explainer(evidence.outline, trusted_by(results))
    earlier_faults = [
        _from_an_earlier_step(draft.explain.check(result))
        for result in results
        if result.status == "fail" and result not in draft.checks
    ]
    if not evidence.plan.bugs:
        on_tests = []
    elif evidence.submission.tests:
        draft.bugs = evidence.bugs()
        on_tests = _notes_on_tests(draft, evidence)
    else:
        on_tests = [Message("No tests of your own were found.")]
    draft.notes = earlier_faults + notes.so_far(evidence) + on_tests
    for name, why in _unusable_files(draft, evidence).items():
        draft.unusable.append(name)
        draft.could_not_run(why)
    if limit := _our_limit(draft, evidence):
        draft.hold_back(limit)
    if refused := _refused_by_python(draft, evidence):
        draft.refused_line = refused.chain[-1]
        cause = str(draft.explain.failure(refused))
        if not any(cause in said for said in draft.attention):
            draft.attention.append(cause)


def _from_an_earlier_step(fault: Message) -> Message:
    return replace(fault, text=f"{fault.text} This is from an earlier step.")


def _unusable_files(draft: _Draft, evidence: Evidence) -> dict[str, Message]:
    """Return the code that the marked steps supplied, if it is missing or cannot run."""
    sources = {f"{source.module}.py": source for source in evidence.submission.code}
    broken = {p.place.file: p for p in evidence.opened().problems if not p.place.line}
    found = {}
    for step in evidence.plan.rubric.marked_steps:
        for name in set(step.supplies) - {step.test_file}:
            if name not in sources:
                found[name] = Message(f"{name} is missing.")
            elif problem := broken.get(sources[name].name):
                found[name] = notes.import_problem(problem, draft.explain)
    return found


def _our_limit(draft: _Draft, evidence: Evidence) -> str:
    """Return a limit of ours that may have cost this work marks."""
    if evidence.submission.tests and not all(b.caught or b.blocked for b in draft.bugs):
        own = evidence.own_tests()
        if own.is_cut_off:
            return f"Only the first {own.count:,} tests were run."
        for test in own.failed:
            if test.failure.by_the_clock:
                return f"{test.name} was stopped after {TEST_SECONDS} seconds."
    return ""


def _refused_by_python(draft: _Draft, evidence: Evidence) -> facts.Failure | None:
    """Return a line that cannot load, or that wants what the standard library lacks."""
    problems = evidence.opened().problems
    later = [result.failure for result in draft.checks if result.failure]
    if evidence.submission.tests and evidence.plan.bugs:
        problems = problems + evidence.own_tests().problems
        later += [test.failure for test in evidence.own_tests().failed]
    refused = [p.failure for p in problems if p.failure and p.failure.stops_loading]
    refused += [failure for failure in later if failure.is_beyond_the_library]
    return next((failure for failure in refused if failure.chain), None)


def _notes_on_tests(draft: _Draft, evidence: Evidence) -> list[Message]:
    own, flaky, found = evidence.own_tests(), evidence.flaky_tests(), []
    if not own.count:
        found += [
            Message("No test ran. A test is a function whose name starts with `test`.")
        ]
        problems = [notes.import_problem(each, draft.explain) for each in own.problems]
        draft.attention.append(f"The tests earn nothing. {(problems + found)[0]}")
    failed = [t for t in own.failed if t.name not in [each.name for each in flaky]]
    found += _notes_on_failures(failed, draft.explain, evidence)
    found += map(notes.flaky, flaky[:50])
    for copy in own.classes:
        if copy.function in {bug.subject for bug in evidence.plan.bugs}:
            why = f"{copy.file} tests its own copy of {copy.function}. Import yours instead."
            found.append(Message(why))
            draft.attention.append(why)
    return found


def _notes_on_failures(
    tests: list[facts.FailedTest], explain: Explainer, evidence: Evidence
) -> list[Message]:
    """Tests that fail for one fault of the code share a note."""
    checks = evidence.plan.checks
    results = [*map(evidence.check, checks)]
    by_cause: dict[object, list[tuple[facts.FailedTest, Explanation]]] = defaultdict(
        list
    )
    for test in tests:
        blame = explanation_of(test, diagnose(test, evidence, checks), results, explain)
        cause = blame.place or tuple(blame.topics[:1]) or test.name
        by_cause[cause].append((test, blame))
    found = []
    for (test, blame), *others in by_cause.values():
        note = _note_on(test, blame, explain)
        if others:
            names = shorten(", ".join(other.name for other, _ in others), 200)
            said = f"The same goes for {counted(len(others), 'more test')}: {names}"
            note = replace(note, text=f"{note.text} {said}")
        found.append(note)
    return found


def _note_on(test: facts.FailedTest, blame: Explanation, explain: Explainer) -> Message:
    seen = explain.test(test)
    parts = [
        f"{test.name} fails on your own code.",
        seen.text,
        *blame.sentences,
        blame.cause,
    ]
    if blame.place and (where := at(blame.place, "").place) != seen.place:
        parts.append(f"({where})")
    return replace(seen, text=" ".join(filter(None, parts)))


def _add_figures(draft: _Draft, evidence: Evidence) -> None:
    from kata.judge.figures import measure

    weighed = evidence.plan.rubric.weighs_figures
    classes = {bug.subject for bug in evidence.plan.bugs}
    unmarked = catalog.unmarked_methods(evidence.plan.rubric)

    def wanted(function: str) -> bool:
        return function.partition(".")[0] in classes and function not in unmarked

    idle = [s.name for s in evidence.so_far(facts.Smell) if s.cannot_fail and weighed]
    if weighed:
        idle += [test.name for test in pasted_tests(evidence.outline)]
    try:
        figures = measure(evidence.submission, wanted=wanted, ignored_tests=idle)
    except KataError as error:
        draft.notes.append(Message(str(error)))
        draft.attention += [str(error)] if weighed else []
    else:
        draft.figures = {"mutation": figures.mutation(), "coverage": figures.coverage()}
        if not mutants.is_installed():
            del draft.figures["mutation"]
            if evidence.plan.rubric.weights["mutation"]:
                draft.hold_back(mutants.NOT_INSTALLED)


def _as_json(draft: _Draft, submission: Submission, rubric: Rubric) -> Json:
    shares = {part: figure["share"] for part, figure in draft.figures.items()}
    points = scoring.points(draft.checks, draft.bugs, shares, rubric)
    unique = {str(note): note for note in draft.notes}
    reviews = [
        f"Review: {draft.explain.check(c)}"
        for c in draft.checks
        if c.status == "review"
    ]
    if rubric.weights["tests"] and scoring.rests_on_few_assertions(draft.bugs):
        unique[notes.FEW_ASSERTIONS] = Message(notes.FEW_ASSERTIONS)
        reviews.append(
            "Review: a few assertions over many methods earn most of the test marks."
        )
    return {
        "format": FORMAT,
        "score": round(sum(points.values()), 2),
        "max_score": rubric.judged_total,
        "milestone": rubric.milestone,
        "steps": [step.number for step in rubric.marked_steps],
        "scope": rubric.scope,
        "by_hand": {p: round(rubric.points_for(p), 2) for p in rubric.by_hand},
        "parts": {
            part: {
                "score": round(score, 2),
                "max_score": round(rubric.points_for(part), 2),
            }
            for part, score in points.items()
        },
        "checks": [
            _check_json(result, draft.explain) | _marks_json(marks)
            for result, marks in zip(
                draft.checks, scoring.check_marks(draft.checks, rubric), strict=True
            )
        ],
        "bugs": [
            _bug_json(result) | _marks_json(marks)
            for result, marks in zip(
                draft.bugs, scoring.bug_marks(draft.bugs, rubric), strict=True
            )
        ],
        "notes": [*unique, *submission.doubts],
        "findings": [
            {"file": note.file, "line": note.line, "message": note.text}
            for note in unique.values()
            if note.line
        ],
        "figures": draft.figures,
        "ran": draft.ran,
        "unusable": draft.unusable,
        "needs_review": bool(reviews),
        "held_back": draft.held_back,
        "refused_line": draft.refused_line and asdict(draft.refused_line),
        "attention": draft.attention + submission.doubts + reviews[:1],
        "limits": draft.limits,
        "kata_version": __version__,
        "rubric": rubric.public(),
        "files": submission.hashes,
    }


def _marks_json(marks: scoring.Marks) -> Json:
    return {key: round(value, 6) for key, value in marks._asdict().items()}


def _check_json(result: CheckResult, explain: Explainer) -> Json:
    check = result.check
    message = Message(check.title) if result.status == "pass" else explain.check(result)
    return {
        "id": check.id,
        "subject": check.subject,
        "title": check.title,
        "private": private.owns(check),
        "status": result.status,
        "message": message.text + (f" ({message.place})" if message.line else ""),
        "file": message.file,
        "line": message.line,
    }


def _bug_json(result: BugResult) -> Json:
    bug = result.bug
    return {
        "id": bug.id,
        "subject": bug.subject,
        "title": bug.title,
        "private": private.owns(bug),
        "hint": bug.hint,
        "by": [result.bug_run.catcher] if result.bug_run and result.caught else [],
        "why": notes.why_missed(bug, result.bug_run),
        "blocked": result.blocked,
        "caught": result.caught,
    }
