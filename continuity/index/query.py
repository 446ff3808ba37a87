"""A query is only text: the words that it asks for, and how much of them a document holds."""

from collections.abc import Container, Mapping

from continuity.errors import ContinuityError
from continuity.index import terms

LONGEST_QUERY = 10_000
# Records seldom ask questions, so "how" would be among their rarest and weightiest words.
_FUNCTION_WORDS = """
a about an and any are as at be been but by can could did do does dont for from had has have how i
if in into is it its me my no not of on or our s should so t than that the their them then there
these they this to us was we were what when where whether which who whom why will with would you
your au aux avec ce comment d dans de des du en est et il l la le les ou par pour pourquoi qu que
quel quelle qui quoi sur un une como cual el las los para por y das der ein eine ist und warum
welche wie wir в и как какой мы на почему что
"""


class Query:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_QUERY:
            raise ContinuityError(f"A query is at most {LONGEST_QUERY:,} characters; shorten it.")
        self.text = text
        self.words = terms.words(text, set(_FUNCTION_WORDS.split())) or terms.words(text)
        # How much each term counts in a score.
        self.weights = {part: 1 / len(it.parts) ** 0.5 for it in self.words for part in it.parts}
        self.weights |= {word.whole: 1.0 for word in self.words}

    def share(self, held: Container[str], rarity: Mapping[str, float]) -> float:
        """How much of the query some terms hold, from 0 to 1. Rare words count for more."""
        asked = found = 0.0
        for word in self.words:
            parts = word.parts or (word.whole,)
            of_parts = sum(rarity[part] for part in parts)
            worth = min(rarity[word.whole], of_parts)
            asked += worth
            if word.whole in held:
                found += worth
            else:
                found += worth * sum(rarity[part] for part in parts if part in held) / of_parts
        return found / asked if asked else 0.0
