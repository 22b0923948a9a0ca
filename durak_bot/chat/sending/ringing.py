"""When a message must ring. An edit makes no sound, so only a new message can alert somebody."""

from dataclasses import dataclass

from durak_bot.table.seats import Seat

# A player who tapped this recently may be looking, and the hand must not jump under their thumb.
LOOKING_SECONDS = 15.0
# On a short clock, an edit rings after this share of the time.
SHARE_OF_A_TURN = 0.25


@dataclass(frozen=True, slots=True)
class Prompt:
    """A request that a player act: take a turn, or answer a rematch."""

    seat: Seat
    began: int  # the table's version when they were first asked
    id: int  # its version when there was last something new to show them
    allowed: float | None = None  # the seconds of a turn with a clock
    spent: float = 0.0


class Ringer:
    """Follows one message. A prompt that went out as an edit rings unless a tap comes soon."""

    def __init__(self) -> None:
        self._quiet: tuple[int, float] | None = None  # the prompt, and when its edit arrived

    def went_quietly(self, prompt: Prompt, at: float) -> None:
        if self._quiet_since(prompt) is None:
            self._quiet = prompt.began, at

    def is_answered(self, prompt: Prompt) -> bool:
        since = self._quiet_since(prompt)
        return since is not None and prompt.seat.acted_at > since

    def seconds_until_ring(self, prompt: Prompt, longest: float, now: float) -> float:
        if now - prompt.seat.acted_at > LOOKING_SECONDS:
            return 0.0
        wait = longest if prompt.allowed is None else min(longest, prompt.allowed * SHARE_OF_A_TURN)
        since = self._quiet_since(prompt)
        return wait if since is None else max(0.0, since + wait - now)

    def _quiet_since(self, prompt: Prompt) -> float | None:
        return self._quiet[1] if self._quiet and self._quiet[0] == prompt.began else None
