"""The questions before giving up, kicking and stopping. Each says what the verdict would be."""

from durak_bot.language.words import Words, yes_no
from durak_bot.table.previews import Departure, Previews
from durak_bot.table.view import TableView

from .names import seat_names


def giving_up(words: Words, table: TableView, own: Departure, is_shared: bool = False) -> str:
    """`is_shared` where others read it too."""
    name, placing = seat_names(words, table)[own.position], own.placing
    round_ = table.tournament
    has_next_round = round_ and not round_.is_final and round_.round < round_.rounds
    lines = [
        words.html("give-up-confirm", name=name, shared=yes_no(is_shared)),
        words.html("give-up-cost", lost=yes_no(placing.is_fool), rated=yes_no(placing.is_rated)),
        words.html("departure-next", ends=yes_no(own.ends_game)),
        words.html("give-up-tournament") if has_next_round and placing.is_fool else "",
    ]
    return " ".join(filter(None, lines))


def kicking(words: Words, table: TableView, previews: Previews, has_choice: bool) -> list[str]:
    if not has_choice:
        return [words.html("no-kick-only-away" if table.game else "kick-nobody")]
    names = seat_names(words, table)
    costs = [
        words.html(
            "kick-cost",
            name=names[kick.position],
            lost=yes_no(kick.placing.is_fool),
            rated=yes_no(kick.placing.is_rated),
        )
        + f" {words.html('departure-next', ends=yes_no(kick.ends_game))}"
        for kick in previews.kicks
    ]
    return [words.html("kick-whom"), *costs]


def stopping(words: Words, table: TableView, previews: Previews) -> list[str]:
    names, judged = seat_names(words, table), previews.stop
    counts = any(placing.place is not None for placing in judged)
    lines = [words.html("stop-confirm", counts=yes_no(counts))]
    if counts:
        people = [(i, placing) for i, placing in enumerate(judged) if not table.seats[i].level]
        safe = [(i, placing) for i, placing in people if placing.is_tallied and not placing.is_fool]
        behind = [i for i, own in safe if any(other.is_ahead_of(own) for other in judged)]
        groups = {
            "fool": [i for i, placing in people if placing.is_fool],
            "safe": [i for i, _ in safe if i not in behind],
            "behind": behind,
            "uncounted": [i for i, placing in people if not placing.is_tallied],
            "rated": [i for i, placing in people if placing.is_rated],
        }
        lines += [
            words.html("stop-verdict", how=how, names=", ".join(names[i] for i in group))
            for how, group in groups.items()
            if group
        ]
    teams, voters = yes_no(table.rules.teams), zip(names, table.seats, strict=True)
    if voter := next((name for name, seat in voters if seat.wants_stop), None):
        lines.append(words.html("stop-needs-second", name=voter, teams=teams))
    elif previews.stop_takes_another:
        lines.append(words.html("stop-takes-two", teams=teams))
    return lines
