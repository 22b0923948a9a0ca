"""The error that the host reads."""


class HostError(Exception):
    """Something that the host must mend. The message is one line: the cause, then the fix."""
