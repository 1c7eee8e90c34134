"""Step 9: any Game, judged through `start()` alone, and the helper `is_over`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from kata.author import Call, Failed, War, bug, check, expect, show
from kata.war.check_helpers import ALL_FACES, difference, players_of, seat, situation
from kata.war.referee import narration
from kata.war.referee.claims import Printout
from kata.war.referee.deals import NO_TIES, for_both_seats, scripted, twenty_lost, wars
from kata.war.referee.judging import Referee, fail
from kata.war.referee.record import Record
from kata.war.referee.replay import WAR_CARDS, Kind, replay
from kata.war.referee.starting import watched_game
from kata.war.text_templates import round_limit

_WINNER: set[Kind] = {"winner"}
_CARDS: set[Kind] = {"cards"}
_ANY = _WINNER | _CARDS
_MISPRINTS = {
    r"\w+ object at 0x": "That is a memory address. Print each card, not a list of them.",
    r"bound method [\w.]+": "That is the method itself. Put brackets after it to call it.",
    r"\{[a-z_][\w.()]*\}": "Braces are filled in only in a string with `f` before it.",
}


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
    limit = round_limit(war.settings)
    ends = (
        n for n in range(low, high + 1) if war.Game().is_over(*seat(war, [2], [3]), n)
    )
    # Another limit may be a choice, but one round more or less is a slip.
    limit = theirs if abs((theirs := next(ends, limit)) - limit) > 1 else limit
    for rounds in (limit - 1, limit, limit + 1):
        expect_answer([2], [3], rounds, rounds >= limit)


@check("Game.start", weight=2)
def game_runs(war: War) -> None:
    """`start()` plays a game without crashing."""
    record = watched_game(war, NO_TIES, rounds=war.settings["max_rounds"])
    if record.error:
        story = f"The game broke off in or just after round {len(record.rounds)}."
        fail(story, error=record.error)


@check("Game.start")
def each_player_is_dealt_26(war: War) -> None:
    """Each player is dealt 26 of the 52 cards."""
    Referee.of(war)
    record = watched_game(war, rounds=1, seed=1)
    (one, other), (first, second) = record.names, record.dealt
    if not len(first) == len(second) == 26:
        held = f"{one} held {len(first)} cards and {other} {len(second)}"
        fail(f"Before the first round {held}. Each should hold 26.", at=record.dealt_at)
    if (dealt := Counter(first + second)) != ALL_FACES:
        fail(
            f"The two hands are not one deck. {difference(ALL_FACES, dealt)}",
            at=record.dealt_at,
        )


@check("Game.start", weight=2)
def deck_is_shuffled_first(war: War) -> None:
    """The deck is shuffled before it is dealt."""
    Referee.of(war)
    one, other = (watched_game(war, rounds=1, seed=seed) for seed in (1, 2))
    if not one.shuffled and set(one.dealt[0]) == set(other.dealt[0]):
        fail(
            f"In two games {one.names[0]} was dealt the very same cards. The deck must be "
            "shuffled after `fill()`, and before it is dealt.",
            at=one.dealt_at,
        )


@check("Game.start", weight=3)
def cards_are_neither_lost_nor_doubled(war: War) -> None:
    """Both cards of a round are taken: none is lost, and none is doubled."""
    Referee.of(war).expect_fair(
        NO_TIES, ["cards"], war.settings["max_rounds"], at_least=1
    )


@check("Game.start", weight=8)
def higher_card_wins(war: War) -> None:
    """The higher card wins the round."""
    Referee.of(war).expect_fair(
        NO_TIES, ["winner"], war.settings["max_rounds"], at_least=2
    )


@check("Game.start", weight=2)
def game_stops_near_25(war: War) -> None:
    """The game stops after $about$rounds rounds."""
    low, high = war.settings["min_rounds"], war.settings["max_rounds"]
    record, result = Referee.of(war).expect_fair(NO_TIES, [], high)
    wanted = (
        f"It should stop after {low} to {high} rounds."
        if low < high
        else f"It should stop after {low}."
    )
    if record.cut_short:
        fail(
            f"The game was still going after {high} rounds. {wanted}",
            foul=(record, len(record.rounds)),
        )
    is_over = 0 in result.held or result.short_war
    if len(record.rounds) < low and not is_over:
        story = (
            f"The game stopped after round {result.rounds}, though both players "
            "still had cards."
        )
        fail(f"{story} {wanted}", foul=(record, result.rounds))


@check("Game.start", weight=3)
def war_is_four_more_cards(war: War) -> None:
    """A tie starts a war, in which both play four more cards."""
    hands = scripted("1=1212" + "1=2121" + "2")
    Referee.of(war).expect_fair(hands, [], 5, at_least=4, war_cards=WAR_CARDS)


@check("Game.start", weight=2, includes=["higher_card_wins"])
def war_is_won_by_fourth_card(war: War) -> None:
    """The fourth card decides a war."""
    referee = Referee.of(war)
    referee.expect_fair(
        referee.two_wars, _WINNER - referee.fouls_in(wars=False), 5, at_least=5
    )


@check("Game.start", weight=2)
def war_pot_is_whole(war: War) -> None:
    """All ten cards of a war are taken."""
    referee = Referee.of(war)
    referee.expect_fair(
        referee.two_wars, _CARDS - referee.fouls_in(wars=False), 5, at_least=4
    )


@check("Game.start", weight=2)
def wars_repeat(war: War) -> None:
    """Another tie means another war, for everything on the table."""
    referee = Referee.of(war)
    known, cards = referee.fouls_in(wars=True), referee.war_cards
    script = (
        "1"
        + wars(cards, "=", "1")
        + "2"
        + (wars(cards, "=", "=", "2") if cards <= WAR_CARDS else "")
    )
    if "winner" in known:  # Whichever war card it compares, this is a second tie.
        script = "1" + wars(cards, "=", others="=") + "1" * cards
    for hands in for_both_seats(script):
        referee.expect_fair(hands, _ANY - known, 5, at_least=3)


@check("Game.start")
def war_counts_as_one_round(war: War) -> None:
    """A war counts as one round."""
    referee = Referee.of(war)
    cards, most = referee.war_cards, war.settings["max_rounds"]
    script = wars(cards, "1", others="1") * 2 + "2" * 26
    referee.expect_fair(scripted(script), [], 2, at_least=2)
    record = watched_game(war, scripted(script), rounds=most)
    plain, warring = replay(referee.plain), replay(record, cards)
    # Whatever else ends a game early is another check's business.
    ended_early = record.error or any(
        game.short_war or 0 in game.held or game.is_disordered
        for game in (plain, warring)
    )
    if plain.rounds != warring.rounds and not ended_early:
        fail(
            f"A game with no wars lasted {plain.rounds} rounds, but one with two wars "
            f"lasted {'longer' if record.cut_short else warring.rounds}.",
            "game_runs",
        )


@check("Game.start")
def game_stops_when_a_player_is_out(war: War) -> None:
    """The game stops when a player has no cards, and not before."""
    referee = Referee.of(war)
    script = twenty_lost(referee.war_cards) + "2" * 6
    rounds = 26 - referee.war_cards * script.count("=")
    for hands in for_both_seats(script):
        referee.expect_fair(hands, [], rounds + 4, at_least=rounds)


@check("Game.start")
def short_war_ends_safely(war: War) -> None:
    """A war with too few cards neither crashes nor hangs; four cards are enough."""
    referee = Referee.of(war)
    cards = referee.war_cards
    lost = twenty_lost(cards)
    most = lost.count("=") + 20 % (cards + 1) + 10  # Some rounds after it.
    earlier = "wars_repeat", "game_stops_when_a_player_is_out"
    ends = [
        "2" * (5 - left) + "=" + "21"[left % 2] * left
        for left in range(min(cards, WAR_CARDS))
    ]
    deals = [hands for end in ends for hands in for_both_seats(lost + end)]
    if cards == WAR_CARDS:
        for hands in for_both_seats(lost + "2=1111"):
            referee.expect_fair(hands, [], 6, at_least=6)
    for hands in deals:
        referee.expect_fair(hands, [], most, at_least=5, waits_for=earlier[1:])
    if cards == WAR_CARDS and "winner" not in referee.fouls_in(wars=True):
        for hands in [*for_both_seats(lost + "=222=2"), scripted("=222" * 6 + "==")]:
            record = watched_game(war, hands, rounds=most)
            if record.error and replay(record).short_war:
                referee.expect_fair(hands, [], most, waits_for=earlier)


# Whichever of these a program breaks, its whole games do not follow the rules.
_RULES = [
    rule.id
    for rule in (
        each_player_is_dealt_26,
        deck_is_shuffled_first,
        cards_are_neither_lost_nor_doubled,
        higher_card_wins,
        game_stops_near_25,
        war_is_four_more_cards,
        war_is_won_by_fourth_card,
        war_pot_is_whole,
        wars_repeat,
        game_stops_when_a_player_is_out,
        short_war_ends_safely,
    )
]


@check("Game.start", weight=9, includes=_RULES)
def shuffled_games_follow_the_rules(war: War) -> None:
    """Whole games from a real shuffle follow the rules."""
    referee = Referee.of(war)
    earlier = (
        "war_is_won_by_fourth_card",
        "wars_repeat",
        "game_stops_when_a_player_is_out",
        "short_war_ends_safely",
        "war_is_four_more_cards",
    )
    for seed in (1, 2, 3):
        kinds = _ANY - referee.fouls_in(wars=True)
        referee.expect_fair(
            None, kinds, war.settings["max_rounds"], seed=seed, waits_for=earlier
        )


@check("Game.start", weight=2)
def game_tells_what_happens(war: War) -> None:
    """The game prints what happens, with the players' names."""
    record, mirrored = _sweeps(war)
    text, rounds = record.printed.casefold(), min(len(record.rounds), 26)
    lines = [line for line in text.splitlines() if line.strip()]
    advice = "Print what was played in each round, and who won it."
    earlier = (
        ("game_runs", "game_stops_near_25") if record.cut_short or record.error else ()
    )
    if len(lines) < rounds / 2 and len(text) < 20 * rounds:
        fail(
            f"A game of {len(record.rounds)} rounds printed only {len(lines)} lines. {advice}",
            *earlier,
        )
    for pattern, note in _MISPRINTS.items():
        if found := re.search(pattern, record.printed):
            war.note(f'Your game prints "{found[0]}". {note}')
    for name in record.names:
        if name.casefold() not in text + mirrored.printed.casefold():
            fail(f"The name {name} is nowhere in what the game printed.", *earlier)
    if narration.words_that_differ(record, mirrored) < rounds / 2:
        fail(
            f"With the two hands swapped, the rounds were told in the very same words. {advice}",
            *earlier,
            "higher_card_wins",
        )


