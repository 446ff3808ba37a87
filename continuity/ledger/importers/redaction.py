"""What of an entry may be stored: no secret, and no content of a file that exists to hold them."""

import re
from typing import Any, NamedTuple

from continuity.ledger.importers.conversation import Entry, Json
from continuity.store import secrets

LEFT_OUT = "[left out: the content of a private file]"
TOO_DEEP = "[left out: nested too deeply]"
_MAX_DEPTH = 40
_LONGEST_CREDENTIAL = 500

_VARIANT = r"(?!example|sample|template|dist)\w++"
_PRIVATE_NAME = (
    rf"(?:\.env(?:rc|(?:[.-]{_VARIANT}){{0,3}}+)\*?"
    r"|(?!process\.|meta\.|os\.)[\w*-]++\.env|[\w.*-]{1,100}\.(?:pem|p12|pfx|jks|keystore)"
    r"|(?:private|server|client|master|tls|ssl|\*)\.key|id_(?:rsa|dsa|ecdsa|ed25519)"
    r"|\.(?:netrc|npmrc|pypirc|pgpass|git-credentials)|\.aws[/\\]credentials)"
)
_PRIVATE = rf"(?<![\w.*-])(?i:{_PRIVATE_NAME})(?![\w/-]|\.\w)"
# Text with none of these is not searched.
_CUES = (
    *(".env", "env\n", ".pem", ".p12", ".pfx", ".jks", ".key", "id_"),
    *(".netrc", ".npmrc", ".pypirc", ".pgpass", "credentials"),
)
# The arguments by which tools name a file, and those that hold a command or a patch.
_PATH_KEY = r"(?i)\w*(?:path|file|filename)s?|glob|include|uri"
_SCRIPT_KEYS = ("command", "cmd", "input", "patch", "patchText")
# These load a file without showing it.
_LOADS = r"(?:\bsource|(?<!\S)\.|--env-file|\b(?:ssh|scp) -i|--exclude)[ =]\S+"
# `cat > .env`, `tee .env`, `sed -i s/A/B/ .env`, `*** Add File: .env`
_WRITES = rf"(?m)(?:>|\btee |\bsed -i|^\*\*\* \w+ File:)[^\n;|&>]{{0,200}}?{_PRIVATE}"
_PATCHED = rf"(?m)^(\*\*\* \w+ File: [^\n]{{0,200}}?{_PRIVATE}\n)(?:(?!\*\*\* ).*+\n?)++"
_SEARCH_HIT = rf"(?m)^(\S{{0,200}}?{_PRIVATE}:(?:\d+:)?)(?=\S).+"
# The lines round a hit, as `grep -n -C` prints them.
_SEARCH_CONTEXT = rf"(?m)^((?:\S{{1,200}}?[/\\])?\.env(?:\.{_VARIANT}){{0,3}}+-\d++-).+"
_DIFFED = rf"(?m)^(diff --git [^\n]{{0,400}}?{_PRIVATE}\n)(?:(?!diff --git |commit \w).++\n?)++"
# A shell fence holds commands, unless it opens with an assignment.
_SHELL_COMMANDS = r"(?:ba|z)?sh\b.*+\n(?!(?:#.*+\n++){0,20}+(?:export )?\w++=)"
# A fence under a line that names the file, as in aider's edits, or one that says it is `dotenv`.
_FENCED = (
    rf"(?m)({_PRIVATE}[`*:]*+(?: file:?)?\n++```(?!{_SHELL_COMMANDS}).*+\n|^```(?:dot)?env\n)"
    r"(?:(?!```).*+\n)++"
)


class Redacted(NamedTuple):
    payload: Json
    secrets: int
    private_files: int


