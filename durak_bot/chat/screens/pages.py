"""Messages to read: the greeting, help and the wall of fools."""

from collections.abc import Sequence

from durak_bot.language.words import Words, yes_no
from durak_bot.screens.names import inert, person_name, told_apart
from durak_bot.table.outcome import Score

from .. import buttons
from . import lessons, strangers
from .content import Content, button, keyboard, link, paragraphs

ADDED_LINK = "play"


def new_table_offer(words: Words, text: str) -> Content:
    new_table = button(words.plain("new-table"), buttons.NewTable(), style="primary")
    return Content(text, keyboard([new_table]))


def greeting(words: Words, text: str, bot: str) -> Content:
    offer = new_table_offer(words, text)
    return Content(text, keyboard([*offer.keyboard[0], lessons.opener(words, bot)]))


def with_way_on(words: Words, page: Content, at: str) -> Content:
    """As a command, since buttons here would pass for those of a hand above."""
    return Content(paragraphs(page.text, words.html("way-on", at=at)))


def help_page(words: Words, bot: str, in_private: bool, menu: Sequence[tuple[str, str]]) -> Content:
    suffix = "" if in_private else f"@{bot}"
    commands = [f"/{name}{suffix} · {text}" for name, text in menu]
    shortcuts = words.html("help-words", at=suffix)
    if not in_private:
        return greeting(
            words, paragraphs(words.html("help-group", bot=bot), commands, shortcuts), bot
        )
    return welcome(words, bot, paragraphs(commands, shortcuts))


def welcome(words: Words, bot: str, more: str = "") -> Content:
    """Without `more`, it fits a small phone."""
    text = paragraphs(words.html("help-private"), more or words.html("welcome-more"))
    return ways_to_play(words, text, bot)


def ways_to_play(words: Words, text: str, bot: str) -> Content:
    rows = keyboard(
        [link(words.plain("add-to-group"), f"https://t.me/{bot}?startgroup={ADDED_LINK}")],
        [button(words.plain("play-friend"), buttons.NewTable()), strangers.opener(words)],
        [button(words.plain("play-computer"), buttons.NewTable())],
        [lessons.opener(words, None)],
    )
    return Content(text, rows)


def stats(words: Words, name: str, scores: Sequence[Score], in_private: bool) -> Content:
    name = person_name(words, name)
    if not scores:
        return Content(words.html("stats-none", name=name))
    heading = words.html("stats-heading", name=name, private=yes_no(in_private))
    return Content(paragraphs(heading, *(_score_lines(words, score) for score in scores)))


def top(words: Words, scores: Sequence[Score]) -> Content:
    if not scores:
        return Content(words.html("top-none"))
    blocks = []
    for with_computers in (False, True):
        rows = [score for score in scores if score.with_computers == with_computers]
        names = told_apart(words, [score.name for score in rows])
        lines = [
            f"{place}. {_top_line(words, inert(name), score)}"
            for place, (name, score) in enumerate(zip(names, rows, strict=True), 1)
        ]
        blocks.append([_kind(words, with_computers), *lines] if rows else [])
    return Content(paragraphs(words.html("top-heading"), *blocks, words.html("top-chance")))


def _kind(words: Words, with_computers: bool) -> str:
    return words.html("stats-kind", computers=yes_no(with_computers))


def _top_line(words: Words, name: str, score: Score) -> str:
    chance = round(score.fools_by_chance, 1)
    line = words.html("top-line", name=name, fools=score.fools, games=score.games, chance=chance)
    return (
        f"{line} · {words.html('top-forfeits', count=score.forfeits)}" if score.forfeits else line
    )


def _score_lines(words: Words, score: Score) -> list[str]:
    streak = "stats-streak-fool" if score.streak < 0 else "stats-streak-safe"
    return [
        _kind(words, score.with_computers),
        words.html(
            "stats-figures",
            games=score.games,
            fools=score.fools,
            chance=round(score.fools_by_chance, 1),
            first=score.first_out,
            best=score.best_streak,
            worst=score.worst_streak,
        ),
        words.html(streak, count=abs(score.streak)) if score.streak else "",
        words.html("stats-epaulettes", count=score.epaulettes) if score.epaulettes else "",
        words.html("stats-forfeits", count=score.forfeits) if score.forfeits else "",
    ]
