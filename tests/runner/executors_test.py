"""The two executors keep one contract. tests/judge/corpus_test.py shows that they agree."""

import os
import random
import sys
import unittest

import pytest

from kata.judge.facts import Failure, Opened, Place, Witness
from kata.runner.in_process import InProcess
from kata.runner.sandbox import Sandbox
from tests.support import MODEL_TESTS, WAR, graded, solution, submission_of

NESTED = Opened(Failure("crash", chain=[Place("war.py", 3, "\u2660 \udc80")]))


def reports_two_facts(context):
    context.report(NESTED)
    context.report(Witness("one", True))


@pytest.mark.parametrize("executor", [Sandbox, InProcess])
def test_facts_arrive_typed_and_a_missing_one_is_an_error(executor):
    with executor(reports_two_facts, submission_of({"war.py": WAR})) as run:
        assert run.fact(Opened) == NESTED
        assert Witness not in map(type, run.so_far())
        assert run.fact(Witness, "one").is_plantable
        with pytest.raises(LookupError, match="Witness two"):
            run.fact(Witness, "two")


def state_of_this_process():
    holders = [*sys.modules.values(), random.Random, unittest.TestCase]
    functions = {
        (id(holder), name): value
        for holder in holders
        for name, value in list(getattr(holder, "__dict__", {}).items())
        if callable(value) or name in ("stdin", "stdout", "stderr", "argv", "tempdir")
    }
    settings = os.getcwd(), dict(os.environ), [*sys.path], [*sys.meta_path]
    return functions, settings, random.getstate(), sys.getrecursionlimit()


def test_a_run_in_this_process_leaves_no_patch_behind():
    meddling = (
        "import builtins, os, sys\nrandom.choice = builtins.left_over = print\n"
        "os.environ['X'] = '1'; os.chdir('..'); sys.path.append('x')\n"
        "sys.setrecursionlimit(5000)\n"
    )
    graded(solution(13), solution(13, "war_test.py"), executor=InProcess)  # Imports.
    before = state_of_this_process()
    code = WAR + meddling.replace("os.chdir('..'); ", "")
    assert graded(code, MODEL_TESTS, executor=InProcess)["score"] == 100
    graded(WAR + meddling, executor=InProcess)
    assert state_of_this_process() == before
    assert "war" not in sys.modules


def test_a_release_of_hypothesis_with_other_internals_still_runs(monkeypatch):
    monkeypatch.delattr("hypothesis.internal.constants_ast")
    monkeypatch.setitem(sys.modules, "hypothesis.internal.constants_ast", None)
    tests = (
        "from hypothesis import given, strategies\nfrom war import Card\n"
        "@given(strategies.integers(1, 13))\n"
        "def test_value(value):\n    assert Card(value, 'Clubs').get_value() == value\n"
    )
    assert graded(tests=tests)["parts"]["tests"]["score"] > 0
