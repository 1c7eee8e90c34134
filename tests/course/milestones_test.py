"""A rubric names the deadlines, and each marks only its own steps."""

import json
from itertools import combinations_with_replacement
from xml.etree import ElementTree

import pytest

from kata import course
from kata.common.errors import KataError
from kata.course.rubric import load_rubric
from kata.judge import catalog
from tests.support import (
    MODEL_TESTS,
    WAR,
    edited,
    flat,
    graded,
    kata,
    kata_json,
    model_work,
    notes_of,
    rubric_of,
    solution,
    write,
)

TERM = """
[milestones.cards]
last_step = 6
column = "War 1"

[milestones.game]
last_step = 9
column = "War 2"
"""
LAST = len(course.all_steps())
USUAL = [(7, 9), (10, 13), (14, 17)]
OTHERS = [
    pytest.param(first, last, marks=pytest.mark.slow)
    for first, last in combinations_with_replacement(range(2, LAST + 1), 2)
    if last in (first, 9, 13, LAST) and (first, last) not in USUAL
]


def milestone(folder, first, last, more=""):
    text = f"{more}\n[milestones.it]\nfirst_step = {first}\nlast_step = {last}"
    return rubric_of(folder, text).for_milestone(None)


@pytest.mark.parametrize(("first", "last"), USUAL + OTHERS)
def test_only_new_work_earns_a_milestones_marks(tmp_path, first, last):
    rubric = milestone(tmp_path, first, last)
    assert graded(others=model_work(last), rubric=rubric)["score"] == 100
    assert graded(others=model_work(first - 1), rubric=rubric)["score"] == 0


def test_a_milestone_begins_after_the_one_before_it(tmp_path):
    term = rubric_of(tmp_path, TERM + "[milestones.all]\nfirst_step = 1\nlast_step = 9")
    assert [term.for_milestone(name).scope for name in term.milestones] == [
        "cards (steps 1 to 6)",
        "game (steps 7 to 9)",
        "all (steps 1 to 9)",
    ]
    assert rubric_of(tmp_path, term.to_toml()) == term


def test_the_steps_are_named_round_a_part_that_is_left_out(tmp_path):
    rubric = rubric_of(tmp_path, "last_step = 14\nskip_part = 2")
    assert rubric.scope == "steps 1 to 9 and 14"
    assert milestone(tmp_path, 5, 5).scope == "it (step 5)"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[milestones.a]\ncolumn = 'x'", "`milestones.a` needs a `last_step`"),
        (
            f"[milestones.a]\nlast_step = {len(course.all_steps()) + 1}",
            "`milestones.a.last_step` must be a whole",
        ),
        ("[milestones.a]\nlast_step = 3\ncolumn = 4", "must be text"),
        ("[milestones.a]\nlast_step = 3\ntotal = 50", "`milestones.a.total` is not"),
        ("[milestones]\na = 3", "must be a table"),
        (TERM.replace("9", "6"), "`milestones.game` marks no step"),
        (TERM.replace("War 2", "war 1"), "the same `column`"),
        ("last_step = 6\n" + TERM, "Delete it"),
        ("skip_part = 2\n[milestones.a]\nfirst_step = 10\nlast_step = 12", "no step"),
    ],
)
def test_a_mistake_in_a_milestone_is_named(tmp_path, text, cause):
    with pytest.raises(KataError, match=cause):
        rubric_of(tmp_path, text)


@pytest.mark.parametrize("name", [None, "gmae"])
def test_the_milestones_are_listed_unless_one_is_named(tmp_path, name):
    with pytest.raises(KataError, match=r"(?s)--milestone cards .*--milestone game "):
        rubric_of(tmp_path, TERM).for_milestone(name)


def test_a_rubric_without_milestones_has_none_to_name():
    with pytest.raises(KataError, match="has no milestones"):
        load_rubric().for_milestone("game")


def test_a_fault_of_an_earlier_step_is_told_and_costs_nothing(tmp_path):
    code = edited(WAR, "return self.name", "return 'Dick'")
    code = edited(code, "    def get_suit(", "    def get_sute(")
    report = graded(code, rubric=milestone(tmp_path, 3, 3))
    assert {check["subject"] for check in report["checks"]} == {"Deck"}
    assert report["parts"]["code"]["score"] == 60
    assert "from an earlier step" in notes_of(report)


def test_a_private_check_counts_where_its_method_is_set(tmp_path):
    private = "from kata.author import *\n@check('Deck.peek')\ndef mine(war): pass\n"
    write(tmp_path, {"p.py": private})

    def is_marked(first, last):
        rubric = milestone(tmp_path, first, last, "private_checks = ['p.py']")
        return "mine" in [check.id for check in catalog.graded_checks(rubric)]

    assert [is_marked(1, 2), is_marked(3, 6), is_marked(7, 9)] == [False, True, False]


