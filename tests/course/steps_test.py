"""The course tests itself."""

import ast
import re
import shutil

import pytest

from kata import course
from kata.course.rubric import load_rubric
from kata.judge import catalog
from kata.judge.evidence import Evidence
from kata.judge.facts import TriedTests
from kata.judge.figures import measure
from kata.judge.jobs.on_correct_programs import PassingTestsJob
from kata.runner.sandbox import Sandbox
from kata.war.promised_names import PROMISED_NAMES
from tests.support import CORPUS, graded, model_work, run, solution, submission_of

STEPS = course.all_steps()
GUIDED = [step for step in STEPS if not step.is_on_their_own]
each_step = pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
each_guided_step = pytest.mark.parametrize("step", GUIDED, ids=lambda step: step.id)


def methods_of(text):
    return {
        f"{top.name}.{node.name}": ast.get_source_segment(text, node)
        for top in ast.parse(text).body
        if isinstance(top, ast.ClassDef)
        for node in top.body
        if isinstance(node, ast.FunctionDef)
    }


def stub_of(step):
    return (step.folder / "war.py").read_text("utf-8")


def evidence_on(files, steps):
    bug_ids = [bug.id for bug in catalog.bugs_of(steps)]
    plan = catalog.Plan(load_rubric(), steps, bug_ids)
    return Evidence(submission_of(files), plan, Sandbox)


def caught(step, tests=None):
    files = model_work(step.number) | ({"war_test.py": tests} if tests else {})
    with evidence_on(files, [step]) as evidence:
        return {
            bug.id: bool(evidence.bug_run(bug).catcher) for bug in evidence.plan.bugs
        }


@pytest.mark.slow
@each_guided_step
def test_the_stub_fails_its_given_tests_for_the_right_reason(step):
    done = run("pytest", "-q", "--tb=line", "-p", "no:cacheprovider", cwd=step.folder)
    reasons = re.findall(r"^E +(.*)", done.stdout, re.M)
    assert done.returncode == 1
    assert reasons
    right = r"NotImplementedError|assert|AssertionError|TypeError: .*(keyword|takes no)"
    assert [reason for reason in reasons if not re.match(right, reason)] == []


@pytest.mark.slow
@each_step
def test_the_model_tests_pass_under_plain_pytest(step):
    done = run("pytest", "-q", "-p", "no:cacheprovider", cwd=step.solution)
    assert done.returncode == 0, done.stdout


@each_step
def test_the_solution_passes_this_step_and_all_before_it(step):
    steps = STEPS[: step.number]
    with evidence_on(model_work(step.number, tests=False), steps) as evidence:
        results = map(evidence.check, evidence.plan.checks)
        assert [result for result in results if result.status != "pass"] == []
        assert [
            b.id for b in evidence.plan.bugs if not evidence.witness(b).is_plantable
        ] == []
        assert [evidence.given_tests(s).failed for s in steps] == [None] * len(steps)


@each_guided_step
def test_the_stub_is_the_solution_before_it_and_stubs(step):
    before = methods_of(solution(step.number - 1)) if step.number > 1 else {}
    stub = methods_of(stub_of(step))
    written = {
        name: text for name, text in stub.items() if "NotImplementedError" not in text
    }
    assert written == before


@each_guided_step
def test_a_solution_rewrites_only_what_its_step_declares(step):
    before = methods_of(solution(step.number - 1)) if step.number > 1 else {}
    after = methods_of(solution(step.number))
    assert {name for name in before if before[name] != after[name]} <= set(step.changes)
    assert set(step.changes) <= set(after)


@pytest.mark.parametrize("number", range(2, len(STEPS) + 1))
def test_the_model_tests_only_grow(number):
    before, after = (solution(n, "war_test.py") for n in (number - 1, number))
    assert before[before.index("def test") :] in after


@each_step
def test_a_lesson_has_the_rhythm_and_hints(step):
    lesson = (step.folder / "README.md").read_text("utf-8")
    headings = ["The idea about classes", "The idea about testing", "Red", "Green"]
    headings += ["Your turn", "Refactor"]
    assert re.findall(f"^## ({'|'.join(headings)})", lesson, re.M) == headings
    topics = {c.id for c in catalog.checks_of([step])} | set(step.changes)
    assert step.hints.keys() <= {*topics, "your test"}
    assert all(len(hints) >= 2 for hints in step.hints.values())


@each_step
def test_the_model_tests_catch_every_bug(step):
    results = caught(step)
    assert results
    assert [bug for bug, is_caught in results.items() if not is_caught] == []


