import pytest

from kata.common.errors import KataError
from kata.judge import catalog
from kata.judge.rubric_trial import try_on_the_solution
from tests import support
from tests.support import MODEL_TESTS, WAR, graded, with_status, write

PRIVATE = '''from kata.author import check, expect

@check("Card.__str__")
def text_is_short(war):
    """A card's text fits in five letters."""
    expect(len(str(war.Card(4, "Spades"))) <= 5, "It is longer.")
'''


def rubric_of(tmp_path, text, private=PRIVATE):
    return support.rubric_of(write(tmp_path, {"mine.py": private}), text)


def test_weights_are_shares_of_the_total(tmp_path):
    rubric = rubric_of(
        tmp_path, "total = 10\n[weights]\ncode = 3\ntests = 1".encode("utf-16")
    )
    assert graded(WAR, MODEL_TESTS, rubric=rubric)["parts"] == {
        "code": {"score": 7.5, "max_score": 7.5},
        "tests": {"score": 2.5, "max_score": 2.5},
    }


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("[weights]\ntest = 4", "Did you mean `weights.tests`"),
        ("[weights]\ncode = -1", "`weights.code`"),
        ("[weights]\ncode = nan", "`weights.code`"),
        ("[weights]\ncode = 0\ntests = 0", "`weights`"),
        ("weights = 3", "`weights`"),
        ("total = '100'", "`total`"),
        ("total = 0", "`total`"),
        ("format = 2", "`format`"),
        ("[settings]\nmin_rounds = 40", "`settings.min_rounds`"),
        ("private_checks = ['gone.py']", "`private_checks`"),
        ("total = ", "line 1|end of document"),
    ],
)
def test_a_mistake_is_reported_with_its_key(tmp_path, text, named):
    with pytest.raises(KataError, match=named):
        rubric_of(tmp_path, text)


def test_a_private_check_joins_its_class(tmp_path):
    report = graded(rubric=rubric_of(tmp_path, "private_checks = ['mine.py']"))
    assert [check["id"] for check in with_status(report, "fail")] == ["text_is_short"]
    assert report["score"] == 58.5


@pytest.mark.parametrize(
    "private", ["def (", "x = 1", PRIVATE.replace("Card.", "Joker.")]
)
def test_a_broken_private_check_is_the_instructors_mistake(tmp_path, private):
    rubric = rubric_of(tmp_path, "private_checks = ['mine.py']", private)
    with pytest.raises(KataError, match=r"mine\.py has a mistake"):
        catalog.grading_plan(rubric)


def test_private_checks_are_tried_on_the_solution_first(tmp_path):
    settings = "private_checks = ['mine.py']"
    (doubt,) = try_on_the_solution(rubric_of(tmp_path, settings))
    assert "text_is_short fails on the published solution" in doubt
    with pytest.raises(KataError, match="expcet"):
        try_on_the_solution(
            rubric_of(tmp_path, settings, PRIVATE.replace(" expect(", " expcet("))
        )
