import pytest

from durak_bot.service import queries
from durak_bot.store import documents
from tests.rules.book import position
from tests.service.club import DAD, MUM


async def test_a_move_builds_on_what_is_stored_and_not_on_what_was_rolled_back(club, monkeypatch):
    await club.deal(MUM, DAD, game=position("8H KC", "9H 7C"))
    before = await club.play(MUM, "attack 8H")

    async def fail_after_saving(work):
        await work.save(await work.table(1))
        raise KeyError

    with pytest.raises(KeyError):
        await club.perform(fail_after_saving)

    async def touch(work):
        return await work.save(await work.table(1))

    assert (await club.perform(touch)).version == before.version + 1
    with monkeypatch.context() as patch:
        patch.delattr(documents, "decode")
        kept = await club.perform(touch)
    assert kept == await queries.table(club.service, 1)
