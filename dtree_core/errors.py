"""The one exception that is meant for users' eyes."""


class InputError(ValueError):
    """A table or a setting cannot be used. The message names the cause and what to do."""
