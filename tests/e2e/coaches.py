"""A coach whose answers and timing a test controls."""

import asyncio

from durak_bot.coach import Hint, Mistake, Reason, Why, hint, review
from durak_bot.computer import SearchUnavailable, Thinker
from durak_bot.rules import legal_moves


class ScriptedCoach(Thinker):
    """It advises the first legal move, and blames a seat's first two moves."""

    def __init__(self):
        super().__init__()
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        self.is_dead = False
        self.asked = []

    async def run(self, function, *arguments):
        if function is not hint:
            return await super().run(function, *arguments)
        await self._think(arguments)
        return Hint(arguments[0].legal[0], Reason(Why.CHEAPEST_CARD))

    async def run_in_background(self, function, record, seat, skipped):
        assert function is review
        await self._think((record, seat, skipped))
        games = list(record.positions())
        own = [(n, move) for n, (mover, move) in enumerate(record.moves, 1) if mover == seat]
        return [
            Mistake(n, move, legal_moves(games[n - 1], seat)[-1], place == 0, reason, 0.5)
            for place, (n, move) in enumerate(own[:2])
            for reason in [Reason(Why.WINS_BY_FORCE if place == 0 else Why.CHEAPEST_CARD)]
        ]

    async def _think(self, question):
        self.asked.append(question)
        await self.may_answer.wait()
        if self.is_dead:
            raise SearchUnavailable("told to")
