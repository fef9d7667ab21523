"""Every page in every state that looks different: first on a new server, then on a busy one."""

from datetime import timedelta

from tests.browser.pages.people import Person, open_race, race_game, today

MARKUP, FORMULA, HEBREW = "<b>x</b>", "=1+1", "שלום עולם"
LONGEST = "W" * 32
EMPTY = [
    "/",
    "/rules",
    "/rules/klondike",
    "/leaderboard",
    "/leaderboard?game=klondike",
    "/stats",
    "/history",
    "/account",
    "/pair#ABCD2345",
    "/daily",
    "/daily/golf",
    "/awards",
    "/races",
    "/nowhere",
]


def fill(server):
    """Scenes by name: who is looking, and at what."""
    me, rival, far, wide = (Person(server, name) for name in (MARKUP, FORMULA, HEBREW, LONGEST))
    guest = Person(server)
    lobby, running, over = (open_race(me, rival, far, wide) for _ in range(3))
    for race in (running, over):
        me.post(f"{race}/start")
    for person in (me, rival, far, wide, me):
        lost = person.lose(person.deal())
        if person is not me:
            person.lose(person.post("/api/daily", game="golf"))
    me.win(me.deal(winnable=True))
    me.win(me.post("/api/daily", game="golf"))
    me.post("/api/daily", game="tripeaks")
    me.play(me.deal("klondike", options={"draw": "3"}), ["draw"])
    challenge = me.post(f"/api/games/{lost['id']}/challenge")["id"]
    rival.lose(rival.post(f"/api/challenges/{challenge}/accept"))
    game = race_game(me, running)
    me.play(game, me.line(game)[:20])
    me.win(race_game(me, over))
    yesterday = today(me) - timedelta(days=1)
    return {
        "lobby": (me, "/"),
        "rules": (me, "/rules/poker"),
        "leaders": (me, "/leaderboard?game="),
        "high scores": (me, "/leaderboard?game=golf&deals=random"),
        "win rates": (me, "/leaderboard?game=golf&deals=random&by=win_rate"),
        "all statistics": (me, "/stats"),
        "statistics": (me, "/stats?game=golf"),
        "history": (me, "/history"),
        "account": (me, "/account#pair"),
        "guest": (guest, "/account"),
        "pair": (me, "/pair#ABCD2345"),
        "daily": (me, "/daily"),
        "past day": (me, f"/daily?day={yesterday}"),
        "daily board": (me, "/daily/golf"),
        "awards": (me, "/awards"),
        "races": (me, "/races"),
        "race lobby": (me, lobby.removeprefix("/api")),
        "race running": (guest, running.removeprefix("/api")),
        "race over": (rival, over.removeprefix("/api")),
        "challenge sent": (me, f"/challenges/{challenge}"),
        "challenge offered": (guest, f"/challenges/{challenge}"),
        "challenge over": (rival, f"/challenges/{challenge}"),
    }
