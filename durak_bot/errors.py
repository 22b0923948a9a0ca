"""The error that the host reads."""


class HostError(Exception):
    """Something that the host must mend. The message is one line: the cause, then the fix."""


class PassingHostError(HostError):
    """One that may also pass by itself, as when a server is still starting."""
