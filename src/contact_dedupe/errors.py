"""The error that a user can mend."""


class DedupeError(Exception):
    """Names a cause and its cure. The command line shows the message without a trace."""
