"""How much a page may ask of the bot, and how long it may be silent."""

from dataclasses import dataclass


@dataclass(slots=True)
class SocketLimits:
    """Times are in seconds. Each worker keeps its own counts."""

    frame_bytes: int = 8192
    messages_per_second: float = 20
    message_burst: int = 60
    requests_at_once: int = 8
    reactions_per_second: float = 1 / 3
    reaction_burst: int = 3
    sockets_per_person: int = 5
    sockets: int = 5000
    unsigned_sockets: int = 1000
    sign_ins_at_once: int = 4
    unread_bytes: int = 2**20  # beyond what the system holds for a socket

    sign_in: float = 5.0
    init_data_age: float = 24 * 3600.0
    # A visible page says so this often, and every 3 seconds in its player's turn.
    idle_beat: float = 20.0
    turn_drawn: float = 3.0  # by when it must have said that it shows a new turn
    # Some clients never say that the page is covered. A turn with no touch for so long rings.
    untouched: float = 8.0
    quiet: float = 7.0  # in a turn, and so much beyond the idle beat otherwise
    reload: float = 1.5  # for which the chat waits after a socket has closed
    silent: float = 120.0  # before a socket is closed
    sign_of_life: float = 6.0  # from the bot, by which a page tells a dead connection
    ban_check: float = 5.0
