"""Words for links that name a table or a tournament, and cannot be made from its number."""

import base64
import hmac
import re
from typing import Literal, NamedTuple

Purpose = Literal["watch", "invite", "tournament"]
INVITATION_LINK = "join"  # before the ticket, in the word that a link gives the bot or the page
TOURNAMENT_LINK = "cup"  # likewise
_FORM = re.compile(r"([0-9]{1,15})-[A-Za-z0-9_-]{20}")


class Ticket(NamedTuple):
    table_id: int
    is_genuine: bool  # one that was issued before the secret changed is not


class Tickets:
    def __init__(self, secret: str) -> None:
        self._secret = secret.encode()

    def issue(self, purpose: Purpose, table_id: int) -> str:
        digest = hmac.digest(self._secret, f"{purpose}:{table_id}".encode(), "sha256")
        return f"{table_id}-{base64.urlsafe_b64encode(digest[:15]).decode()}"

    def for_tournament(self, tournament_id: int) -> str:
        return TOURNAMENT_LINK + self.issue("tournament", tournament_id)

    def tournament_in(self, word: str) -> int | None:
        """The id that a genuine word names."""
        ticket = self.read("tournament", word.removeprefix(TOURNAMENT_LINK))
        return ticket.table_id if ticket and ticket.is_genuine else None

    def signature(self, text: str) -> str:
        return hmac.digest(self._secret, f"sign:{text}".encode(), "sha256")[:8].hex()

    def read(self, purpose: Purpose, text: str) -> Ticket | None:
        if (found := _FORM.fullmatch(text)) is None:
            return None
        table_id = int(found[1])
        return Ticket(table_id, hmac.compare_digest(text, self.issue(purpose, table_id)))
