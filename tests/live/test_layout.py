"""Nothing that matters is covered or cut off, at any table and on any screen."""

import json

import pytest

from tests.live.scenes import SHOW, crowded

SIZES = [(320, 480), (360, 540), (640, 320), (1200, 800)]
FAULTS = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const box = (node) => node.getBoundingClientRect();
    const name = (node) => node.dataset.card ?? node.dataset.action ?? node.ariaLabel ?? node.id;
    const faults = [];

    const parts = all("[data-seat], [data-pile], .pair, #lines p, header button, footer .key");
    const faces = all("[data-hand] .face");
    for (const part of [...parts, ...faces]) {
        const { left, top, right, bottom } = box(part);
        if (Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1) {
            faults.push(`${name(part)} is off the screen`);
        }
    }
    for (const one of parts) {
        for (const other of [...parts, ...faces]) {
            const [a, b] = [box(one), box(other)];
            const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
            const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
            const meet = one !== other && across > 2 && down > 2;
            if (meet) faults.push(`${name(one)} meets ${name(other)}`);
        }
    }
    for (const text of all(".key, .seat small, .count, #prompt")) {
        const isCut = text.scrollWidth > text.clientWidth + 1
            || text.scrollHeight > text.clientHeight + 2;
        if (isCut) faults.push(`"${text.textContent}" is cut off`);
    }
    for (const button of all("[data-hand] [data-card]")) {
        const { x, y, width, height } = box(button);
        const isHit = document.elementFromPoint(x + width / 2, y + height / 2) === button;
        if (width < 23.9 || height < 24 || !isHit) faults.push(`${name(button)} cannot be touched`);
    }

    const cards = [...faces, ...all("[data-table] .face")];
    for (const card of cards) card.style.pointerEvents = "auto";
    for (const button of all("[data-hand] button")) button.style.pointerEvents = "none";
    for (const card of cards) {
        if (card.offsetWidth < 24) faults.push("a card is too small to read");
        const drawing = card.firstElementChild;
        // The corners of the rank and of the suit below it.
        for (const [x, y] of [[10, 14], [36, 14], [36, 40], [10, 68], [36, 68], [23, 82]]) {
            const at = new DOMPoint(x, y).matrixTransform(drawing.getScreenCTM());
            const seen = document.elementFromPoint(at.x, at.y)?.closest(".face");
            if (seen !== card) faults.push(`${name(card.closest("[data-card]"))} is covered`);
        }
    }
    for (const node of all(".face, [data-hand] button")) node.style.pointerEvents = "";
    return [...new Set(faults)];
}"""


@pytest.mark.long
@pytest.mark.parametrize("size", SIZES, ids=str)
async def test_every_seat_card_and_key_is_in_sight(world, tg, live, phones, size):
    person = tg.add_user("Mum", started=True)
    phone = await phones.open(
        person, person.launch(live["live_url"]), size, reduced_motion="reduce"
    )
    await phone.action("find").wait_for()
    found = {}
    for turn, language in enumerate(("en", "ru", "uk")):
        tables = [(2 + (cards + 3 * turn) % 7, cards) for cards in range(1, 31)]
        for number, (seats, cards) in enumerate([*tables, (8, 30), (8, 30), (2, 30), (8, 1)]):
            frame = crowded(seats, cards, language, is_defending=(number + turn) % 2)
            await phone.page.evaluate(SHOW, json.loads(json.dumps(frame)))
            if faults := await phone.page.evaluate(FAULTS):
                found[language, seats, cards] = faults
    assert not found, str(found)
