"""Finding where what a game printed contradicts what the referee saw."""

import contextlib
import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import zip_longest

from kata.author import War
from kata.common.text import shorten
from kata.runner import counter
from kata.war.check_helpers import Face, face, named, plural, whole_pack
from kata.war.referee.claims import Claim, Printout, undecorated
from kata.war.referee.record import Line, Record, Round

_PICTURES = {1: "Ace", 11: "Jack", 12: "Queen", 13: "King"}
_ABOUT_A_PART = r"\b(round|war|battle|hand|trick|streak|turn)s?\b"
# The claim, and what was really so.
Contradiction = tuple[Claim, str]


def printout_of(record: Record, war: War) -> Printout:
    texts = war.remembered("texts", lambda: _texts_of_cards(war))
    read = partial(Printout, record.printed, record.names, texts)
    return war.remembered(f"story {record.names} {record.printed}", read)


def _texts_of_cards(war: War) -> dict[str, Face]:
    texts: dict[str, Face] = {}
    for value, suit in map(face, whole_pack(war)):
        for name in {str(value), _PICTURES.get(value, str(value))}:
            texts[f"{name} of {plural(suit)}"] = value, suit
            texts[f"{name} of {suit[:-1]}"] = value, suit
    with contextlib.suppress(Exception), counter.recording_in({}):
        own = {undecorated(str(card)): face(card) for card in whole_pack(war)}
        if len(own) == 52:
            # A text that is only a number, or a word, could be anything.
            texts |= {t: c for t, c in own.items() if not (t.isdigit() or t.isalpha())}
    return texts


def line_that_printed(claim: Claim, record: Record) -> Line | None:
    return next(
        (line for start, line in record.prints[::-1] if start <= claim.offset), None
    )


def in_words(contradiction: Contradiction) -> str:
    claim, truth = contradiction
    return f'The game printed "{shorten(claim.quote, 90)}", but {truth}.'


def words_that_differ(one: Record, other: Record) -> int:
    return sum(
        a != b for a, b in zip_longest(one.printed.split(), other.printed.split())
    )


def in_a_sweep(printout: Printout, record: Record) -> Iterator[Contradiction]:
    """One player has taken every round, so nothing may say that the other won."""
    takers = {seat for round_ in record.rounds for seat in _winners(round_)}
    if len(takers) != 1 or record.error:
        return
    winner = takers.pop()
    truth = f"{record.names[winner]} had won every round"
    claims = _during_play(printout.winners(), record)
    times = Counter((claim.form, claim.seat) for claim in claims)
    for claim in claims:
        # What is said of both alike, as on a scoreboard, names no winner.
        if times[claim.form, winner] != times[claim.form, claim.seat]:
            yield claim, truth
    if _had_no_war(record):
        for claim in _during_play(printout.draws(), record):
            yield claim, truth


def about_rounds(printout: Printout, record: Record) -> Iterator[Contradiction]:
    """What is said once for each round is matched with the rounds in turn."""
    for claims in _by_form(_during_play(printout.winners(), record)).values():
        if len(claims) != len(record.rounds):
            continue
        for index, claim in enumerate(claims):
            winners = _winners(record.rounds[index])
            if claim.seat not in winners:
                yield claim, f"{record.names[min(winners)]} won round {index + 1}"


def about_the_game(
    printout: Printout, record: Record, endings: set[str]
) -> Iterator[Contradiction]:
    """`endings` holds the forms of words in which this program ends a game."""
    held = _counts_by_round(record)[-1]
    # After a war with too few cards, any ending is fair.
    is_draw = held[0] == held[1] and _had_no_war(record)
    has_a_leader = len(set(record.held_at_end)) == 2 == len(set(held))
    if record.cut_short or not (is_draw or has_a_leader):
        return
    leader = held.index(max(held))
    truth = f"{record.names[leader]} ended with {max(held)} cards to {min(held)}"
    for form, (claim, *repeats) in _by_form(printout.winners()).items():
        if form not in endings or repeats:
            continue
        if is_draw:
            yield claim, f"both ended with {held[0]} cards"
        elif claim.seat != leader:
            yield claim, truth


