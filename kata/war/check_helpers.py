"""Looking at a student's cards, decks and players through public methods only."""

import contextlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NoReturn

from kata.author import Call, Failed, War, expect, show
from kata.common.text import and_more
from kata.runner import counter

SUITS = ["Clubs", "Diamonds", "Hearts", "Spades"]
NAMES = ["Dick", "Jane"]
VALUES = range(1, 14)
# Cards may be unhashable, or equal by value alone, so they are told apart by this.
Face = tuple[Any, Any]
ALL_FACES = Counter((value, suit) for suit in SUITS for value in VALUES)


def suits(war: War) -> list[str]:
    """Return the four suits, spelt the way that this student's Card wants them."""

    def how_far(suit: str) -> int:
        done = 0
        with contextlib.suppress(Exception), counter.recording_in({}):
            card = war.Card(3, suit)
            done += 1
            card.get_suit()
            done += 1
            str(card)
            done += 1
        return done

    if (plural := how_far("Hearts")) == 3 or plural >= how_far("Heart"):
        return SUITS
    note_singular_suits(war)
    return [suit.removesuffix("s") for suit in SUITS]


def note_singular_suits(war: War) -> None:
    war.note("The assignment spells the suits with an s: 'Hearts'. This costs nothing.")


def cards(war: War, values: Iterable[int], suit: int = 0) -> list[Any]:
    name = suits(war)[suit]
    return [war.Card(value, name) for value in values]


def lists_of_cards(war: War) -> list[list[Any]]:
    """Return lists of several, one and no cards, then the other three suits in one."""
    rest = [card for suit in (1, 2, 3) for card in cards(war, VALUES, suit)]
    return [*(cards(war, values) for values in ([2, 3, 4], [5, 6], [7], [])), rest]


def plural(suit: Any) -> Any:
    return f"{suit}s" if f"{suit}s" in SUITS else suit


def face(card: Any) -> Face:
    return card.get_value(), plural(card.get_suit())


def faces(found: Iterable[Any]) -> Counter[Face]:
    return Counter(map(face, found))


def fail_in(method: str, message: str) -> NoReturn:
    """Fail the check, knowing which method the mistake is in."""
    raise Failed(message, about=method)


def equals(found: Any, wanted: int) -> bool:
    """An object that equals everything is no answer."""
    return bool(found == wanted) and not bool(found == wanted + 1)


def is_card(thing: Any) -> bool:
    return hasattr(thing, "get_value")


def named(found: Iterable[Face]) -> str:
    names = [f"the {value} of {suit}" for value, suit in found]
    return ", ".join(names[:4]) + and_more(len(names) - 4)


def difference(expected: Counter[Face], found: Counter[Face]) -> str:
    parts = []
    if missing := expected - found:
        parts.append(f"Missing: {named(missing.elements())}.")
    if extra := found - expected:
        parts.append(f"Extra or doubled: {named(extra.elements())}.")
    return " ".join(parts)


def emptied(deck: Any) -> list[Any]:
    """Empty a deck, and return what it held from the top down. A test may put anything."""
    return [deck.get() for _ in range(deck.size())]


def drain(deck: Any) -> list[Any]:
    found = emptied(deck)
    for card in found:
        expect(is_card(card), f"`deck.get()` returned {show(card)}, not a Card.")
    return found


def refill(deck: Any, found: Iterable[Any]) -> None:
    """One at a time, because the order within one `put` is the student's choice."""
    for card in found:
        deck.put([card])


def empty_deck(war: War) -> Any:
    """Return an empty deck even if a new one is not, which costs only once."""
    deck = war.Deck()
    with contextlib.suppress(Exception):
        drain(deck)
    return deck


def full_deck(war: War) -> Any:
    deck = empty_deck(war)
    deck.fill()
    return deck


def deck_of(war: War, found: Iterable[Any]) -> Any:
    deck = empty_deck(war)
    refill(deck, found)
    return deck


def whole_pack(war: War) -> list[Any]:
    return [war.Card(value, suit) for suit in suits(war) for value in VALUES]


def _fills_truly(war: War) -> bool:
    one, other = ([*map(face, emptied(full_deck(war)))] for _ in range(2))
    return one == other and Counter(one) == ALL_FACES


def deck_of_52(war: War) -> Any:
    """Return one by `fill` or else by `put`, so that a slip in either costs only once."""
    with contextlib.suppress(Exception):
        if war.remembered("fills", lambda: _fills_truly(war)):
            return full_deck(war)
    with contextlib.suppress(Exception):
        takes_cards = is_card(deck_of(war, cards(war, [2])).get())
        deck = deck_of(war, whole_pack(war))
        if takes_cards and deck.size() == 52:
            return deck
    return full_deck(war)


def hand_of(player: Any) -> list[Any]:
    """Empty a player's hand, and return its cards from the top down."""
    return [player.play() for _ in range(player.count())]


def give(player: Any, found: Iterable[Any]) -> None:
    for card in found:
        player.take([card])


def peek(player: Any) -> list[int]:
    """Return the values in a player's hand, and leave it as it was."""
    hand = hand_of(player)
    give(player, hand)
    return [card.get_value() for card in hand]


def seat(war: War, dick: Sequence[int], jane: Sequence[int]) -> tuple[Any, Any]:
    """Return Dick and Jane, holding these values from the top down."""
    players = war.Player("Dick"), war.Player("Jane")
    give(players[0], cards(war, dick, suit=0))
    give(players[1], cards(war, jane, suit=2))
    return players


def situation(dick: Sequence[int], jane: Sequence[int], rules: str = "") -> str:
    under = f" under Game({rules})" if rules else ""
    return f"With Dick holding {list(dick)} and Jane {list(jane)}{under},"


def expect_round(
    war: War, hands: tuple[list[int], list[int]], winner: int, **rules: Any
) -> tuple[Any, Any]:
    """Play one round from these hands, and insist that this seat wins it."""
    players = seat(war, *hands)
    named_rules = [f"{name}={show(value)}" for name, value in rules.items()]
    start = situation(*hands, ", ".join(named_rules))
    with telling(start):
        found = war.Game(**rules).play_round(*players)
    expect(
        found is players[winner],
        f"{start} `play_round(dick, jane)` returned {show(found)}. "
        f"It should return the Player who won: {NAMES[winner]}.",
    )
    return players


@contextlib.contextmanager
def telling(story: str) -> Iterator[None]:
    """Put these words before whatever the student's code raises."""
    try:
        yield
    except BaseException as error:
        raise Failed(story) from error


def drop_bottom_card(player: Any) -> None:
    give(player, hand_of(player)[:-1])


def players_of(call: Call) -> tuple[Any, Any]:
    first, second, *_ = call.arguments.values()
    return first, second
