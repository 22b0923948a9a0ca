"""Sound rules of thumb."""

from durak_bot.rules import PASS, TAKE, Move, MoveKind, View


def normal_move(view: View) -> Move:
    singles = sorted(
        (move for move in view.legal if len(move.played) == 1),
        key=lambda move: move.played[0].cost(view.trump),
    )
    if view.seat == view.defender:
        for move in singles:
            if move.kind == MoveKind.TRANSFER and move.cards[0].suit != view.trump:
                return move
        beats = [move for move in singles if move.kind == MoveKind.BEAT]
        return beats[0] if {move.cards[0] for move in beats} == set(view.unbeaten) else TAKE
    if PASS in view.legal and view.stock_size and singles[0].cards[0].suit == view.trump:
        return PASS
    return singles[0]
