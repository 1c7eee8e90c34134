"""The checks and named bugs of each step, in a module named after its folder."""
