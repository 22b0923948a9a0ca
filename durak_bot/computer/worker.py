"""The search process: pickled questions come in, and a line for each answer goes out."""

import os
import pickle
import signal
import sys
import threading
from queue import SimpleQueue
from random import Random
from typing import NoReturn

from durak_bot.rules import View

from .levels import choose_move

Question = tuple[int, View, int]  # its number, the position, a seed


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    try:
        while True:
            number, view, seed = questions.get()
            move = choose_move(view, "hard", Random(seed))
            os.write(sys.stdout.fileno(), b"%d %d\n" % (number, view.legal.index(move)))
    except BrokenPipeError:
        os._exit(0)


def _listen(questions: SimpleQueue[Question]) -> NoReturn:
    """The pipe closes however the parent ends, and that ends this process, even in mid-search."""
    # Not sys.stdin: a thread that holds its lock would abort the interpreter's own exit.
    pipe = os.fdopen(sys.stdin.fileno(), "rb", closefd=False)
    try:
        while True:
            questions.put(pickle.load(pipe))
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
