"""The private hand: all that a player needs to decide a move."""

import time

from durak_bot.language.words import Markup, Words, escape, yes_no
from durak_bot.rules import Card, MoveKind
from durak_bot.table.clock import Task
from durak_bot.table.phases import Status
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView

from .. import buttons
from . import endings
from .content import Content, button, fitting_caption, keyboard, paragraphs
from .hand_keys import HandKeys
from .names import title
from .narration import Narrator


def hand(
    words: Words, table: TableView, choosing: Card | None = None, deadline: float | None = None
) -> Content:
    """`choosing` is a card that awaits a second tap, and `deadline` is by the wall clock."""
    narrator = Narrator(words, table)
    game = narrator.game
    if game.seat is None:
        raise ValueError("a spectator has no hand")
    heading = f"<b>{escape(title(table))}</b>" if title(table) else ""
    seat = table.seats[game.seat]
    if seat.is_gone and not (table.is_private and table.status == Status.FINISHED):
        why = "gave-up" if seat.gave_up else seat.standing
        return Content(
            paragraphs([heading, words.html("hand-gone", why=why)], words.html("play-on"))
        )
    if table.status != Status.PLAYING:
        return _last_hand(narrator, heading)

    is_away = seat.standing == Standing.AWAY
    ask = [
        *narrator.stop_votes(),
        _prompt(narrator, is_away, choosing),
        words.html(f"tip-{table.task}".replace("_", "-")) if table.needs_tip else "",
        _time_left(words, deadline) if deadline else "",
    ]
    top = [heading, narrator.trump_line(), narrator.seats_line(), _partners(narrator)]
    text = paragraphs(top, narrator.past_bouts(), narrator.table_lines(), [*narrator.news(), *ask])
    rows = HandKeys(words, table, game, choosing).rows(is_away)
    if not table.pictures:
        return Content(text, rows)
    # The picture shows the last moves, and every line here pushes it up the screen.
    now = [narrator.table_line(), *narrator.news(moves=0), *ask]
    caption = fitting_caption([heading, _partners(narrator)], narrator.past_bouts(), now)
    return Content(text, rows, narrator.scene("strip"), caption)


def _prompt(narrator: Narrator, is_away: bool, choosing: Card | None) -> str:
    words, table, game = narrator.words, narrator.table, narrator.game
    if is_away:
        paused = f"{narrator.waiting_line()} " if table.is_paused else ""
        return paused + words.html("prompt-away")
    if choosing and any(choosing in move.played for move in game.legal):
        return words.html("prompt-choose", card=choosing)
    if table.task == Task.LEAD:
        return words.html("prompt-lead", defender=narrator.names[game.defender])
    kinds = {move.kind for move in game.legal}
    if table.task == Task.DEFEND:
        if kinds == {MoveKind.TAKE}:
            return words.html("prompt-must-take")
        may_transfer = yes_no(kinds - {MoveKind.BEAT, MoveKind.TAKE})
        return words.html("prompt-defend", count=len(game.unbeaten), transfer=may_transfer)
    if table.task == Task.THROW_IN:
        key = "prompt-throw-in" if MoveKind.ATTACK in kinds else "prompt-pass"
        return words.html(key, taking=yes_no(game.taking))
    if game.seat in game.out:
        holding = [p for p in _partner_positions(narrator) if p not in game.out]
        extra = (
            words.html("prompt-out-waiting", names=narrator.listed(holding))
            if holding
            else words.html("prompt-out")
        )
    else:
        extra = words.html("prompt-may-throw-in") if kinds else ""
    return f"{narrator.waiting_line()} {extra}".rstrip()


def _time_left(words: Words, deadline: float) -> str:
    """Clients show the time in the reader's own zone. The text is for those that cannot."""
    utc = time.strftime("%H:%M:%S UTC", time.gmtime(deadline))
    moment = Markup(f'<tg-time unix="{int(deadline)}" format="T">{utc}</tg-time>')
    return words.html("deadline", time=moment)


def _partner_positions(narrator: Narrator) -> list[int]:
    game, own = narrator.game, narrator.game.seat
    others = (seat for seat in range(game.players) if seat != own)
    return [
        seat for seat in others if own is not None and game.rules.side(seat) == game.rules.side(own)
    ]


def _partners(narrator: Narrator) -> str:
    if partners := _partner_positions(narrator):
        return narrator.words.html("partners", count=len(partners), names=narrator.listed(partners))
    return ""


def _last_hand(narrator: Narrator, heading: str) -> Content:
    words, table, game = narrator.words, narrator.table, narrator.game
    verdict = endings.verdict(narrator)
    if table.status == Status.CLOSED:
        if table.is_private:
            again = button(words.plain("new-game"), buttons.NewTable())
            return Content(paragraphs(verdict), keyboard([again]))
        return Content(paragraphs([heading, *verdict], words.html("play-on")))
    # The rest of a game that was given up is the computer's, and of no interest.
    has_stayed = game.seat is not None and not table.seats[game.seat].is_gone
    story = [*narrator.past_bouts(), *narrator.news()] if has_stayed else []
    left = (
        words.html("cards-left", cards=words.cards(game.hand)) if game.hand and has_stayed else ""
    )
    counts = (
        endings.series_line(narrator),
        endings.tally_lines(narrator),
        endings.rematch_line(narrator),
    )
    text = paragraphs([heading, *story], [*verdict, left], *counts)
    rows = keyboard(
        [button(words.plain("rematch"), buttons.Rematch(table.id))],
        [
            button(words.plain("replay"), buttons.OpenReplay(table.id)),
            button(words.plain("review"), buttons.AskReview(table.id)),
        ],
    )
    if not (table.pictures and has_stayed):
        return Content(text, rows)
    # The picture shows the cards that are left, and a caption may have no room for them.
    caption = fitting_caption(
        [heading], [*story, paragraphs(counts[1])], [*verdict, counts[0], counts[2]]
    )
    return Content(text, rows, narrator.scene(), caption)
