"""`kata mark`: a page on which to read the work, mark it, and answer the questions."""
