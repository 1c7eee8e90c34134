"""What the coach says about this game in particular."""

LEGEND = "Numbers are lines of your files. In Deck[9C 2H] the 9 of Clubs is on top."
STACKED = "The referee stacks both hands after the deal."
OWN_DESIGN = (
    "Your Game is of your own design, so the given tests of this step are set aside."
)
CARRY_ON = "carry on test-first. This step is done once `start()` plays a whole game."
PLAY_IT = "plays the game that you built"
PARTS = {2: "part two, which plays War to the very end", 3: "part three, On your own"}
NOTICED = "The referee noticed this at {place}. The mistake may be elsewhere."
