import httpx

from app.db.tables import players
from app.rules.record import MAX_RECORD_BYTES
from app.web.limits import MAX_BODY_BYTES
from tests.support.client import ok, refusal

BAD_GAMES = {
    b'{"game": "chess"}': "Choose from klondike",
    b'{"game": "golf", "options": {"draw": "3"}}': "Its options are wrap",
    b'{"game": "golf", "options": {"wrap": "maybe"}}': "Choose from no, queens, yes",
    b'{"game": "golf", "seed": "0"}': "from 1 to 8589934591",
    b'{"game": "golf", "seed": ""}': "is not a deal number or a board",
    b'{"game": "golf", "seed": "AC AC"}': "too often: AC",
    b'{"game": "golf", "seed": true}': '"seed"',
    b'{"game": "golf", "autoplay": "all"}': "'safe', 'aces', 'off' or 'classic'",
    b'{"game": "golf", "score": 99}': '"score" is not a field',
    b'{"game": "\\ud800"}': '"game"',
    b'{"game": "golf", "\\ud800": 1}': "",
    b'{"game": "golf\\u0000"}': "There is no game",
    b'{"game": "golf"': "not valid JSON",
    b'{"game": "\xff"}': "not valid JSON",
    b'{"game": "golf", "seed": 1' + b"0" * 5000 + b"}": "not valid JSON",
    b"{}": '"game" is missing',
    b"[]": "must be a JSON object",
    b"": "must be a JSON object",
    b"[" * 5000: "nested at most",
    b'{"a":' * 9 + b"0" + b"}" * 9: "nested at most",
    b'{"a":' * 7 + b"[" + b"0," * 200 + b"0]" + b"}" * 7: "is missing",
    b'{"a":[' + b"[]," * 200 + b"[]]}": "is missing",
    b"{" + b'"a":"{:",' * 101: "at most 100 fields",
}


def test_bad_input_is_refused_with_its_cause_and_makes_no_player(site, ann):
    for body, cause in BAD_GAMES.items():
        response = ann.post("/games", content=body, headers={"Content-Type": "application/json"})
        assert response.status_code in (400, 422), body
        assert cause in response.json()["error"]["message"], body
    assert site.rows(players) == []


def test_json_is_read_whatever_type_it_is_sent_as(ann):
    for kind in (None, "application/x-www-form-urlencoded", "text/plain;charset=UTF-8"):
        headers = {"Content-Type": kind} if kind else {}
        ok(ann.post("/games", content=b'{"game": "golf"}', headers=headers), 201)


def test_unknown_addresses_and_methods_get_the_same_kind_of_error(site, ann):
    refusal(ann.get("/nothing"), 404, "not_found")
    refusal(ann.get("/games/%00"), 404, "not_found")
    refusal(ann.put("/games"), 405, "wrong_method")
    refusal(ann.post("/pairings", headers={"Host": "a" * 4000}), 422, "bad_host")
    assert "text/html" in ann.get(f"{site.url}/nothing").headers["content-type"]


def test_long_bodies_are_refused_whether_or_not_they_say_so(ann):
    assert "16 KB" in refusal(ann.post("/games", content=b" " * (MAX_BODY_BYTES + 1)), 413)
    refusal(ann.post("/games", content=iter([b" " * MAX_BODY_BYTES, b"{}"])), 413, "too_large")
    padded = b"Game: golf\nSeed: 1\n#".ljust(MAX_RECORD_BYTES, b"#")
    ok(ann.post("/records", content=padded), 201)
    assert "A record" in refusal(ann.post("/records", content=padded + b"#"), 413)


def test_writes_from_another_origin_are_refused(site, ann):
    def deal(headers):
        return ann.post("/games", json={"game": "golf"}, headers=headers)

    for foreign in (
        {"Origin": "http://elsewhere.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": site.url},
    ):
        refusal(deal(foreign), 403, "cross_origin")
    for ours in ({}, {"Origin": site.url}, {"Sec-Fetch-Site": "same-origin"}):
        ok(deal(ours), 201)


def test_every_answer_has_the_security_headers(site, ann):
    for path in ("/", "/nothing", "/api/rules", "/static/css/base.css"):
        headers = ann.get(site.url + path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "unsafe" not in headers["content-security-policy"]
        assert headers["x-content-type-options"] == "nosniff"


def test_the_cookie_is_secure_over_https_alone(site):
    def cookie(**headers):
        return (
            site.visitor(headers=headers)
            .post("/games", json={"game": "golf"})
            .headers["set-cookie"]
        )

    assert cookie().endswith("HttpOnly; SameSite=Lax")
    assert cookie(**{"X-Forwarded-Proto": "https"}).endswith("HttpOnly; SameSite=Lax; Secure")


def test_a_fault_is_logged_and_answered_without_its_details(ann, monkeypatch, caplog):
    monkeypatch.setattr("app.web.api.games.list_games", lambda *_: {}["the detail"])
    assert "the detail" not in refusal(ann.get("/games"), 500, "server_error")
    assert "KeyError" in caplog.text


def test_head_is_answered_like_get(site):
    for path in ("/", "/healthz"):
        response = httpx.head(site.url + path, verify=False)
        assert (response.status_code, response.content) == (200, b"")


def test_an_error_page_knows_the_player_and_blames_the_link(site, ann, monkeypatch):
    ann.register("Annabel")
    ok(ann.patch("/settings", json={"theme": "dark"}))
    monkeypatch.setattr("app.web.pages.account.devices_of", lambda *_: 1 / 0)
    for path, status, heading in [
        ("/nothing", 404, "That card is not in the deck"),
        ("/daily?day=tomorrow", 422, "Something is wrong with this link"),
        ("/play/golf?seed=0", 422, "Something is wrong with this link"),
        ("/account", 500, "A misdeal on our side"),
    ]:
        page = ann.get(site.url + path)
        assert page.status_code == status
        for text in (f"<h1>{heading}</h1>", "<bdi>Annabel</bdi>", 'data-theme="dark"'):
            assert text in page.text, path
        assert "Sign in" not in page.text
