"""Step 9: any Game, judged through `start()` alone, and the helper `is_over`."""

from collections import Counter
from typing import Any

from kata.author import Call, Failed, War, bug, check, expect, show
from kata.war.probes import ALL_FACES, difference, players_of, seat, situation
from kata.war.referee.deals import FOUR_LOST_WARS, NO_TIES, for_both_seats, scripted
from kata.war.referee.replay import Kind, Replay, replay
from kata.war.referee.starting import watched_game
from kata.war.referee.watching import Hands, Record

_ANY: tuple[Kind, ...] = ("winner", "cards")
# In each war only the fourth cards favour its winner.
_TWO_WARS = scripted("1" + "=2221" + "2" + "=1112" + "1")
_ROUNDS = ["game_runs", "cards_are_neither_lost_nor_doubled", "game_stops_near_25"]
_WARS = [
    *_ROUNDS,
    "war_is_four_more_cards",
    "war_is_won_by_fourth_card",
    "war_pot_is_whole",
    "higher_card_wins",
]


@check("Game.is_over", graded=False)
def is_over_knows_the_end(war: War) -> None:
    """`is_over` is true when either player is out, and from the round limit on."""

    def expect_answer(
        dick: list[int], jane: list[int], rounds: int, wanted: bool
    ) -> None:
        found = war.Game().is_over(*seat(war, dick, jane), rounds)
        expect(
            bool(found) == wanted,
            f"{situation(dick, jane)} `is_over(dick, jane, {rounds})` returned "
            f"{show(found)}, but it should be {wanted}.",
        )

    expect_answer([2], [3], 1, False)
    expect_answer([], [3], 1, True)
    expect_answer([2], [], 1, True)
    low, high = war.settings["min_rounds"], war.settings["max_rounds"]
    limit = min(max(25, low), high)
    ends = (
        n for n in range(low, high + 1) if war.Game().is_over(*seat(war, [2], [3]), n)
    )
    # Another limit may be a choice, but one round more or less is a slip.
    limit = theirs if abs((theirs := next(ends, limit)) - limit) > 1 else limit
    for rounds in (limit - 1, limit, limit + 1):
        expect_answer([2], [3], rounds, rounds >= limit)


@check("Game.start")
def game_runs(war: War) -> None:
    """`start()` plays a game without crashing."""
    _expect_no_crash(watched_game(war, NO_TIES))


@check("Game.start", needs=["game_runs"])
def each_player_is_dealt_26(war: War) -> None:
    """Each player is dealt 26 of the 52 cards."""
    record = watched_game(war, rounds=1)
    (one, other), (first, second) = record.names, record.dealt
    expect(
        len(first) == len(second) == 26,
        f"Before the first round {one} held {len(first)} cards and {other} {len(second)}.",
        "Each should hold 26.",
    )
    dealt = Counter(first + second)
    expect(
        dealt == ALL_FACES,
        f"The two hands are not one deck. {difference(ALL_FACES, dealt)}",
    )


@check("Game.start", needs=["game_runs"])
def deck_is_shuffled_first(war: War) -> None:
    """The deck is shuffled before it is dealt."""
    records = [watched_game(war, rounds=1, seed=seed) for seed in (1, 2)]
    hands = [set(record.dealt[0]) for record in records]
    expect(
        records[0].shuffled or hands[0] != hands[1],
        f"In two games {records[0].names[0]} was dealt the very same cards.",
        "The deck must be shuffled after `fill()`, and before it is dealt.",
    )


@check("Game.start", needs=["game_runs"])
def cards_are_neither_lost_nor_doubled(war: War) -> None:
    """Both cards of a round are taken: none is lost, and none is doubled."""
    _expect_fair(war, NO_TIES, ("cards",), rounds=26, at_least=1)


@check("Game.start", needs=["game_runs", "cards_are_neither_lost_nor_doubled"])
def higher_card_wins(war: War) -> None:
    """The higher card wins the round."""
    _expect_fair(war, NO_TIES, ("winner",), rounds=26, at_least=1)


@check("Game.start", needs=["game_runs", "cards_are_neither_lost_nor_doubled"])
def game_stops_near_25(war: War) -> None:
    """The game stops after about 25 rounds."""
    low, high = war.settings["min_rounds"], war.settings["max_rounds"]
    record = watched_game(war, NO_TIES, rounds=high)
    _expect_no_crash(record)
    wanted = f"It should stop after {low} to {high} rounds."
    expect(
        not record.cut_short,
        f"The game was still going after {high} rounds. {wanted}",
    )
    result = replay(record)
    _expect_no_foul(result, ())
    expect(
        result.rounds >= low or 0 in result.held,
        f"The game stopped after round {result.rounds}, though both players still had "
        f"cards. {wanted}",
    )


@check("Game.start", needs=_ROUNDS)
def war_is_four_more_cards(war: War) -> None:
    """A tie starts a war, in which both play four more cards."""
    _expect_fair(war, _TWO_WARS, (), rounds=5)


@check("Game.start", needs=[*_ROUNDS, "higher_card_wins", "war_is_four_more_cards"])
def war_is_won_by_fourth_card(war: War) -> None:
    """The fourth card decides a war."""
    _expect_fair(war, _TWO_WARS, ("winner",), rounds=5)


@check("Game.start", needs=[*_ROUNDS, "war_is_four_more_cards"])
def war_pot_is_whole(war: War) -> None:
    """All ten cards of a war are taken."""
    _expect_fair(war, _TWO_WARS, ("cards",), rounds=5)


