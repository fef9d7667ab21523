import pytest

from app.solver.player import plain, poker
from app.solver.player.learned import player


@pytest.fixture
def few_samples(monkeypatch):
    """Weaker but quicker hints, for what must hold however well they play."""
    for name, value in {"_STATES": 10_000, "_WIDTH": 4, "_VALUE_WIDTH": 4, "_SAMPLES": 4}.items():
        monkeypatch.setattr(player, name, value)
    monkeypatch.setattr(plain, "_PLAIN_STATES", 200)
    monkeypatch.setattr(poker, "_HINT_SAMPLES", 20)
