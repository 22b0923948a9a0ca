"""Who follows whom, worked out once for each set of players still in the game."""

from functools import cache
from typing import NamedTuple

Seats = tuple[int, ...]


class Seating(NamedTuple):
    holders: Seats  # the seats still in the game
    is_decided: bool  # no two of them are opponents; the other fields are then empty
    defender_of: dict[int, int]  # by attacker; it is also who leads after this seat has taken
    leader_after_defence: dict[int, int]  # by defender, who may have gone out
    throwers: dict[int, Seats]  # by attacker, in the order of their right
    drawers: dict[int, Seats]  # by attacker, in the order of drawing


@cache
def seating(players: int, out: int, teams: bool, who_throws: str) -> Seating:
    """`out` has a bit set for each seat that has left the game."""

    def clockwise(first: int) -> list[int]:
        seats = ((first + step) % players for step in range(players))
        return [seat for seat in seats if not out >> seat & 1]

    def are_opponents(one: int, other: int) -> bool:
        return (one - other) % 2 == 1 if teams else one != other

    holders = tuple(clockwise(0))
    is_decided = not any(are_opponents(holders[0], seat) for seat in holders)
    found = Seating(holders, is_decided, {}, {}, {}, {})
    if is_decided:
        return found
    for seat in range(players):
        order = clockwise(seat)
        found.defender_of[seat] = next(s for s in order if are_opponents(s, seat))
        found.leader_after_defence[seat] = next(
            s for s in order if not (teams and are_opponents(s, seat))
        )
    for attacker in holders:
        defender = found.defender_of[attacker]
        others = [seat for seat in clockwise(attacker) if seat != defender]
        neighbours = [attacker, found.defender_of[defender]]
        allowed = {"all": others, "neighbours": neighbours, "nobody": []}[who_throws]
        found.throwers[attacker] = tuple(
            seat for seat in others if are_opponents(seat, defender) and seat in allowed
        )
        found.drawers[attacker] = (*others, defender)
    return found