@check("Game.start", needs=_WARS)
def wars_repeat(war: War) -> None:
    """Another tie means another war, for everything on the table."""
    for hands in for_both_seats("1" + "=222=2221" + "2" + "=111=111=1112"):
        _expect_fair(war, hands, _ANY, rounds=5)


@check("Game.start", needs=[*_WARS, "wars_repeat"])
def war_counts_as_one_round(war: War) -> None:
    """A war counts as one round."""
    most = war.settings["max_rounds"] + 5
    plain = _expect_fair(war, NO_TIES, (), rounds=most, at_least=1)
    warring = _expect_fair(war, scripted("=222=2221=1112"), (), rounds=most, at_least=1)
    ended_early = any(game.short_war or 0 in game.held for game in (plain, warring))
    expect(
        plain.rounds == warring.rounds or ended_early,
        f"A game with no wars lasted {plain.rounds} rounds, but one with wars lasted "
        f"{warring.rounds}.",
    )


@check("Game.start", needs=_WARS)
def game_stops_when_a_player_is_out(war: War) -> None:
    """The game stops when a player has no cards, and not before."""
    for hands in for_both_seats(FOUR_LOST_WARS + "2" * 6):
        _expect_fair(war, hands, (), rounds=14, at_least=10)


@check("Game.start", needs=[*_WARS, "wars_repeat", "game_stops_when_a_player_is_out"])
def short_war_ends_safely(war: War) -> None:
    """A war with too few cards neither crashes nor hangs; four cards are enough."""
    for hands in for_both_seats(FOUR_LOST_WARS + "2=2221"):
        _expect_fair(war, hands, (), rounds=6)
    ends = ["22222=", "2222=1", "222=22", "22=111", "=222=2"]
    deals = [hands for end in ends for hands in for_both_seats(FOUR_LOST_WARS + end)]
    for hands in [*deals, scripted("=222" * 6 + "==")]:
        record = watched_game(war, hands)
        result = replay(record)
        _expect_no_foul(result, ())
        advice = ""
        if record.error:
            raise Failed(f"{result.short_war} {advice}".strip()) from record.error
        expect(
            not record.cut_short, f"{result.short_war} The game never ended.", advice
        )
        ended_in_time = result.rounds >= war.settings["min_rounds"]
        expect(
            result.short_war or ended_in_time, "The game ended before the short war."
        )


@check(
    "Game.start",
    needs=[*_WARS, "wars_repeat", "short_war_ends_safely"],
)
def shuffled_games_follow_the_rules(war: War) -> None:
    """Whole games from a real shuffle follow the rules."""
    for seed in (1, 2, 3):
        record = watched_game(war, seed=seed, rounds=war.settings["max_rounds"])
        _expect_no_foul(replay(record), _ANY)
        _expect_no_crash(record)


@check("Game.start", needs=["game_runs", "game_stops_near_25"])
def game_tells_what_happens(war: War) -> None:
    """The game prints what happens, with the players' names."""
    record = watched_game(war, NO_TIES)
    text, rounds = record.printed.casefold(), min(len(record.rounds), 26)
    lines = [line for line in text.splitlines() if line.strip()]
    expect(
        len(lines) >= rounds / 2 or len(text) >= 20 * rounds,
        f"A game of {len(record.rounds)} rounds printed only {len(lines)} lines.",
        "Print what was played in each round, and who won it.",
    )
    if " object at 0x" in text:
        war.note(
            "Your game prints a memory address. Print each card, not a list of them."
        )
    for name in record.names:
        expect(
            name.casefold() in text,
            f"The name {name} is nowhere in what the game printed.",
            'Put the player in the text, as in print(f"{winner} wins").',
        )


def _expect_fair(
    war: War, hands: Hands, kinds: tuple[Kind, ...], rounds: int, at_least: int = 0
) -> Replay:
    record = watched_game(war, hands, rounds=rounds)
    result = replay(record)
    _expect_no_foul(result, kinds)
    # A crash after the last of these rounds belongs to another check.
    if result.rounds < min(rounds, war.settings["min_rounds"] - 1) or 0 in result.held:
        _expect_no_crash(record)
    needed = min(at_least or rounds, war.settings["min_rounds"])
    expect(
        result.rounds >= needed or result.short_war or 0 in result.held,
        f"The game stopped after round {result.rounds}, while {record.names[0]} held "
        f"{result.held[0]} cards and {record.names[1]} {result.held[1]}.",
        "Play on until a player has no cards at all, or until the round limit.",
    )
    return result


def _expect_no_foul(result: Replay, kinds: tuple[Kind, ...]) -> None:
    for kind, story in result.fouls:
        expect(kind != "order" and kind not in kinds, story)


def _expect_no_crash(record: Record) -> None:
    if record.error:
        story = f"The game broke off in or just after round {len(record.rounds)}."
        raise Failed(story) from record.error


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Give both players a card, and assert that the game is over at the round limit.",
)
def round_limit_is_ignored(call: Call) -> Any:
    """`is_over` ignores the number of rounds"""
    return call.real(*players_of(call), 1)


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Give only the first player a card, and assert that the game is over.",
)
def second_player_is_never_out(call: Call) -> Any:
    """`is_over` does not notice that the second player is out"""
    return call.real(call.first, call.first)


@bug(
    "Game.is_over",
    witness=is_over_knows_the_end,
    hint="Assert too that an early game in which both hold cards is not over.",
)
def game_is_always_over(call: Call) -> Any:
    """`is_over` always says True"""
    return True