@pytest.mark.slow
def test_one_handout_lasts_the_term(tmp_path):
    write(tmp_path, {"rubric.toml": TERM})
    kata("export", "handout", "h", cwd=tmp_path)
    root = write(tmp_path / "h", model_work(6))
    assert len(kata_json("status", cwd=root)["steps"]) == 9
    assert "100 of 100 for cards (steps 1 to 6)" in flat(
        kata("submit", cwd=root).stdout
    )
    assert "ends the milestone cards" in flat(kata("status", cwd=root).stdout)
    for _ in range(6):
        kata("next", cwd=root)
    said = flat(kata("submit", cwd=root).stdout)
    assert "0 of 100 for game (steps 7 to 9)" in said
    assert "--milestone cards" in said
    earlier = ["check", "--no-mutmut", "--milestone", "cards", "--junit", "r.xml"]
    report = kata_json(*earlier, cwd=root)
    assert (report["score"], report["milestone"]) == (100, "cards")
    assert report["steps"] == [1, 2, 3, 4, 5, 6]
    properties = ElementTree.parse(root / "r.xml").iter("property")
    assert "cards (steps 1 to 6)" in [each.get("value") for each in properties]


@pytest.mark.slow
def test_ids_and_gradescope_take_a_milestone(tmp_path):
    write(tmp_path, {"rubric.toml": TERM})
    listed = kata_json("ids", "--milestone", "game", cwd=tmp_path)
    assert {check["about"].partition(".")[0] for check in listed["checks"]} == {"Game"}
    assert "Deck.get" in json.dumps(kata_json("ids", cwd=tmp_path))
    refusal = kata("export", "gradescope", cwd=tmp_path, expect=2).stderr
    assert "--milestone game" in refusal
    made = kata("export", "gradescope", "--milestone", "game", cwd=tmp_path)
    assert "game (steps 7 to 9)" in made.stdout


@pytest.mark.parametrize("first", range(1, LAST + 1))
def test_every_deadline_marks_tests(tmp_path, first):
    for last in range(first, LAST + 1):
        plan = catalog.grading_plan(milestone(tmp_path, first, last))
        assert plan.bugs
        assert plan.rubric.weights["tests"]


def test_an_empty_test_file_loses_the_tests_share_of_the_game(tmp_path):
    report = graded(WAR, "# Nothing yet\n", rubric=milestone(tmp_path, 7, 9))
    assert (report["score"], report["needs_review"]) == (60, False)


def test_part_one_as_a_whole_counts_no_bug_of_a_helper(tmp_path):
    for rubric in (load_rubric(), milestone(tmp_path, 1, 9)):
        subjects = {bug.subject for bug in catalog.graded_bugs(rubric)}
        assert subjects == {"Card", "Deck", "Player"}


def test_a_private_bug_is_one_among_those_of_the_helpers(tmp_path):
    private = (
        "from kata.author import *\n@check('Game.start')\ndef mine(war): pass\n"
        "@bug('Game.start', witness=mine, hint='')\ndef quiet(call): pass\n"
    )
    rubric = milestone(
        write(tmp_path, {"p.py": private}), 7, 9, "private_checks = ['p.py']"
    )
    assert len(catalog.graded_bugs(rubric)) == 11


RENAMED = WAR.replace("play_round", "battle")
SWAPPED = WAR.replace(
    "first: Player, second: Player, rounds: int", "rounds, first, second"
)
SWAPPED = edited(SWAPPED, "is_over(dick, jane, rounds)", "is_over(rounds, dick, jane)")


@pytest.mark.parametrize(
    ("code", "tests", "waits"),
    [
        (RENAMED, MODEL_TESTS.replace("play_round", "battle"), True),
        (RENAMED, "", True),
        (SWAPPED, MODEL_TESTS, True),
        (SWAPPED.replace("WAR_CARDS = 4", "WAR_CARDS = 3"), MODEL_TESTS, True),
        (WAR.replace("WAR_CARDS = 4", "WAR_CARDS = 3"), MODEL_TESTS, False),
        (solution(8), solution(8, "war_test.py"), False),
    ],
    ids=[
        "renamed",
        "no tests",
        "swapped",
        "swapped and faulty",
        "faulty",
        "unfinished",
    ],
)
def test_a_game_with_other_helpers_waits_for_a_person(tmp_path, code, tests, waits):
    report = graded(code, tests, rubric=milestone(tmp_path, 7, 9))
    assert report["needs_review"] == waits
    assert ("as the lessons describe" in notes_of(report)) == waits
