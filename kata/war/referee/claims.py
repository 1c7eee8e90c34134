"""Reading what a game printed, for the claims whose meaning is beyond doubt.

Whatever is not understood is passed over: a false alarm is worse than a miss. Each line
is first marked up, so that "Dick plays the 4 of Spades" reads "@0 plays the #3#".
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise

from kata.war.check_helpers import Face

_NAME = r"@([01])"
_CARD = r"#(\d+)#"
_GAP = r"[^\w#@]*"
_ADVERB = r"(?: (?:now|then|just|finally|also|still|again))?"
_WHO = _NAME + _ADVERB
_DOUBT = re.compile(
    r"\?|n't|\b(?:if|will|would|may|might|when|unless|until|whoever"
    r"|not|no|never|nothing|neither|nobody|none|false)\b"
)

_PRIZE = r"(?:round|hand|trick|battle|war|game|pot|pile|cards|them|it)\b"
_TAKES = (
    r"(?:takes|gets|collects|collected|took|picks up|scoops up)(?: all)?(?: the| "
    r"this| that| both)?"
)
_VICTOR = r"(?:winner|champion|victor)"
_WINS = re.compile(
    rf"{_WHO} (?:(?:has )?(?:wins|won|beats?|defeats)|{_TAKES}(?: \d+)? {_PRIZE}"
    rf"|is the (?:\w+ )?{_VICTOR}|is victorious)"
    rf"|(?:{_VICTOR}(?: of \w+ \w+)?(?: is\W*|\s*[:=>.-]+\s*)"
    rf"|(?:go|goes|went) to |won by |(?:congratulations|(?:1st|first) place)\W+"
    rf"|^(?!.*los).*(?:->|=>|\u2192) ?){_NAME}(?!'s)"
)
_LOSES = re.compile(
    rf"{_WHO} (?:loses|(?:has )?lost|(?:is|was) (?:beaten|defeated))"
    rf"|loser(?: is\W*|\s*:\s*){_NAME}"
)
# What follows "Jane won" when it is a score: "0 cards", ": 3", "12 rounds".
_TALLY = re.compile(
    rf"{_GAP}(?:(?:with )?0\b|\d+(?!\d| cards?| of (?!the)| ?(?:[-:]|to) ?\d))"
)
_DRAW = re.compile(
    r"(?:game|it|result)(?: is|'s|:| ends in| was) a (?:draw|tie)\b"
    r"|^\W*(?:a )?(?:draw|tie)(?: game)?\W*$"
)

_LAYS = (
    r"(?:plays|played|flips|flipped|draws|drew|turns over|turns up|shows|reveals"
    r"|lays down|lays|laid|puts down|throws)"
)
_PLAYS = re.compile(
    rf"{_NAME}(?: {_LAYS}|'s (?:war |top )?card(?: is)?| card:){_GAP}(?:the |an? )?{_GAP}"
    rf"(?:{_CARD}|(\d+)\b(?! (?:more|cards?|face|extra|war|down|of|for)))"
)
# "Dick: 4 of Spades  Jane: 9 of Clubs", and "4 of Spades (Dick)".
_NAME_THEN_CARD = re.compile(rf"{_NAME}{_GAP}{_CARD}")
_CARD_THEN_NAME = re.compile(rf"{_CARD} ?(?:\(|from |by ){_NAME}")
_NOT_A_PLAY = re.compile(r"win|won|take|get|next|left|hand|deck|to @")
_NOT_ON_THE_TABLE = re.compile(r"next|top|bottom|last|previous|best|highest|lowest")
_OWNS = re.compile(rf"{_NAME}(?:'s| has| had| with)(?: the| an?)? {_CARD}")

_HOLDS = re.compile(
    rf"{_WHO} (?:has|holds|ends with|finishes with){_ADVERB} (\d+) cards?"
    r"(?= left| remaining| and| while| now| in (?:\w+ )?(?:deck|hand)|\s*(?:[^\w\s]|$))"
    rf"|{_NAME}\W+(\d+) cards? (?:left|remaining)"
)
_NUMBER_FOR_NAME = re.compile(rf"(?<![@#\d])(\d+)(?: cards?)? for {_NAME}")
_SCOREBOARD = re.compile(rf"{_NAME} (\d+) ?[-:] ?(\d+) {_NAME}")
_HEADING_OF_COUNTS = re.compile(r"cards? (?:left|remaining|held|count)|^\W*left:")
_POT = re.compile(
    r"(?:wins|takes|gets|collects)(?: all)?(?: the)? (\d+) cards|(\d+) cards go to"
)
_ROUNDS_WON = re.compile(rf"{_WHO} (?:has )?won (\d+) rounds?(?! in a row)")
_LENGTH = re.compile(
    r"(?:after|lasted|played) (\d+) rounds|(\d+) rounds (?:were )?played"
    r"|rounds played\W+(\d+)"
)


@dataclass(frozen=True)
class Claim:
    # The line as it was printed, and where it starts in the whole text.
    quote: str
    offset: int
    seat: int = 0
    value: int = 0
    card: Face | None = None
    # Its words without names or numbers, which one `print` gives every time.
    form: str = ""
    # A number that stands beside a name may be a count of cards, or something else.
    is_sure: bool = True


def undecorated(text: str) -> str:
    """Return it without colours, or the signs that are used for marking up."""
    return re.sub(r"\x1b\[[\d;]*m|[@#*]", "", text).strip().casefold()


class Printout:
    def __init__(
        self, printed: str, names: list[str], texts: Mapping[str, Face]
    ) -> None:
        """`texts` holds each way in which a card may be written."""
        self._faces = list(dict.fromkeys(texts.values()))
        numbers = {card: number for number, card in enumerate(self._faces)}
        marks = {undecorated(text): f"#{numbers[c]}#" for text, c in texts.items()}
        marks |= {undecorated(name): f"@{seat}" for seat, name in enumerate(names)}
        longest_first = sorted(filter(None, marks), key=len, reverse=True)
        known = re.compile(
            rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)"
        )
        self._lines, offset = [], 0
        heads: list[str] = []
        for line in printed.split("\n"):
            marked = known.sub(lambda found: marks[found[0]], undecorated(line[:300]))
            cells = re.split(r"\s*[|\u2502]\s*|\s\s+|\t", marked.strip("|\u2502 "))
            if not re.search(r"(?<!@)\d", marked):
                if len(cells) > 2 and marked.count("@") > 1:
                    heads = cells
            elif len(cells) == len(heads):  # A row of a table.
                marked = " | ".join(map(": ".join, zip(heads, cells, strict=True)))
            self._lines.append((line.strip(), offset, " ".join(marked.split())))
            offset += len(line) + 1

    def winners(self) -> Iterator[Claim]:
        """Yield who is said to win. One who is said to lose names the other."""
        for quote, offset, clause in self._sure_clauses():
            for pattern, is_loser in [(_WINS, False), (_LOSES, True)]:
                for found in pattern.finditer(clause):
                    if not _TALLY.match(clause, found.end()):
                        named = int(found[1] or found[2])
                        seat = 1 - named if is_loser else named
                        yield Claim(quote, offset, seat, form=_form_of(clause))

    def draws(self) -> Iterator[Claim]:
        for quote, offset, clause in self._sure_clauses():
            if _DRAW.search(clause):
                yield Claim(quote, offset)

    def cards_played(self) -> Iterator[Claim]:
        """A claim has a card, or else only a value."""
        for quote, offset, line in self._lines:
            for seat, index, value in _plays_in(line):
                if index:
                    card = self._faces[int(index)]
                    yield Claim(quote, offset, int(seat), card[0], card)
                else:
                    yield Claim(quote, offset, int(seat), int(value))

    def cards_named(self) -> Iterator[Claim]:
        """Yield every card in the text. Its seat is -1 unless it is called someone's."""
        for quote, offset, line in self._lines:
            owners = {card: int(seat) for seat, card in _OWNS.findall(line)}
            if len(names := re.findall(_NAME, line)) == line.count("#") / 2 == 1:
                owners = dict.fromkeys(re.findall(_CARD, line), int(names[0]))
            if _NOT_ON_THE_TABLE.search(line):
                continue
            for index in re.findall(_CARD, line):
                seat, card = owners.get(index, -1), self._faces[int(index)]
                yield Claim(quote, offset, seat, card[0], card, _form_of(line))

    def pots(self) -> Iterator[Claim]:
        for quote, offset, clause in self._sure_clauses():
            if found := _POT.search(clause):
                size = int(found[1] or found[2])
                yield Claim(quote, offset, value=size, form=_form_of(clause))

    def rounds_won(self) -> Iterator[Claim]:
        for quote, offset, clause in self._sure_clauses():
            for seat, count in _ROUNDS_WON.findall(clause):
                yield Claim(quote, offset, int(seat), int(count))

    def counts(self) -> Iterator[Claim]:
        for quote, offset, line in self._lines:
            if _DOUBT.search(line):
                continue
            for found in _HOLDS.finditer(line):
                seat, count = found[1] or found[3], found[2] or found[4]
                yield Claim(quote, offset, int(seat), int(count))
            pairs = _pairs_of_numbers(line)
            has_heading = bool(_HEADING_OF_COUNTS.search(line.partition("@")[0]))
            for index, pair in enumerate(pairs):
                # Two numbers that make a whole pack can only be the two hands.
                is_sure = sum(pair.values()) == 52 or (has_heading and len(pairs) == 1)
                form = f"{index} {_form_of(line)}"
                for who, number in pair.items():
                    yield Claim(quote, offset, int(who), number, None, form, is_sure)

    def rounds_played(self) -> Iterator[Claim]:
        for quote, offset, clause in self._sure_clauses():
            if found := _LENGTH.search(clause):
                yield Claim(quote, offset, value=int(found[1] or found[2] or found[3]))

    def _sure_clauses(self) -> Iterator[tuple[str, int, str]]:
        for quote, offset, line in self._lines:
            for clause in re.split(r"(?<=[.!?;])(?<!\.\.)\s+", line):
                if not _DOUBT.search(re.sub(r", not @[01]", "", clause)):
                    yield quote, offset, clause


