"""The one error that a user is meant to see."""


class KataError(Exception):
    """A wrong call or an input that cannot be used. The message names the cause."""
