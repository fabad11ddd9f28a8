"""The one kind of error that reaches a person as a message, never as a traceback."""


class RushlightError(Exception):
    """Bad input, or a fault in the surroundings. Its text names the cause and the place."""