class Redactor:
    """For the entries of one conversation, since a result is judged by its call."""

    def __init__(self) -> None:
        self._is_private_call: dict[str | None, bool] = {}
        self._secrets = self._files = 0

    def note(self, entry: Entry) -> None:
        """Take every entry in order, also those that are not redacted afterwards."""
        if entry.type == "tool_call":
            is_private = _names_private_file(entry.payload["input"])
            self._is_private_call[entry.payload.get("callId")] = is_private
            self._is_private_call[None] = is_private

    def redact(self, entry: Entry) -> Redacted:
        self._secrets = self._files = 0
        payload = dict(entry.payload)
        if entry.type == "message":
            self._message(payload)
            return Redacted(payload, self._secrets, self._files)
        is_private = self._is_private_call.get(payload.get("callId"))
        if entry.type == "tool_call" and is_private:
            payload["input"] = {
                key: self._argument(key, it) for key, it in payload["input"].items()
            }
        elif entry.type == "tool_result" and is_private and payload["output"]:
            payload["output"], self._files = LEFT_OUT, 1
        elif entry.type == "tool_result":
            output = self._cut(self._cut(payload["output"], _SEARCH_HIT), _SEARCH_CONTEXT)
            payload["output"] = self._cut(output, _DIFFED, "\n")
        return Redacted(self._value(payload), self._secrets, min(self._files, 1))

    def _message(self, payload: Json) -> None:
        text = payload["content"]
        payload["content"] = self._text(self._cut(text, _FENCED, "\n") if "```" in text else text)
        if "metadata" in payload:
            payload["metadata"] = self._value(payload["metadata"])

    def _argument(self, key: str, value: Any) -> Any:
        """Of a call that touches a private file, keep what was done but not the text."""
        if re.fullmatch(_PATH_KEY, key) or not isinstance(value, str | list | dict):
            return value
        if key in _SCRIPT_KEYS and isinstance(value, str) and "*** Begin Patch\n" in value:
            return self._cut(value, _PATCHED, "\n")
        if key in _SCRIPT_KEYS and not re.search(_WRITES, _flat(value)):
            return value
        if key in ("description", "type", "workdir"):
            return value
        self._files += 1
        return LEFT_OUT

    def _cut(self, text: str, pattern: str, ending: str = "") -> str:
        """Keep each match's first group, which names the file."""
        if _has_cue(text):
            text, found = re.subn(pattern, rf"\1{LEFT_OUT}{ending}", text)
            self._files += found
        return text

    def _text(self, text: str) -> str:
        text, found = secrets.redact(text)
        self._secrets += found
        return text

    def _value(self, value: Any, key: str = "", depth: int = 0) -> Any:
        if isinstance(value, str):
            text = self._text(value)
            # `{"password": "…"}` is a secret only with its key.
            is_candidate = key and text == value and len(text) < _LONGEST_CREDENTIAL
            if is_candidate and secrets.redact(f'{key}: "{text}"')[1]:
                self._secrets += 1
                return secrets.REDACTED
            return text
        if not isinstance(value, dict | list):
            return value
        if depth >= _MAX_DEPTH:
            return TOO_DEEP
        if isinstance(value, list):
            return [self._value(item, key, depth + 1) for item in value]
        return {self._text(key): self._value(it, key, depth + 1) for key, it in value.items()}


def _names_private_file(arguments: Json) -> bool:
    named = (
        re.sub(_LOADS, "", _flat(value))
        for key, value in arguments.items()
        if key in _SCRIPT_KEYS or re.fullmatch(_PATH_KEY, key)
    )
    return any(_has_cue(text) and re.search(_PRIVATE, _without_patch_lines(text)) for text in named)


def _without_patch_lines(text: str) -> str:
    """A patch to `.gitignore` may mention `.env` and be no secret."""
    return re.sub(r"(?m)^[-+ ].*", "", text) if "*** Begin Patch\n" in text else text


def _has_cue(text: str) -> bool:
    return any(map(text.lower().__contains__, _CUES))


def _flat(value: Any) -> str:
    items = value if isinstance(value, list) else [value]
    return " ".join(item for item in items if isinstance(item, str))
