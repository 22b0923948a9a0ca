"""Playing a puzzle, or a mistake again. It touches no table, tally or rating."""

import re
from dataclasses import replace
from functools import partial

from durak_bot.coach import exercises, puzzle
from durak_bot.coach.exercises import UNTRIED, Attempt, Exercise, TooLarge
from durak_bot.computer import SearchUnavailable
from durak_bot.rules import Move
from durak_bot.store import puzzles as solved_puzzles
from durak_bot.table.practice import TODAY, Practice, puzzle_subject
from durak_bot.table.refusals import Cause, Refusal
from durak_bot.table.rights import Actor
from durak_bot.table.seats import Person

from .. import queries
from ..actions import Service
from . import puzzles, records, reviews


async def find(service: Service, person: Person, subject: str, attempt: str = UNTRIED) -> Practice:
    await queries.require_welcome(service, person.id, None)
    if subject == TODAY:
        practice = await _puzzle(service, person, puzzles.today(service.clock))
    elif found := re.fullmatch("p([0-9]{1,9})", subject):
        practice = await _puzzle(service, person, int(found[1]))
    elif found := re.fullmatch("m([0-9]{1,15})-([0-9]{1,3})", subject):
        practice = await _mistake(service, person, subject, int(found[1]), int(found[2]))
    else:
        raise Refusal(Cause.STALE)
    try:
        return replace(practice, attempt=Attempt.read(practice.attempt.exercise, attempt))
    except ValueError:
        raise Refusal(Cause.STALE) from None


async def play(service: Service, actor: Actor, practice: Practice, move: Move | None) -> Practice:
    """The move and the answers to it. With None, the coach shows the right one."""
    before = practice.attempt
    if not (move in before.legal if move else before.rewound().legal):
        raise Refusal(Cause.STALE)
    try:
        attempt = await service.thinker.aside.run(partial(exercises.play, before, move))
    except SearchUnavailable:
        raise Refusal(Cause.COACH_BUSY) from None
    except TooLarge:
        raise Refusal(Cause.TOO_LARGE_TO_JUDGE) from None
    except ValueError:
        raise Refusal(Cause.STALE) from None
    if practice.puzzle and attempt.is_solved:
        await service.perform(puzzles.note_solved(actor, practice.puzzle.number))
        return replace(practice, attempt=attempt, was_solved=True)
    return replace(practice, attempt=attempt)


async def _puzzle(service: Service, person: Person, number: int) -> Practice:
    today = puzzles.today(service.clock)
    if not 1 <= number <= today:
        raise Refusal(Cause.NO_PUZZLE, last=str(today))
    async with service.database.read() as connection:
        solved = await solved_puzzles.solved_by(connection, person.id)
    earlier = next((other for other in range(number - 1, 0, -1) if other not in solved), None)
    attempt = Attempt(Exercise.of_puzzle(found := puzzle(number)))
    return Practice(puzzle_subject(number), attempt, person, found, number in solved, earlier)


async def _mistake(
    service: Service, person: Person, subject: str, table_id: int, place: int
) -> Practice:
    game = await records.past_game(service, table_id, person.id)
    mistakes = await reviews.kept(service, person.id, table_id) or []
    if not 1 <= place <= len(mistakes):
        raise Refusal(Cause.STALE)
    exercise = Exercise.of_mistake(game.record, game.table.position(game.seat), mistakes[place - 1])
    table = service.view(game.table, game.seat)
    return Practice(subject, Attempt(exercise), person, table=table)
