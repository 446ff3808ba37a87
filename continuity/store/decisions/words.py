"""Matching text against the vocabulary of `languages`."""

import functools
import re

from continuity.store.dates import fold
from continuity.store.decisions.languages import LANGUAGES

RELATIONS = ("superseded_by", "amended_by", "supersedes", "amends")
STATUSES = ("rejected", "superseded", "retired", "proposed", "current")
_LABELS = (
    *("title", "date", "status", "metadata", "options", "decision", "summary", "proposal"),
    *("context", "consequences", "links", "history", *RELATIONS),
)
# Scripts from here up put no space between words.
_UNSPACED = "\u3000"


def bare(text: str) -> str:
    """Only the words of a text, folded, with one space between them."""
    return " ".join(re.findall(r"[^\W_]+", fold(text)))


@functools.cache
def phrases(kind: str) -> tuple[str, ...]:
    listed = ",".join(language.get(kind, "") for language in LANGUAGES)
    found = {fold(phrase.strip()) for phrase in listed.split(",")} - {""}
    return tuple(sorted(found, key=lambda phrase: (-len(phrase), phrase)))


@functools.cache
def pattern(*kinds: str) -> re.Pattern[str]:
    """Matches a phrase of any of these kinds in folded text. `lastgroup` tells which kind."""
    groups = (f"(?P<{kind}>{'|'.join(map(_expression, phrases(kind)))})" for kind in kinds)
    return re.compile(rf"(?<![a-zа-я])(?:{'|'.join(groups)})")


def has(kind: str, text: str) -> bool:
    return bool(pattern(kind).search(bare(text)))


@functools.cache
def verb_stems() -> tuple[str, ...]:
    """Cheap to look for in folded text: a passage that holds none speaks of no supersession."""
    verbs = (
        phrase.partition("*")[0] for phrase in phrases("supersedes") + phrases("superseded_by")
    )
    return tuple({verb[:7] if verb.startswith("super") else verb for verb in verbs})


def is_only(text: str, *kinds: str) -> bool:
    """Whether folded text holds nothing but numbers, marks and phrases of these kinds."""
    return not re.search(r"[^\W\d_]", pattern(*kinds).sub("", text))


@functools.lru_cache(maxsize=4096)
def label(text: str) -> str:
    """What a heading or a field's label announces, such as `status`, or ""."""
    text = re.sub(r"([a-z])(By\b)", r"\1 \2", text[:100])
    # Either half of `Decision (決定)` or `Statut / Status` will do.
    for part in (text, *re.split(r"[(（/]", text)[:2]):
        name = re.sub(r"^(?:\d+ |[ivx]+ )+| \d+$", "", bare(part))
        if found := _labels().fullmatch(name):
            return found.lastgroup or ""
    return ""


@functools.cache
def _labels() -> re.Pattern[str]:
    groups = (f"(?P<{kind}>{'|'.join(phrases(kind))})" for kind in _LABELS)
    return re.compile("|".join(groups).replace("*", ".*"))


def _expression(phrase: str) -> str:
    spelled = phrase.replace(" ", "[ -]+").replace("*", r"\w{0,20}")
    return spelled if phrase[-1] >= _UNSPACED else spelled + r"(?![^\W\d_])"
