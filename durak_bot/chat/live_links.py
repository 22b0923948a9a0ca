"""The ways from a message to the live table."""

from dataclasses import dataclass

from durak_bot.language.words import Words
from durak_bot.service.tickets import Tickets

from .content import Button, link


@dataclass(frozen=True, slots=True)
class LiveLinks:
    url: str
    tickets: Tickets
    main_app_of: str | None  # the bot's username, if its host has turned the main Mini App on

    def in_private(self, table_id: int) -> str:
        return f"{self.url}?table={self.tickets.issue('watch', table_id)}"

    def in_group(self, table_id: int) -> str | None:
        return self.over_group(self.tickets.issue("watch", table_id))

    def over_group(self, ticket: str) -> str | None:
        """Only the main Mini App opens there."""
        return self.main_app_of and f"https://t.me/{self.main_app_of}?startapp={ticket}"

    def button(self, words: Words, table_id: int, in_private: bool) -> list[Button]:
        label = words.plain("open-table")
        if in_private:
            return [Button(label, web_app=self.in_private(table_id))]
        return [link(label, url)] if (url := self.in_group(table_id)) else []
