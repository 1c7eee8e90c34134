"""The instructor's gradebook: who is in it, and what is imported into it."""
