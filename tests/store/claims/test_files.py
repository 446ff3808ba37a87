import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from continuity.store import catalog, files
from continuity.store.claims import read, write
from continuity.store.claims.claim import Claim, content_hash, evidence_item
from tests.claims import TOKEN

FILE = "PROJECT_CLAIMS/mem-0123456789ab.md"
CLAIM = Claim(
    "  Keep   *API_KEY* in the vault:\n\n* not in git \n",
    "decision",
    "cursor",
    "0012",
    id="mem-0123456789ab",
    status="verified",
    subject="1.10",
    evidence=(evidence_item("docs/keys.md"),),
    tags=("no", "keys"),
    created_at="2026-03-01T10:00:00+00:00",
    updated_at="2026-03-01T10:00:00+00:00",
)


def _saved(folder, claim=CLAIM):
    write.create(str(folder), FILE, claim)
    return (folder / FILE).read_bytes().decode()


def _read(text):
    return read.parse(FILE, files.as_text(FILE, text.encode()))


def test_the_hash_is_that_of_the_ledger_format():
    assert content_hash("  Use   PostgreSQL\nfor ORDERS. ").startswith("0afa04423ff1c6e552da")
    assert content_hash("Größe\u00a0XL: STRASSE İ 📦").startswith("52b70cc57dfe1d071720")


_PIECES = st.sampled_from(["---", "\n", "\r", "null", ": ", "#", "\x85", "\u2028", "'", " ", "\0"])
_TEXTS = st.lists(_PIECES | st.text(max_size=5), max_size=8).map("".join).filter(str.strip)


@given(_TEXTS, _TEXTS, _TEXTS)
def test_any_text_is_read_back_exactly_and_after_a_change(tmp_path, content, name, later):
    claim = CLAIM._replace(
        content=content,
        source_agent=name,
        subject=name,
        tags=(name,),
        evidence=(evidence_item(name),),
    )
    assert _read(_saved(tmp_path, claim)) == claim
    changed = claim.reworded(later)._replace(subject=later)
    write.update(str(tmp_path), FILE, claim, changed)
    assert read.by_id(str(tmp_path), claim.id) == (FILE, changed)


@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.rstrip(),
        lambda text: "\n# A title\n\n" + text + "\n\n",
        lambda text: text.replace("'", ""),
        lambda text: text.replace("'", '"'),
        lambda text: re.sub(r"(?m)^\w+:", lambda key: key[0].upper(), text),
        lambda text: text.replace("status: verified", "Status: Verified  # by us"),
        lambda text: text.replace("T10:00:00+00:00", " 12:00:00+02:00"),
        lambda text: (
            text.replace("\n- ", "\n  - ")
            .replace("\n  ref", "\n    ref")
            .replace("\n  note", "\n    note")
        ),
        lambda text: text.replace("   *API_KEY* in ", " _API\\_KEY_ in\n").replace(
            "* not", "- not"
        ),
    ],
)
def test_saving_or_formatting_is_no_drift(tmp_path, edit):
    saved = _saved(tmp_path)
    assert edit(saved) != saved
    assert _read(edit(saved)) == CLAIM


@pytest.mark.parametrize(
    "old, new", [("API_KEY", "api_key"), ("not in", "in"), ("git", "git <!--x-->")]
)
def test_any_other_edit_makes_a_draft_that_has_its_earlier_text(tmp_path, old, new):
    claim = _read(_saved(tmp_path).replace(old, new))
    assert (claim.status, new in claim.content) == ("draft", True)
    assert [(it["content"], it["status"]) for it in claim.earlier] == [(CLAIM.content, "verified")]


def test_a_table_that_a_formatter_aligned_is_no_drift(tmp_path):
    table = "a | b\n--|--\n1|2"
    text = _saved(tmp_path, CLAIM._replace(content=table))
    aligned = "| a   | b   |\n| --- | --- |\n| 1   | 2   |"
    assert _read(text.replace(table, aligned)).status == "verified"
    assert _read(text.replace(table, aligned.replace("2", "3"))).status == "draft"


def test_a_file_without_a_seal_is_held_to_its_hash(tmp_path):
    unsealed = re.sub("sealed_text: .*\n", "", _saved(tmp_path))
    assert _read(unsealed).status == "verified"
    assert _read(unsealed.replace("vault", "drawer")).status == "draft"
    assert _read(re.sub("content_sha256: .*\n", "", unsealed)).status == "draft"


def test_any_change_seals_a_file_that_was_written_by_hand(tmp_path):
    unsealed = re.sub("sealed_text: .*\n", "", _saved(tmp_path))
    (tmp_path / FILE).write_text(unsealed)
    claim = _read(unsealed)
    write.update(str(tmp_path), FILE, claim, claim._replace(verified_by="owner"))
    sealed = (tmp_path / FILE).read_text()
    assert _read(sealed).status == "verified"
    assert _read(sealed.replace("API_KEY", "api_key")).status == "draft"


def test_a_secret_that_was_edited_out_is_found_in_the_seal_and_kept_from_the_lineage(tmp_path):
    text = _saved(tmp_path, CLAIM._replace(content=f"Use {TOKEN} here.")).replace(TOKEN, "the key")
    reading = read.read(FILE, text)
    (problem,) = [it for it in reading.problems if it.is_error]
    assert problem.code == "secret" and "sealed_text" in text.split("\n")[problem.line - 1]
    assert _read(text).earlier[0]["content"] == "Use [REDACTED] here."
    assert TOKEN not in str(reading)


def test_a_change_touches_only_its_own_lines(tmp_path):
    text = _saved(tmp_path).replace("type:", "# ours\nOwner: the team\nType:").replace("\n", "\r\n")
    (tmp_path / FILE).write_bytes(text.encode())
    claim = _read(text)
    write.update(str(tmp_path), FILE, claim, claim._replace(status="archived"))
    assert (tmp_path / FILE).read_bytes() == text.replace(": verified", ": archived").encode()


@pytest.mark.parametrize(
    "old, new, line, cause",
    [
        ("type: decision", "type: rumour", 3, "write one of decision"),
        ("confidence: 0.5", "confidence: nan", 6, "from 0 to 1"),
        ("'2026-03-01T10:00:00+00:00'", "01/02/2026", 9, "write a time"),
        ("status: verified", "status: verified\nStatus: draft", 5, "given twice"),
        ("status: verified", "<<<<<<< HEAD\nstatus: verified", 4, "merge conflict"),
        ("status: verified", "status: a: b", 4, "not YAML"),
        ("status: verified", "a: &a [x]\nb: [*a, *a]", 5, "alias"),
        pytest.param("status: verified", "a: " + "[" * 200_000, 4, "nesting", id="deep"),
        ("id: mem-0123456789ab", "id: mem-other", 2, "file's name"),
        ("source_agent: cursor\n", "", 1, "no `source_agent:`"),
        ("---\nid", "id", 1, "between two `---`"),
    ],
)
def test_a_broken_file_is_named_with_its_line(tmp_path, old, new, line, cause):
    text = _saved(tmp_path).replace(old, new)
    records, (problem,) = catalog.read(FILE, lambda file: text.encode())
    assert (records, problem.severity, problem.line) == ([], "error", line)
    assert cause in problem.message


@pytest.mark.parametrize("name", ["../README", "..", "board", "a/b", "a\\b", "", "x\0"])
def test_no_id_names_another_file(tmp_path, name):
    (tmp_path / "README.md").write_text(_saved(tmp_path))
    (tmp_path / "PROJECT_CLAIMS/board.md").write_text("---\n---\n")
    assert read.by_id(str(tmp_path), name) is None
