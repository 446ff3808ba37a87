"""From one message to its statements: `extract(role, content)`."""

from typing import NamedTuple

from continuity.ledger.extraction import grammar, prose, rules
from continuity.ledger.extraction.rules import HIGH, MEDIUM, Rule

CATEGORIES = tuple(rules.LABELS)
_RULES_OF_CONDUCT = ("requirement", "constraint")
_MIN_WORDS = 3


class Found(NamedTuple):
    category: str
    # The sentence as it was written.
    text: str
    confidence: str


def extract(role: str, content: str) -> list[Found]:
    """At most one statement for each sentence. Only a user or an assistant makes any."""
    if role not in ("user", "assistant"):
        return []
    found = (_statement(role, sentence) for sentence in prose.own_sentences(content))
    return [statement for statement in found if statement]


def _statement(role: str, sentence: prose.Sentence) -> Found | None:
    heading = sentence.heading.lower().replace("’", "'").replace("n't", " not").replace("'s", " is")
    label, colon, rest = sentence.text.partition(": ")
    category = _labelled(label.lower(), rest) if colon else ""
    if not category and not sentence.follows:
        if sentence.ticked is not None:
            category = "completed" if sentence.ticked else "next_action"
        elif heading:
            category = _labelled(heading, sentence.text)
    if category:
        return Found(category, sentence.text, HIGH if role == "user" else MEDIUM)
    if heading and (rules.MENU.search(heading) or grammar.is_unasserted(heading)):
        return None
    rule = _rule_for(role, grammar.plain(sentence.text))
    return Found(rule.category, sentence.text, getattr(rule, role)) if rule else None


def _labelled(label: str, text: str) -> str:
    """The category that a label gives to the text under it, unless the text takes it back."""
    label = grammar.without_opener(label.rstrip(":")) or label
    category = next((name for name, form in rules.LABELS.items() if form.fullmatch(label)), "")
    if category in ("", "open_question"):
        return category
    plain = grammar.plain(text)
    first_words = " ".join(plain.split()[:3])
    is_empty = first_words.startswith(("none", "nothing", "n/a", "tbd", "not yet", "pending"))
    if not plain or is_empty or grammar.is_question(plain) or grammar.is_unasserted(first_words):
        return ""
    return "" if category == "completed" and grammar.is_denied(first_words) else category


def _rule_for(role: str, text: str) -> Rule | None:
    if text.count(" ") + 1 < _MIN_WORDS:
        return None
    if grammar.is_question(text):
        return next((rule for rule in rules.QUESTIONS if rule.pattern.search(text)), None)
    if role == "assistant" and grammar.is_generic(text):
        return None
    # The whole sentence comes last, for forms that span clauses: "tried ..., but ...".
    clauses = grammar.clauses(text)
    clauses += [("", text)] if len(clauses) > 1 else []
    for rule in rules.RULES:
        if getattr(rule, role):
            for earlier, clause in clauses:
                match = rule.pattern.search(clause)
                if match and _is_asserted(rule, text, earlier, clause[: match.start()], match[0]):
                    return rule
    return None


def _is_asserted(rule: Rule, text: str, earlier: str, before: str, cue: str) -> bool:
    """`earlier` is the sentence up to this clause, and `before` the clause up to the cue."""
    if rule.category == "open_question":
        return not grammar.is_denied(before) and not grammar.is_supposed(before)
    # Some cues take in their subject, and a hedge may stand there.
    lead = earlier + before + cue.replace("would like", "")
    if grammar.is_unasserted(lead) or grammar.is_denied(before):
        return False
    if rule.category == "completed" and grammar.is_subordinate(before):
        return False
    if rule.category == "assumption":
        return not grammar.is_conditional(earlier + before)
    if rule.category in _RULES_OF_CONDUCT:
        return not grammar.is_hypothesis(earlier + before + cue)
    return not grammar.is_conditional(earlier + before) and not grammar.is_hypothesis(text)
