"""The answer to a request that cannot be carried out."""

from durak_bot.rules import Card

Detail = str | int | Card


class Refusal(Exception):
    """`code` names the text `no-<code>` in the catalogues, and `details` fill it.

    Raise it before saving anything that must not stand: the transaction still commits.
    """

    def __init__(self, code: str, **details: Detail) -> None:
        super().__init__(code)
        self.code = code
        self.details = details


class NeedsAdmin(Refusal):
    """A group admin would be allowed. Who is one is asked only after this is raised."""


class StaleTap(Refusal):
    """The button belongs to a position that has passed."""
