"""The search process: pickled calls come in, and a line for each answer goes out."""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue
from typing import NoReturn

Question = tuple[int, Callable[[], object]]  # its number, and the call to make


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    questions: SimpleQueue[Question] = SimpleQueue()
    threading.Thread(target=_listen, args=(questions,), daemon=True).start()
    try:
        while True:
            number, call = questions.get()
            # A line, so that a reader who gives up never leaves half an answer behind.
            print(number, pickle.dumps(_answer(call)).hex(), flush=True)
    except BrokenPipeError:
        os._exit(0)


def _answer(call: Callable[[], object]) -> object:
    try:
        return call()
    except ValueError as refusal:
        return refusal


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
