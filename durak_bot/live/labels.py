"""The texts that the page puts together itself. It fills in what stands in braces."""

from typing import get_args

from durak_bot.language.words import Words
from durak_bot.table.requests import Phrase

from .frames import plain

_WITH_DETAILS = {
    "choice-beat": ["attack"],
    "choice-transfer": ["cards"],
    "choice-show": ["cards"],
    "prompt-choose": ["card"],
    "hours": ["count"],
    "live-card": ["rank", "suit"],
    "live-pair": ["attack", "defence"],
    "live-cards": ["number"],
    "live-stock": ["number", "card"],
    "live-discard": ["number"],
    "live-seconds": ["number"],
    "live-side": ["number"],
    "live-lobby": ["count", "most"],
}
_SIMPLE = (
    *("court-letters", "you", "menu", "close", "cancel", "back", "next", "hint", "im-back"),
    *("give-up", "give-up-yes", "stop", "stop-yes", "stop-no", "kick", "rematch", "decline"),
    *("details", "replay", "review", "review-begun", "past-games", "past-none", "older-games"),
    *("play-computer", "play-friend", "find-opponent", "invite-friend", "invitation", "join"),
    *("leave", "add-computer", "remove", "rules", "back-to-classic", "deal", "deal-without-them"),
    *("seek-heading", "seek-either", "seek-classic", "seek-transfer", "no-barred"),
    *("picture-attacks", "picture-defends", "picture-takes", "picture-out", "picture-fool"),
    *("live-title", "live-courts", "live-suits", "live-hand", "live-table", "live-away"),
    *("live-transfer", "live-react", "live-watching", "live-your-move", "live-deal-question"),
    *("live-connecting", "live-retry", "live-how", "live-can", "live-unfit", "live-to-chat"),
    *("live-home", "live-me", "live-levels", "live-settings", "live-own-table", "live-done"),
    *("live-meanwhile", "live-invited", "live-computer", "live-several", "no-table-changed"),
    *("live-rating", "live-unrated", "live-computers", "live-friends", "live-score-columns"),
    *("live-set-colours", "live-set-order", "live-set-speed", "live-set-sound"),
    *("live-set-reactions", "live-set-passing", "live-roles", "live-set-asking", "live-dealt"),
    *("fair-deal", "live-fair-checked", "live-fair-matches", "live-fair-broken", "ask-again"),
    *("puzzle", "try-again", "find-me", "live-standings", "live-tables"),
    *(f"phrase-{phrase}" for phrase in get_args(Phrase)),
)
KEYS = (*_SIMPLE, *_WITH_DETAILS)


def labels(words: Words) -> dict[str, str]:
    texts = {
        key: words.html(key, **{name: f"{{{name}}}" for name in _WITH_DETAILS.get(key, ())})
        for key in KEYS
    }
    return {key: plain(text) for key, text in texts.items()}
