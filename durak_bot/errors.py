"""The error that the host reads."""


class HostError(Exception):
    """Something that the host must mend. The message is one line: the cause, then the fix."""


class PassingHostError(HostError):
    """An error that may go away by itself, as when a server is still starting."""
