import pytest

from kata.course.rubric import load_rubric
from tests.support import WAR, edited, graded, notes_of, with_status, write

CLASSES = WAR[: WAR.index("class Game")]
HIDDEN_GAME = (
    CLASSES
    + """
class Game:
    def start(self):
        deck = Deck()
        deck.fill()
        deck.shuffle()
        dick, jane = deck.deal(26), deck.deal(26)
        for _ in range(25):
            print("Dick", dick.pop(), "Jane", jane.pop())
"""
)


def game_statuses(code):
    return {c["status"] for c in graded(code)["checks"] if c["subject"] == "Game"}


def test_a_game_that_uses_no_players_is_for_review():
    assert game_statuses(HIDDEN_GAME) == {"review"}


TAKE = "winner.take(self.winnings(winner is first))"


def failures(code):
    return {c["id"]: c for c in with_status(graded(code), "fail")}


@pytest.mark.slow
def test_a_game_that_reaches_into_a_deck_is_judged_with_a_note():
    report = graded(
        edited(WAR, TAKE, "winner.deck.cards += self.winnings(winner is first)")
    )
    assert report["score"] == 60
    assert "reaches into the players' decks" in notes_of(report)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("line", "check"),
    [
        ("first.take(self.winnings(True))", "higher_card_wins"),
        ("first.deck.cards += self.winnings(True)", "higher_card_wins"),
        ("winner.take(self.first_pile)", "cards_are_neither_lost_nor_doubled"),
        ("winner.deck.cards += self.first_pile", "cards_are_neither_lost_nor_doubled"),
    ],
)
def test_a_foul_names_the_line_where_it_was_noticed_and_marks_none(line, check):
    code = edited(WAR, TAKE, line)
    number = [each.strip() for each in code.split("\n")].index(line) + 1
    failure = failures(code)[check]
    assert f"noticed this at war.py, line {number}." in failure["message"]
    assert failure["line"] == 0


def test_a_second_fault_is_named_and_each_is_charged_once():
    code = edited(WAR, "WAR_CARDS = 4", "WAR_CARDS = 2")
    report = graded(edited(code, "MAX_ROUNDS = 25", "MAX_ROUNDS = 10**9"))
    assert [c["id"] for c in report["checks"] if c["status"] != "pass"] == [
        "game_stops_near_25",
        "war_is_four_more_cards",
        "shuffled_games_follow_the_rules",
    ]


def test_a_missing_start_is_not_blamed_on_a_prompt():
    code = edited(WAR, "def start(", "def begin(") + "input('Press Enter')\n"
    assert "no method `start`" in failures(code)["game_runs"]["message"]


def test_a_class_body_may_use_a_broken_class():
    code = edited(WAR, "def get_suit(", "def getsuit(")
    code = edited(code, "class Card:\n", "class Card:\n    suits = SUITS\n")
    report = graded(
        edited(code, "class Deck:\n", "class Deck:\n    suits = Card.suits\n")
    )
    assert {c["subject"] for c in report["checks"] if c["status"] != "pass"} == {"Card"}


@pytest.mark.parametrize("body", ["pass", "print('Dick wins, Jane loses')", "exit()"])
def test_a_start_that_plays_nothing_fails(body):
    code = f"{CLASSES}\nclass Game:\n    def start(self):\n        {body}\n"
    assert game_statuses(code) == {"fail", "blocked"}


def test_a_foul_is_told_as_a_story():
    code = edited(WAR, "WAR_CARDS = 4", "WAR_CARDS = 3")
    (failure,) = with_status(graded(code), "fail")
    assert failure["message"].startswith("In round 2 Dick played the 5 of ")


def test_a_war_that_counts_as_two_rounds_is_noticed():
    old = '            print(f"Round {rounds}")\n'
    code = edited(WAR, old, old + "            rounds += len(self.first_pile) > 1\n")
    assert [c["id"] for c in with_status(graded(code), "fail")] == [
        "war_counts_as_one_round"
    ]


def test_the_rubric_sets_the_accepted_rounds(tmp_path):
    write(tmp_path, {"rubric.toml": "[settings]\nmin_rounds = 40\nmax_rounds = 50"})
    rubric = load_rubric(tmp_path / "rubric.toml")
    longer = edited(WAR, "MAX_ROUNDS = 25", "MAX_ROUNDS = 45")
    assert graded(longer, rubric=rubric)["score"] == 60
    assert [c["id"] for c in with_status(graded(rubric=rubric), "fail")] == [
        "game_stops_near_25"
    ]


def test_a_missing_class_costs_only_its_own_marks():
    code = WAR[: WAR.index("class Card")] + "from typing import Any as Card\n"
    code += WAR[WAR.index("class Deck") :]
    assert graded(code)["parts"]["code"]["score"] == 48


