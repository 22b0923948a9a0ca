"""Solving a puzzle by its buttons, with the second solver for a brain."""

from durak_bot.coach import puzzle
from durak_bot.coach.exercises import Attempt, Exercise
from simulation.minimax import WIN, Minimax


def move_keys(message):
    """Each with whether it keeps the win."""
    found = []
    for key in message.buttons:
        verb, *fields = key.data.split(":")
        if verb == "try" and (place := int(fields[2])):
            attempt = Attempt.read(Exercise.of_puzzle(puzzle(int(fields[0][1:]))), fields[1])
            result = Minimax(0, 10**6).after(attempt.games[-1], attempt.legal[place - 1])
            found.append((key, result == WIN))
    return found


async def make_move(world, person, message, is_right=True):
    key = next(key for key, wins in move_keys(message) if wins == is_right)
    return await world.tap(person, message, key)


async def solve(world, person, message):
    while move_keys(message):
        await make_move(world, person, message)
    return message
