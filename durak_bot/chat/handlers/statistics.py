"""/stats and /top."""

from durak_bot.service.people import stats
from durak_bot.table.refusals import Refusal
from durak_bot.table.seats import Person

from .. import buttons
from ..buttons import TopPage
from ..causes import ChatCause
from ..content import Content
from ..intake.incoming import Said
from ..screens import pages, statistics
from .request import Request


async def show_stats(request: Request, _text: str) -> None:
    """The sender's record or, in a group, that of whomever they are replying to."""
    service, asker, update = request.service, request.speaker, request.update
    person, against, group_id = asker, None, None if request.is_private else request.chat.id
    if isinstance(update, Said) and update.replied_id and group_id:
        person = Person(update.replied_id, update.replied_name)
        if person.id != asker.id and not request.actor.is_anonymous:
            against = asker.name, await stats.duel(service, group_id, asker.id, person.id)
    else:
        request.actor.require_name()
    scores = await stats.scores_of(service, person, group_id)
    career = await stats.career_of(service, person.id, group_id)
    page = statistics.stats(request.words, person.name, scores, career, request.is_private, against)
    request.send(pages.with_way_on(request.words, page, request.at))


async def show_top(request: Request, _text: str) -> None:
    request.send(await _top(request, "fools"))


async def turn_top(request: Request, tap: buttons.ShowTop) -> None:
    request.require_dialog()
    request.show(await _top(request, tap.page))


async def _top(request: Request, page: TopPage) -> Content:
    if request.is_private:
        raise Refusal(ChatCause.TOP_IN_GROUPS)
    service, words, group_id = request.service, request.words, request.chat.id
    if page == "rating":
        return statistics.top_rated(words, await stats.top_rated(service, group_id))
    if page == "month":
        return statistics.top_of_month(words, await stats.top_of_month(service, group_id))
    return statistics.top_fools(words, await stats.top(service, group_id))