@each_guided_step
def test_the_given_tests_catch_at_most_half_of_the_bugs(step):
    results = caught(step, step.given_tests.read_text("utf-8"))
    assert sum(results.values()) <= len(results) / 2


@pytest.mark.slow
@each_step
def test_the_model_tests_leave_no_unexplained_mutant(step):
    files = model_work(step.number)
    mutants = measure(submission_of(files), must_be_green=True).mutants
    if step.number < 16:  # That step is about testing `start`.
        mutants = [mutant for mutant in mutants if mutant.function != "Game.start"]
    assert mutants
    assert [
        m.diff for m in mutants if not (m.noticed or m.wording or m.equivalent)
    ] == []


@pytest.mark.sweep
@pytest.mark.parametrize(
    "folder", sorted((CORPUS / "correct").iterdir()), ids=lambda p: p.name
)
def test_the_given_tests_accept_every_correct_program_of_the_corpus(folder):
    files = {path.name: path.read_bytes() for path in folder.glob("*.py")}
    with evidence_on(files, STEPS[:6]) as evidence:
        failed = [evidence.given_tests(step).failed for step in STEPS[:6]]
    # Lesson 1 spells the suits, and only a grade forgives a Card that refuses them.
    assert all("suit must be" in each.failure.message for each in filter(None, failed))
    assert any(failed) == (folder.name == "named_tuple_singular")


def test_the_given_tests_pass_on_every_correct_program():
    # The test of step 9 reads what is printed, which is the student's choice.
    steps = STEPS[:8]
    tests = "\n".join(step.given_tests.read_text("utf-8") for step in steps)
    work = submission_of({"war.py": solution(9), "war_test.py": tests})
    names = re.findall(r"def (test_\w+)", tests)
    with Sandbox(
        PassingTestsJob(catalog.Plan(load_rubric(), steps, []), names), work
    ) as run:
        rows = run.fact(TriedTests).tests
    assert [row.name for row in rows if row.correct_runs] == names
    assert [
        (r.name, each.choice) for r in rows for each in r.correct_runs if each.failure
    ] == []


def test_every_method_of_the_three_classes_has_a_bug():
    methods = set(methods_of(solution(6)))
    assert {bug.about for bug in catalog.graded_bugs(load_rubric())} == methods


def test_names_are_unique_and_a_check_needs_only_earlier_ones():
    seen = set()
    for check in catalog.checks_of(STEPS):
        assert check.id not in seen
        assert set(check.needs) <= seen
        seen.add(check.id)
    bugs = [bug.id for bug in catalog.bugs_of(STEPS)]
    assert len(bugs) == len(set(bugs))


def test_the_first_stub_earns_nothing():
    assert graded(stub_of(STEPS[0]))["score"] == 0


def test_part_two_keeps_part_ones_full_marks():
    assert graded(solution(13), solution(13, "war_test.py"))["score"] == 100


def test_the_finished_game_tells_its_story(tmp_path):
    shutil.copy(STEPS[8].solution / "war.py", tmp_path)
    printed = run("war", cwd=tmp_path, PYTHONPATH=str(tmp_path)).stdout
    assert "Round 1\n  Dick plays the" in printed
    assert re.search(r"(wins the game|is a draw)\.\n$", printed)


@each_step
def test_a_solution_folder_holds_only_answers(step):
    names = {path.name for path in step.solution.iterdir() if path.is_file()}
    assert names == set(step.supplies or ["war.py", "war_test.py"])


def test_the_mutant_hunt_of_step_5_has_its_survivor():
    lesson = (STEPS[4].folder / "README.md").read_text("utf-8")
    (test,) = re.findall(r"```python\n(def test_dealing.*?)```", lesson, re.S)
    (guard,) = re.findall(r"if number > self.size\(\):", lesson)
    assert guard in solution(5)
    tests = "import pytest\nfrom war import *\n" + test
    tests += "def test_deal():\n    deck = Deck(); deck.fill()\n    assert len(deck.deal(5)) == 5"
    mutants = measure(
        submission_of({"war.py": solution(5), "war_test.py": tests})
    ).mutants
    survivors = [m.diff for m in mutants if m.function == "Deck.deal" and not m.noticed]
    assert f"- {guard}\n+ {guard.replace('>', '>=')}" in survivors


@pytest.mark.parametrize(
    "step", [step for step in STEPS if not step.supplies], ids=lambda step: step.id
)
def test_a_method_with_a_check_is_in_promised_names(step):
    methods = {check.about.rpartition(".")[2] for check in catalog.checks_of([step])}
    assert methods <= PROMISED_NAMES, "Add it to kata/war/promised_names.py."
