"""The texts that the page puts together itself. It fills in what stands in braces."""

from durak_bot.language.words import Words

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
}
_SIMPLE = (
    *("court-letters", "you", "menu", "close", "cancel", "back", "next", "hint", "im-back"),
    *("give-up", "give-up-yes", "stop", "stop-yes", "stop-no", "menu-text", "which-table"),
    *(
        "rematch",
        "decline",
        "deal-without-them",
        "live-deal-question",
        "details",
        "replay",
        "review",
        "review-begun",
    ),
    *("picture-attacks", "picture-defends", "picture-takes", "picture-out", "picture-fool"),
    *("live-title", "live-courts", "live-suits", "live-hand", "live-table", "live-away"),
    *("live-transfer", "live-react", "live-watching", "live-tables", "live-your-move"),
    *("live-no-game", "live-connecting", "live-retry", "live-solo", "live-how", "live-can"),
)
KEYS = (*_SIMPLE, *_WITH_DETAILS)


def labels(words: Words) -> dict[str, str]:
    texts = {
        key: words.html(key, **{name: f"{{{name}}}" for name in _WITH_DETAILS.get(key, ())})
        for key in KEYS
    }
    return {key: plain(text) for key, text in texts.items()}
