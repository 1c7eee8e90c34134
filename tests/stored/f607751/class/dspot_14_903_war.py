class Card
    pass
    # Handed in again
