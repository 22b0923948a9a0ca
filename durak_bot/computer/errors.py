"""What a caller of the search may have to handle."""


class SearchUnavailable(Exception):
    """The search was busy, died, took too long or was closed. Asking again may work."""


class SearchBusy(SearchUnavailable):
    """The call did not get its turn in time."""
