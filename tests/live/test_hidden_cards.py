"""Every frame of whole games, held against what its reader could know."""

import asyncio
import json
import re

import pytest

from durak_bot.rules import MoveKind, Record, parse_move
from tests.e2e.steps import at_table, board

CARD = re.compile(r"(?<![\w-])(10|[2-9JQKA])([SHDC♠♥♦♣])(?![\w-])")


def cards_in(frame):
    found = CARD.findall(json.dumps(frame, ensure_ascii=False))
    return {rank + suit.translate(str.maketrans("♠♥♦♣", "SHDC")) for rank, suit in found}


async def known_after_each_move(world, seat):
    """The trump, all that was played or shown, and all that this seat has held."""
    table, log = await world.table(), await world.move_log()
    moves = [(entry.seat, parse_move(entry.move)) for entry in log]
    record = Record(len(table.seats), table.rules, table.deal.deck, tuple(moves), (), None)
    known = set()
    for game, (_, move) in zip(record.positions(), [(0, None), *moves], strict=True):
        known |= {game.trump_card, *(move.cards if move else ())}
        known |= game.hands[seat] if seat is not None else set()
        yield game, move, set(map(str, known))


def is_state_of(game, frame):
    sizes = [seat["cards"] for seat in frame["seats"]]
    return frame["bout"] == game.bout and sizes == list(map(len, game.hands))


@pytest.mark.parametrize(
    ("count", "words"), [(2, ""), (4, "teams show anyone"), (3, "24 transfer")]
)
async def test_no_frame_holds_a_card_that_its_reader_could_not_know(
    world, tg, sit, caplog, count, words
):
    caplog.set_level("DEBUG", "durak_bot")
    group, people = await world.game(count, words)
    pages = {seat: await sit(person) for seat, person in enumerate(people)}
    watchers = await sit(tg.add_user("Guest"), board(group))
    secret = (await world.table()).shuffle.secret
    for page in (*pages.values(), watchers):
        for question in ("tables", "me", "past", "friends", "fair", "foresee"):
            await page.ask({"type": question})
        await page.ask({"type": "record", "seat": 1})
        for verb in ("replay", "review"):
            assert (await page.press(verb))["type"] == "refused"
    await asyncio.gather(*(page.play_to_the_end(world.rng) for page in pages.values()))
    await watchers.until(lambda: watchers.state["result"])

    for seat, page in {**pages, None: watchers}.items():
        history = [step async for step in known_after_each_move(world, seat)]
        moment = 0
        for frame in page.frames:
            # The earliest position that fits, and so the least that could be known.
            while frame["type"] == "state" and not is_state_of(history[moment][0], frame):
                moment += 1
            shows = (m for _, m, _ in history[moment + 1 : moment + 2] if m.kind == MoveKind.SHOW)
            shown = {str(move.cards[0]) for move in shows}  # which changes no count
            if frame.get("result"):  # the last cards are turned over, and the deck is told
                shown |= {str(card) for hand in history[-1][0].hands for card in hand}
            else:
                assert secret not in json.dumps(frame)
            assert cards_in(frame) <= history[moment][2] | shown, frame
        assert page.state["result"]["proof"]["secret"] == secret
        assert len(page.frames) > 20
        assert cards_in(page.frames) >= {str(c) for _, m, _ in history[1:] for c in m.cards}
    assert not any(secret in str(call.params) for call in tg.calls) and secret not in caplog.text


async def test_nothing_before_the_deal_holds_a_card_or_the_secret(world, tg, live, sit):
    mum, dad = (tg.add_user(name, started=True) for name in ("Mum", "Dad"))
    mums = await sit(mum, mum.launch(live["live_url"]))
    await mums.ask({"type": "friend"})
    dads = await sit(dad, dad.launch(live["live_url"]))
    await dads.ask(
        {"type": "accept", "ticket": mums.state["lobby"]["invitation"].partition("=join")[2]}
    )
    for page in (mums, dads):
        assert (await page.press("cut", text="words"))["type"] == "done"
        for question in ("fair", "me", "home"):
            await page.ask({"type": question})

    shuffle, frames = (await world.table()).shuffle, [mums.frames, dads.frames]
    assert shuffle.seal in json.dumps(frames) and shuffle.secret not in json.dumps(frames)
    assert cards_in(frames) == set()


def test_the_search_finds_cards_as_data_and_in_words():
    assert cards_in({"hand": ["10S"], "news": "Mum led Q♥️←A♥️.", "id": "1-AS"}) == {
        *("10S", "QH", "AH")
    }


async def test_a_pass_and_a_wait_for_a_throw_in_tell_the_others_nothing(world, sit):
    hands = ("6H 6D 10H", "7H 9H JH KH", "6C AD", "7C AC")
    _, *people = await at_table(world, *hands, after=["0 attack 6H", "1 beat 6H 7H"])
    mums, dads, iras = [await sit(person) for person in people[:3]]
    assert [clock["seat"] for clock in mums.state["clocks"]] == [0]
    assert dads.state["clocks"] == []
    frame = dads.state["frame"]

    await mums.play("pass")

    await iras.until(lambda: iras.state["task"])
    await dads.ask({"type": "tables"})
    assert dads.state["frame"] == frame
