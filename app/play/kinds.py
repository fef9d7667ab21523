"""The kinds of contest: what players read of each, and how the API names them."""

from enum import StrEnum
from typing import NamedTuple

from app import clock
from app.messages import _
from app.play.contest import Contest
from app.play.state import StoredGame


class Kind(StrEnum):
    DAILY = "daily"
    # Today's daily deal again, after a lost first try.
    RETRY = "retry"
    RACE = "race"
    CHALLENGE = "challenge"
    CLUB = "club"


class Words(NamedTuple):
    name: str
    # Its page, with a place for its subject; and the button that leads there.
    path: str
    see: str
    giving_up: str = _("It ends with the score as it stands, and there is no second try.")
    secret: str = _("This deal stays secret until the game is finished.")
    review_opens: str = _("Its review and its record open when the game is over.")
    over: str = _("This contest is over.")


NO_CONTEST = Words("", "/", _("All games"), _("It ends with the score as it stands."))
_DAILY = Words(
    _("Daily deal"),
    "/daily",
    _("See the daily deals"),
    _("You can then try it again with hints, but only your first try stands on the leaderboard."),
    review_opens=_("Its review and its record open when the day is over."),
)
_WORDS: dict[str, Words] = {
    Kind.DAILY: _DAILY,
    Kind.RETRY: _DAILY._replace(
        name=_("Daily deal, another try"), giving_up=_("You can then try this deal again.")
    ),
    Kind.RACE: Words(
        _("Race"),
        "/races/{}",
        _("See the race"),
        _("Whoever gives up cannot win the race, and there is no second try."),
        _("This deal stays secret until the race is over."),
        _("Its review and its record open when the race is over."),
        _("The race is over."),
    ),
    Kind.CHALLENGE: Words(_("Challenge"), "/challenges/{}", _("Compare results")),
    Kind.CLUB: Words(
        _("Club deal"),
        "/clubs/{}",
        _("Back to the club"),
        secret=_("This deal stays secret until the round is over."),
        review_opens=_("Its review and its record open when the round is over."),
        over=_("The round is over."),
    ),
}


def words_for(contest: Contest | None) -> Words:
    if contest is None:
        return NO_CONTEST
    words = _WORDS[contest.kind]
    return words._replace(path=words.path.format(contest.subject))


def why_secret(contest: Contest | None) -> str:
    if not (contest and contest.is_secret):
        return NO_CONTEST.secret
    if contest.kind in (Kind.DAILY, Kind.RETRY):
        zone = clock.zone_name()
        return _("This deal stays secret until the day is over (midnight {zone}).", zone=zone)
    return _WORDS[contest.kind].secret


def contest_fields(game: StoredGame) -> dict[str, object]:
    """What a Game and a Summary of the API both say of its contest."""
    contest = game.contest
    kind, subject = (contest.kind, contest.subject) if contest else (None, None)
    return {
        "contest": contest and _in_brief(contest),
        "day": game.deal_day if contest else None,
        "past_day": None if contest else game.deal_day,
        "retry": kind == Kind.RETRY,
        "race_id": subject if kind == Kind.RACE else None,
        "challenge_id": subject if kind == Kind.CHALLENGE else None,
    }


def _in_brief(contest: Contest) -> dict[str, object]:
    words = words_for(contest)
    return {
        "kind": contest.kind,
        "name": words.name,
        "path": words.path,
        "closes_at": contest.closes_at,
        "live": contest.live,
        "one_try": contest.one_try,
    }