@check("Game.start", weight=3)
def winners_are_told_truly(war: War) -> None:
    """The game names the real winner of each round, and of the game."""
    referee = Referee.of(war)
    cards, sweeps = referee.war_cards, _sweeps(war)
    _expect_true(narration.in_a_sweep, war, sweeps)
    endings = {
        form for told in _told(war, sweeps) for form in narration.endings_in(*told)
    }
    # The last rounds go to the player who ends with fewer cards.
    games = [referee.plain, _games(war, "1" * 17 + "2" * 9, 1)[0]]
    _expect_true(narration.about_rounds, war, games)
    if not referee.fouls_in(wars=True):
        _expect_true(narration.in_a_sweep, war, _sweeps_with_wars(referee))
        # One player wins more rounds, and the other more cards.
        games += _games(war, wars(cards, "2", others="2") * 3 + "1" * 26, 1)
    _expect_true(narration.about_the_game, war, games, endings)


@check("Game.start", weight=2)
def cards_are_told_truly(war: War) -> None:
    """The cards that the game prints are those that each player played."""
    referee = Referee.of(war)
    games = [*_sweeps(war), referee.plain, *_sweeps_with_wars(referee)]
    _expect_true(narration.about_cards, war, games)
    _expect_true(narration.about_pairs_of_cards, war, games)
    if "winner" not in referee.fouls_in(wars=True):
        twice = _games(war, "1" + wars(referee.war_cards, "=", "1") + "1" * 26, 1)
        _expect_true(narration.about_war_cards, war, _sweeps_with_wars(referee) + twice)


