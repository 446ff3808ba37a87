"""The tools and the pipeline, called in this process."""

import hashlib

import pytest
from starlette.testclient import TestClient

from continuity.server import app
from continuity.server.settings import Settings
from tests.claims import TOKEN, file_of, written
from tests.server.running import MEMORY, Calls


class _Client(Calls, TestClient):
    def remember(self, content, **fields):
        defaults = {"session_id": "s", "type": "fact", "user_requested": True}
        return self.tool("emr_remember", content=content, **defaults | fields)

    def upsert(self, claim, content, **fields):
        return self.tool("emr_upsert", id=claim, content=content, user_requested=True, **fields)

    def recall(self, query, **fields):
        return self.tool("emr_recall", intent="answer", query=query, **fields)

    def pipeline(self, query, **fields):
        body = {"query": query, "session_id": "s", "user_requested": True}
        return self.ok("POST", f"{MEMORY}/pipeline", body | fields)

    def claim(self, claim):
        return self.ok("GET", f"{MEMORY}/{claim}")["memory"]


@pytest.fixture
def client(repo):
    settings = Settings(str(repo.path), operator_writes=True, tool_writes=True)
    return _Client(app.create(settings), "http://localhost")


@pytest.mark.parametrize(
    "content, fields, reason",
    [
        ("Holds lapse.", {"user_requested": False, "status": "verified"}, "user-intent-required"),
        ("short", {"status": "verified"}, "authority-invalid"),
        ("a       b", {}, "unsupported-content"),
        ("  short  ", {}, "unsupported-content"),
        ("word " * 500, {}, "unsupported-content"),
        ("User: hello\nAssistant: hello", {}, "clause-v-transcript-dump"),
        ("**Me:** is it so? Claude: it is.", {}, "clause-v-transcript-dump"),
        ('[{"role": "user"}, {"role": "assistant"}]', {}, "clause-v-transcript-dump"),
        ("a line\n" * 25, {}, "clause-v-transcript-dump"),
        (f"The token is {TOKEN}", {}, "secret-detected"),
        ("Holds lapse.", {"tags": [TOKEN]}, "secret-detected"),
        ("Holds lapse.", {"session_id": " "}, "missing-required-fields"),
    ],
)
def test_refusals(client, repo, content, fields, reason):
    answer = client.remember(content, **fields)
    assert (answer["accepted"], answer["refused"], answer["refuse_reason"]) == (False, True, reason)
    assert not written(repo) and TOKEN not in answer["refuse_detail"]


def test_a_write_is_an_attributed_draft_and_is_made_once(client, repo):
    fields = {"source_agent": "cursor", "user_statement": "note this, dear"}
    memory = client.remember("System: transcripts are kept for a week.", **fields)["memory"]
    assert (memory["status"], memory["source_agent"]) == ("draft", "mcp:cursor")
    assert memory["evidence"][0]["ref"].startswith("user-statement-sha256:")
    assert "dear" not in repo.read(file_of(memory["id"]))
    assert client.remember("system: Transcripts are kept for a week.")["memory"] == memory
    other = client.remember("Holds lapse.", source_agent="System Admin")["memory"]
    assert other["source_agent"] == "user-requested-mcp"


def test_fields_are_stored_as_jarvis_clients_expect(client):
    memory = client.remember("Holds lapse.", subject=" holds ", user_statement=" note it\n")[
        "memory"
    ]
    digest = hashlib.sha256(b"note it").hexdigest()[:24]
    assert memory["evidence"][0]["ref"] == f"user-statement-sha256:{digest}"
    assert memory["subject"] == "holds"
    for given, stored in [("gpt+tools", "mcp:gpt+tools"), ("verified", "user-requested-mcp")]:
        memory = client.remember(f"{given} said this.", source_agent=given)["memory"]
        assert memory["source_agent"] == stored


def test_the_operators_fixed_name_is_stored_as_it_is(repo):
    settings = Settings(str(repo.path), tool_writes=True, fixed_agent="owner-chatgpt")
    client = _Client(app.create(settings), "http://localhost")
    answer = client.remember("Holds lapse.", source_agent="other")
    assert answer["memory"]["source_agent"] == "owner-chatgpt"


