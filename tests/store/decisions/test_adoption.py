import json

from continuity.store import files
from continuity.store.config import Config
from continuity.store.decisions.discover import candidates
from continuity.store.decisions.lineage import settle
from continuity.store.decisions.read import read
from tests.support import shared


def test_other_peoples_records_are_used_as_they_are(repo):
    old = "1. Use cron\r\n===\r\n\r\nStatus\r\n---\r\n\r\nAccepted\r\n"
    repo.write("doc/decisions/0001-use-cron.md", old)
    repo.write("doc/decisions/template.md", "# Title\n\nStatus: accepted\n")
    repo.commit()
    repo.run(
        "decide", "Use a queue", "--paths", ".", "--body", "Jobs wait.", "--supersedes", "0001"
    )
    assert {r["file"]: r["standing"] for r in repo.records("decisions", "--all")} == {
        "doc/decisions/0001-use-cron.md": "superseded",
        "doc/decisions/0002-use-a-queue.md": "current",
    }
    assert repo.read("doc/decisions/0001-use-cron.md") == old


def test_the_labelled_corpus():
    corpus = shared("adr-corpus").resolve()
    labels = [json.loads(line) for line in (corpus / "truth.jsonl").read_bytes().splitlines()]
    for name in {label["repo"] for label in labels}:
        own = {label["file"]: label for label in labels if label["repo"] == name}
        texts = {f: files.read_text(str(corpus / name), f) for f in candidates([*own], Config())}
        found = [record for file, text in texts.items() for record in read(file, text).records]
        records = settle(found, Config()).records
        assert {record.file for record in records} == {f for f in own if own[f]["is_decision"]}
        for record in records:
            assert own[record.file]["standing"] in (record.standing, "ambiguous"), record.file
            assert sorted(own[record.file]["superseded_by"]) == list(record.superseded_by)
