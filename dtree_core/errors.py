"""The exception whose message is shown to users."""


class InputError(ValueError):
    """A table or a setting cannot be used. The message names the cause and what to do."""
