"""People who try every button and command at random, in old messages too."""

import re
from random import Random

from durak_bot.chat.registry import BUTTONS, COMMANDS, Listed
from durak_bot.service import agenda
from durak_bot.service.agenda import State
from simulation.live_players import move_request

WORDS = ("", "", "24", "24 transfer", "24 anyone", "teams", "8h", "24h", "poker")
# These end things, and so are taken seldom, or no game would get far.
RARE = {"forget", "giveup", "stop", "leave", "kick", "restrict", "/leave", "/forgetme", "language"}


class Walk:
    def __init__(self, world, seed, groups, people, owner):
        self.world, self.groups, self.people, self.owner = world, groups, people, owner
        self.rng = Random(seed)
        self.tried = set()
        self.pages = {}  # by person, while they look at one
        self.changes, self._seen_at = 0, {}
        self._undo = None

    def is_current(self, message):
        """A table's own messages are kept up with it. Any other is until a table changes."""
        verbs = {(key.data or "").partition(":")[0] for key in message.buttons}
        return (
            bool(verbs & {"menu", "deal", "replay"}) or self._seen_at.get(message) == self.changes
        )

    def note_change(self, _news):
        self.changes += 1

    def note_new_messages(self):
        for person in self.people:
            self._seen_at.setdefault(person.chat.last, self.changes)

    @property
    def untried(self):
        return {*BUTTONS, *(f"/{name}" for name in COMMANDS)} - self.tried

    def pick_chat(self):
        """A person and a chat of theirs. Chats that offer something untried are favoured."""
        places = [(p, chat) for p in self.people for chat in (p.chat, p.chat, *self.groups)]
        untried = self.untried
        weights = [4 if untried & verbs_in(chat) else 1 for _, chat in places]
        return self.rng.choices(places, weights)[0]

    def pick_button(self, chat, newest=6):
        """A message and one of its buttons, or None. Untried kinds and moves are favoured."""
        offered = [m for m in chat.bot_messages if m.buttons][-newest:]
        keys = [(message, key) for message in offered for key in message.buttons if key.data]
        weights = [self._weight(key.data.partition(":")[0]) for _, key in keys]
        return self.rng.choices(keys, weights)[0] if keys else None

    def pick_old_button(self, chat):
        old = [(m, v) for m in chat.history if m.from_bot for v in m.versions if v.buttons]
        message, version = self.rng.choice(old)
        return message, self.rng.choice(version.buttons)

    async def tap(self, person, message, key):
        self.tried.add((key.data or "").partition(":")[0])
        answer = await person.tap(message, key).wait()
        await self.world.quiet()
        return answer

    async def command(self, person, chat):
        names = [f"/{name}" for name, it in COMMANDS.items() if it.listed != Listed.FOR_OWNER]
        (name,) = self.rng.choices(names, map(self._weight, names))
        self.tried.add(name)
        words = self.rng.choice(WORDS) if name in ("/durak", "/tournament") else ""
        await self.world.say(person, chat, f"{name}@{self.world.tg.bot_username} {words}".strip())
        return name

    async def owner_command(self):
        """A ban or maintenance lasts until the owner's next command, so that games go on."""
        target = self.rng.choice([*self.people, *self.groups]).id
        undoing = {
            "/usage": None,
            f"/ban {target}": f"/unban {target}",
            "/maintenance on": "/maintenance off",
        }
        text = self._undo or self.rng.choice(list(undoing))
        self._undo = undoing.get(text)
        self.tried.add(text.split()[0])
        await self.world.say(self.owner, self.owner.chat, text)
        return text

    def _weight(self, name):
        if name not in self.tried:
            return 40
        usual = {"m": 12, "join": 6, "deal": 4, "rematch": 6, "/durak": 5, "/join": 3}
        return 0.3 if name in RARE else usual.get(name, 1)


def page_offers(state, questions):
    """The requests behind the keys that the page draws."""
    if state["lobby"]:
        return state["offers"]
    result, table = state["result"] or {}, {"table": state["table"]}
    offered = {
        "stop": questions.get("stop"),
        "give_up": questions.get("giveUp"),
        "hint": state["hint"],
    }
    offered |= {verb: result.get(verb) for verb in ("rematch", "decline", "replay")}
    keys = [{"type": verb, **table} for verb, is_offered in offered.items() if is_offered]
    return [move_request(state, move) for move in state["moves"]] * 4 + keys


def twins(chat):
    """Messages with two buttons that read the same."""
    return [m for m in chat.bot_messages if len({key.text for key in m.buttons}) < len(m.buttons)]


async def untold_turns(walk):
    untold = []
    for person in walk.people:
        page = walk.pages.get(person)
        for state, table, _ in (await agenda.of(walk.world.bot.service, person.id)).entries:
            keys = {f"menu:{table.id}", f"cancel:{table.id}"}
            in_chat = any(
                "👉" in m.text and keys & {key.data for key in m.buttons}
                for m in person.chat.messages
            )
            on_page = page and page.state["table"] == table.id and page.state["task"]
            if state == State.TURN and not (in_chat or on_page):
                untold.append((person, table.id))
    return untold


def has_way_on(chat):
    """The newest message has a button or names a command, or else an open table is in sight."""
    if chat.last is None or chat.last.buttons or re.search(r"(?<!\w)/[a-z]+", chat.last.text):
        return True
    return bool(verbs_in(chat) & {"menu", "deal", "rematch", "new"})


def verbs_in(chat):
    return {(key.data or "").partition(":")[0] for m in chat.bot_messages for key in m.buttons}


def shown(chat):
    return [(message.id, message.content) for message in chat.bot_messages]
