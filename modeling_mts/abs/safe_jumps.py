"""Compression that deletes only whole phrases, so that names, numbers and the main clause stay as they were."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..text.clauses import PREPOSITIONS, RELATIVES, SUBORDINATORS, main_clause
from ..text.qualifiers import HEDGE, NEGATION, RANKING
from ..text.verbs import AUXILIARIES, BEFORE_NOUN, is_finite, is_participle
from ..text.words import FUNCTION_WORDS

PLACES = frozenset("in on at near during outside off across throughout".split())
DETAILS = PLACES | frozenset(
    "after before following with from for by amid over against under despite including".split()
)
LINKS = PREPOSITIONS | SUBORDINATORS | RELATIVES | DETAILS | frozenset("of and or but into about than".split())
NEVER_LAST = (
    FUNCTION_WORDS
    | LINKS
    | AUXILIARIES
    | frozenset("new first more most some one two three several up out due shortly just day days".split())
)
OPENS_CLAUSE = (RELATIVES | SUBORDINATORS | frozenset("said says saying say claims claimed".split())) - PREPOSITIONS
WHEN = re.compile(
    r"(?:(?:earlier|late|early) )?(?:(?:on |last |this )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|today|tonight"
    r"|(?:this|last) (?:week|month|year|night|morning|evening))(?: (?:morning|afternoon|evening|night))?"
    r"|recently|now|officially|formally"
)
RETRACTION = re.compile(r"\b(?:den(?:y|ies|ied)|false\w*|hoax|untrue|allegedly|unconfirmed|unless|if|until)\b")
TAKES_A_CLAUSE = re.compile(
    r"\b(?:ask|urg|order|request|allow|forc|call|want|expect|told|tell|warn|caus|help|led|lead|is|are|was|were|be[ce]|from|said|say)"
    r"(?:[eo]?[dsn]|ing|me|ame)?\b"
)
MARKS = frozenset(",;:.!?")


class SafeJumps:
    def __init__(self, sentence: str, spans: Sequence[tuple[int, int]]) -> None:
        self.sentence, self.spans = sentence, [(0, 0), *spans]
        self.words = words = ["", *(sentence[a:b] for a, b in spans), ""]
        self.lower, self.end = [word.lower() for word in words], len(words) - 1
        self.is_verb = [is_finite(word) and self.lower[i - 1] not in BEFORE_NOUN for i, word in enumerate(words)]
        found = [match.span() for pattern in (NEGATION, HEDGE) for match in pattern.finditer(sentence)]
        self.qualifies = [any(a < end and start < b for a, b in found) for start, end in self.spans] + [False]
        quotes = accumulate(word.count('"') for word in words)
        depths = accumulate(word.count("(") + word.count("“") - word.count(")") - word.count("”") for word in words)
        self.enclosed = [
            bool(count % 2 or depth > 0) for count, depth in zip(quotes, depths, strict=True)
        ]  # after word i
        self.subject, self.verb = self._main_clause()

    def _main_clause(self) -> tuple[int, int]:
        """Without a plain clause, no word up to the first auxiliary, or else the first verb, can end the headline."""
        verbs = [i for i, is_verb in enumerate(self.is_verb) if is_verb and self.lower[i - 1] not in RELATIVES]
        auxiliary = next((i for i in verbs if self.words[i] in AUXILIARIES), None)
        subject, verb = 1, auxiliary or next(iter(verbs), self.end - 1)
        if clause := main_clause(self.sentence):
            places = (clause.tokens[i].start for i in (clause.subject, clause.verb))
            subject, found = (sum(start <= place for start, _ in self.spans[1:]) for place in places)
            between = set(self.lower[found:auxiliary])
            is_main = (
                clause.sure and self.words[found + 1] != "by" and self.words[found] not in ("named", "called", "titled")
            ) or between & (OPENS_CLAUSE | {",", "after", "and", "as"})
            verb = found if is_main or not auxiliary else max(found, auxiliary)
        return subject, verb

    def table(self) -> list[list[int]]:
        """Deletions chain: if b may follow a, so may whatever a deletion that starts at b leads to."""
        lands = {self.end: [self.end]}
        for i in range(self.end - 1, 0, -1):
            stops = [j for j in self._deletions(i) if not any(self.qualifies[i:j]) and not self.enclosed[j - 1]]
            free = not self.enclosed[i - 1] and not NEGATION.search(self.words[i - 1])
            lands[i] = sorted({i, *(b for j in stops if free for b in lands[j])})
        table = [[b for b in lands[1] if b < self.end and self.words[b] not in MARKS] or [1]]
        for a, may_end in enumerate(self._endings(), 1):
            goes_on = [b for b in lands[a + 1] if b == a + 1 or (b < self.end and not self._clashes(a, b))]
            table.append(goes_on + [self.end] * (may_end and a + 1 < self.end))
        return table

    def _clashes(self, a: int, b: int) -> bool:
        return self.words[b] in MARKS or (self.words[a] in MARKS and b >= self.verb > a)

    def _deletions(self, i: int) -> Iterator[int]:
        """Yield each j such that words i to j - 1 can go."""
        word, following = self.lower[i], self.lower[i + 1]
        if i == 1 and self.subject > 1:
            yield self.subject
        if (
            word in ("a", "an", "the")
            and following not in ("few", "little", "number")
            and (i == 1 or self.words[i].islower())
        ):
            yield i + 1
        if (
            word in ("has", "have")
            and following != "been"
            and (following.endswith("ed") or following in ("won", "lost", "said", "made", "found"))
        ):
            yield i + 1
        passive = i + 1 + (following == "been")  # "[has been] arrested"
        if (
            word in ("was", "were", "has", "have")
            and self.is_verb[passive]
            and self.lower[min(passive + 1, self.end)] in DETAILS | MARKS
        ):
            yield passive
        if self.subject < i < self.verb and self._narrows_subject(i):
            yield self.verb
        if word.startswith("("):
            yield from [j + 1 for j in range(i, self.end) if not self.enclosed[j]][:1]
        if self.lower[i - 1] not in LINKS:
            yield from (
                j
                for j in range(i + 1, min(i + 4, self.end) + 1)
                if WHEN.fullmatch(" ".join(self.lower[i:j])) and not self.words[j].istitle()
            )
        if i == self.subject:  # "[English snooker player] Paul Hunter"
            phrase = next((j for j in range(i, self.verb) if self.lower[j] in LINKS | MARKS), self.verb)
            names = [
                j
                for j in range(i + 2, phrase - 1)
                if self.words[j - 1].islower() and all(one[0].isupper() for one in self.words[j:phrase])
            ]
            yield from (
                j for j in names if self.lower[j - 1] not in FUNCTION_WORDS and not self.lower[j - 1].endswith("'s")
            )
        if (
            self.subject < i < self.verb
            and word == ","
            and self.words[self.verb - 1] == ","
            and "and" not in self.lower[self.subject : i]
        ):
            yield from [self.verb] * ("," not in self.words[self.subject : i])
        if word in PLACES and i > self.subject and not self.is_verb[i - 1] and self.lower[i - 1] not in NEVER_LAST:
            stop = next(
                (j for j in range(i + 1, self.end) if self.lower[j] in (LINKS | MARKS) - {"of"} or self.is_verb[j]), 0
            )
            if (
                stop > i + 1
                and self.words[stop - 1].istitle()
                and (stop == self.verb or self.lower[stop] in ("in", "after", "following"))
            ):
                yield stop

    def _narrows_subject(self, i: int) -> bool:
        """ "Ten passengers [on a jet that crashed] are suing": what is left says less, and is still true."""
        word, kept = self.lower[i], self.lower[self.subject : i]
        follows_noun = not self.is_verb[i - 1] and kept[-1] not in NEVER_LAST | MARKS and not is_participle(kept[-1])
        modifies = word in DETAILS | RELATIVES or (
            (self.is_verb[i] or is_participle(word)) and self.lower[i + 1] in LINKS
        )
        general = (
            RANKING.search(" ".join(kept))
            or NEGATION.search(self.sentence)
            or kept[-1].endswith("s")
            and len(kept) == 1
        )
        return (
            follows_noun
            and not general
            and (modifies or (word == "," and self.lower[i + 1] in ("including", "who", "which")))
        )

    def _endings(self) -> Iterator[bool]:
        """For each word: could the headline stop after it?"""
        retracted = max((found.start() for found in RETRACTION.finditer(self.sentence)), default=-1)
        waits_for_verb = negated = False
        for a in range(1, self.end):
            word, after = self.lower[a], self.lower[a + 1 : a + 4]
            timed = word in ("after", "before", "as") and any(
                self.words[j] in AUXILIARIES or self.is_verb[j] for j in range(a + 2, min(a + 6, self.end))
            )
            waits_for_verb = a >= self.verb and (
                word in OPENS_CLAUSE or timed or (waits_for_verb and not self.is_verb[a])
            )
            negated = negated or bool(NEGATION.fullmatch(word))
            verbal = self.is_verb[a] or is_participle(word) or self.lower[a - 1] in ("to", "will", "be", "been")
            verbal = verbal or word.endswith("ly")
            phrase_ends = (
                after[0] in MARKS
                and not self._in_a_list(a)
                or (
                    not negated
                    and (
                        self._detail_follows(after, verbal and a > self.verb + 2)
                        or (not verbal and self._clause_follows(a))
                    )
                )
            )
            whole = word not in NEVER_LAST | MARKS and not self.enclosed[a] and not waits_for_verb
            yield self.words[a + 1 : -1] in (["."], ["!"]) or (
                a >= self.verb and whole and phrase_ends and self.spans[a][1] > retracted
            )

    def _in_a_list(self, a: int) -> bool:
        return (
            self.words[a].islower()
            and a + 2 < self.end
            and self.lower[a + 2] not in LINKS
            and self.lower[a + 3 : a + 4] in ([","], ["and"])
        )

    def _clause_follows(self, a: int) -> bool:
        """After an object: "signed a bill [that changes ...]", "hired a firm [to audit ...]", "a blast [killing ...]"."""
        word, second = self.lower[a + 1], self.words[min(a + 2, self.end)]
        if a < self.verb + 2 or TAKES_A_CLAUSE.search(" ".join(self.lower[self.verb : a + 1])):
            return False
        purpose = word == "to" and second.islower() and second not in FUNCTION_WORDS
        return (
            purpose
            or (word == "that" and is_finite(second))
            or (
                (is_participle(word) or self.is_verb[a + 1])
                and second in LINKS | BEFORE_NOUN
                and second != "of"
                and not self.words[a].endswith(("al", "ic", "ive", "ous", "'s"))
            )
        )

    def _detail_follows(self, after: list[str], after_a_verb: bool) -> bool:
        if after[0] == "and":
            return is_finite(after[1]) and not after_a_verb
        starts_detail = after[0] in DETAILS | {
            "which",
            "who",
            "where",
            "when",
            "while",
            "because",
            "as",
            "since",
            "within",
        }
        return (starts_detail and not after_a_verb) or any(WHEN.fullmatch(" ".join(after[:n])) for n in (1, 2))