@check("Game.start")
def counts_are_told_truly(war: War) -> None:
    """The counts of cards and rounds that the game prints are the real ones."""
    referee = Referee.of(war)
    _expect_true(narration.about_the_length, war, [referee.plain])
    _expect_true(narration.about_rounds_won, war, [referee.plain])
    if "cards" not in referee.fouls_in(wars=True):
        games = [*_sweeps(war), *_sweeps_with_wars(referee)]
        _expect_true(narration.about_counts, war, games)
        _expect_true(narration.about_pots, war, games)


def _games(war: War, script: str, seats: int = 2) -> list[Record]:
    rounds = max(war.settings["max_rounds"], 26)
    return [
        watched_game(war, hands, rounds=rounds)
        for hands in for_both_seats(script)[:seats]
    ]


def _sweeps_with_wars(referee: Referee) -> list[Record]:
    one_war = wars(referee.war_cards, "1")
    return _games(referee.war, f"1{one_war}11{one_war}" + "1" * 26)


def _sweeps(war: War) -> list[Record]:
    """Return a game in which one seat has every higher card, and its mirror."""
    Referee.of(war)
    return _games(war, "1" * 26)


def _told(war: War, records: list[Record]) -> list[tuple[Printout, Record]]:
    """A game that tells nothing tells no lie, and earns nothing by that."""
    try:
        war.remembered("told", lambda: game_tells_what_happens.run(war))
    except Failed:
        fail("There is too little to check.", "game_tells_what_happens")
    cards = Referee.of(war).war_cards
    orderly = [r for r in records if not replay(r, cards).is_disordered]
    return [(narration.printout_of(record, war), record) for record in orderly]


def _expect_true(
    find: Callable[..., Iterable[narration.Contradiction]],
    war: War,
    records: list[Record],
    *more: object,
) -> None:
    for printout, record in _told(war, records):
        for contradiction in find(printout, record, *more):
            number = sum(
                each.printed_before <= contradiction[0].offset for each in record.rounds
            )
            at = narration.line_that_printed(contradiction[0], record)
            is_a_war = number and record.rounds[number - 1].is_a_war
            earlier = ["war_is_four_more_cards"] if is_a_war else []
            fail(
                narration.in_words(contradiction),
                *earlier,
                at=at,
                foul=(record, number),
            )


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
