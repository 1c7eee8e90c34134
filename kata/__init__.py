"""The War kata. Only `kata.author` is public; every other module is internal."""

__version__ = "0.5.0"
