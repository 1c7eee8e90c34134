import random
from dataclasses import replace

import pytest
from hypothesis import given, strategies

from kata.common.errors import KataError
from kata.war.playing.hands import read_hands
from kata.war.playing.play import Match
from kata.war.playing.rules import PRESETS, seated, solution
from tests.support import kata, kata_json, write

ASSIGNMENT = PRESETS["assignment"]


def cards(*hands):
    return [[solution().Card(value, "Clubs") for value in hand] for hand in hands]


@pytest.mark.parametrize(
    ("hands", "changes", "expected"),
    [
        (([1], [13]), {}, ("jane", 1, 0)),
        (([1], [13]), {"aces": "high"}, ("dick", 1, 0)),
        (([5, 7, 9], [5, 7, 2]), {"face_down": 0}, ("dick", 1, 2)),
        (([5, 9], [5, 2, 2]), {}, ("jane", 1, 0)),
        (([5, 9], [5, 2]), {}, ("draw", 1, 0)),
        (([5, 9], [5, 2, 2]), {"short_war": "draw"}, ("draw", 1, 0)),
        (([5, 9], [5, 2, 2]), {"short_war": "last-card"}, ("dick", 1, 1)),
        (([9, 8], [2, 3]), {"max_rounds": 1}, ("unfinished", 1, 0)),
        (([5, 4], [2, 6, 3]), {"max_rounds": 5}, ("unfinished", 5, 0)),
        (([5, 4], [2, 6, 3]), {"max_rounds": 6}, ("endless", 6, 0)),
    ],
)
def test_constructed_deals(hands, changes, expected):
    result = Match(replace(ASSIGNMENT, **changes), 0, cards(*hands)).result()
    assert (result["outcome"], result["rounds"], result["wars"]) == expected


@given(
    values=strategies.permutations(range(1, 8)),
    pickup=strategies.sampled_from(["winner-first", "seat-order", "latest-first"]),
    limit=strategies.integers(1, 60),
)
def test_endless_agrees_with_remembering_every_position(values, pickup, limit):
    rules = replace(ASSIGNMENT, pickup=pickup, max_rounds=limit)
    players, game = seated(cards(values[:3], values[3:])), rules.game(random.Random())
    seen, lap = {}, None
    for rounds in range(limit + 1):
        position = tuple(player.values() for player in players)
        if position in seen or not all(position):
            lap = rounds - seen[position] if position in seen else None
            break
        seen[position] = rounds
        game.play_round(*players)
    assert (
        Match(rules, 0, cards(values[:3], values[3:])).result().get("cycle_length")
        == lap
    )


@pytest.mark.parametrize(
    "text",
    [
        "10H AD 4\nK 2c",
        "\ufeff10h, ad,4\r\n\r\nk;2C\r\n\r\n",
        "10H\tAD\t4\n13 2C".encode("utf-16"),
    ],
)
def test_hands_as_people_type_them(tmp_path, text):
    hands = read_hands(write(tmp_path, {"h": text}) / "h")
    assert [[card.get_value() for card in hand] for hand in hands] == [
        [10, 1, 4],
        [13, 2],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("2 3\n\n4 14", 'line 3: "14" is not a card'),
        ("2X\n3", 'line 1: "2X"'),
        ("AH\n1h", 'line 2: "1h" is already on line 1'),
        ("2 3", "needs two lines"),
        ("2\n3\n4", "the third on line 3"),
        ("2 " * 6000, "larger than"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_hands_are_refused_with_the_card_and_line(tmp_path, text, message):
    with pytest.raises(KataError, match=message):
        read_hands(write(tmp_path, {"h": text}) / "h")


def test_a_seed_repeats_a_story_that_names_the_leader(tmp_path):
    story = kata("play", "--seed", "3", cwd=tmp_path).stdout
    assert story == kata("play", "--seed", "3", cwd=tmp_path).stdout
    assert story != kata("play", "--seed", "4", cwd=tmp_path).stdout
    assert story.endswith(
        "Unfinished after 25 rounds and 6 wars. Dick leads, 29 cards to 23.\n"
    )


@pytest.mark.slow
def test_a_seed_gives_the_same_simulation_with_any_workers(tmp_path):
    arguments = ["simulate", "--games", "1100", "--seed", "1"]
    one, three = (kata_json(*arguments, "--workers", n, cwd=tmp_path) for n in (1, 3))
    assert one == three
    assert sum(one["outcomes"].values()) == 1100
    assert one["outcomes"]["endless"] == 0
    assert 250 < one["mean_rounds"] < 290
    shares = [row["share"] for row in one["dick_wins_by_aces"]]
    assert shares[0] < shares[2] < shares[4]


@pytest.mark.slow
def test_a_simulation_is_drawn_even_when_no_game_finishes(tmp_path):
    for rules, text in [
        ("classic", "Rounds in a finished game"),
        ("assignment", "No game finished"),
    ]:
        arguments = [
            "--games",
            "9",
            "--seed",
            "2",
            "--rules",
            rules,
            "--plot",
            f"{rules}.png",
        ]
        assert text in kata("simulate", *arguments, cwd=tmp_path).stdout
        assert (tmp_path / f"{rules}.png").read_bytes().startswith(b"\x89PNG")
