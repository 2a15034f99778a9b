"""What the rules of safe compression know about a sentence. Word 0 is the start, and `end` is one past the last."""

import re
from collections.abc import Sequence
from itertools import accumulate

from ...text.clauses import PREPOSITIONS, RELATIVES, SUBORDINATORS, main_clause
from ...text.months import MONTH_PATTERN
from ...text.qualifiers import CONDITION, HEDGE, NEGATION, REVERSAL, TAKING_BACK
from ...text.verbs import AUXILIARIES, BEFORE_NOUN, is_finite
from ...text.words import FUNCTION_WORDS

SOURCE_WORD = re.compile(
    r"(?:[A-Za-z]\.){2,}|(?:\S+-)?(?:[Mm]rs?|[Dd]r|[Ss]t|[Jj]r|[Ss]en|[Gg]ov|[Gg]en|[Ii]nc|[Cc]orp|No|[A-Za-z])\.(?= )"
    r"|\S+?(?=[,;:.!?]*(?:\s|$))"
)
MARKS = frozenset(",;:.!?")
PLACES = frozenset("in on at near during outside off across throughout".split())
DETAILS = PLACES | frozenset(
    "after before following with from for by amid over against under despite including".split()
)
LINKS = PREPOSITIONS | SUBORDINATORS | RELATIVES | DETAILS | frozenset("of and or but into about than".split())
JOINTS = LINKS | MARKS
UNFINISHED = frozenset("new first more most some one two three several up out due shortly just day days".split())
NEVER_LAST = FUNCTION_WORDS | JOINTS | AUXILIARIES | UNFINISHED
OPENS_CLAUSE = (RELATIVES | SUBORDINATORS | frozenset("said says saying say claims claimed".split())) - PREPOSITIONS
WHEN = re.compile(
    r"\b(?:(?:(?:[Ee]arlier|late|early) )?(?:(?:[Oo]n |[Ll]ast |this )?(?i:mon|tues|wednes|thurs|fri|satur|sun)day"
    r"|yesterday|today|tonight|(?:this|last) (?:week|month|year|night|morning|evening))"
    r"(?: (?:morning|afternoon|evening|night))?|recently|now|currently|officially|formally"
    rf"|(?i:on (?:\d\d?(?:st|nd|rd|th)? {MONTH_PATTERN}|{MONTH_PATTERN} \d\d?(?:st|nd|rd|th)?)(?:,? \d{{4}})?))\b"
)


class Outline:
    """Attributes:
    negates, qualifies: whether word i is part of a negation; of anything that limits a claim.
    is_plain: whether the main verb is known for sure.
    enclosed: whether a quotation or a bracket is open after word i.
    times: for a word that starts a phrase like "on Monday", the word after that phrase.
    """

    def __init__(self, sentence: str, spans: Sequence[tuple[int, int]]) -> None:
        self.sentence, self.spans = sentence, [(0, 0), *spans]
        self.words = words = ["", *(sentence[a:b] for a, b in spans), "", "", ""]
        self.lower, self.end = [word.lower() for word in words], len(spans) + 1
        self.is_verb = [is_finite(word) and self.lower[i - 1] not in BEFORE_NOUN for i, word in enumerate(words)]
        self.negates = self.covered_by(NEGATION)
        self.qualifies = list(map(max, self.negates, *map(self.covered_by, (HEDGE, REVERSAL, CONDITION, TAKING_BACK))))
        quotes = accumulate(word.count('"') for word in words)
        depths = accumulate(word.count("(") + word.count("“") - word.count(")") - word.count("”") for word in words)
        self.enclosed = [bool(count % 2 or depth > 0) for count, depth in zip(quotes, depths, strict=True)]
        starting, after = ({span[side]: i + side for i, span in enumerate(self.spans)} for side in (0, 1))
        times = [found.span() for found in WHEN.finditer(sentence)]
        self.times = {starting[a]: after[b] for a, b in times if a in starting and b in after}
        self.subject, self.verb, self.is_plain = self._subject_and_verb()

    def covered_by(self, pattern: re.Pattern[str]) -> list[bool]:
        covered = [False] * len(self.words)
        for found in pattern.finditer(self.sentence):
            for i, (start, end) in enumerate(self.spans):
                covered[i] |= found.start() < end and start < found.end()
        return covered

    def _subject_and_verb(self) -> tuple[int, int, bool]:
        """Without a plain clause, the main verb is taken to be the first auxiliary, or else the first verb."""
        verbs = [i for i, is_verb in enumerate(self.is_verb) if is_verb and self.lower[i - 1] not in RELATIVES]
        auxiliary = next((i for i in verbs if self.words[i] in AUXILIARIES), 0)
        start = self.spans[1][0] if self.end > 1 else 0
        clause = main_clause(" " * start + self.sentence[start : start + 1].upper() + self.sentence[start + 1 :])
        if clause is None:
            return 1, auxiliary or next(iter(verbs), self.end - 1), False
        places = (clause.tokens[i].start for i in (clause.subject, clause.verb))
        subject, verb = (sum(start <= place for start, _ in self.spans[1:]) for place in places)
        sure = clause.sure and self.words[verb + 1] != "by" and self.words[verb] not in ("named", "called", "titled")
        auxiliary_is_elsewhere = set(self.lower[verb:auxiliary]) & (OPENS_CLAUSE | {",", "after", "and", "as"})
        if sure or auxiliary_is_elsewhere or auxiliary <= verb:
            return subject, verb, True
        return subject, auxiliary, False


def holds_a_figure(bracket: str) -> bool:
    """As "USD (4.2) million" does. A date is no figure."""
    rest = re.sub(r"\b(?:1\d{3}|20\d\d)(?:[–-]\d+)?(?:年[\d月日]*|\b)", "", bracket)
    return any(map(str.isdigit, rest)) or not any(map(str.isalpha, bracket))
