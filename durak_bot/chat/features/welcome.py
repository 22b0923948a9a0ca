"""The greeting, /start, /help and /privacy."""

from collections.abc import Sequence

from durak_bot.language.words import Words
from durak_bot.service import locking, queries
from durak_bot.service.people import groups
from durak_bot.table.refusals import Refusal
from durak_bot.table.requests import InviteFriend, OpenTable, PlayAlone
from durak_bot.tournament.requests import OpenTournament

from ..content import Button, Content, button, keyboard, link, paragraphs
from ..context import Context
from ..registry import LINKS, Listed, menu, on_command, on_tap
from . import calls, lessons, practice, strangers

ADDED_LINK = "play"


def new_table_offer(words: Words, text: str) -> Content:
    new_table = button(words.plain("new-table"), OpenTable(), style="primary")
    return Content(text, keyboard([new_table]))


def greeting(words: Words, text: str, bot: str) -> Content:
    offer = new_table_offer(words, text)
    first_row = [*offer.keyboard[0], lessons.opener(words, bot)]
    return Content(
        text,
        keyboard(
            first_row, [button(words.plain("tournament"), OpenTournament()), calls.opener(words)]
        ),
    )


def with_way_on(words: Words, page: Content, at: str) -> Content:
    """As a command, since buttons here would pass for those of a hand above."""
    text = paragraphs(page.text, words.html("way-on", at=at))
    return Content(text, (), page.scene, text)


def help_page(
    words: Words, bot: str, in_private: bool, listed: Sequence[tuple[str, str]]
) -> Content:
    suffix = "" if in_private else f"@{bot}"
    commands = [f"/{name}{suffix} · {text}" for name, text in listed]
    shortcuts = words.html("help-words", at=suffix)
    if not in_private:
        return greeting(
            words, paragraphs(words.html("help-group", bot=bot), commands, shortcuts), bot
        )
    return welcome(words, bot, paragraphs(commands, shortcuts))


def welcome(words: Words, bot: str, more: str = "", live_url: str | None = None) -> Content:
    """Without `more`, it fits a small phone."""
    app = words.html("welcome-play") if live_url else ""
    text = paragraphs(words.html("help-private"), [app, more or words.html("welcome-more")])
    play = [Button(words.plain("play"), style="primary", web_app=live_url)] if live_url else []
    return Content(text, keyboard(play, *ways_to_play(words, text, bot).keyboard))


def ways_to_play(words: Words, text: str, bot: str) -> Content:
    rows = keyboard(
        [link(words.plain("add-to-group"), f"https://t.me/{bot}?startgroup={ADDED_LINK}")],
        [button(words.plain("play-friend"), InviteFriend()), strangers.opener(words)],
        [button(words.plain("play-computer"), PlayAlone())],
        [lessons.opener(words, None), practice.opener(words)],
    )
    return Content(text, rows)


@on_command("start", Listed.NOWHERE)
async def start(ctx: Context, text: str) -> None:
    if not ctx.is_private:
        await (greet(ctx) if text == ADDED_LINK else show_help(ctx, text))
        return
    for pattern, follow in LINKS.items():
        if found := pattern.fullmatch(text):
            await follow(ctx, *found.groups())
            break
    else:
        ctx.send(welcome(ctx.words, ctx.bot, live_url=ctx.live_url))
    if ctx.is_owner:
        ctx.set_menu(ctx.speaker.language)
    if ctx.transaction is None:
        await ctx.perform(locking.sign_up(ctx.actor))


@on_tap("welcome")
async def start_afresh(ctx: Context) -> None:
    """Unlike /start, it stores nobody."""
    ctx.require_private()
    ctx.send(welcome(ctx.words, ctx.bot, live_url=ctx.live_url))


async def greet(ctx: Context) -> None:
    """Once each time that the bot is added, however often that is told."""
    refusal = None
    try:
        await queries.require_welcome(ctx.service, ctx.speaker.id, ctx.venue)
    except Refusal as unwelcome:
        refusal = unwelcome
    is_news = await ctx.perform(groups.welcome(ctx.require_group()))
    if is_news:
        if refusal:
            raise refusal
        ctx.send(greeting(ctx.words, ctx.words.html("greeting", bot=ctx.bot), ctx.bot))


@on_command("help", Listed.EVERYWHERE)
async def show_help(ctx: Context, _text: str) -> None:
    ctx.send(help_page(ctx.words, ctx.bot, ctx.is_private, menu(ctx.words, ctx.listed)))


@on_command("privacy", Listed.EVERYWHERE, is_open=True)
async def show_privacy(ctx: Context, _text: str) -> None:
    words, is_known = ctx.words, not ctx.actor.is_anonymous
    ids = [
        words.html("own-id", id=str(ctx.speaker.id)) if is_known else "",
        "" if ctx.is_private else words.html("group-id", id=str(ctx.chat.id)),
    ]
    backups = words.html("privacy-backups") if ctx.keeps_backups else ""
    ctx.send(Content(paragraphs(words.html("privacy", bot=ctx.bot, at=ctx.at), backups, ids)))