def test_a_list_without_provenance_still_has_every_side(client):
    sides = [client.add(it, subject="holds")["id"] for it in ("Nine days.", "Ten days.")]
    found = client.ok("GET", MEMORY, query="nine", with_provenance="false")
    assert [it["id"] for it in found["conflicts"][0]["memories"]] == sides


def test_a_secret_typed_into_a_file_is_in_no_answer_and_cannot_be_verified(client, repo):
    claim = client.add("The key is HERE.", subject="keys")["id"]
    repo.write(file_of(claim), repo.read(file_of(claim)).replace("HERE", TOKEN))
    url = f"{MEMORY}/{claim}"
    assert client.patch(url, json={"status": "verified"}).status_code == 422
    answers = [client.claim(claim), client.recall("key"), client.tool("show", record=claim)]
    answers += [client.ok("PATCH", url, {"tags": ["a"]}), repo.out("claim", "list", "--json")]
    assert all("The key is [REDACTED]" in str(it) and TOKEN not in str(it) for it in answers)
    client.ok("PATCH", url, {"content": "The key is in the vault."})
    assert TOKEN not in repo.read(file_of(claim))


def test_upsert_inherits_and_archives_a_draft_but_never_a_verified_claim(client):
    old = client.add("Nine days.", subject="holds", tags=["desk"], status="verified")["id"]
    refused = client.remember("It is ten days.", subject="HOLDS")
    assert refused["refuse_reason"] == "conflict-membrane"
    assert refused["conflicts"][0]["memory_ids"] == [old]
    answer = client.upsert(old, "It is ten days.")
    new = answer["memory"]
    assert (new["subject"], new["tags"], new["supersedes"]) == ("holds", ["desk"], old)
    assert answer["conflicts"][0]["memory_ids"] == [old, new["id"]]
    assert answer["provenance"]["superseded_target_archived"] is None
    assert client.claim(old)["status"] == "verified" and "standing" not in client.claim(old)
    assert client.upsert(old, "It is ten days.")["memory"] == new
    draft = client.add("Fines are small.")["id"]
    provenance = client.upsert(draft, "Fines are large.", session_id="")["provenance"]
    assert (provenance["superseded_target_archived"], provenance["session_id"]) == (draft, "s")
    assert client.claim(draft)["status"] == "archived"


def test_a_conflict_is_replaced_whole_or_not_at_all(client):
    one, two = (client.add(it, subject="holds")["id"] for it in ("Nine days.", "Ten days."))
    apart = client.add("Fines are small.")["id"]
    for content, fields, reason in [
        ("Twelve days.", {}, "conflict-membrane"),
        ("Ten days.", {}, "conflict-membrane"),
        ("Twelve days.", {"subject": "else"}, "conflict-membrane"),
        ("Twelve days.", {"subject": "else", "supersedes": [one, two]}, "conflict-membrane"),
        ("Twelve days.", {"supersedes": two}, "ambiguous-write"),
        ("Twelve days.", {"supersedes": [one, two, apart]}, "ambiguous-write"),
    ]:
        assert client.upsert(one, content, **fields)["refuse_reason"] == reason
    assert client.upsert("mem-none", "Twelve days.")["refuse_reason"] == "target-not-found"
    settled = client.upsert(one, "Twelve days.", supersedes=[one, two])
    assert (settled["memory"]["supersedes"], settled["conflicts"]) == ([one, two], [])


def test_upserts_of_one_draft_on_two_branches_merge(client, repo):
    old = client.add("Nine days.", subject="holds")["id"]
    repo.commit()
    for branch in ("ten", "twelve"):
        repo.git("switch", "--create", branch, "main")
        assert client.upsert(old, f"It is {branch} days.")["accepted"]
        repo.commit()
    repo.git("merge", "ten")
    assert len(client.recall("days")["conflicts"][0]["memory_ids"]) == 2