def endings_in(printout: Printout, record: Record) -> set[str]:
    return {
        form
        for form, claims in _by_form(_during_play(printout.winners(), record)).items()
        if len(claims) == 1
        and (
            re.search(r"\b(game|after|overall)\b", form)
            or not re.search(_ABOUT_A_PART, form)
        )
    }


def about_cards(printout: Printout, record: Record) -> Iterator[Contradiction]:
    claims = _during_play(printout.cards_played(), record)
    for seat, name in enumerate(record.names):
        own = [claim for claim in claims if claim.seat == seat]
        piles = [round_.played[seat] for round_ in record.rounds]
        if len(own) == len(piles) and all(len(pile) == 1 for pile in piles):
            for index, claim in enumerate(own):
                if not _is_among(claim, piles[index]):
                    yield (
                        claim,
                        f"in round {index + 1} {name} played {named(piles[index])}",
                    )
        if record.cut_short:
            continue
        played = [card for pile in piles for card in pile]
        for claim in own[: len(piles)]:
            # What comes after the last round may be a list of the cards that are left.
            is_late = _is_live(record) and _is_at_the_end(claim, record)
            if claim.card and claim.card not in played and not is_late:
                yield claim, f"{name} never played {named([claim.card])}"


def about_pairs_of_cards(printout: Printout, record: Record) -> Iterator[Contradiction]:
    """Words that name two cards in every round name the two that were played."""
    tables = [round_.played[0] + round_.played[1] for round_ in record.rounds]
    for claims in _by_form(_during_play(printout.cards_named(), record)).values():
        if [len(table) for table in tables] != [2] * (len(claims) // 2):
            continue
        pairs = zip(claims[::2], claims[1::2], tables, strict=False)
        for number, (one, other, table) in enumerate(pairs, start=1):
            owned = [claim for claim in (one, other) if claim.seat >= 0]
            is_swapped = one.seat != other.seat and any(
                claim.card != table[claim.seat] for claim in owned
            )
            if is_swapped or {one.card, other.card} != set(table):
                plays = zip(record.names, table, strict=True)
                truth = [f"{name} played {named([card])}" for name, card in plays]
                yield one, f"in round {number} {' and '.join(truth)}"


def about_war_cards(printout: Printout, record: Record) -> Iterator[Contradiction]:
    """Whoever shows one card of a war from each player shows the cards that decided it."""
    every = _during_play(printout.cards_named(), record)
    claims = {claim.card: claim for claim in every}
    for round_ in record.rounds:
        shown = [
            [card for card in pile[1:] if card in claims] for pile in round_.played
        ]
        for pile, cards in zip(round_.played, shown, strict=True):
            if [*map(len, shown)] == [1, 1] and cards != pile[-1:]:
                yield claims[cards[0]], f"the card that counted was {named(pile[-1:])}"
        # The tie may be told again, but not once for each war that follows it.
        if len(round_.played[0]) > 6 and not any(shown):
            tied = round_.played[0][0]
            ties = Counter(claim.quote for claim in every if claim.card == tied)
            for claim in every:
                if ties[claim.quote] > 1:
                    yield claim, "those cards were not played again in the war"


def about_pots(printout: Printout, record: Record) -> Iterator[Contradiction]:
    wars = [round_ for round_ in record.rounds if len(round_.played[0]) > 1]
    for claims in _by_form(_during_play(printout.pots(), record)).values():
        rounds = record.rounds if len(claims) == len(record.rounds) else wars
        for claim, round_ in zip(claims, rounds, strict=False):
            each = len(round_.played[0])
            # It may count only the loser's cards, or only some of those of a war.
            sizes = [n * cards for n in (1, 2) for cards in (each, each - 1, each - 2)]
            if len(claims) == len(rounds) and claim.value not in [*sizes, 26, 52]:
                yield claim, f"{2 * each} cards were on the table"


def about_rounds_won(printout: Printout, record: Record) -> Iterator[Contradiction]:
    if not record.held_at_end or 0 in record.held_at_end:
        return
    claims = _during_play(printout.rounds_won(), record)
    latest = {claim.seat: claim for claim in claims}
    for seat, claim in latest.items():
        won = sum(bool(round_.taken[seat]) for round_ in record.rounds)
        if _is_at_the_end(claim, record) and claim.value not in (won - 1, won):
            yield claim, f"{record.names[seat]} had won {won}"


def about_counts(printout: Printout, record: Record) -> Iterator[Contradiction]:
    claims = _during_play(printout.counts(), record)
    for alike in _by_form(claims).values():
        # Numbers that follow one hand all through the game are counts of cards.
        series = [[claim for claim in alike if claim.seat == seat] for seat in (0, 1)]
        are_counts = _is_live(record) and any(
            len({claim.value for claim in own}) > 2
            and not any(_true_count(claim, record) for claim in own)
            for own in series
        )
        for claim in alike:
            if (claim.is_sure or are_counts) and (truth := _true_count(claim, record)):
                yield claim, f"{record.names[claim.seat]} {truth}"


def _true_count(claim: Claim, record: Record) -> str:
    """Return what was so, unless the count was right at about that time."""
    starts = [round_.printed_before for round_ in record.rounds]
    number, counts = bisect_right(starts, claim.offset), _counts_by_round(record)
    if record.cut_short and number == len(starts):
        return ""
    first, last, truth = 0, len(starts), "never held that many"
    if _is_live(record):
        first, last = max(number - 2, 0), max(number, 1)
        truth = f"held {counts[number][claim.seat]}"
    held = [count[claim.seat] for count in counts[first : last + 1]]
    laid = max(len(round_.played[claim.seat]) for round_ in record.rounds[first:last])
    return "" if min(held) - laid <= claim.value <= max(held) else truth


def about_the_length(printout: Printout, record: Record) -> Iterator[Contradiction]:
    if record.cut_short or 0 in record.held_at_end:
        return
    for claim in _during_play(printout.rounds_played(), record):
        if claim.value > len(record.rounds):
            yield claim, f"{len(record.rounds)} rounds were played"


def _had_no_war(record: Record) -> bool:
    return all(len(round_.played[0]) == 1 for round_ in record.rounds)


def _is_at_the_end(claim: Claim, record: Record) -> bool:
    return claim.offset >= record.rounds[-1].printed_before


def _is_live(record: Record) -> bool:
    """Whether it prints as it plays. A game may keep its story until the end."""
    starts = {round_.printed_before for round_ in record.rounds}
    return len(starts) > 0.8 * len(record.rounds)


def _during_play(claims: Iterable[Claim], record: Record) -> list[Claim]:
    start = record.rounds[0].printed_before if record.rounds else 0
    start = record.printed.rfind("\n", 0, start) + 1
    return [claim for claim in claims if claim.offset >= start]


def _by_form(claims: Iterable[Claim]) -> dict[str, list[Claim]]:
    forms = defaultdict(list)
    for claim in claims:
        forms[claim.form].append(claim)
    return forms


def _winners(round_: Round) -> set[int]:
    """Return who took the cards and who should have: a foul is charged elsewhere."""
    first, second = round_.played
    winners = {seat for seat in (0, 1) if round_.taken[seat]}
    if first and second:
        winners.add(1 if second[-1][0] > first[-1][0] else 0)
    return winners


def _is_among(claim: Claim, cards: list[Face]) -> bool:
    if claim.card:
        return claim.card in cards
    return claim.value in [value for value, _ in cards]


def _counts_by_round(record: Record) -> list[list[int]]:
    counts = [record.held_at_start]
    for round_ in record.rounds:
        counts.append(round_.held_after(counts[-1]))
    return counts
