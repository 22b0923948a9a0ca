"""People who open tables and play by buttons alone, some of the time carelessly or in bad faith."""

import asyncio
import itertools
import random
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from durak_bot.language.words import words_for
from durak_bot.rules import full_deck
from durak_bot.sandbox import Button, Group, Message, Sandbox, Tap, User
from simulation import players
from simulation.live_players import opening
from simulation.live_visits import SentMove, Visitor

# Tables with an absent player use the fast pace (2 s), and all others the slow one (40 s).
CLOCK_SETTINGS = {"turn_seconds": 4, "throw_in_seconds": 4, "computer_delay_seconds": 0.05}
MOVE_PREFIX = "m:"
LONGEST_THOUGHT_SECONDS = 0.1
TAP_AGAIN_SECONDS = 3.0
STALL_SECONDS = 90.0
GAME_SECONDS = 1200.0
MISCHIEF_SHARE = 0.2
LIVE_SHARE = 0.4
ASK_AGAIN_SECONDS = 30.0
UNSURE = words_for("en").plain("no-unsure")
SHOWN_OF_A_STALL = 3
_GARBAGE = ("", "m", "m:1", "m:-1:0:0:take", f"m:{'9' * 30}:1:0:pass", "m:1:1:0:'; --", "💥")
_SWITCHES = ("anyone", "neighbours", "five", "noredeal")


