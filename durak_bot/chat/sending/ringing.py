"""When a message must ring. An edit makes no sound, so only a new message can call somebody."""

from dataclasses import dataclass

from durak_bot.table.seats import Seat

# A player who tapped this recently may be looking, and the hand must not jump under their thumb.
LOOKING_SECONDS = 15.0
# On a short clock, an edit rings after this share of the time.
SHARE_OF_A_TURN = 0.25


@dataclass(frozen=True, slots=True)
class Call:
    """A message's reader is wanted: for a turn, or for a rematch."""

    seat: Seat
    began: int  # the table's version when they were first wanted
    id: int  # its version when there was last something new to show them
    allowed: float | None = None  # the seconds of a turn with a clock
    spent: float = 0.0


class Ringer:
    """Follows one message. A call that went out as an edit rings unless a tap comes soon."""

    def __init__(self) -> None:
        self._quiet: tuple[int, float] | None = None  # the call, and when its edit arrived

    def went_quietly(self, call: Call, at: float) -> None:
        if self._quiet_since(call) is None:
            self._quiet = call.began, at

    def is_answered(self, call: Call) -> bool:
        since = self._quiet_since(call)
        return since is not None and call.seat.acted_at > since

    def seconds_until_ring(self, call: Call, longest: float, now: float) -> float:
        if now - call.seat.acted_at > LOOKING_SECONDS:
            return 0.0
        wait = longest if call.allowed is None else min(longest, call.allowed * SHARE_OF_A_TURN)
        since = self._quiet_since(call)
        return wait if since is None else max(0.0, since + wait - now)

    def _quiet_since(self, call: Call) -> float | None:
        return self._quiet[1] if self._quiet and self._quiet[0] == call.began else None
