from kata.author import check, expect, show


@check("Card.__str__", needs=["text_tells_cards_apart"])
def text_says_of(war):
    """A card's text has the word "of"."""
    text = str(war.Card(4, "Spades"))
    expect(" of " in text, f"It is {show(text)}.")
