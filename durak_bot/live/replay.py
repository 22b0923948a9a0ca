"""A finished game's replay and review, as pages that a player turns."""

from collections.abc import Sequence

from durak_bot.coach import Mistake
from durak_bot.language.words import Words
from durak_bot.rules import Card, View, view
from durak_bot.screens import coaching, endings
from durak_bot.screens.names import bare_seat_names
from durak_bot.screens.narration import Narrator
from durak_bot.service.coaching.records import PastGame
from durak_bot.table.practice import mistake_subject
from durak_bot.table.view import TableView

from .frames import Json, bout_roles, cards, lines, pairs, plain


def replay(words: Words, table: TableView, game: PastGame) -> list[Json]:
    narrator, bouts, pages = Narrator(words, table), game.record.bouts(), []
    for number, bout in enumerate(bouts, 1):
        seen, hands = coaching.laid_open(bout, narrator.game.seat)
        heading = words.html("replay-heading", number=number, count=len(bouts))
        story = [coaching.bout_story(words, table, bout, game.unasked)]
        story += endings.verdict(narrator) if number == len(bouts) else []
        marks = dict.fromkeys(cards(seen.table_cards), "spent")
        pages.append(_page(narrator, heading, story, seen, hands, marks))
    return pages


def review(words: Words, table: TableView, game: PastGame, mistakes: list[Mistake]) -> list[Json]:
    narrator = Narrator(words, table)
    if not mistakes:
        text = coaching.no_mistake(narrator, game.has_moved)
        return [{"heading": words.plain("review"), "lines": lines([text]), "position": None}]
    positions, pages = list(game.record.positions()), []
    for place, mistake in enumerate(mistakes, 1):
        seen = view(positions[mistake.number - 1], narrator.game.seat)
        heading, *story = coaching.mistake_lines(narrator, seen, mistakes, place)
        hands = [seen.hand if seat == seen.seat else () for seat in range(seen.players)]
        marks = dict.fromkeys(cards(coaching.own_cards(mistake.played)), "played")
        marks |= dict.fromkeys(cards(coaching.own_cards(mistake.better)), "better")
        page = _page(narrator, heading, story, seen, hands, marks)
        pages.append(page | {"subject": mistake_subject(table.id, place)})
    return pages


def _page(
    narrator: Narrator,
    heading: str,
    story: Sequence[str],
    seen: View,
    hands: Sequence[Sequence[Card]],
    marks: dict[str, str],
) -> Json:
    roles = bout_roles(seen) | dict.fromkeys(seen.out, "out")
    seats = [
        {"name": name, "role": roles.get(seat), "cards": seen.hand_sizes[seat], "hand": cards(hand)}
        for seat, (name, hand) in enumerate(
            zip(bare_seat_names(narrator.words, narrator.table), hands, strict=True)
        )
    ]
    trump = narrator.words.html(
        "trump-line", suit=seen.trump, card=seen.trump_card, stock=seen.stock_size
    )
    position = {"trump": plain(trump), "pairs": pairs(seen.table), "seats": seats, "marks": marks}
    return {"heading": plain(heading), "lines": lines(story), "position": position}
