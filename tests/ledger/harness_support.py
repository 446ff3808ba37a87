"""One session as each harness would record it, and the hook calls that it would make.

A story is a list of steps: ("user", text), ("agent", text) or ("run", command, output, exit code).
"""

import contextlib
import json
import sqlite3
import time
from pathlib import Path

HARNESSES = ("claude", "codex", "gemini", "copilot", "opencode")
_OPENCODE_TABLES = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS session (id PRIMARY KEY, title, revert);
CREATE TABLE IF NOT EXISTS message (id PRIMARY KEY, session_id, time_created, data);
CREATE TABLE IF NOT EXISTS part (id PRIMARY KEY, message_id, session_id, time_updated, data);
"""


class HarnessSession:
    def __init__(self, repo, harness, id="first"):
        self.repo, self.harness, self.id, self._steps = repo, harness, id, 0
        self.transcript = Path.home() / {
            "copilot": f".copilot/session-state/{id}/events.jsonl",
            "opencode": ".local/share/opencode/opencode.db",
        }.get(harness, f".{harness}/{id}.jsonl")
        self.transcript.parent.mkdir(parents=True, exist_ok=True)

    def tell(self, *story):
        for step in story:
            self._steps += 1
            getattr(self, f"_{self.harness}")(f"{self.id}-{self._steps:04}", *step)
        return self

    def start(self):
        return self._hook("session-start", source="startup")

    def edit(self, file):
        arguments = {"file_path": str(self.repo.write(file, "changed = True\n"))}
        call = {"sessionID": self.id, "tool": "write", "args": arguments}
        return self._hook("posttool", tool_name="Write", tool_input=arguments, input=call)

    def _hook(self, event, **fields):
        payload = {
            "cwd": str(self.repo.path),
            "session_id": self.id,
            "input": {"sessionID": self.id},
        }
        # Copilot and OpenCode do not say where their transcripts are.
        if self.harness not in ("copilot", "opencode"):
            payload["transcript_path"] = str(self.transcript)
        return self.repo.out("hook", self.harness, event, stdin=json.dumps(payload | fields))

    def _write(self, *rows):
        with self.transcript.open("a") as out:
            out.writelines(json.dumps(row) + "\n" for row in rows)

    def _claude(self, key, kind, text, output="", code=0):
        def row(role, content, suffix=""):
            sent = {"role": role, "content": content}
            return {"type": role, "uuid": key + suffix, "sessionId": self.id, "message": sent}

        if kind != "run":
            return self._write(row("user" if kind == "user" else "assistant", text))
        call = {"type": "tool_use", "id": key, "name": "Bash", "input": {"command": text}}
        result = {
            "type": "tool_result",
            "tool_use_id": key,
            "content": output,
            "is_error": code > 0,
        }
        return self._write(row("assistant", [call]), row("user", [result], "-result"))

    def _codex(self, key, kind, text, output="", code=0):
        if self._steps == 1:
            self._write({"type": "session_meta", "payload": {"id": self.id}})
        item = {"type": f"{kind.title()}Message", "content": [{"type": "text", "text": text}]}
        if kind == "run":
            item = {"type": "CommandExecution", "id": key, "command": ["bash", "-lc", text]}
            item |= {"aggregated_output": output, "exit_code": code}
        self._write({"type": "event_msg", "payload": {"type": "item_completed", "item": item}})

    def _gemini(self, key, kind, text, output="", code=0):
        if self._steps == 1:
            self._write({"sessionId": self.id, "projectHash": "0"})
        row = {"id": key, "type": "user" if kind == "user" else "gemini", "content": text}
        if kind == "run":
            response = {
                "name": "run_shell_command",
                "response": {"output": f"{output}\nExit Code: {code}"},
            }
            call = {"id": key, "name": "run_shell_command", "args": {"command": text}}
            row |= {
                "content": "",
                "toolCalls": [call | {"result": [{"functionResponse": response}]}],
            }
        self._write(row)

    def _copilot(self, key, kind, text, output="", code=0):
        if self._steps == 1:
            self._write({"type": "session.start", "data": {"sessionId": self.id}})
        if kind != "run":
            role = "user" if kind == "user" else "assistant"
            return self._write({"type": f"{role}.message", "id": key, "data": {"content": text}})
        call = {"toolCallId": key, "toolName": "bash", "arguments": {"command": text}}
        ended = {"content": f"{output}\n<exited with exit code {code}>"}
        return self._write(
            {"type": "tool.execution_start", "id": key, "data": call},
            {"type": "tool.execution_complete", "id": key, "data": call | {"result": ended}},
        )

    def _opencode(self, key, kind, text, output="", code=0):
        now, part = time.time() * 1000, {"type": "text", "text": text}
        if kind == "run":
            state = {"status": "completed", "input": {"command": text}, "output": output}
            part = {"type": "tool", "tool": "bash", "state": state | {"metadata": {"exit": code}}}
        sent = json.dumps({"role": "user" if kind == "user" else "assistant"})
        with contextlib.closing(sqlite3.connect(self.transcript, isolation_level=None)) as database:
            database.executescript(_OPENCODE_TABLES)
            database.execute("REPLACE INTO session VALUES (?, 'Fines', NULL)", (self.id,))
            database.execute("INSERT INTO message VALUES (?, ?, ?, ?)", (key, self.id, now, sent))
            row = (key, key, self.id, now, json.dumps(part))
            database.execute("INSERT INTO part VALUES (?, ?, ?, ?, ?)", row)
