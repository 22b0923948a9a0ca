"""/rules."""

from durak_bot.language.words import Words
from durak_bot.rules import Rules
from durak_bot.screens.rule_names import explained, pace_explained
from durak_bot.table.clock import TimeLimits
from durak_bot.table.seats import Involvement

from ..content import Content, paragraphs
from ..context import Context
from ..registry import Listed, on_command
from . import games, welcome


def how_to_play(words: Words, rules: Rules, limits: TimeLimits | None) -> Content:
    house = [explained(words, *rule) for rule in rules.differences().items()]
    return Content(
        paragraphs(
            words.html("rules-text", deck=rules.deck_size, most=rules.max_players),
            [words.html("rules-house"), *house] if house else words.html("rules-classic"),
            pace_explained(words, limits) if limits else "",
        )
    )


@on_command("rules", Listed.EVERYWHERE)
async def show_rules(ctx: Context, _text: str) -> None:
    """The rules of the sender's table, or else of the table here, or else of the chat."""
    nearby = await games.tables_nearby(ctx)
    own = games.involving(ctx, nearby, Involvement.LIVE)
    table = next(reversed(own or games.in_this_topic(ctx, nearby)), None)
    source = table or ctx.chat
    is_alone = table.venue is None and table.is_solo if table else ctx.is_private
    limits = None if is_alone else ctx.service.timing.limits(source.pace)
    page = how_to_play(ctx.words, source.rules, limits)
    ctx.send(welcome.with_way_on(ctx.words, page, ctx.at))