def test_recall_abstains_with_its_reason(client):
    assert client.recall("holds")["abstention_reason"] == "no-candidates"
    client.add("Holds lapse after nine days.")
    assert client.recall("kubernetes ingress")["abstention_reason"] == "top-score-below-floor"
    faint = client.recall("kubernetes ingress rollout days")
    assert (faint["abstention_reason"], faint["bundle"]) == ("query-alignment-below-floor", [])
    assert client.recall("holds", types=["task"])["abstention_reason"] == "no-candidates"


def test_recall_forgets_nothing_and_adds_nothing_unrelated(client, repo):
    old = client.add("Сроки брони истекают быстро.")
    repo.edit(file_of(old["id"]), old["created_at"], "2001-01-01")
    twins = {client.add(f"Holds lapse at {it}.")["id"] for it in ("noon", "dusk")}
    for number in range(210):
        client.add(f"Shelf {number} is blue.")
    assert [it["memory_id"] for it in client.recall("сроки брони")["bundle"]] == [old["id"]]
    assert {it["memory_id"] for it in client.recall("when do holds lapse")["bundle"]} == twins


def test_recall_gives_every_side_whatever_the_limit_and_filter(client):
    sides = [client.add("Nine days.", subject="holds", status="verified")["id"]]
    sides.append(client.add("A fortnight.", subject="holds")["id"])
    answer = client.recall("nine", max_memories=1, statuses=["verified"])
    assert [it["memory_id"] for it in answer["bundle"]] == sides
    assert answer["conflicts"] == [{"subject": "holds", "memory_ids": sides, "unresolved": True}]


def test_an_intent_may_ask_for_verified_claims_only(client):
    client.add("Holds lapse soon.")
    verified = client.add("Holds lapse in nine days.", status="verified")["id"]
    intent = {"operation": "answer", "authority_required": "verified_only"}
    answer = client.tool("emr_recall", intent=intent, query="holds lapse", subjects=[" "])
    assert [it["memory_id"] for it in answer["bundle"]] == [verified]


def test_an_abstention_still_tells_the_conflict_of_a_subject_that_was_asked_for(client):
    sides = [client.add(it, subject="holds")["id"] for it in ("Nine days.", "Ten days.")]
    answer = client.recall("zebra", subjects=["holds"])
    assert answer["abstained"] and answer["conflicts"][0]["memory_ids"] == sides


def test_the_catalog_has_a_policy_for_each_tool(client):
    policy = client.ok("GET", "/api/jarvis/tools")["write_policy"]
    assert policy["emr_recall"] == "read" and policy["emr_upsert"].startswith("draft")


def test_the_pipeline_writes_one_draft_that_never_feeds_it(client, repo):
    source = client.add("Holds lapse after Nine days.", subject="holds")["id"]
    refused = client.ok("POST", f"{MEMORY}/pipeline", {"query": "holds", "session_id": "s"})
    assert refused["consolidate"]["outcome"] == "gate_refused" and written(repo) == [source]
    trace = client.pipeline("holds lapse", subject="holds")
    summary = client.claim(trace["consolidate"]["memory_id"])
    assert summary["content"] == f"[{source}] Holds lapse after Nine days."
    assert (summary["status"], summary["subject"]) == ("draft", None)
    assert [(it["kind"], it["ref"]) for it in summary["evidence"]] == [("stm-provenance", source)]
    again = client.pipeline("holds lapse")
    assert [it["memory_id"] for it in again["stm"]] == [source]
    assert (again["promoted"], again["consolidate"]["outcome"]) == ([], "abstained")
    other = client.pipeline("holds lapse", session_key="other")
    assert other["consolidate"]["memory_id"] == summary["id"] and len(written(repo)) == 2


def test_the_pipeline_keeps_its_budget_and_takes_a_conflict_whole(client):
    for days in ("nine", "ten"):
        client.add(f"Holds lapse after {days} days.", subject="holds")
    assert client.pipeline("holds lapse", token_budget=10)["stm"] == []
    for number in range(40):
        client.add(f"Holds lapse at desk {number}, " + "as was said " * 20)
    for budget in (100, 5000):
        trace = client.pipeline("holds lapse", token_budget=budget)
        assert 0 < sum(it["token_cost"] for it in trace["stm"]) <= budget
        assert trace["consolidate"]["outcome"] == "consolidated" and len(trace["conflicts"]) == 1
