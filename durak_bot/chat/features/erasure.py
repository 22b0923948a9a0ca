"""/forgetme."""

from durak_bot.language.words import Words
from durak_bot.service.people import leaving

from ..content import Content, button, keyboard
from ..context import Context
from ..registry import Listed, on_command, on_tap
from .common import dismiss
from .welcome import start_afresh


def confirm_forget(words: Words) -> Content:
    keys = [
        button(words.plain("forget-yes"), forget(), style="danger"),
        button(words.plain("cancel"), dismiss()),
    ]
    return Content(words.html("forget-confirm"), keyboard(keys))


def forgotten(words: Words) -> Content:
    """Nothing on it stores a name, should a second tap land there."""
    again = button(words.plain("play-again"), start_afresh())
    return Content(words.html("forgotten"), keyboard([again]))


@on_command("forgetme", Listed.IN_PRIVATE, is_open=True)
async def ask_to_forget(ctx: Context, _text: str) -> None:
    ctx.require_private()
    ctx.send(confirm_forget(ctx.words))


@on_tap("forget", is_open=True)
async def forget(ctx: Context) -> None:
    ctx.require_dialog()
    ctx.require_private()
    await ctx.perform(leaving.forget(ctx.actor))
    ctx.show(forgotten(ctx.words))
    if ctx.speaker.language:
        ctx.set_menu(None)
