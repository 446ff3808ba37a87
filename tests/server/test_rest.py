from concurrent.futures import ThreadPoolExecutor

from tests.claims import TOKEN, add, file_of, standings, written
from tests.server.running import MEMORY, Server, serving


def _found(server, **filters):
    return [it["id"] for it in server.ok("GET", f"{MEMORY}/retrieve", **filters)["memories"]]


def test_a_query_is_words_in_any_order_and_never_the_session(server):
    orders = server.add("Use SQLite for orders.", session_id="chat-a")["id"]
    server.add("Deploy on Mondays.", session_id="chat-a")
    for query in ("sqlite orders", "which database for orders", "QLit"):
        assert _found(server, query=query) == [orders]
    assert _found(server, query="chat") == []


def test_a_superseded_claim_is_not_live_and_is_marked_elsewhere(server):
    old = server.add("Shipping is 4 EUR.")["id"]
    new = server.add("Shipping is 5 EUR.", supersedes=old)["id"]
    assert _found(server, query="shipping", truth_scope="live") == [new]
    assert _found(server, query="shipping") == [new, old]
    assert server.ok("GET", f"{MEMORY}/{old}")["memory"]["superseded_by"] == [new]


def test_patching_the_text_makes_a_draft_and_deleting_keeps_the_history(server, repo):
    claim = server.add("Read API_KEY.", status="verified")["id"]
    url = f"{MEMORY}/{claim}"
    assert (
        server.ok("PATCH", url, {"tags": ["a"], "content": None})["memory"]["status"] == "verified"
    )
    assert server.ok("PATCH", url, {"content": "Read api_key."})["memory"]["status"] == "draft"
    server.ok("DELETE", url)
    assert server.get(url).status_code == 404 and _found(server) == []
    shown = repo.out("show", claim)
    assert all(it in shown for it in ("Deleted at", "Read API_KEY.", "Read api_key."))


def test_bad_writes_are_refused_and_change_nothing(server, repo):
    old = server.add("Nine days.")["id"]
    new = server.add("Ten days.", supersedes=old)["id"]
    before = repo.read(file_of(old))
    bodies = {"supersedes": [old, new, "../x"], "content": ["   ", f"Use {TOKEN}"]}
    for name, status in (("supersedes", 400), ("content", 422)):
        for value in bodies[name]:
            assert server.patch(f"{MEMORY}/{old}", json={name: value}).status_code == status
    for raw in (
        '{"confidence": NaN}',
        '{"content": "\\ud800"}',
        "{",
        '{"tags":' + "[" * 900 + "]" * 900 + "}",
    ):
        answer = server.patch(
            f"{MEMORY}/{old}", content=raw, headers={"content-type": "application/json"}
        )
        assert answer.status_code in (400, 422)
    repo.write("README.md", before)
    for name in ("..%2FREADME", "%2E%2E", "..%5CREADME", "README"):
        assert server.delete(f"{MEMORY}/{name}").status_code == 404
    assert repo.read(file_of(old)) == repo.read("README.md") == before


def test_an_edit_on_disk_shows_in_the_next_answer_and_damage_is_never_written_over(server, repo):
    claim = add(repo, "Holds last nine days.", verified=True)
    assert "nine days" in server.ok("GET", "/api/v1/packet")["packet"]
    repo.edit(file_of(claim), "nine", "ten")
    (record,) = server.ok("GET", "/api/v1/recall", query="ten days")["records"]
    assert record["standing"] == "draft"
    for file, url in ((file_of(claim), claim), ("PROJECT_CLAIMS/board.md", "board")):
        repo.write(file, "---\nid: cut")
        assert server.patch(f"{MEMORY}/{url}", json={}).status_code == 409
        assert repo.read(file) == "---\nid: cut"
    health = server.ok("GET", "/health")
    assert (health["status"], len(health["problems"])) == ("degraded", 2)


def test_the_board_is_replaced_by_post_and_changed_by_patch(server):
    board = f"{MEMORY}/board"
    server.ok("POST", board, {"board_id": "007", "governance": [{"action": "null"}]})
    patched = server.ok("PATCH", board, {"summary": "A shop", "board_id": "x"})["memory_board"]
    assert (patched["board_id"], patched["summary"]) == ("007", "A shop")
    assert patched["governance"] == [{"action": "null", "detail": ""}]
    assert server.ok("POST", board, {})["memory_board"]["governance"] == []


def test_two_servers_and_eight_clients_lose_none_of_400_writes(server, repo):
    def write(client):
        with Server(base_url=addresses[client % 2], timeout=120, trust_env=False) as own:
            claims = [own.add(f"Write {n} of client {client}.")["id"] for n in range(50)]
            own.ok("PATCH", f"{MEMORY}/{contested}", {"content": f"Client {client} was here."})
            assert _found(own, query=claims[-1], limit=1) == claims[-1:]
            return claims

    contested = server.add("Nobody was here.")["id"]
    with serving(repo, "--write") as second, ThreadPoolExecutor(8) as pool:
        addresses = (server.base_url, second.base_url)
        acknowledged = [claim for claims in pool.map(write, range(8)) for claim in claims]
        assert second.ok("GET", "/health")["memory_count"] == 401
    assert written(repo) == sorted([*acknowledged, contested]) == sorted(standings(repo))
    assert len(repo.records("show", contested)[0]["earlier"]) == 8
