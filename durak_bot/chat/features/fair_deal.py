"""Fair deal: a table's seal, what it proves, and after the game its secret and record."""

import json

from durak_bot.language.words import Words
from durak_bot.screens import fair_deal
from durak_bot.service import queries
from durak_bot.service.coaching import records
from durak_bot.table.requests import ShowReplay
from durak_bot.table.view import TableView

from ..content import Button, Content, button, keyboard, link, paragraphs, start_url
from ..context import Context
from ..registry import on_link, on_tap
from .common import close_button

FAIR_LINK = "fair"


def opener(words: Words, table_id: int, bot: str | None = None) -> Button:
    """With the bot's name it is for a group, and leads to the private chat."""
    label = words.plain("fair-deal")
    return (
        link(label, start_url(bot, f"{FAIR_LINK}{table_id}"))
        if bot
        else button(label, show(table_id))
    )


def page(words: Words, table: TableView | None) -> Content:
    has_record = table and table.offers(ShowReplay)
    keys = (
        [button(words.plain("game-record"), send_record(table.id))] if table and has_record else []
    )
    text = paragraphs(f"<b>{words.html('fair-deal')}</b>", *fair_deal.explanation(words, table))
    return Content(text, keyboard([*keys, close_button(words)]))


async def _show(ctx: Context, table_id: int) -> None:
    """Whoever has no seat there is told only the method."""
    ctx.require_private()
    table = await queries.table(ctx.service, table_id)
    seat = ctx.actor.seat_at(table)
    ctx.send(page(ctx.words, ctx.service.view(table, seat) if seat else None), panel="details")


show = on_tap("fair")(_show)


@on_link(f"{FAIR_LINK}([0-9]{{1,15}})")
async def follow_link(ctx: Context, table_id: str) -> None:
    await _show(ctx, int(table_id))


@on_tap("record")
async def send_record(ctx: Context, table_id: int) -> None:
    ctx.require_private()
    record = (await records.past_game(ctx.service, table_id, ctx.speaker.id)).record
    document = f"durak-{table_id}.json", json.dumps(record.to_json(), ensure_ascii=False) + "\n"
    ctx.send(Content(ctx.words.html("record-caption")), document)