START = '        dick = Player("Dick")\n'
DEALT = "        rounds = 0\n"
END = "        leader = self.leader(dick, jane)\n"
PLAYERS = (
    START
    + '        jane = Player("Jane")\n        self.deal(dick, jane)\n        rounds'
)
SHOW = "for p in (dick, jane): hand = [p.play() for _ in range(p.count())]"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("place", "line"),
    [
        (DEALT, "if input('Do you want to play War? (y/n)') != 'y': return"),
        (DEALT, "if input('Ready? (yes/no)') != 'yes': return"),
        (DEALT, "if input('Enter 1 to play or 2 to quit') == '2': return"),
        (DEALT, "if input('Type flip to begin') != 'flip': return"),
        (DEALT, "if input('Press Enter, or q to quit') == 'q': return"),
        (DEALT, "if int(input('How many players? ')) != 2: return"),
        (END, "if input('Enter for a new game, or type done') != 'done': self.start()"),
        (DEALT, "import os; print('-' * os.get_terminal_size().columns)"),
        (DEALT, "import subprocess; subprocess.call('clear', shell=True)"),
        (DEALT, f"{SHOW}; p.take(hand)"),
        (END, SHOW),
    ],
)
def test_a_flourish_costs_nothing(place, line):
    assert game_statuses(edited(WAR, place, f"        {line}\n{place}")) == {"pass"}


def test_a_prompt_that_cannot_be_answered_is_for_review():
    line = "        if input('Password?') != 'swordfish': return\n"
    assert game_statuses(edited(WAR, DEALT, line + DEALT)) == {"review"}


def test_players_made_at_import_are_followed():
    code = edited(WAR, PLAYERS, "        self.deal(dick, jane)\n        rounds")
    code = edited(
        code, "class Game", "dick, jane = Player('Dick'), Player('Jane')\nclass Game"
    )
    assert game_statuses(code) == {"pass"}


def test_a_class_that_cannot_be_defined_spares_the_others():
    report = graded(edited(WAR, "class Player:", "class Player(Person):"))
    assert report["parts"]["code"]["score"] == 51
    assert "Person" in report["attention"][0]


DEAL = "        first.take(deck.deal(26))\n        second.take(deck.deal(26))\n"
BY_A_THIRD = """        third = Player({!r})
        third.take(deck.deal(52))
        for player in [first, second] * 26:
            player.take([third.play()])
"""


@pytest.mark.parametrize(("name", "status"), [("Dealer", "pass"), ("Third", "review")])
def test_a_third_player_who_deals_is_no_foul(name, status):
    assert game_statuses(edited(WAR, DEAL, BY_A_THIRD.format(name))) == {status}


def test_handing_over_the_last_cards_is_no_foul():
    line = "        while jane.count(): dick.take([jane.play()])\n"
    assert game_statuses(edited(WAR, END, line + END)) == {"pass"}


def test_shuffling_another_deck_is_no_shuffle():
    code = edited(WAR, DEAL, "        deck = Deck(); deck.fill()\n" + DEAL)
    assert [c["id"] for c in with_status(graded(code), "fail")] == [
        "deck_is_shuffled_first"
    ]


@pytest.mark.parametrize(
    ("old", "new", "subject"),
    [
        (
            "extend(card_list)",
            "extend({c.value: c for c in card_list}.values())",
            "Deck",
        ),
        ("return self.deck.size()", "return min(self.deck.size(), 26)", "Player"),
        ("return self.suit\n", "return self.suit[:7]\n", "Card"),
    ],
)
def test_a_slip_that_shows_only_in_a_real_game_is_not_the_games(old, new, subject):
    checks = graded(edited(WAR, old, new))["checks"]
    assert {check["subject"] for check in checks if check["status"] != "pass"} == {
        subject
    }


@pytest.mark.parametrize(
    ("edits", "told"),
    [
        (
            [
                ("self.value - other_card.value", "self.value > other_card.value"),
                (
                    "[-1].compare(self.second_pile[-1])",
                    "[-1].value - self.second_pile[-1].value",
                ),
                ("WAR_CARDS = 4", "WAR_CARDS = 2"),
            ],
            ["lower_card_is_negative", "war_is_four_more_cards"],
        ),
        (
            [
                ("cards.extend(card_list)", "cards.append(card_list)"),
                (
                    "self.put([Card(value, suit)])",
                    "self.cards.append(Card(value, suit))",
                ),
                ("dealt.append(self.get())", "dealt.append(self.cards[0])"),
            ],
            ["put_adds_every_card", "deal_removes_its_cards"],
        ),
        (
            [
                ("ROUNDS = 25", "ROUNDS = 24"),
                ('print("The game is a draw.")', 'print("Jane wins the game.")'),
            ],
            ["winners_are_told_truly"],
        ),
    ],
)
def test_each_fault_is_told_once(edits, told):
    code = WAR
    for old, new in edits:
        code = edited(code, old, new)
    assert [check["id"] for check in with_status(graded(code), "fail")] == told
