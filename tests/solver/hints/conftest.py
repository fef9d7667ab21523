import pytest

from app.solver.hints import advice, lookahead
from app.solver.hints.sampling import estimates, poker, sampler
from app.solver.hints.sampling.styles import style_for


@pytest.fixture
def few_samples(monkeypatch):
    """Weaker but quicker hints, for what must hold however well they play."""

    def weaker(game):
        style = style_for(game)
        return style and style._replace(
            nodes=512, most_ways=min(style.most_ways, 4), steps=1000, samples=4
        )

    for module in (advice, estimates):
        monkeypatch.setattr(module, "style_for", weaker)
    monkeypatch.setattr(advice, "_COMPILED_STATES", 10_000)
    monkeypatch.setattr(lookahead, "_PLAIN_STATES", 200)
    monkeypatch.setattr(sampler, "_THOROUGH_NODES", 1024)
    monkeypatch.setattr(poker, "_SAMPLES", 20)
