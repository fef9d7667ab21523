"""The statistics page."""

from sqlalchemy import update

from app.db.tables import games, reviews
from app.standings import variants
from tests.support.pages import html_of, text_of


def lose(player, game="golf", **choices):
    return player.play(player.deal(game, **choices), "draw", "resign")


def change(site, statement):
    with site.database.writing() as connection:
        connection.execute(statement)


def test_options_and_levels_have_win_rates_of_their_own(site, ann, bob, monkeypatch):
    site.keep_winnable_ready("golf")
    easy, hard = ann.win(ann.deal("golf", winnable=True)), lose(ann)
    for game, level in ((easy, "easy"), (hard, "hard")):
        change(site, update(games).filter_by(id=game["id"]).values(level=level))
    for suits in "144":
        lose(ann, "spider", options={"suits": suits})
    ann.deal("spider", options={"suits": "2"})
    lose(bob)
    golf = "Golf 2 1 50% Easy 1 1 100% Hard 1 0 0%"
    spider = "Spider 3 0 0% One suit · No level 1 0 0% Four suits · No level 2 0 0%"
    assert f"{spider} {golf}" in text_of(ann, "/stats")
    page = text_of(ann, "/stats?game=golf")
    assert (golf in page, "One suit" in page, "cover your last" in page) == (True, False, False)

    monkeypatch.setattr(variants, "LOOKED_AT", 1)
    page = text_of(ann, "/stats?game=golf")
    assert ("Golf 2 1 50% Hard 1 0 0%" in page, "cover your last" in page) == (True, True)


def test_charts_wait_for_ten_games_and_the_last_ten_show_a_change(site, ann):
    def charts():
        page = html_of(ann, "/stats?game=golf")
        return [name for name in ("Win rate", "Scores", "Mistakes") if f"{name} over time" in page]

    def review(game):
        number = next(row.number for row in site.rows(games) if row.id == game["id"])
        found = {"claimed_at": 0, "progress": 1, "chance": 0.5, "mistakes": 1}
        change(site, reviews.insert().values(game_number=number, **found))

    site.keep_winnable_ready("golf")
    review(ann.win(ann.deal("golf", winnable=True)))
    for _ in range(8):
        review(lose(ann))
    assert charts() == []
    review(lose(ann))
    assert charts() == ["Win rate", "Scores", "Mistakes"]
    assert "It ends at 10%" in html_of(ann, "/stats")
    assert "of the last 10" not in text_of(ann, "/stats")
    lose(ann)
    assert "You won 0 of the last 10. 11 1 9%" in text_of(ann, "/stats")
