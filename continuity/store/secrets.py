"""What a secret is: find one, redact it, or refuse to store it.

A pattern is compiled and tried only where one of its cues stands, so ordinary text costs a few
substring searches. Each pattern is linear: a run is bounded, or is never entered twice.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from importlib import import_module
from operator import itemgetter
from typing import NamedTuple

from continuity.errors import ContinuityError

MARKER = "continuity: allow-secret"
REDACTED = "[REDACTED]"


class Finding(NamedTuple):
    line: int
    kind: str


def find(text: str) -> list[Finding]:
    """Where each secret starts, leaving out the lines that hold the marker."""
    spans = _spans(text)
    lines = text.split("\n") if spans else []
    allowed = {number for number, line in enumerate(lines, 1) if MARKER in line}
    findings, line, position = [], 1, 0
    for start, _, kind in spans:
        line += text.count("\n", position, start)
        position = start
        if line not in allowed:
            findings.append(Finding(line, kind))
    return list(dict.fromkeys(findings))


def redact(text: str) -> tuple[str, int]:
    """The text without its secrets, and how many there were. The marker does not apply."""
    if not (spans := _spans(text)):
        return text, 0
    kept, position = [], 0
    for start, end, _ in spans:
        kept.append(text[position:start])
        position = end
    return REDACTED.join([*kept, text[position:]]), len(kept)


def refuse(*texts: str) -> None:
    """Raise if any of the texts holds a secret."""
    for text in texts:
        for finding in find(text):
            raise ContinuityError(
                f"This looks like a secret ({finding.kind}), and memory is shared through git. "
                "Say where the secret is kept instead. "
                f"For a false alarm, put <!-- {MARKER} --> on that line."
            )


_STAND_IN = (
    r"(?i)example|placeholder|redacted|change[-_]?(?:me|this|it)|replace[-_]?me|dummy"
    r"|(?<![a-z0-9])your[-_ ]|[-_]here$|x{5}|0{12}|\*{3}|\.{3}|…|•|^[<\[{(%]|\$[{(]|\{\{"
    r"|^\$(?:[a-z_]+|(?-i:[A-Z][A-Z0-9_]*))$"
    r"|^(?:my|the|a|db|test)?[-_]?(?:pass(?:word|wd|phrase)?|pwd?|secret|token|key)$"
    r"|^(?:none|null|true|false|undefined|required|optional|string|hidden)$"
)
# `settings.api_key`, `base64-encoded`, `/run/secrets/db`, `argon2id`, `https://vault/db`
_NAME = (
    r"(?i)[~./]*+[a-z]++\d{0,3}+(?:[-_./:]++(?:[a-z]++\d{0,3}+|\d{1,3}+[a-z]{0,2}+))++/?"
    r"|(?:argon|pbkdf|sha|base|md|utf|uuid|aes|ed|[hre]s)-?\d++[a-z]{0,2}|[a-z]++://.*"
)
_SECRET_KEYS = ("api", "access", "account", "secret", "private", "auth", "signing", "encryption")


def _is_real(match: re.Match[str]) -> bool:
    return not re.search(_STAND_IN, match[match.lastgroup or 0])


def _is_random(match: re.Match[str]) -> bool:
    """Letters mixed with digits, as no word or name in code has them."""
    value = match[match.lastgroup or 0]
    mixed = re.search(r"\d", value) and re.search("[A-Za-z]", value)
    return bool(mixed) and _is_real(match) and not re.fullmatch(_NAME, value)


def _is_password(match: re.Match[str]) -> bool:
    """People choose words for passwords, so one in quotes or in `NAME=value` need not be random."""
    if match.lastgroup == "quoted" or re.match(r"[A-Z_]+=\S", match[0]):
        refers = r"[A-Z]+(?:_[A-Z]+)+|[~.]*/.*|[a-z]+://.*|.*(?i:password)|[a-z]+(?:\.\w+)+"
        return _is_real(match) and not re.fullmatch(refers, match[match.lastgroup or 0])
    return _is_random(match)


def _is_key(match: re.Match[str]) -> bool:
    """A cache has keys and a list has page tokens, so the word before decides."""
    before = match.string[max(match.start() - 12, 0) : match.start()].lower().rstrip("-_ ")
    if match[0].lower().startswith("key"):
        return before.endswith(_SECRET_KEYS) and _is_random(match)
    return not before.endswith(("page", "next")) and _is_random(match)


class _Rule(NamedTuple):
    kind: str
    cues: str  # what a match starts with, in lower case, parted by `|`
    pattern: str  # its named group, if it has one, is the secret
    accepts: Callable[[re.Match[str]], bool] = _is_real


def _assigned(names: str, least: int) -> str:
    return (
        rf"(?i)(?:{names})(?:\\?[\"'*`\]]){{0,2}}[ \t]{{0,20}}(?::=|=>|[:=]| is:? )\**[ \t]{{0,20}}"
        rf"(?:\\?[\"'](?P<quoted>[^\s\"'\\]{{{least},500}}+)\\?[\"']"
        rf"|`?(?P<bare>(?!=)(?:[^\s\"'`\\,;&()\[\]<>{{}}.]|\.(?=\w)){{{least},500}}+)(?![(\[]))"
    )


# The start of a word, also after an escape such as `\n` or `%3D`.
_START = r"(?:(?<![\w-])|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))"
_KEY_LABEL = r"[A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)? ?-{4,5}"
# A key with no footer was cut short: it ends with its last line of base64.
_KEY_BODY = r"(?:.{0,120}?[A-Za-z0-9+/]{40,}+=*)*+(?:\r?\n[A-Za-z0-9+/=]{4,}+(?=\r?\n|\Z))?"
_LIBRARY = "detect_secrets.plugins."

# detect-secrets supplies the patterns that it has current, linear and for the whole secret.
_TOKENS = (
    _Rule("age key", "age-secret-key-", r"AGE-SECRET-KEY-1[A-Z0-9]{58}"),
    _Rule(
        "GitHub token",
        "ghp_|gho_|ghu_|ghs_|ghr_|github_pat_",
        r"gh[pousr]_[A-Za-z0-9]{30,}|ghs_\d{1,12}_[\w.-]{36,}|github_pat_\w{40,}",
    ),
    _Rule(
        "GitLab token",
        "glpat-|gldt-|glrt-|glcbt-|glptt-|glft-|glsoat-|gloas-|glagent-",
        r"gl(?:pat|dt|rt|cbt|ptt|ft|soat|oas|agent)-[\w-]{20,}(?:\.\w{2}\.\w+|\.\w{9})?",
    ),
    _Rule("AWS access key", "akia|asia", _START + r"A[KS]IA[A-Z0-9]{16}\b"),
    _Rule("Slack token", "xox|xapp-", r"(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{15,}"),
    _Rule("Slack webhook", "https://hooks.slack.com/", _LIBRARY + "slack.SlackDetector"),
    _Rule(
        "Stripe key",
        "sk_live_|sk_test_|rk_live_|rk_test_|whsec_",
        r"(?:[rs]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}",
    ),
    _Rule("Anthropic key", "sk-ant-", _START + r"sk-ant-[a-z]{2,8}\d\d-[\w-]{20,}"),
    _Rule("OpenAI-style key", "sk-", _START + r"sk-[\w-]{30,}", _is_random),
    _Rule(
        "Google key", "aiza|gocspx-|ya29.", r"AIza[\w-]{35,}|GOCSPX-[\w-]{24,}|ya29\.[\w.-]{30,}"
    ),
    _Rule("npm token", "npm_", r"npm_[A-Za-z0-9]{36,}"),
    _Rule("PyPI token", "pypi-age", _LIBRARY + "pypi_token.PypiTokenDetector"),
    _Rule("Azure key", "accountkey=", _LIBRARY + "azure_storage_key.AzureStorageKeyDetector"),
    _Rule("Square secret", "sq0csp-", _LIBRARY + "square_oauth.SquareOAuthDetector"),
    _Rule("SendGrid key", "sg.", r"SG\.[\w-]{22}\.[\w-]{43}"),
    _Rule(
        "provider token",
        "hf_|gsk_|xai-|dop_v1_|shpat_|lin_api_|dckr_pat_|hvs.",
        _START + r"(?:hf_|gsk_|xai-|dop_v1_|shpat_|lin_api_|dckr_pat_|hvs\.)[\w-]{24,}",
        _is_random,
    ),
    _Rule("JSON Web Token", "eyj", _START + r"eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]{8,}"),
)
# These need no long word.
_PHRASES = (
    _Rule(
        "private key",
        "-----begin|---- begin|putty-",
        rf"(?as)-{{4,5}} ?BEGIN {_KEY_LABEL}"
        rf"(?:(?:(?!-{{4}} ?BEGIN ).){{0,20000}}?-{{4,5}} ?END {_KEY_LABEL}|{_KEY_BODY})"
        r"|PuTTY-User-Key-File-\d:(?:(?!PuTTY-).){0,20000}?Private-MAC: \w+",
        lambda match: True,
    ),
    _Rule("bearer token", "bearer", r"(?i)bearer +(?P<value>[\w.~+/-]{15,}\w=*)", _is_random),
    _Rule(
        "authorization header",
        "authorization",
        r"(?i:authorization\W{1,6}(?:basic|token)) (?P<value>(?![A-Z]?[a-z]+\b)[\w+/]{12,}=*)",
    ),
    _Rule(
        "URL with a password",
        "://",
        r"://[^\s:/?#\"'<>]{0,200}+:(?P<value>[^\s/?#\"'`]{1,500})@(?=[\w\[$<{])",
    ),
    _Rule(
        "password",
        "passw|passphrase|_pass|_pwd",
        _assigned("pass(?:word|wd|phrase)|_pass|_pwd", 6),
        _is_password,
    ),
    _Rule("assigned key", "key|secret|token", _assigned("key(?:_base)?|secret|token", 12), _is_key),
)
_RULE_OF_CUE = {cue: rule for rule in _TOKENS + _PHRASES for cue in rule.cues.split("|")}
_TOKEN_CUES = [cue for cue, rule in _RULE_OF_CUE.items() if rule in _TOKENS]
_PHRASE_CUES = [cue for cue, rule in _RULE_OF_CUE.items() if rule in _PHRASES]
# Every token holds 20 of these characters in a row, which is quicker to look for than 40 cues.
_TOKEN_CHARACTERS = b"abcdefghijklmnopqrstuvwxyz0123456789_-.+/"
_SHAPE = bytes(byte in _TOKEN_CHARACTERS for byte in range(256))
_LONG_WORD = b"\1" * 20


@cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], ...]:
    if not pattern.startswith(_LIBRARY):
        return (re.compile(pattern, re.ASCII),)
    # Only the patterns are taken. A detector's `verify` would send the secret to its provider.
    module, _, detector = pattern.rpartition(".")
    return tuple(getattr(import_module(module), detector).denylist)


def _matches(text: str) -> list[tuple[int, int, str]]:
    lowered = text.replace("İ", "i").lower()  # the one letter whose lower case is longer
    has_long_word = _LONG_WORD in lowered.encode("utf-8", "replace").translate(_SHAPE)
    long_words = " ".join([it for it in lowered.split() if len(it) >= 20] if has_long_word else [])
    cues = [cue for cue in _TOKEN_CUES if cue in long_words] if long_words else []
    return [
        (*match.span(match.lastgroup or 0), _RULE_OF_CUE[cue].kind)
        for cue in cues + [cue for cue in _PHRASE_CUES if cue in lowered]
        for match in _matches_at(cue, text, lowered)
    ]


def _matches_at(cue: str, text: str, lowered: str) -> Iterator[re.Match[str]]:
    rule = _RULE_OF_CUE[cue]
    for pattern in _compiled(rule.pattern):
        at = lowered.find(cue)
        while at >= 0:
            match = pattern.match(text, at)
            if match and rule.accepts(match):
                yield match
            at = lowered.find(cue, match.end() if match else at + 1)


def _spans(text: str) -> list[tuple[int, int, str]]:
    """The start, end and kind of each secret, in order. Overlapping matches are one secret."""
    spans: list[tuple[int, int, str]] = []
    for start, end, kind in sorted(_matches(text), key=itemgetter(0)):
        if spans and start < spans[-1][1]:
            spans[-1] = (spans[-1][0], max(end, spans[-1][1]), spans[-1][2])
        else:
            spans.append((start, end, kind))
    return spans
