"""The private hand: all that a player needs to decide a move."""

from collections.abc import Mapping, Sequence

from durak_bot.language.words import Words
from durak_bot.rules import Card
from durak_bot.screens import endings, prompts
from durak_bot.screens.narration import Narrator
from durak_bot.table.kinds import StrangersTable
from durak_bot.table.phases import Status
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.requests import AskReview, Decline, OpenTable, Rematch, ShowReplay
from durak_bot.table.seats import Standing
from durak_bot.table.view import TableView
from durak_bot.tournament.requests import Enter, Withdraw

from ..content import Button, Content, button, fitting_caption, keyboard, paragraphs
from ..context import Context
from ..registry import on_tap
from . import fair_deal, strangers
from .common import close_button, moment, table_heading
from .hand_keys import HandKeys


def hand(
    words: Words,
    table: TableView,
    choosing: Card | None = None,
    deadline: float | None = None,
    live_url: str | None = None,
    reactions: Mapping[int, str] | None = None,
) -> Content:
    """`choosing` is a card that awaits a second tap, and `deadline` is by the wall clock.

    `reactions` are by seat key.
    """
    narrator = Narrator(words, table)
    game = narrator.game
    if game.seat is None:
        raise ValueError("a spectator has no hand")
    heading = _heading(words, table)
    seat = table.seats[game.seat]
    is_shown_out = seat.standing == Standing.KICKED and not table.is_private
    if seat.is_gone and (is_shown_out or table.status != Status.FINISHED):
        return _without_result(
            narrator, [heading, prompts.gone(narrator), endings.own_result(narrator)]
        )
    open_table = [Button(words.plain("open-table"), web_app=live_url)] if live_url else []
    said = narrator.reactions(reactions or {})
    if table.status != Status.PLAYING:
        return _last_hand(narrator, heading, said, open_table)

    is_away = seat.standing == Standing.AWAY
    ask = [
        said,
        *narrator.stop_votes(),
        prompts.prompt(narrator, choosing),
        prompts.tip(narrator),
        endings.tournament_news(narrator),
        words.html("reminder") if table.is_reminded else "",
        _time_left(words, table, deadline) if deadline else "",
    ]
    top = [heading, narrator.trump_line(), narrator.seats_line(), prompts.partners(narrator)]
    text = paragraphs(top, narrator.past_bouts(), narrator.table_lines(), [*narrator.news(), *ask])
    rows = HandKeys(words, table, game, choosing).rows(is_away, open_table)
    if not table.pictures:
        return Content(text, rows)
    # The picture shows the last moves, and every line here pushes it up the screen.
    now = [narrator.table_line(), *narrator.news(moves=0), *ask]
    caption = fitting_caption([heading, prompts.partners(narrator)], narrator.past_bouts(), now)
    return Content(text, rows, narrator.scene("strip"), caption)


def _heading(words: Words, table: TableView) -> str:
    is_news = table.status == Status.PLAYING and not (table.bouts or table.series_games)
    found = (
        words.html("opponent-found") if is_news and isinstance(table.kind, StrangersTable) else ""
    )
    return " · ".join(filter(None, (table_heading(words, table), found)))


def _ways_on(narrator: Narrator, open_table: Sequence[Button]) -> list[Button]:
    """To the next game: a rematch, or the tournament's next round."""
    words, table = narrator.words, narrator.table
    if (round_ := table.tournament) is None:
        rematch = button(words.plain("rematch"), Rematch(table.id))
        return [*([rematch] if table.offers(Rematch) else []), *open_table]
    if round_.round == round_.rounds or round_.is_final or not round_.is_scored:
        return []
    if table.own_key in round_.leaving:
        return [button(words.plain("tournament-return"), Enter(round_.tournament_id))]
    return [button(words.plain("tournament-leave"), Withdraw(round_.tournament_id))]


def _time_left(words: Words, table: TableView, deadline: float) -> str:
    if table.limits.pace.is_long:
        return words.html("deadline-day", time=moment(deadline, "day"))
    return words.html("deadline", time=moment(deadline, "second"))


def _without_result(narrator: Narrator, lines: list[str]) -> Content:
    """For whoever has left a game, and for all at one that was closed."""
    words, table = narrator.words, narrator.table
    way_on = words.html("play-on") if table.kind.has_board else words.html("way-on", at="")
    text = paragraphs(lines, endings.tournament_line(narrator), way_on)
    return Content(text, keyboard(_ways_on(narrator, []) if table.tournament else []))


def _last_hand(
    narrator: Narrator, heading: str, said: str, open_table: Sequence[Button]
) -> Content:
    words, table, game = narrator.words, narrator.table, narrator.game
    verdict = endings.verdict(narrator)
    another_opponent = [strangers.opener(words)] if isinstance(table.kind, StrangersTable) else []
    if table.status == Status.CLOSED:
        if table.is_private:
            again = button(words.plain("new-game"), OpenTable())
            return Content(paragraphs(verdict), keyboard(another_opponent, [again]))
        return _without_result(narrator, [heading, *verdict])
    # Whoever has left did not see the last moves, and has no use for them.
    has_stayed = game.seat is not None and not table.seats[game.seat].is_gone
    story = [*narrator.past_bouts(), *narrator.news(), said] if has_stayed else []
    is_left_with_cards = (
        game.hand and game.is_over and has_stayed and not table.seats[game.seat or 0].computer_plays
    )
    left = words.html("cards-left", cards=words.cards(game.hand)) if is_left_with_cards else ""
    headline = [f"{verdict[0]} {endings.own_result(narrator)}".rstrip(), *verdict[1:], left]
    onward = [
        endings.series_line(narrator),
        endings.rematch_line(narrator) or endings.tournament_line(narrator),
    ]
    text = paragraphs([heading, *story], headline, *onward)
    is_alone = table.is_solo and table.is_private
    rows = keyboard(
        [button(*offer, "primary")] if (offer := endings.next_level(narrator)) else [],
        [button(words.plain("change-level"), OpenTable())] if is_alone else another_opponent,
        [button(words.plain("decline"), Decline(table.id))] if table.offers(Decline) else [],
        _ways_on(narrator, open_table),
        [
            button(words.plain("replay"), ShowReplay(table.id)),
            button(words.plain("review"), AskReview(table.id)),
        ],
        [button(words.plain("details"), show_details(table.id)), fair_deal.opener(words, table.id)],
    )
    if not (table.pictures and has_stayed):
        return Content(text, rows)
    # The picture shows the cards that are left.
    caption = fitting_caption([heading], story, [*headline[:-1], *onward])
    return Content(text, rows, narrator.scene(), caption)


@on_tap("details")
async def show_details(ctx: Context, table_id: int) -> None:
    """How the game was counted for each of its players."""
    ctx.require_private()
    table = await ctx.table(table_id)
    if not (seen := ctx.service.view(table, ctx.actor.seat_at(table))).offers(ShowReplay):
        raise Refusal(Cause.STALE)
    narrator = Narrator(ctx.words, seen)
    text = paragraphs(
        endings.verdict(narrator), [*endings.tally_lines(narrator), endings.footnote(narrator)]
    )
    ctx.send(Content(text, keyboard([close_button(ctx.words)])), panel="details")
