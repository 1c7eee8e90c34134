class Card
    pass
