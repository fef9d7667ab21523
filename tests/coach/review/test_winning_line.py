import pytest

from app.coach.review.findings import continuation_of
from app.coach.review.winning_line import follow, moves_in
from app.rules.autoplay import Autoplay
from app.rules.history import History
from app.rules.record import read_record
from tests.support.wins import WINS


@pytest.mark.parametrize("file", sorted(WINS.glob("*.txt")), ids=lambda file: file.stem)
def test_a_winning_line_is_followed_under_each_autoplay(file):
    record = read_record(file.read_text())
    game, start = record.history.game, record.history.game.start(record.seed)
    win = [move for entry in record.log for move in (entry.action, *entry.automatic) if move]
    for autoplay in Autoplay:
        strides = follow(game, start, win, autoplay)
        history = History.deal(game, record.seed)
        played = [str(history.request(stride.move, autoplay)) for stride in strides]
        assert played == list(map(str, strides))
        if autoplay is not Autoplay.ACES or getattr(game.stock, "cards", 1) == 1:
            assert history.status == "won"
        # What was fitted to one setting can be fitted to another.
        line = moves_in(strides) if history.status == "won" else win
        assert continuation_of(game, 0, start, line, Autoplay.SAFE).autoplay is Autoplay.SAFE
