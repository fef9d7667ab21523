import pytest

from app.solver.hints.sampling import choice, poker


@pytest.fixture
def few_samples(monkeypatch):
    """Weaker but quicker hints, for what must hold however well they play."""
    for game, style in choice.STYLES.items():
        monkeypatch.setitem(choice.STYLES, game, style._replace(moves=2000, samples=4))
    monkeypatch.setattr(poker, "_SAMPLES", 20)
