"""How much the bot has written in each group, so that a board can tell when it is buried."""

from cachetools import LRUCache

from ..content import Content

MOST_CHATS = 10_000
_LINES_ROUND_A_MESSAGE = 3
_CHARACTERS_A_LINE = 40


class LineCounter:
    def __init__(self) -> None:
        self._lines: LRUCache[tuple[int, int | None], int] = LRUCache(MOST_CHATS)

    def add(self, chat_id: int, topic_id: int | None, content: Content) -> None:
        if chat_id < 0:
            text = sum(1 + len(line) // _CHARACTERS_A_LINE for line in content.text.split("\n"))
            added = text + 2 * len(content.keyboard) + _LINES_ROUND_A_MESSAGE
            self._lines[chat_id, topic_id] = self.lines(chat_id, topic_id) + added

    def lines(self, chat_id: int, topic_id: int | None) -> int:
        """A running total, in lines of a phone's screen."""
        return self._lines.get((chat_id, topic_id), 0)
