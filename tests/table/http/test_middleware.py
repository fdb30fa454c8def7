"""Nobody gets in uninvited."""

import json

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.table.seats import Seat, duel, next_view


@pytest.fixture(scope="module")
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=120) as client:
        yield client


def operations(stranger, prefix):
    paths = stranger.get("/openapi.json").json()["paths"]
    found = [(method, path) for path in paths if path.startswith(prefix) for method in paths[path]]
    assert found
    return found


def test_the_server_listens_on_loopback_by_default(server):
    assert server.url.startswith("http://127.0.0.1:")


def test_every_host_route_needs_the_secret_even_from_loopback(server, stranger):
    seat = duel(server)[1]["me"]
    for method, path in operations(stranger, "/api/host"):
        for caller in (stranger, seat.http):
            assert caller.request(method, path).status_code == 401, (method, path)


def test_every_seat_route_needs_a_seats_link(server, stranger):
    with server.client() as host:
        for method, path in operations(stranger, "/api/seat"):
            for caller in (stranger, host):
                assert caller.request(method, path).status_code == 401, (method, path)


def test_a_wrong_token_gets_no_view(server):
    with Seat(server, "guess").live() as page:
        assert list(next_view(page)) == ["error"]


@pytest.mark.parametrize(
    "headers", [{"Host": "evil.example"}, {"Origin": "https://evil.example"}, {"Origin": "null"}]
)
def test_other_names_and_other_sites_are_refused(server, headers):
    with server.client() as host:
        assert host.get("/api/host/games", headers=headers).status_code == 403


def test_another_site_cannot_open_the_live_feed(server):
    seat = duel(server)[1]["me"]
    with pytest.raises(InvalidStatus), seat.live(origin="https://evil.example"):
        pass


def test_behind_a_proxy_the_public_name_works_and_links_use_it(own_server):
    server = own_server("--url", "https://Tisch.Bücher.example:443/")
    game, _ = duel(server)
    name = "tisch.xn--bcher-kva.example"
    with server.client() as host:
        for passed_on in (name, f"{name}:443", f"127.0.0.1:{server.port}"):
            public = {"Host": passed_on, "Origin": f"https://{name}"}
            seats = host.get(game, headers=public).json()["seats"]
            assert all(seat["link"].startswith(f"https://{name}/play#") for seat in seats)
            assert host.get("/play/?invite", headers=public).headers["location"] == "/play?invite"


def test_pages_carry_a_strict_security_policy(stranger):
    for path in ("/", "/play", "/static/js/api.js", "/api/host/games"):
        policy = stranger.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


def test_messages_are_bounded_in_size(server):
    seat = duel(server)[1]["me"]
    assert seat.say("x" * 501).status_code == 422
    assert seat.say("x" * 100_000).status_code == 413
    with seat.live() as page:
        page.send(json.dumps({"selected": "x" * 100_000}))
        with pytest.raises(ConnectionClosed):
            next_view(page, lambda view: False)


def test_chat_is_bounded_in_rate(server):
    seat = duel(server)[1]["me"]
    said = (seat.http.post("/api/seat/say", json={"id": str(n), "text": "x"}) for n in range(200))
    assert any(answer.status_code == 429 for answer in said)


def test_tokens_stay_out_of_the_servers_log(server):
    seat = duel(server)[1]["me"]
    seat.post("play", nonsense=True)
    with seat.live() as page:
        page.send("not JSON")
    log = server.errors.read_text()
    assert seat.token not in log
    assert server.secret not in log


def test_anyone_may_ask_for_a_ruling(stranger):
    figures = [{"id": "a", "side": "heroes", "at": [0, 0]}]
    position = {"game": "crawl", "rules": [], "map": ["...", "..."], "figures": figures}
    question = {"ask": "route", "figure": "a", "to": [2, 1]}
    answer = stranger.post("/api/ask", json={"position": position, "question": question})
    assert answer.json()["cost"] == 3
    wrong = stranger.post("/api/ask", json={"position": {"game": "chess"}, "question": question})
    assert wrong.status_code == 422
    assert "chess" in wrong.json()["error"]
