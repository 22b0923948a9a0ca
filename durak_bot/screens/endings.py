"""The lines that tell how a game ended, in agreement with what was counted."""

from durak_bot.table.phases import Status

from .narration import Narrator


def verdict(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    quitters = [i for i, seat in enumerate(table.seats) if seat.gave_up]
    losers = [position for position in table.fools if position not in quitters]
    if table.status == Status.CLOSED:
        headline = [words.html("game-closed", why=table.closure or "stopped")]
    elif len(losers) > 1:
        headline = [words.html("fools", names=narrator.listed(losers))]
    elif losers:
        headline = [narrator.about("fool", losers[0])]
    elif not quitters:
        headline = [words.html("draw")]
    else:
        headline = [narrator.about("fool-gave-up", quitters.pop(0))]
    if worn := table.epaulettes:
        unbeaten = (pair.attack for pair in table.bouts[-1].end.table if not pair.defence)
        cards = words.cards(sorted(unbeaten, key=lambda card: card.rank)[: worn.number])
        headline.append(narrator.about("epaulettes", worn.position, count=worn.number, cards=cards))
    return [*headline, *(narrator.about("gave-up-too", position) for position in quitters)]


def series_line(narrator: Narrator) -> str:
    table = narrator.table
    if table.series_games < 2:
        return ""
    named = zip(narrator.names, table.seats, strict=True)
    score = " · ".join(f"{name}\u00a0{seat.series_fools}" for name, seat in named)
    return narrator.words.html("series", count=table.series_games, score=score)


def tally_lines(narrator: Narrator) -> list[str]:
    words, table = narrator.words, narrator.table
    lines = []
    for name, seat in zip(narrator.names, table.seats, strict=True):
        if seat.tally:
            lines.append(
                words.html("tally", name=name, fools=seat.tally.fools, games=seat.tally.games)
            )
        elif seat.is_gone and not seat.gave_up:
            lines.append(words.html("tally-gone", name=name, why=seat.standing))
    with_computers = any(seat.level for seat in table.seats)
    heading = words.html("tally-heading-computers" if with_computers else "tally-heading")
    return [heading, *lines] if lines else []


def rematch_line(narrator: Narrator) -> str:
    call, seats = narrator.table.rematch, narrator.table.seats
    if call is None or not call.awaited:
        return ""
    accepted, awaited = (
        narrator.listed([i for i, seat in enumerate(seats) if seat.key in keys])
        for keys in (call.accepted, call.awaited)
    )
    return narrator.words.html("rematch-call", accepted=accepted or "…", awaited=awaited)
