import tomllib

import pytest

from tests.support import CORPUS, WAR, edited, kata, solution, write

HEAD = "from war import *\n"


def why(root, files, *names):
    shown = kata("why", *names, cwd=write(root, files)).stdout
    assert max(map(len, shown.splitlines())) <= 80
    return [line.strip() for line in shown.splitlines()]


def test_a_trace_has_the_lines_the_calls_the_results_and_the_changes(at_step):
    code = edited(solution(3), "return self.cards.pop(0)", "return self.cards[0]")
    tests = (
        "def test_get():\n    deck = Deck()\n    deck.put([Card(9, 'Hearts')])\n"
        "    deck.get()\n    assert deck.size() == 0\n"
    )
    lines = why(at_step(3), {"war.py": code, "war_test.py": HEAD + tests})
    for line in [
        "5   deck.get()",
        "Deck.get(), in war.py",
        "Deck.get gave 9 of Hearts",
    ]:
        assert line in lines
    assert "deck = Deck[9H]" in lines
    assert [line for line in lines if line.endswith("return self.cards[0]")]


def test_long_loops_are_folded(at_step):
    lines = why(
        at_step(4), {"war.py": edited(solution(4), "range(1, 14)", "range(1, 13)")}
    )
    assert [line for line in lines if line.endswith("more turns ...")]
    assert len(lines) <= 46


@pytest.mark.slow
def test_an_endless_loop_has_a_short_trace(at_step):
    code = edited(
        solution(2), "return self.value - other_card.value", "while self: n = 1"
    )
    assert len(why(at_step(2), {"war.py": code})) < 40


@pytest.mark.slow
def test_a_check_is_traced_without_a_frame_of_ours(at_step):
    code = edited(WAR, "first.take(deck.deal(26))", "first.take(deck.deal(25))")
    lines = why(at_step(9), {"war.py": code})
    assert "Game.start(), in war.py" in lines
    assert {line.rpartition(", in ")[2] for line in lines if "), in " in line} == {
        "war.py"
    }


def test_with_nothing_failing_it_says_so(workspace):
    assert "nothing to trace" in why(workspace, {"war.py": solution(1)})[0]


def test_a_constructor_that_may_hold_the_slip_is_shown(workspace):
    code = edited(solution(1), "self.value = value", "value = value")
    assert [n for n in why(workspace, {"war.py": code}) if n.endswith(" value = value")]


TWO_CARDS = (
    "def test_it():\n    deck = Deck()\n    deck.put([Card(9, 'Hearts')])\n"
    "    deck.put([Card(2, 'Clubs')])\n    assert deck.size() == 3\n"
)


LAYOUTS = {
    "top at the end": [("extend(card_list)", "insert(0, *card_list)"), ("p(0)", "p()")],
    "a name first": [("self.value = value", "self.name = 'Six'; self.value = value")],
    "a second number": [("self.value = value", "self.turns = 0; self.value = value")],
    "a numbered suit": [
        ("self.suit = suit", "self.n = SUITS.index(suit)"),
        ("return self.suit", "return SUITS[self.n]"),
    ],
    "no top": [("self.cards.pop(0)", "NotImplemented")],
}


@pytest.mark.sweep
@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_cards_drawn_are_the_true_ones(at_step, layout):
    code = edited(solution(3), "{self.suit}", "{self.get_suit()}")
    for edit in LAYOUTS[layout]:
        code = edited(code, *edit)
    lines = why(at_step(3), {"war.py": code, "war_test.py": HEAD + TWO_CARDS})
    assert (
        "deck = Deck{9H 2C}" if layout == "no top" else "deck = Deck[9H 2C]"
    ) in lines


A_WAR = solution(8, "war_test.py") + (
    "\n\ndef test_mine():\n    dick, jane = seat([5, 2, 2, 2, 9], [5, 3, 3, 3, 4])\n"
    "    Game().play_round(dick, jane)\n    assert dick.count() == 8\n"
)


def opened_in(lines):
    return {line.partition("(")[0] for line in lines if line.endswith("in war.py")}


def test_the_call_that_the_assertion_is_about_is_open_though_our_checks_pass(at_step):
    lines = why(at_step(8), {"war.py": solution(8), "war_test.py": A_WAR})
    assert {"Game.play_round", "Player.count"} <= opened_in(lines)
    assert "Player.play() gave 5 of Clubs" in lines
    assert "Player.play" not in opened_in(lines)


@pytest.mark.parametrize("name", ["play", "Player.play", "Player"])
def test_any_call_can_be_opened_by_name(at_step, name):
    files = {"war.py": solution(8), "war_test.py": A_WAR}
    assert "Player.play" in opened_in(why(at_step(8), files, name))


def test_a_name_that_is_not_theirs_is_refused(workspace):
    refusal = kata("why", "paly", cwd=workspace, expect=2).stderr
    assert "no function or class called paly" in refusal


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["war_of_one_card", "war_of_three_cards", "same_count_for_both_players"]
)
def test_the_referees_checks_are_traced_even_if_the_game_reaches_into_decks(
    at_step, name
):
    mistakes = tomllib.loads((CORPUS / "mistakes.toml").read_text("utf-8"))["mistake"]
    mistake = next(each for each in mistakes if each["name"] == name)
    code = (CORPUS / "correct" / mistake["base"] / "war.py").read_text("utf-8")
    for old, new in mistake["edits"]:
        code = edited(code, old, new)
    lines = why(at_step(9), {"war.py": code, "war_test.py": "import war\n"})
    assert "Game.start" in opened_in(lines)
