"""Make the puzzles, or have the second solver confirm them.

    python -m simulation.puzzles make
    python -m simulation.puzzles check

With its defaults, `make` writes the file that ships in durak_bot/coach/puzzles.txt. They are leads
from games between `normal`s, at which `normal` throws away a forced win.
"""

import argparse
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from tqdm import tqdm

from durak_bot.coach.defence import Defence
from durak_bot.coach.proofs import Result
from durak_bot.coach.puzzles import GRADES, PUZZLES_FILE, Puzzle, read_puzzle
from durak_bot.computer.bits import to_bits
from durak_bot.computer.endgame import Prover
from durak_bot.computer.memory import Memory
from durak_bot.computer.normal import normal_play, play_on
from durak_bot.computer.position import Position, to_play
from durak_bot.rules import Card, Rules, format_cards, full_deck, legal_moves, view
from simulation.arena import shuffled_deal
from simulation.minimax import WIN, Minimax

WEEKS = 113
# In both hands. Each game is searched for one size, and the small ones are rare.
CARDS = (6, 6, 6, 6, 8, 8, 8, 10)
FEWEST_LEADS = 3
FEWEST_DECISIONS = 3
ENOUGH_POSITIONS = 10**7


def endings(seed: int) -> Iterator[str]:
    """Lines without their solutions, at most one from a game, that `normal` would not win."""
    met = set()
    for number in count():
        rng = Random(f"puzzles {seed} {number}")
        game, size = shuffled_deal(2, Rules(), rng), rng.choice(CARDS)
        memory = Memory(view(game, game.attacker))
        position = memory.imagine(rng.sample(memory.unseen, len(memory.unseen)))
        while not position.is_over:
            hands = position.hands[position.attacker], position.hands[position.defender]
            is_fit = sum(hands).bit_count() == size and hands[0].bit_count() >= FEWEST_LEADS
            if is_fit and not position.stock and hands not in met and has_one_idea(position):
                met.add(hands)
                held = (format_cards(cards_of(hand, game.trump_card)) for hand in hands)
                yield "|".join((str(game.trump_card), *held, ""))
                break
            play_on(position, 1)


def cards_of(bits: int, trump_card: Card) -> list[Card]:
    return [card for card in full_deck() if to_bits([card], trump_card.suit) & bits]


def has_one_idea(position: Position) -> bool:
    """One card wins as the lead, `normal` leads another, and the win takes some finding."""
    prover = Prover(position, ENOUGH_POSITIONS, is_late=lambda: False)
    if prover.can_force(position.after(normal_play(position)), draw_will_do=False):
        return False
    wins = (play for play in position.options() if prover.can_force(position.after(play), False))
    if len(list(islice(wins, 2))) != 1:
        return False
    return Defence(prover, position.mover).decisions(position, Result.WIN) >= FEWEST_DECISIONS


def solved(line: str) -> tuple[tuple[int, int], str] | None:
    """Its difficulty and its whole line. None if a lead of several cards wins without the one."""
    game = read_puzzle(1, line).game
    position = Memory(view(game, 0)).imagine()
    prover = Prover(position, ENOUGH_POSITIONS, is_late=lambda: False)
    afters = {move: position.after(to_play(move, game.trump)) for move in legal_moves(game, 0)}
    wins = [move for move, after in afters.items() if prover.can_force(after, draw_will_do=False)]
    if not set.intersection(*(set(move.cards) for move in wins)):
        return None
    return difficulty(position, prover), line + ",".join(map(str, wins))


def difficulty(position: Position, prover: Prover) -> tuple[int, int]:
    """The cards to think of, the decisions, and twice those that `normal` gets wrong."""
    seat, cards = position.mover, sum(position.hands).bit_count()
    defence, traps = Defence(prover, seat), 0
    decisions = defence.decisions(position, Result.WIN)
    while not position.is_over:
        if position.mover != seat:
            position = position.after(defence.answer(position))
            continue
        habit = position.after(normal_play(position))
        afters = (habit, *map(position.after, position.options()))
        position = next(after for after in afters if prover.can_force(after, draw_will_do=False))
        traps += position is not habit
    return cards + decisions + 2 * traps, cards


def make(weeks: int, seed: int) -> list[str]:
    found = islice(filter(None, map(solved, endings(seed))), weeks * GRADES)
    lines = [line for _, line in sorted(tqdm(found, total=weeks * GRADES, unit=" puzzles"))]
    grades = [lines[grade * weeks : (grade + 1) * weeks] for grade in range(GRADES)]
    rng = Random(seed)
    shuffled = [rng.sample(grade, weeks) for grade in grades]
    return [line for week in zip(*shuffled, strict=True) for line in week]


def is_confirmed(puzzle: Puzzle) -> bool:
    """By plain minimax on the rules engine, over every first move."""
    game, solver = puzzle.game, Minimax(0, ENOUGH_POSITIONS)
    wins = [move for move in legal_moves(game, 0) if solver.after(game, move) == WIN]
    return bool(wins) and set(wins) == set(puzzle.solutions)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=("make", "check"))
    parser.add_argument("--weeks", type=int, default=WEEKS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--file", type=Path, default=PUZZLES_FILE)
    options = parser.parse_args()
    if options.mode == "make":
        options.file.write_text("\n".join(make(options.weeks, options.seed)) + "\n", "utf-8")
        return 0
    lines = options.file.read_text("utf-8").splitlines()
    puzzles = [read_puzzle(number, line) for number, line in enumerate(lines, 1)]
    refuted = [puzzle.number for puzzle in tqdm(puzzles) if not is_confirmed(puzzle)]
    print(f"{len(puzzles) - len(refuted)} of {len(puzzles)} confirmed", *refuted)
    return 1 if refuted else 0


if __name__ == "__main__":
    sys.exit(main())
