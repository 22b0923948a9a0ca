"""The tables. Times are seconds since the epoch. A change here needs a new migration."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
    text,
    true,
)

metadata = MetaData()

# SQLite numbers rows by itself only in a column declared INTEGER, which is 64-bit there.
_SERIAL = BigInteger().with_variant(Integer(), "sqlite")


def _index_where_set(name: str, column: str, set_column: str) -> Index:
    """A partial index, of the rows in which `set_column` is not null."""
    is_set = text(f"{set_column} IS NOT NULL")
    return Index(name, column, sqlite_where=is_set, postgresql_where=is_set)


people = Table(
    "people",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("client_language", Text),
    Column("language", Text),
    Column("reachable", Boolean, nullable=False),
    Column("pictures", Boolean, nullable=False),
    Column("auto_pass", Boolean, nullable=False),
    Column("four_colours", Boolean, nullable=False, server_default=false()),
    Column("by_suit", Boolean, nullable=False, server_default=false()),
    Column("speed", Text, nullable=False, server_default="normal"),
    Column("sound", Boolean, nullable=False, server_default=true()),
    Column("reactions", Boolean, nullable=False, server_default=true()),
    Column("may_be_asked", Boolean, nullable=False, server_default=true()),
)

chats = Table(
    "chats",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("title", Text, nullable=False),
    Column("language", Text),
    Column("rules", Text, nullable=False),
    Column("pace", Text, nullable=False),
    Column("greeted", Boolean, nullable=False),
    Column("moved_to", BigInteger),
    Column("admins_open", Boolean, nullable=False, server_default=false()),
    Column("admins_change", Boolean, nullable=False, server_default=false()),
    Column("computers", Text, nullable=False, server_default="normal"),
    Column("zone", Text),
)

tables = Table(
    "tables",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("group_id", BigInteger),
    Column("topic_id", BigInteger),
    Column("status", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("format", Integer, nullable=False),
    Column("state", Text, nullable=False),
    Column("clock_due_at", Double),
    Column("computer_due_at", Double),
    # False until the table has ended and every screen shows that.
    Column("settled", Boolean, nullable=False),
    Column("updated_at", Double, nullable=False),
    Column("series_id", BigInteger),
    Index("tables_by_series", "series_id"),
    Index("tables_by_group", "group_id", "status"),
    Index("tables_by_settled", "settled"),
    _index_where_set("tables_by_clock_due_at", "clock_due_at", "clock_due_at"),
    _index_where_set("tables_by_computer_due_at", "computer_due_at", "computer_due_at"),
    # Buttons name their table, so an id is never used twice.
    sqlite_autoincrement=True,
)

# Finds a person's tables. The seats in full are part of a table's state.
seats = Table(
    "seats",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("involvement", Text, nullable=False),
    Index("seats_by_person", "person_id", "involvement", "table_id"),
)

moves = Table(
    "moves",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, nullable=False),
    Column("move", Text, nullable=False),
    # The action that made the move; null for the clock's, the computer's and automatic passes.
    Column("update_id", BigInteger),
    sqlite_with_rowid=False,
)

tallies = Table(
    "tallies",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("with_computers", Boolean, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("fools", Integer, nullable=False),
    Column("fools_by_chance", Double, nullable=False),
    Column("first_out", Integer, nullable=False),
    Column("forfeits", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("worst_streak", Integer, nullable=False),
    Column("epaulettes", Integer, nullable=False, server_default="0"),
    Index("tallies_by_person", "person_id"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("scope", BigInteger, primary_key=True),  # a group's id, or 0 for games without one
    Column("person_id", BigInteger, primary_key=True),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("games", Integer, nullable=False),
    Column("history", Text, nullable=False),
    Column("month", Integer, nullable=False),
    Column("month_games", Integer, nullable=False),
    Column("month_fools", Integer, nullable=False),
    Column("month_change", Integer, nullable=False),
    Index("ratings_by_person", "person_id"),
)

# One row for two people in a group, or with 0 for their games by invitation. The lower id is first.
duels = Table(
    "duels",
    metadata,
    Column("group_id", BigInteger, primary_key=True),
    Column("first_id", BigInteger, primary_key=True),
    Column("second_id", BigInteger, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("first_ahead", Integer, nullable=False),
    Column("second_ahead", Integer, nullable=False),
    Column("first_fools", Integer, nullable=False),
    Column("second_fools", Integer, nullable=False),
    Index("duels_by_first", "first_id"),
    Index("duels_by_second", "second_id"),
)

# A person's record against each level of the computer.
levels = Table(
    "levels",
    metadata,
    Column("person_id", BigInteger, primary_key=True),
    Column("level", Text, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("ahead", Integer, nullable=False),
    Column("behind", Integer, nullable=False),
)

# How many more of a day's rated games the first, who has the lower id, finished ahead than behind.
leads = Table(
    "leads",
    metadata,
    Column("first_id", BigInteger, primary_key=True),
    Column("second_id", BigInteger, primary_key=True),
    Column("day", Integer, nullable=False),
    Column("lead", Integer, nullable=False),
    Index("leads_by_second", "second_id"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("person_id", BigInteger, primary_key=True),
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("asked_at", Double, nullable=False),
    Column("mistakes", Text),  # null until it is made
    Index("reviews_by_time", "asked_at"),
)

solved_puzzles = Table(
    "solved_puzzles",
    metadata,
    Column("person_id", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("solved_at", Double, nullable=False),
)

# Who has gone to a puzzle from a group's picture of it, and so may be named there.
puzzle_takers = Table(
    "puzzle_takers",
    metadata,
    Column("group_id", BigInteger, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Index("puzzle_takers_by_person", "person_id"),
)

screens = Table(
    "screens",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("slot", Text, primary_key=True),
    Column("chat_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("is_photo", Boolean, nullable=False),
    Column("version", Integer, nullable=False),
    Column("posting", Integer, nullable=False),
    Column("turn_id", Integer, nullable=False),
    Column("shown_at", Double, nullable=False),
    Column("is_behind", Boolean, nullable=False, server_default=false()),
    Index("screens_by_chat", "chat_id"),
)

presentations = Table(
    "presentations",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("state", Text, nullable=False),
    # The table's version, if all its messages showed that and this state. A restart skips it.
    Column("shown_version", Integer),
)

# The newest message of a kind that a chat has only one of, such as its settings.
panels = Table(
    "panels",
    metadata,
    Column("chat_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("message_id", BigInteger, nullable=False),
)

shown_turns = Table(
    "shown_turns",
    metadata,
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Column("seat_key", Integer, primary_key=True),
    Column("turn_id", Integer, nullable=False),
    Column("shown_at", Double, nullable=False),  # in play time
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("details", Text, nullable=False),
    Column("due_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# Updates until they are handled, and then the ids of all actions that were carried out.
inbox = Table(
    "inbox",
    metadata,
    Column("update_id", _SERIAL, primary_key=True, autoincrement=False),
    Column("status", Text, nullable=False),
    Column("chat_id", BigInteger),
    Column("payload", Text),
    Column("received_at", Double, nullable=False),
    # A tap's fingerprint, kept for a few minutes to tell a double tap.
    Column("mark", Text),
    Index("inbox_by_status", "status", "received_at"),
    # Only an update that waits has a chat.
    _index_where_set("inbox_by_chat", "chat_id", "chat_id"),
    _index_where_set("inbox_by_mark", "received_at", "mark"),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("chat_id", BigInteger, nullable=False),
    Column("payload", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    sqlite_autoincrement=True,
)

# One row: when the bot last heard from Telegram, and for how long in all it could not.
uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("heard_at", Double, nullable=False),
    Column("lost_seconds", Double, nullable=False),
    Column("probes", BigInteger, nullable=False, server_default="0"),  # by /healthz
)

# One row, once a bot has started on the database.
bot = Table(
    "bot",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("bot_id", BigInteger, nullable=False),
    Column("username", Text, nullable=False),
    Column("maintenance_since", Double),
)

# People and groups.
bans = Table("bans", metadata, Column("id", BigInteger, primary_key=True, autoincrement=False))

deals = Table(
    "deals",
    metadata,
    Column("day", Integer, primary_key=True, autoincrement=False),  # since the epoch, in UTC
    Column("table_id", BigInteger, ForeignKey("tables.id"), primary_key=True),
    Index("deals_by_table", "table_id"),
)


# The table at which somebody last began to wait for an opponent, by the kind of game.
queues = Table(
    "queues",
    metadata,
    Column("game", Text, primary_key=True),
    Column("table_id", BigInteger),
)


# The first table of each inline message that somebody has tapped.
challenges = Table(
    "challenges",
    metadata,
    Column("message_id", Text, primary_key=True),
    Column("table_id", BigInteger),
)

# Who wants to be told when a table or a tournament opens in a group.
calls = Table(
    "calls",
    metadata,
    Column("group_id", BigInteger, primary_key=True),
    Column("person_id", BigInteger, primary_key=True),
    Column("every_time", Boolean, nullable=False),
    Index("calls_by_person", "person_id"),
)

# For a day, to keep each person's limit.
calls_made = Table(
    "calls_made",
    metadata,
    Column("person_id", BigInteger, primary_key=True),
    Column("made_at", Double, primary_key=True),
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("id", _SERIAL, primary_key=True),
    Column("group_id", BigInteger, nullable=False),
    Column("topic_id", BigInteger),
    Column("version", Integer, nullable=False),
    Column("rules", Text, nullable=False),
    Column("pace", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("wait", Integer, nullable=False),
    Column("stage", Text, nullable=False),
    Column("round", Integer, nullable=False),
    Column("since", Double, nullable=False),  # in play time
    Column("finish", Text),
    Column("due_at", Double),  # null once it is over
    Column("updated_at", Double, nullable=False),
    Column("plan", Text, nullable=False, server_default="{}"),
    Column("season", Integer),
    Column("is_archived", Boolean, nullable=False, server_default=false()),
    Index("tournaments_by_group", "group_id"),
    Index("tournaments_by_archived", "is_archived"),
    sqlite_autoincrement=True,
)

entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", BigInteger, ForeignKey("tournaments.id"), primary_key=True),
    Column("key", Integer, primary_key=True),
    Column("person_id", BigInteger),
    Column("attendance", Text, nullable=False),
    Column("points", Integer, nullable=False),
    Column("games", Integer, nullable=False),
    Column("fools", Integer, nullable=False),
    Column("table_id", BigInteger),
    Column("was_busy", Boolean, nullable=False),
    Column("table_number", Integer, nullable=False, server_default="0"),
    Column("entered_at", Double, nullable=False, server_default="0"),
    # Below zero. It keeps an erased person's points together, so that no other's place changes.
    Column("alias", BigInteger),
    Index("entrants_by_person", "person_id"),
)

# Which message shows a tournament, as `screens` does for a table.
bulletins = Table(
    "bulletins",
    metadata,
    Column("tournament_id", BigInteger, ForeignKey("tournaments.id"), primary_key=True),
    Column("chat_id", BigInteger, nullable=False),
    Column("message_id", BigInteger),
    Column("version", Integer, nullable=False),
    Column("posting", Integer, nullable=False),
    Column("has_podium", Boolean, nullable=False),
    Column("reposts", Integer, nullable=False),
)
