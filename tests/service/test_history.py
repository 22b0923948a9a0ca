"""Past games, records against people, and asking them again: each is the person's own."""

from durak_bot.service import requests
from durak_bot.service.people import history
from durak_bot.service.playing import computers
from durak_bot.service.seating import invitations
from durak_bot.service.seating.lobbies import CALLS_A_DAY
from durak_bot.table.refusals import Cause
from durak_bot.table.requests import AskAgain, AskReview, Leave, PlayLevel, ShowReplay
from tests.rules.book import position
from tests.service.club import DAD, IRA, MUM, refusal
from tests.table.tables import FAMILY


async def test_past_games_are_ones_own_and_the_latest_comes_first(club):
    for fool in (MUM, DAD):
        await club.lose(fool, (await club.deal(MUM, DAD)).id)

    mums, iras = [await history.past_games(club.service, a.person.id, None) for a in (MUM, IRA)]

    assert [table.id for table, _ in mums.games] == [2, 1] and iras.games == []
    for request in (ShowReplay(1), AskReview(1)):
        assert await refusal(club.submit(IRA, request))
    assert (await history.profile(club.service, IRA.person.id)).friends == []
    assert len((await history.profile(club.service, MUM.person.id)).friends) == 1


async def test_only_somebody_played_by_invitation_can_be_asked_again(club):
    await club.lose(DAD, (await club.deal(MUM, DAD)).id)
    await club.lose(IRA, (await club.deal(MUM, IRA, venue=FAMILY)).id)

    friends = await invitations.last_friends(club.service, MUM.person.id)

    assert [friend.name for friend in friends] == ["Dad"]
    for actor, request in ((MUM, AskAgain(2, 1)), (IRA, friends[0].request)):
        asking = club.perform(requests.starting(actor, request))
        assert await refusal(asking) == Cause.NOT_YOUR_TABLE


async def test_somebody_is_asked_only_a_few_times_a_day(club):
    await club.lose(DAD, (await club.deal(MUM, DAD)).id)
    asking = requests.starting(MUM, AskAgain(1, 1))
    for _ in range(CALLS_A_DAY):
        await club.submit(DAD, Leave((await club.perform(asking)).id))
        assert await refusal(club.perform(asking)) == Cause.CANNOT_ASK
        club.let_pass(3600)

    assert await refusal(club.perform(asking)) == Cause.CANNOT_ASK


async def test_only_the_first_win_against_a_level_is_news(club):
    news = []
    for _ in range(2):
        table = await club.perform(requests.starting(MUM, PlayLevel("easy")))
        await club.arrange(position("AC", "6H 7D"), table.id)
        await club.play(MUM, "attack AC", table_id=table.id)
        await club.perform(computers.move_or_ask(table.id))
        news.append((await club.table(table.id)).first_beaten)
    assert news == [((0, "easy"),), ()]
