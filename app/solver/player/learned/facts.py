"""A feature of the policy is four small facts in one byte."""

from app.solver.jit import inner

Features = tuple[int, ...]


@inner
def facts(first: int, second: int, third: int, fourth: int) -> int:
    """Each counts up to three."""
    return min(first, 3) << 6 | min(second, 3) << 4 | min(third, 3) << 2 | min(fourth, 3)


@inner
def graded(number: int) -> int:
    """None, one, two or three, more."""
    return min(number, 2) + (number > 3)
