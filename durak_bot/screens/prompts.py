"""What a player is told to do, or to wait for."""

from durak_bot.language.words import Words, yes_no
from durak_bot.rules import Card, MoveKind, View
from durak_bot.table.seats import Standing

from .narration import Narrator


def prompt(narrator: Narrator, choosing: Card | None = None) -> str:
    """`choosing` is a card that awaits a second tap."""
    words, table, game = narrator.words, narrator.table, narrator.game
    if game.seat is not None and table.seats[game.seat].standing == Standing.AWAY:
        paused = f"{narrator.waiting_line()} " if table.is_paused else ""
        is_at_stake = not table.may_be_absent and (game.out or not table.is_paused)
        return paused + words.html("prompt-away", counts=yes_no(is_at_stake))
    if choosing and any(choosing in move.played for move in game.legal):
        return words.html("prompt-choose", card=choosing)
    if table.task:
        return to_do(words, game, narrator.names[game.defender])
    if game.seat in game.out:
        holding = [p for p in _partner_positions(narrator) if p not in game.out]
        extra = (
            words.html("prompt-out-waiting", names=narrator.listed(holding))
            if holding
            else words.html("prompt-out")
        )
    elif table.is_passed_for:
        extra = words.html("prompt-passed-for")
    elif table.passes_ahead:
        extra = words.html("prompt-passes-ahead")
    else:
        extra = words.html("prompt-may-throw-in") if game.legal else ""
    return f"{narrator.waiting_line()} {extra}".rstrip()


def to_do(words: Words, game: View, defender: str) -> str:
    """For a seat that the game waits for."""
    kinds = {move.kind for move in game.legal}
    if not game.table:
        return words.html("prompt-lead", defender=defender)
    if game.seat != game.defender:
        key = "prompt-throw-in" if MoveKind.ATTACK in kinds else "prompt-pass"
        return words.html(key, taking=yes_no(game.taking))
    if kinds == {MoveKind.TAKE}:
        return words.html("prompt-must-take")
    may_transfer = yes_no(kinds - {MoveKind.BEAT, MoveKind.TAKE})
    return words.html("prompt-defend", count=len(game.unbeaten), transfer=may_transfer)


def tip(narrator: Narrator) -> str:
    table = narrator.table
    return narrator.words.html(f"tip-{table.task}".replace("_", "-")) if table.needs_tip else ""


def gone(narrator: Narrator) -> str:
    """For a player who is no longer in the game."""
    seat = narrator.table.seats[narrator.game.seat or 0]
    why = "kicked" if seat.standing == Standing.KICKED else "left"
    return narrator.words.html("hand-gone", why=f"{why}-lost" if seat.has_forfeited else why)


def _partner_positions(narrator: Narrator) -> list[int]:
    game, own = narrator.game, narrator.game.seat
    others = (seat for seat in range(game.players) if seat != own)
    return [
        seat for seat in others if own is not None and game.rules.side(seat) == game.rules.side(own)
    ]


def partners(narrator: Narrator) -> str:
    if positions := _partner_positions(narrator):
        return narrator.words.html(
            "partners", count=len(positions), names=narrator.listed(positions)
        )
    return ""
