"""The one exception that users are shown."""


class CommuteError(Exception):
    """Something the user can mend. The message names the cause and reads as a sentence."""
