"""What a Game prints is compared with what it did, whatever the wording."""

import pytest

from tests.support import WAR, edited, graded, notes_of, with_status

ROUND = (
    """print(f"  {winner} wins. Dick has {dick.count()}, Jane has {jane.count()}.")"""
)
CARDS = """print("  " + "\\n  War! ".join(self.describe_round(dick, jane)))"""
GAME = """print(f"{leader} wins the game.")"""
NAMES = {
    "loser": "(jane if winner is dick else dick)",
    "his": "self.first_pile[-1]",
    "hers": "self.second_pile[-1]",
    "pot": "2 * len(self.first_pile)",
}


def printing(place, text):
    for name, code in NAMES.items():
        text = text.replace(f"{{{name}}}", f"{{{code}}}")
    return edited(WAR, place, f"print(f{text!r})")


@pytest.mark.parametrize(
    ("place", "text"),
    [
        (ROUND, "{loser} loses to {winner}"),
        (ROUND, "{winner} beats {loser} and takes {pot} cards"),
        (ROUND, "{loser} won 0 cards. {loser} does not win. Will Jane win next time?"),
        (ROUND, "Winner: {winner}   [Dick {dick.count()} - {jane.count()} Jane]"),
        (ROUND, "{loser} lost to {winner}, {winner.count()} to {52 - winner.count()}"),
        (ROUND, "{winner} gewinnt. Dick hat {dick.count()} Karten."),
        (CARDS, "Dick: {his}   Jane: {hers}"),
        (CARDS, "{hers} (Jane) against {his} (Dick)"),
        (GAME, "Dick wins: {leader is dick}. Jane wins: {leader is jane}."),
        (GAME, "Jane: {jane.deck.cards[0] if jane.count() else 0}"),
        (GAME, "Whoever has more cards wins, so the game goes to {leader}."),
    ],
)
def test_the_truth_passes_in_any_words(place, text):
    assert graded(printing(place, text))["score"] == 60


@pytest.mark.parametrize(
    ("place", "text", "check"),
    [
        (ROUND, "{loser} wins the round", "winners"),
        (ROUND, "{winner} was beaten by {loser}", "winners"),
        (ROUND, "Dick takes the pot", "winners"),
        (GAME, "The winner is Jane!", "winners"),
        (GAME, "{winner} wins the game.", "winners"),
        (GAME, "The game is a draw.", "winners"),
        (CARDS, "Dick plays {hers}, Jane plays {his}", "cards"),
        (CARDS, "Dick's {his} meets Jane's {his}", "cards"),
        (CARDS, "{his} against {Card(1, SUITS[0])}", "cards"),
        (
            ROUND,
            "Dick has {jane.count()} cards, Jane has {dick.count()} cards",
            "counts",
        ),
        (ROUND, "{winner} takes 2 cards", "counts"),
        (GAME, "{leader} leads after {rounds + 1} rounds.", "counts"),
    ],
)
def test_a_lie_fails_one_check_and_is_quoted_at_its_line(place, text, check):
    code = printing(place, text)
    (failure,) = with_status(graded(code), "fail")
    assert failure["id"] == f"{check}_are_told_truly"
    assert failure["message"].startswith('The game printed "')
    line = WAR[: WAR.index(place)].count("\n") + 1
    assert f"The referee noticed this at war.py, line {line}." in failure["message"]


def test_a_game_that_prints_only_the_names_earns_nothing_for_telling():
    code = WAR.replace("print(", "str(") + "\n"
    report = graded(
        edited(code, "        rounds = 0\n", "        rounds = 0; print(dick, jane)\n")
    )
    assert [c["id"] for c in with_status(report, "fail")] == ["game_tells_what_happens"]
    assert len(with_status(report, "blocked")) == 3


@pytest.mark.parametrize(
    ("text", "note"),
    [("{dick.count}", "brackets"), ("{{winner}}", "`f`"), ("{[dick]}", "address")],
)
def test_a_misprint_gets_a_note(text, note):
    assert note in notes_of(graded(printing(ROUND, text)))
