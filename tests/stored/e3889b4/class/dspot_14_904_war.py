class Card
