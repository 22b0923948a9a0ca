"""The words and the picture of a puzzle, or of a mistake that is tried again."""

from dataclasses import replace

from durak_bot.coach import Puzzle
from durak_bot.coach.puzzles import GRADES
from durak_bot.language.words import Words, yes_no
from durak_bot.rules import Card, Game, MoveKind, view
from durak_bot.table.deal import Event
from durak_bot.table.practice import Practice

from . import prompts
from .coaching import move_text, own_cards, reason_text
from .names import bare_seat_names, inert, tidy
from .narration import picture_labels
from .picture import Scene


def puzzle_title(words: Words, puzzle: Puzzle, is_solved: bool = False) -> str:
    number, solved = str(puzzle.number), yes_no(is_solved)
    return words.html("puzzle-title", number=number, grade=puzzle.grade, most=GRADES, solved=solved)


def puzzle_scene(words: Words, puzzle: Puzzle) -> Scene:
    game, names = puzzle.game, (words.plain("someone"), words.plain("computer"))
    return Scene(view(game, 0), names, picture_labels(words), layout="open", hands=hands(game))


def hands(game: Game) -> tuple[tuple[Card, ...], ...]:
    return tuple(view(game, seat).hand for seat in range(game.players))


class Tutor:
    """Tells an attempt to the player who makes it. Every text is HTML."""

    def __init__(self, words: Words, practice: Practice) -> None:
        self.words, self.practice = words, practice
        self.attempt, self.exercise = practice.attempt, practice.attempt.exercise
        self.is_open = self.exercise.goal is not None
        names = [*bare_seat_names(words, practice.table)] if practice.table else [""] * 2
        names = [name or words.plain("computer") for name in names]
        names[self.exercise.seat] = words.plain("you")
        self.names = tuple(names)

    def title(self) -> str:
        if puzzle := self.practice.puzzle:
            return puzzle_title(self.words, puzzle, self.practice.was_solved)
        return self.words.html("retry-title", bout=self.exercise.game.bout)

    def story(self) -> str:
        """The player's last move, and the answers to it."""
        if (first := self.attempt.last_turn) is None or not self.is_open:
            return ""
        first += self.attempt.is_just_shown or self.attempt.slip == first  # the verdict names it
        return " ".join(filter(None, map(self.deed, range(first, len(self.attempt.moves)))))

    def deed(self, index: int) -> str:
        words, game, move = self.words, self.attempt.games[index], self.attempt.moves[index]
        seat = self.exercise.mover(game)
        who = {"name": inert(self.names[seat]), "you": yes_no(seat == self.exercise.seat)}
        if (event := Event.of(game, seat, move)) is None:
            has_ended = not (game.taking or self.attempt.games[index + 1].table)
            return words.html("replay-beaten") if has_ended else ""
        attack = words.cards(move.cards[:1] if move.kind == MoveKind.BEAT else ())
        key = f"event-{event.kind.replace('_', '-')}"
        return words.html(key, cards=words.cards(own_cards(move)), attack=attack, **who)

    def verdict(self) -> str:
        """What is asked, or how the attempt stands."""
        words, attempt, goal = self.words, self.attempt, self.exercise.goal
        aim = "likely" if goal is None else goal.name.lower()
        if (last := attempt.last_turn) is None:
            return words.html("practice-task", aim="puzzle" if self.practice.puzzle else aim)
        index = last if attempt.slip is None else attempt.slip
        before = view(attempt.games[index], self.exercise.seat)
        move = move_text(words, before, attempt.moves[index], "move-made")
        if not self.is_open:
            return self._by_the_odds(move)
        if attempt.slip is not None:
            end = attempt.games[-1]
            how = "on" if not end.is_over else "fool" if end.fools else "draw"
            return words.html("practice-wrong", move=move, aim=aim, how=how)
        done = words.html("practice-done", shown=yes_no(attempt.was_shown), aim=aim)
        if attempt.is_just_shown:
            shown = words.html(
                "practice-shown", move=move_text(words, before, attempt.moves[index])
            )
            return f"{shown} {done}" if attempt.is_over else shown
        return done if attempt.is_over else words.html("practice-right", aim=aim)

    def prompt(self) -> str:
        seen = self.attempt.seen
        if self.attempt.is_over:
            return ""
        return prompts.to_do(self.words, seen, inert(self.names[seen.defender]))

    def scene(self) -> Scene:
        attempt, person, names = self.attempt, self.practice.person, list(self.names)
        names[self.exercise.seat] = tidy(person.name) or self.words.plain("someone")
        labels = picture_labels(self.words)
        scene = Scene(attempt.seen, tuple(names), labels, four_colours=person.four_colours)
        if self.is_open and attempt.seen.is_over:
            return scene
        if self.is_open:
            return replace(scene, layout="open", hands=hands(attempt.games[-1]))
        cards = own_cards(attempt.moves[0]) if attempt.moves else ()
        played, better = ((), cards) if attempt.slip is None else (cards, ())
        return replace(scene, layout="strip", played=played, better=better)

    def _by_the_odds(self, move: str) -> str:
        words, attempt, mistake = self.words, self.attempt, self.exercise.mistake
        if attempt.was_shown and mistake:
            reason = reason_text(words, [*map(inert, self.names)], mistake.reason)
            better = move_text(words, attempt.seen, mistake.better)
            return words.html("review-better", move=better, reason=reason)
        return words.html("practice-likely", move=move, right=yes_no(attempt.slip is None))
