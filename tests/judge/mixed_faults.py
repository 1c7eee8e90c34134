"""Faults to put into step 9's answer, alone and together."""

IN_THE_GAME = {
    "lower card wins": (
        "first_pile[-1].compare(self.second_pile[-1])",
        "second_pile[-1].compare(self.first_pile[-1])",
    ),
    "first card decides a war": (
        "self.first_pile[-1].compare(self.second_pile[-1])",
        "self.first_pile[-1].compare(self.second_pile[0])",
    ),
    "three war cards": ("in range(WAR_CARDS)", "in range(3)"),
    "loser's pile is lost": (
        "return self.second_pile + self.first_pile",
        "return self.second_pile",
    ),
    "war drops the first cards": (
        "self.first_pile += self.lay",
        "self.first_pile = self.lay",
    ),
    "no second war": (
        "            winner = self.showdown(first, second)\n",
        "            winner = self.showdown(first, second) or first\n",
    ),
    "no short war": ("return player.count() >= WAR_CARDS", "return True"),
    "four are too few": ("count() >= WAR_CARDS", "count() > WAR_CARDS"),
    "no round limit": (" or rounds >= MAX_ROUNDS", ""),
    "ten rounds": ("rounds >= MAX_ROUNDS", "rounds >= 10"),
    "nobody is out": ("first.count() == 0 or second.count() == 0 or ", ""),
    "no shuffle": ("        deck.shuffle()\n", ""),
    "25 for one": ("second.take(deck.deal(26))", "second.take(deck.deal(25))"),
    "wrong winner told": ("{winner} wins. Dick", "{dick} wins. Dick"),
    "wrong count told": ("Jane has {jane.count()}", "Jane has {dick.count()}"),
}
BELOW_IT = {
    "compare reversed": (
        "self.value - other_card.value",
        "other_card.value - self.value",
    ),
    "no ties": ("self.value - other_card.value", "self.value - other_card.value or 1"),
    "str prints": (
        'return f"{self.value} of {self.suit}"',
        'print(f"{self.value} of {self.suit}")',
    ),
    "get keeps": ("self.cards.pop(0)", "self.cards[0]"),
    "put replaces": ("self.cards.extend(card_list)", "self.cards = list(card_list)"),
    "put appends": ("cards.extend(card_list)", "cards.append(card_list)"),
    "get from the bottom": ("self.cards.pop(0)", "self.cards.pop()"),
    "put on top": ("self.cards.extend(card_list)", "self.cards[:0] = card_list"),
    "no kings": ("range(1, 14)", "range(1, 13)"),
    "deal one short": ("in range(number)", "in range(number - 1)"),
    "shuffle does nothing": (
        "random.shuffle(self.cards)",
        "random.shuffle(self.cards[:])",
    ),
    "size one low": ("return len(self.cards)", "return len(self.cards) - 1"),
}
