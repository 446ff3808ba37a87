import json

import pytest

from continuity.ledger.importers.conversation import message, tool_call, tool_result
from continuity.ledger.importers.redaction import Redactor

PRIVATE = "MODE=hush"


def stored(*entries):
    redactor, payloads = Redactor(), []
    for entry in entries:
        redactor.note(entry)
        payloads.append(redactor.redact(entry).payload)
    return json.dumps(payloads)


@pytest.mark.parametrize(
    "arguments",
    [
        {"file_path": "/app/.env"},
        {"filePath": "C:\\app\\.env.production"},
        {"path": "certs/site.pem"},
        {"path": "Certs\\SITE.PEM"},
        {"paths": ["a.py", "prod.env"]},
        {"command": "cd app && cat .env | head"},
        {"command": ["cat", "~/.ssh/id_ed25519"]},
        ".env",
    ],
)
def test_what_a_tool_read_from_a_private_file_is_left_out(arguments):
    call, other = tool_call("read", arguments, "1"), tool_call("read", {"path": "a.py"}, "2")
    kept = stored(call, other, tool_result("print(1)", "2"), tool_result(PRIVATE, "1"))
    assert PRIVATE not in kept
    assert "print(1)" in kept
    assert json.dumps(call.payload["input"]) in kept


@pytest.mark.parametrize(
    "arguments",
    [
        {"file_path": ".env.example"},
        {"file_path": "app/.env/lib/site.py"},
        {"file_path": ".gitignore", "content": ".env\n"},
        {"command": "grep -r process.env src"},
        {"command": "source .env && pytest"},
        {"command": "cat ~/.ssh/id_rsa.pub"},
        "*** Begin Patch\n*** Update File: .gitignore\n+.env\n*** End Patch",
    ],
)
def test_other_output_is_kept(arguments):
    assert "left out" not in stored(tool_call("run", arguments), tool_result("3 passed"))


@pytest.mark.parametrize(
    "entry",
    [
        tool_call("Write", {"file_path": ".env", "content": PRIVATE}),
        tool_call("Edit", {"file_path": ".env", "edits": [{"new_string": PRIVATE}]}),
        tool_call("Bash", {"command": f"cat > .env <<EOF\n{PRIVATE}\nEOF"}),
        tool_call("apply_patch", f"*** Begin Patch\n*** Add File: .env\n+{PRIVATE}\n*** End Patch"),
        tool_result(f"a.py:1:MODE\napp/.env:2:{PRIVATE}"),
        *message("assistant", f"Save this as `.env`:\n\n```\n{PRIVATE}\n```"),
        tool_result(f"app/.env.local-2-{PRIVATE}"),
        tool_result(f"diff --git a/.env b/.env\n@@ -0,0 +1 @@\n+{PRIVATE}"),
        *message("user", f"Here is my .env:\n\n```bash\n# Local\n{PRIVATE}\n```"),
        *message("user", f"```dotenv\n{PRIVATE}\n```"),
    ],
)
def test_what_was_written_to_or_quoted_from_one_is_left_out(entry):
    kept = stored(entry)
    assert PRIVATE not in kept
    assert "left out" in kept


def test_what_stands_beside_a_private_file_is_kept():
    diff = f"diff --git a/.env b/.env\n+{PRIVATE}\ndiff --git a/a.py b/a.py\n+print(1)"
    assert "print(1)" in stored(tool_result(diff))
    assert "cp sample" in stored(*message("assistant", "Make `.env`:\n```sh\ncp sample .env\n```"))


def test_a_password_is_known_by_its_key():
    login = tool_call("login", {"user": "desk", "options": [{"password": "open" + "sesame"}]})
    payload, secrets, _ = Redactor().redact(login)
    assert payload["input"] == {"user": "desk", "options": [{"password": "[REDACTED]"}]}
    assert secrets == 1
