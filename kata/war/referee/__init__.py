"""The referee: it starts a Game, watches the cards move, and replays the rules."""