@dataclass(frozen=True)
class Plan:
    """What kind of game a company plays. One person plays in private, and more in a group."""

    people: int
    computers: int
    words: str
    has_absentee: bool = False
    has_hard_computer: bool = False

    @classmethod
    def draw(cls, rng: random.Random, brief: bool) -> "Plan":
        """A brief game has the small deck, and waits for no clock or search."""
        deck = 24 if brief else rng.choices((24, 36, 52), (15, 4, 1))[0]
        seats = rng.randint(2, deck // 6)
        computers = rng.randint(1, seats - 1) if rng.random() < 0.3 else 0
        words = [str(deck), *(word for word in _SWITCHES if rng.random() < 0.3)]
        if seats in (4, 6, 8) and rng.random() < 0.3:
            words.append("teams")
        if rng.random() < 0.4:
            words.append(rng.choice(("transfer", "show")))
        has_absentee = not brief and seats - computers > 1 and rng.random() < 0.1
        words.append("fast" if has_absentee else "slow")
        is_hard = not brief and computers == 1 and rng.random() < 0.1
        return cls(seats - computers, computers, " ".join(words), has_absentee, is_hard)


@dataclass(frozen=True)
class SentTap:
    kind: str  # honest, double, stale or forged
    user: User
    tap: Tap

    @property
    def is_move(self) -> bool:
        return self.tap.data.startswith(MOVE_PREFIX)

    @property
    def is_refused(self) -> bool:
        """An answer that the bot cannot tell promises nothing either way."""
        return self.tap.answer is not None and self.tap.answer.text not in ("", UNSURE)

    @property
    def is_answered_as_played(self) -> bool:
        return self.is_move and self.tap.answer is not None and not self.tap.answer.text


@dataclass
class Crowd:
    tg: Sandbox
    seed: int
    brief: bool = False
    insists: bool = False  # where the database fails, people have to ask again
    has_live_table: bool = False
    live_moves: list[SentMove] = field(default_factory=list)
    companies: list["Company"] = field(default_factory=list)
    taps: list[SentTap] = field(default_factory=list)

    async def play(self, at_once: int, is_enough: Callable[[], bool]) -> None:
        """Keep this many games going until enough were begun, then let them end."""

        async def one_after_another() -> None:
            while not is_enough():
                company = Company(self, len(self.companies))
                self.companies.append(company)
                await company.play()

        async with asyncio.TaskGroup() as tasks:
            for _ in range(at_once):
                tasks.create_task(one_after_another())

    async def more_taps(self, count: int, most_seconds: float) -> None:
        wanted = len(self.taps) + count
        with suppress(TimeoutError):
            await self.tg.until(lambda: len(self.taps) >= wanted, timeout=most_seconds)


class Company:
    """The people of one game."""

    def __init__(self, crowd: Crowd, number: int) -> None:
        self._crowd = crowd
        self._rng = random.Random(f"{crowd.seed}/{number}")
        self._old_buttons: list[tuple[User, Message, Button]] = []
        self.plan = plan = Plan.draw(self._rng, crowd.brief)
        tg = crowd.tg
        self.people = [tg.add_user(f"Player {letter}") for letter in "ABCDEFGH"[: plan.people]]
        self._onlooker = tg.add_user("Onlooker")
        self.group: Group | None = None
        if plan.people > 1:
            self.group = tg.add_group(f"Game {number}", [*self.people, self._onlooker])
        self.chat = self.group or self.people[0].chat
        self.stall: str | None = None  # what the players saw when they gave up

    def __str__(self) -> str:
        return f"chat {self.chat.id} ({self.plan.people}+{self.plan.computers}, {self.plan.words})"

    async def play(self) -> None:
        absentee = self.people[-1] if self.plan.has_absentee else None
        try:
            async with asyncio.timeout(GAME_SECONDS), asyncio.TaskGroup() as tasks:
                await self._sit_down()
                for person in self.people:
                    is_live = self._crowd.has_live_table and self._rng.random() < LIVE_SHARE
                    play = self._switch_about if is_live else self._play_hand
                    tasks.create_task((self._stay_away if person is absentee else play)(person))
        except* TimeoutError:
            self.stall = self._describe_chats()

    def _describe_chats(self) -> str:
        lines = []
        for person in self.people:
            taps = [sent.tap for sent in self._crowd.taps if sent.user is person]
            for last in (person.chat.bot_messages, taps):
                lines += [f"\n    {person.name}: {each!r}" for each in last[-SHOWN_OF_A_STALL:]]
        return "".join(lines)

    async def _sit_down(self) -> None:
        host, plan, chat = self.people[0], self.plan, self.chat
        await asyncio.gather(*map(self._start, self.people))
        if self.group:
            self.group.add_bot(host)
        command = f"/durak@{self._crowd.tg.bot_username} {plan.words}"
        await self._ask(lambda: host.say(chat, command), self._lobby)
        await self._ask(self._fill_seats, lambda: self._empty_seats() <= 0)
        if plan.has_hard_computer:
            self._press("honest", host, "normal")
        await self._ask(self._deal, lambda: players.with_button(host.chat, "Menu"))

    async def _start(self, person: User) -> None:
        def is_greeted() -> bool:
            return players.with_button(person.chat, "Add me to a group") is not None

        await self._ask(lambda: person.say(person.chat, "/start"), is_greeted)

    async def _ask(self, ask: Callable[[], object], has_worked: Callable[[], object]) -> None:
        """Only once, unless the crowd insists: asking again would hide a request that was lost."""
        patience = ASK_AGAIN_SECONDS if self._crowd.insists else None
        async with asyncio.timeout(STALL_SECONDS * (3 if patience else 1)):
            while True:
                ask()
                with suppress(TimeoutError):
                    await self._crowd.tg.until(has_worked, timeout=patience)
                    return

    def _lobby(self) -> Message | None:
        return players.with_button(self.chat, "Deal")

    def _empty_seats(self) -> int:
        seated = re.search(r" (\d) of ", lobby.text) if (lobby := self._lobby()) else None
        return self.plan.people + self.plan.computers - (int(seated[1]) if seated else 0)

    def _fill_seats(self) -> None:
        lobby = self._lobby()
        missing = [person for person in self.people if lobby and person.name not in lobby.text]
        for person in missing:
            self._press("honest", person, "Join")
        for _ in range(self._empty_seats() - len(missing)):
            self._press("honest", self.people[0], "Add computer")

    def _deal(self) -> None:
        for kind in ("honest", "double"):
            self._press(kind, self.people[0], "Deal")

    def _press(self, kind: str, user: User, label: str) -> None:
        if (lobby := self._lobby()) and players.has_button(lobby, label):
            self._tap(kind, user, lobby, lobby.button(label).data)

    async def _stay_away(self, user: User) -> None:
        """Leave the game to the clock and the computer, unless it cannot go on that way."""
        await self._watch_hand(
            user, lambda hand: players.is_last_hand(hand) or "Paused" in hand.text
        )
        await self._play_hand(user)

    async def _switch_about(self, user: User) -> None:
        """Mostly at the live table, and now and then in the chat."""
        await self._watch_hand(user, lambda hand: players.has_button(hand, "Open table"))
        url = opening(user, hand_in_sight(user))
        visitor = Visitor(user, url, self._rng, self._crowd.live_moves, STALL_SECONDS)
        while not players.is_last_hand(hand_in_sight(user)):
            await visitor.play(self._rng.randint(1, 15))
            await self._play_hand(user, taps=self._rng.randint(1, 2))

    async def _play_hand(self, user: User, taps: int | None = None) -> None:
        wants_picture = self._rng.random() < 0.1
        for _ in range(taps) if taps else itertools.count():
            await self._watch_hand(user, _calls_for_action)
            message = hand_in_sight(user)
            if players.is_last_hand(message):
                return
            seen, button = message.content, players.pick(message, self._rng)
            if wants_picture and players.has_button(message, "Picture"):
                self._tap("honest", user, message, message.button("Picture").data)
                wants_picture = False
            await asyncio.sleep(self._rng.uniform(0, LONGEST_THOUGHT_SECONDS))
            sent = self._tap("honest", user, message, button.data)
            if self._rng.random() < MISCHIEF_SHARE:
                self._make_mischief(sent, message)
            self._old_buttons.append((user, message, button))
            await self._await_outcome(sent, seen)

    async def _watch_hand(self, user: User, has_come: Callable[[Message], bool]) -> None:
        """The wait may be long, and at Telegram's limits only the hands that move keep up."""

        def hands() -> list[object]:
            return [(hand := hand_in_sight(person)) and hand.content for person in self.people]

        while not ((message := hand_in_sight(user)) and has_come(message)):
            before = hands()
            try:
                await asyncio.wait_for(user.chat.changed(), STALL_SECONDS)
            except TimeoutError:
                if hands() == before:
                    raise

    async def _await_outcome(self, sent: SentTap, seen: object) -> None:
        """A move that was not refused is never tapped again: that would hide its loss."""
        user = sent.user
        async with asyncio.timeout(STALL_SECONDS):
            while True:
                with suppress(TimeoutError):
                    await user.chat.until(
                        lambda: (hand := hand_in_sight(user)) and hand.content is not seen,
                        timeout=TAP_AGAIN_SECONDS,
                    )
                    return
                if not sent.is_move or (sent.tap.answer and sent.tap.answer.text):
                    return

    def _make_mischief(self, honest: SentTap, message: Message) -> None:
        rng, user, data = self._rng, honest.user, honest.tap.data
        match rng.choice(("double", "stale", "forged", "repeated")):
            case "double":
                self._tap("double", user, message, data)
            case "stale" if self._old_buttons:
                owner, old_message, button = rng.choice(self._old_buttons[-12:])
                self._tap("stale", owner, old_message, button.data)
            case "repeated":
                self._crowd.tg.faults.redeliver(honest.tap.update)
            case _:
                self._tap("forged", *self._forgery(user, message, data))

    def _forgery(self, user: User, message: Message, data: str) -> tuple[User, Message, str]:
        rng, neighbour = self._rng, self._rng.choice(self.people)
        elsewhere = rng.choice(self._crowd.taps[-50:]).tap.data
        any_card = f"{data.rpartition(':')[0]}:attack {rng.choice(full_deck(52))}"
        return rng.choice(
            [
                (self._onlooker, self.chat.last, data),
                (neighbour, neighbour.chat.last, data),
                (user, message, elsewhere if elsewhere.startswith(MOVE_PREFIX) else any_card),
                (user, message, any_card),
                (user, message, rng.choice(_GARBAGE)),
            ]
        )

    def _tap(self, kind: str, user: User, message: Message, data: str) -> SentTap:
        sent = SentTap(kind, user, user.tap_data(message, data))
        self._crowd.taps.append(sent)
        return sent


def hand_in_sight(user: User) -> Message | None:
    """The newest message with buttons. Only a last hand may stand above a late help page."""
    keyboards = [message for message in reversed(user.chat.bot_messages) if message.buttons]
    hand = next((m for m in keyboards if not players.has_button(m, "Add me to a group")), None)
    return hand if players.is_last_hand(hand) else players.hand(user)


def _calls_for_action(message: Message) -> bool:
    if players.has_button(message, "Deal"):
        return False
    return players.is_last_hand(message) or bool(players.moves(message))