def _form_of(text: str) -> str:
    return re.sub(r"@[01]|#\d+#|\d+", "_", text)


def _plays_in(line: str) -> list[tuple[str, str, str]]:
    """Return the seat, and the card's number or else its value, of each play."""
    if _DOUBT.search(line.partition("@")[0]):
        return []
    if said := _PLAYS.findall(line):
        return said
    lead_in, cards = line.partition("#")[0], line.count("#") // 2
    if _NOT_A_PLAY.search(lead_in) or _WINS.search(lead_in):
        return []
    # Without a verb, every card on the line must stand beside a name, on the same side.
    if "@" in lead_in:
        pairs = _NAME_THEN_CARD.findall(line)
    else:
        pairs = [(seat, card) for card, seat in _CARD_THEN_NAME.findall(line)]
    return [(seat, card, "") for seat, card in pairs if len(pairs) == cards]


def _pairs_of_numbers(line: str) -> list[dict[str, int]]:
    """Return the numbers that the line gives for each seat, in the same words."""
    if board := _SCOREBOARD.search(line):
        return [{board[1]: int(board[2]), board[4]: int(board[3])}]
    if len(turned := {s: int(n) for n, s in _NUMBER_FOR_NAME.findall(line)}) == 2:
        return [turned]
    parts = re.findall(rf"{_NAME}([^@]*)", re.sub(_CARD, "", line))
    pairs = []
    for (one, first), (other, second) in pairwise(parts):
        said = [re.findall(r"([^\d]*)(\d+)", text) for text in (first, second)]
        for (words, number), (echo, its_number) in zip(*said, strict=False):
            if one != other and _words_in(words) == _words_in(echo):
                pairs.append({one: int(number), other: int(its_number)})
    return pairs


def _words_in(text: str) -> list[str]:
    return re.findall(r"[a-z]+", re.sub(r"\b(?:now|has|holds)\b", "", text))
