import pytest

from kata.course.rubric import load_rubric
from tests.support import CORPUS, MODEL_TESTS, WAR, edited, graded, notes_of, write

HEAD = "import random, unittest, pytest\nfrom war import *\n"
SIZE_TEST = "def test_new():\n    assert Deck().size() == 0\n"


def caught(report):
    return {bug["id"]: bug["by"] for bug in report["bugs"] if bug["caught"]}


def test_a_catch_names_its_tests():
    assert caught(graded(WAR, HEAD + SIZE_TEST)) == {
        "new_deck_is_not_empty": ["test_new"]
    }


def test_a_crash_is_no_catch_and_the_student_is_told():
    tests = (
        "def test_all():\n    d = Deck(); d.fill()\n    for _ in range(52): d.get()\n"
    )
    report = graded(WAR, HEAD + tests)
    (bug,) = [bug for bug in report["bugs"] if bug["id"] == "fill_stops_at_twelve"]
    assert not bug["caught"]
    assert "test_all crashed" in bug["why"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("bad_test", "why"),
    [
        ("def test_bad():\n    assert Deck().size() == 1", "`Deck().size()` is 0"),
        ("def test_bad():\n    Deck()", "no assertion"),
        ("def test_bad():\n    assert (Deck().size() == 1, 'oops')", "always true"),
        ("def test_bad():\n    assert random.random() < 0.6", "depends on luck"),
        ("def test_bad():\n    while True: pass", "never finished"),
        ("def test_bad():\n    exit()", "ended the whole program"),
        ("def test_bad(self):\n    assert 1 == 2", "`self`"),
        (
            "def test_bad():\n    assert Deck()\ndef test_bad():\n    assert Deck()",
            "same name",
        ),
        (
            "class T(unittest.TestCase):\n    def test_bad(self):\n        self.assertTrue(3, 52)",
            "Use assertEqual",
        ),
        (
            "seen = []\ndef test_a():\n    seen.append(1)\n    assert seen\n"
            "def test_bad():\n    assert seen",
            "which tests ran before it",
        ),
        (
            "def test_bad():\n    d = Deck(); d.fill(); before = d.cards; d.shuffle()\n"
            "    assert before != d.cards",
            "the very same list",
        ),
        (
            "def test_bad():\n    d = Deck(); before = d.cards; d.shuffle()\n"
            "    assert before == d.cards",
            "the very same list",
        ),
    ],
)
def test_a_bad_test_is_named_and_does_not_void_the_others(bad_test, why):
    report = graded(WAR, f"{HEAD}{bad_test}\n{SIZE_TEST}")
    assert [note for note in report["notes"] if "test_bad" in note and why in note]
    assert "test_new" in caught(report)["new_deck_is_not_empty"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    "mishap",
    [
        "from war import Joker",
        "import a_module_that_is_not_there",
        "unittest.main()",
        "@pytest.mark.parametrize('x', [1])\ndef test_y(y): assert y",
    ],
)
def test_a_mishap_at_import_spares_the_tests(mishap):
    report = graded(WAR, f"{HEAD}{mishap}\n{SIZE_TEST}")
    assert "new_deck_is_not_empty" in caught(report)
    assert "war_test.py, line 3" in notes_of(report)


@pytest.mark.slow
def test_good_tests_of_a_broken_class_keep_their_marks():
    code = edited(WAR, "return self.cards.pop(0)", "return self.cards[0]")
    assert graded(code, MODEL_TESTS)["parts"]["tests"]["score"] == 40


def test_a_students_pytest_settings_and_hooks_earn_nothing():
    hooks = (
        "import pytest\n@pytest.hookimpl(wrapper=True)\n"
        "def pytest_runtest_call(item):\n    yield\n    assert False\n"
    )
    others = {"conftest.py": hooks, "pytest.ini": "[pytest]\naddopts = --bogus"}
    assert list(caught(graded(WAR, HEAD + SIZE_TEST, others))) == [
        "new_deck_is_not_empty"
    ]


@pytest.mark.slow
def test_both_figures_are_reported_without_weight():
    report = graded(WAR, MODEL_TESTS, figures=True)
    assert [figure["share"] for figure in report["figures"].values()] == [1, 1]
    assert list(report["parts"]) == ["code", "tests"]


@pytest.mark.slow
def test_weighted_figures_give_empty_tests_nothing(tmp_path):
    write(
        tmp_path,
        {"r.toml": "[weights]\ncode = 0\ntests = 0\nmutation = 1\ncoverage = 1"},
    )
    rubric = load_rubric(tmp_path / "r.toml")
    empty = (CORPUS / "empty_suites" / "no_assertions.py").read_text("utf-8")
    assert graded(WAR, MODEL_TESTS, rubric=rubric)["score"] == 100
    assert graded(WAR, empty, rubric=rubric)["score"] == 0
    one_real_test = graded(WAR, HEAD + SIZE_TEST, rubric=rubric)["score"]
    assert graded(WAR, f"{empty}\n{SIZE_TEST}", rubric=rubric)["score"] == one_real_test


@pytest.mark.parametrize("tests", [HEAD + "assert Deck().size() == 0", WAR + SIZE_TEST])
def test_assertions_that_cannot_be_judged_are_put_to_a_person(tests):
    assert "test" in graded(WAR, tests)["attention"][0]


@pytest.mark.parametrize(
    "lines",
    [
        # The first seed's first number is 0.84, and the second's is 0.13.
        "if random.random() > 0.8: assert size == 0",
        "assert size == 0 and random.random() > 0.8",
    ],
)
def test_a_catch_must_hold_under_several_seeds(lines):
    tests = f"def test_new():\n    size = Deck().size()\n    {lines}\n"
    report = graded(WAR, HEAD + tests)
    assert caught(report) == {}
    assert "test_new notices it only by luck." in [bug["why"] for bug in report["bugs"]]


def test_a_heavy_test_does_not_hide_a_flaky_one():
    tests = (
        "def test_heavy():\n    for _ in range(300_000): random.random()\n"
        "def test_coin():\n    assert random.random() > 0.5\n"
    )
    assert "test_coin: This test depends on luck" in notes_of(graded(WAR, HEAD + tests))


def test_each_part_is_the_sum_of_its_points():
    code = edited(WAR, "random.shuffle(self.cards)", "pass")
    report = graded(
        code, MODEL_TESTS[: len(MODEL_TESTS) // 3].rpartition("def test")[0]
    )
    for part, items in [("code", report["checks"]), ("tests", report["bugs"])]:
        marks = report["parts"][part]
        assert 0 < marks["score"] < marks["max_score"]
        assert round(sum(item["points"] for item in items), 2) == marks["score"]
        assert round(sum(item["max_points"] for item in items), 2) == marks["max_score"]


def test_one_line_of_a_test_gets_one_note():
    tests = "def test_bad():\n    random.choice = random.sample = len\n"
    assert notes_of(graded(WAR, HEAD + tests)).count("test_bad:") == 1
