"""No false alarm and no miss, on submissions written without sight of the judge."""

import tomllib

import pytest

from tests.support import CORPUS, WAR, edited, graded, with_status

CORRECT = sorted(path.name for path in (CORPUS / "correct").iterdir())
MISTAKES = tomllib.loads((CORPUS / "mistakes.toml").read_text("utf-8"))["mistake"]
EMPTY_SUITES = sorted((CORPUS / "empty_suites").glob("*.py"))
CAUSES = {
    "no_round_limit": "still going after 30 rounds",
    "constructor_fills_deck": "Leave the filling to `fill()`",
    "card_takes_suit_first": "swapped",
    "war_of_three_cards": "exactly four more cards",
    "war_compares_first_cards": "Only the fourth war cards count",
    "second_tie_not_fought": "No war followed",
    "short_war_hangs": "never finished",
    "suit_breaks_ties": "Suits never count",
    "shuffle_assigns_none": "returns None",
    "class_level_card_list": "share one list",
    "put_appends_the_list": "Use `extend`",
    "deal_pops_rising_index": "`deck.deal(27)` raised IndexError",
    "card_str_prints": "not print it",
    "missing_self_in_get_value": "Did you mean `self.pips`?",
    "misspelt_deck_init": "should be spelt `__init__`",
    "size_attribute_hides_method": "hides it",
}


def files_of(name):
    return {
        path.name: path.read_bytes()
        for path in (CORPUS / "correct" / name).glob("*.py")
    }


@pytest.mark.parametrize("name", CORRECT)
def test_correct_work_loses_nothing(name):
    files = files_of(name)
    report = graded(others=files)
    assert report["parts"]["code"]["score"] == 60
    if "war_test.py" in files:
        assert report["parts"]["tests"]["score"] >= 36


@pytest.mark.parametrize(
    "folder", sorted((CORPUS / "thorough").iterdir()), ids=lambda p: p.name
)
def test_a_thorough_suite_earns_nine_tenths(folder):
    report = graded(
        others={path.name: path.read_bytes() for path in folder.glob("*.py")}
    )
    assert report["parts"]["code"]["score"] == 60
    assert report["parts"]["tests"]["score"] >= 36


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake["name"])
def test_one_mistake_fails_its_own_class_alone(mistake):
    files = files_of(mistake["base"])
    files.pop("war_test.py", None)
    text = files[mistake["file"]].decode().replace("\r\n", "\n")
    for old, new in mistake["edits"]:
        text = edited(text, old.replace("\r\n", "\n"), new)
    report = graded(others=files | {mistake["file"]: text})
    failed = with_status(report, "fail")
    assert {c["subject"] for c in failed + with_status(report, "blocked")} == {
        mistake["subject"]
    }
    assert failed[0]["line"] > 0
    assert CAUSES.get(mistake["name"], "") in failed[0]["message"]
    assert 30 <= report["parts"]["code"]["score"] < 60


def test_every_expected_cause_belongs_to_a_mistake():
    assert set(CAUSES) <= {mistake["name"] for mistake in MISTAKES}


@pytest.mark.parametrize("suite", EMPTY_SUITES, ids=lambda path: path.stem)
def test_an_empty_suite_earns_nothing_and_is_told_why(suite):
    report = graded(WAR, suite.read_bytes())
    assert report["parts"]["tests"]["score"] == 0
    assert report["notes"]
