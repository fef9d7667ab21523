"""Jobs for the solver pool that misbehave on purpose."""

import os
import time


def describe_process(game, report):
    print("a library chatters")
    report(0.5)
    return os.getpid(), os.nice(0), game.id


def crash(game, report):
    os._exit(1)


def sleep(game, report, seconds):
    time.sleep(seconds)


def allocate(game, report, size):
    return len(bytearray(size))


def use_a_kernel(game, report):
    from app.solver.jit import kernel

    kernel(_double)(2)
    return os.getpid()


def _double(number):
    return 2 * number
