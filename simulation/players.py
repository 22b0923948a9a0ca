"""Players who only read messages and tap buttons."""

import asyncio
import re
import time

MOVE_STYLES = ("success", "danger", "primary")
CARD = re.compile(r"(?:✓ |\[)?((?:10|[2-9]|[^\W\d])[♠♥♦♣])[\ufe0e\ufe0f]?\]?")


def hand(user):
    """The newest message with buttons in the user's private chat."""
    return next((m for m in reversed(user.chat.messages) if m.from_bot and m.buttons), None)


def cards(user):
    return [f"{match[1]}\ufe0f" for b in hand(user).buttons if (match := CARD.fullmatch(b.text))]


def moves(message):
    """The coloured buttons: cards that can be played, Take, Pass and I'm back."""
    return [b for b in message.buttons if b.style in MOVE_STYLES and b.data] if message else []


def as_read(label):
    """A suit reads the same as an emoji and as a letter."""
    return label.replace("\ufe0e", "\ufe0f")


def has_button(message, label):
    return message is not None and any(label in as_read(key.text) for key in message.buttons)


def with_button(chat, label):
    """The newest message in the chat that has this button."""
    return next((m for m in reversed(chat.messages) if has_button(m, label)), None)


def is_asked(user):
    """Whether the game is waiting for this user."""
    return hand(user) is not None and "👉" in hand(user).text


def is_last_hand(message):
    return message is not None and any(
        (b.data or "").startswith(("rematch", "replay")) for b in message.buttons
    )


def pick(message, rng):
    """A card if one can be played, most of the time, so that games are short."""
    buttons = moves(message)
    playable = [button for button in buttons if button.style == "success"]
    if playable and rng.random() < 0.9:
        return playable[0] if rng.random() < 0.7 else rng.choice(playable)
    return rng.choice(buttons)


async def play_to_the_end(user, rng, think=0.0, timeout=60):
    """Tap whenever the hand offers a move, until the game is over."""
    tapped = None
    while True:

        def has_news(tapped=tapped):
            message = hand(user)
            return is_last_hand(message) or (moves(message) and message.content is not tapped)

        await user.chat.until(has_news, timeout=timeout)
        await asyncio.sleep(think)
        if is_last_hand(message := hand(user)):
            return message
        if moves(message):
            tapped = message.content
            answer = await user.tap(message, pick(message, rng)).wait(timeout)
            if answer.text:
                tapped = None
                await asyncio.sleep(0.02)


async def play_by_ear(user, rng, timeout=60):
    """Look only when a message rings, tap once, and put the phone down again.

    Returns the longest that the game waited for this user unawares, in seconds.
    """
    rang, asked_at, longest = asyncio.Event(), time.monotonic(), 0.0

    def notice(event, message):
        nonlocal asked_at
        if event != "deleted":
            asked_at = (asked_at or time.monotonic()) if "👉" in message.text else None
            if is_last_hand(message) or (event == "sent" and not message.silent):
                rang.set()

    user.chat.listen(notice)
    while not is_last_hand(hand(user)):
        if is_asked(user):
            longest, asked_at = max(longest, time.monotonic() - asked_at), None
            user.tap(hand(user), pick(hand(user), rng))
        await asyncio.wait_for(rang.wait(), timeout)
        rang.clear()
    return longest
