"""A solver process: takes jobs on standard input, and ends when the server does."""

import gc
import os
import pickle
import sys
from contextlib import suppress
from typing import BinaryIO, Literal

from app.rules.games import stored_game
from app.solver.compiling import has_saved_code

MOST_MEMORY = 1536 * 1024 * 1024
Kind = Literal["progress", "done", "last"]


def _serve(jobs: BinaryIO, answers: BinaryIO) -> None:
    def send(kind: Kind, value: object) -> None:
        answers.write(pickle.dumps((kind, value)))

    while True:
        job, game_id, options, arguments = pickle.load(jobs)
        game = stored_game(game_id, options)
        result = job(game, lambda share: send("progress", share), *arguments)
        # The compiler never gives its memory back, so this process asks to be replaced.
        send("last" if has_saved_code() else "done", result)


def _keep_out_of_the_way(niceness: int) -> None:
    if sys.platform != "win32":
        import resource

        os.nice(niceness)
        # Some systems refuse the limit; the solver's own table sizes still bound it there.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))


if __name__ == "__main__":
    _keep_out_of_the_way(int(sys.argv[1]))
    # Loading numba and compiling make a great many objects that are not garbage.
    gc.set_threshold(20_000, 20, 20)
    # Anything that a library prints must not land among the answers.
    pipe = os.fdopen(os.dup(sys.stdout.fileno()), "wb", buffering=0)
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    with suppress(EOFError, BrokenPipeError):
        _serve(sys.stdin.buffer, pipe)
