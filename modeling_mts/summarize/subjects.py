"""Whom each sentence is about, so that a summary never leaves "he" pointing at the wrong person."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..text.clauses import main_clause
from ..text.sentences import Span
from ..text.words import HAN, has_han

TITLE_TOPIC = "<title>"
PERSONAL = {"he": "he", "his": "he", "him": "he", "she": "she", "her": "she", "他": "he", "她": "she"}
IMPERSONAL = frozenset("it its they their this these that those both such 它 这 這 此 他们 他們".split())
KIN = r"(?:father|mother|brother|sister|son|daughter|wife|husband|uncle|aunt|cousin|friend|successor|grand\w+)"
# After one of these, "he" may be the person just brought in.
BRINGS_IN = re.compile(
    rf"\b(?:hire[ds]|appoint(?:ed|s)|me(?:t|ets)|recruit(?:ed|s)|(?:succeeded|replaced) by|{KIN},?) [A-Z]"
    rf"|^(?:His|Her) {KIN}"
    r"|[父母兄弟姐妹妻]|[儿兒]子|女[儿兒]|丈夫"
)
CHINESE_SUBJECT = re.compile(r"(?:[于於在]?[\d年月日至到间間初底]+，?)?(他[们們]|[他她它这這]|此(?![后後外时時前]))?")
# Chinese leaves out a subject that the title gives. These open such a sentence, and hardly ever a noun.
CHINESE_VERB = re.compile(
    r"(?:正式|先[后後]|再次|首次|曾)?(?:出生|生[于於]|[毕畢][业業][于於]|考入|就[读讀]|加入|加盟|[出担擔历歷调調升改转轉兼就]任|任(?=[^，。]*[长長员員记記理席授官任])"
    r"|[当當][选選]|[获獲](?![奖獎][者人])|荣获|榮獲|被(?!告|害|困)|[参參]加|[创創][办辦立]|成立(?![大仪儀])|[迁遷][至入往]|更名|改[名制组組]|推出|完成"
    r"|[开開][设設]|[设設]立|收[购購](?![方案价價])|入[选選]|退[休役]|[逝去]世|病逝|因病|在[^，。]{1,12}(?:上市|[挂掛]牌|成立|[开開][业業]|[逝去]世|病逝|出生))"
)
KIND_OF_RECORD = re.compile(
    r"的?(?:[发發]展|[历歷]年|生平)?(?:大事[记記]|[纪紀]事|大事年表|年表|年[谱譜]|[历歷]程|[简簡][史历歷]|履[历歷]|沿革|生平)$"
)
POINTS_BACK = re.compile(
    r"(?:There|Here),? (?:s?he|they)\b|(?:Another|The (?:other|latter|former(?= (?:was|is))|same))\b"
    r"|(?:[A-Za-z]+ ){1,3}(?:these|this|those(?! (?:who|of|in|with)\b))\b"
)
PROPER_NAME = re.compile(r"[A-Z][\w'’.-]*(?: (?:(?:de|van|von|der|al|bin) )?[A-Z][\w'’.-]*)*")


class Subject(NamedTuple):
    """`topic` is equal for sentences about the same thing. A `dependent` sentence must follow one on its topic.

    `span` holds words that the title may replace.
    """

    topic: str
    dependent: bool = False
    span: Span | None = None


class Subjects:
    def __init__(self, title: str, sentences: Sequence[str]) -> None:
        self.name = re.sub(r"\s*[(（][^()（）]*[)）]$", "", title)
        self.is_chronicle = bool(KIND_OF_RECORD.search(self.name[1:]))
        self.name = self.name[:1] + KIND_OF_RECORD.sub("", self.name[1:])
        self.parts = self.name.split(",")[0].split()
        words = [word for sentence in sentences for word in re.findall(r"[A-Za-z]+|(?<!其)[他她](?![们們])", sentence)]
        counts = Counter(PERSONAL.get(word.lower(), word) for word in words)
        self.pronoun = max(("he", "she"), key=counts.__getitem__)
        like_a_name = re.fullmatch(rf"[{HAN}]{{2,4}}|[{HAN}]+(?:·[{HAN}]+)+", self.name) or (
            1 < len(self.parts) < 6 and self.parts[0] != "The" and PROPER_NAME.fullmatch(self.name.split(",")[0])
        )
        self.is_name = bool(like_a_name)
        others = counts["It"] + counts["They"] + counts["its"] + counts["their"]
        share = 8 if has_han(self.name[:1]) else 3
        mentions = counts[self.pronoun] + (counts[self.parts[-1]] - counts[self.parts[0]] if like_a_name else 0)
        self.is_person = (
            bool(like_a_name) and counts[self.pronoun] >= max(2, 1.5 * others) and mentions >= len(sentences) / share
        )

    def of(self, sentences: Sequence[str], events: Sequence[int]) -> list[Subject]:
        found: list[Subject] = []
        person = TITLE_TOPIC if self.is_person else ""
        for i, sentence in enumerate(sentences):
            start, phrase = subject_phrase(sentence)
            word = re.split(r"\W", phrase)[0]
            if self.is_person and i and events[i] != events[i - 1] and not BRINGS_IN.search(sentences[i - 1]):
                person = person if " " in person else TITLE_TOPIC  # a lone name is as often a club or a place
            if word.lower() in PERSONAL:
                is_title = person == TITLE_TOPIC and PERSONAL[word.lower()] == self.pronoun
                span = (start, start + len(word)) if is_title and word.lower() in ("he", "she", "他", "她") else None
                topic = TITLE_TOPIC if is_title else person if person != TITLE_TOPIC else f"#{i - 1}"
                found.append(Subject(topic, not is_title and bool(topic), span))
            elif not phrase and (omitted := self._omitted(sentence)):
                found.append(Subject(TITLE_TOPIC, span=omitted))
            elif word.lower() in IMPERSONAL:
                topic = found[-1].topic if found else ""
                points_back = word.lower() not in ("it", "its", "they", "their", "它")
                found.append(Subject(f"#{i - 1}" if points_back else topic, bool(found) and bool(points_back or topic)))
            else:
                found.append(self._named(start, phrase, i))
                if (name := PROPER_NAME.match(phrase)) and word.lower() not in ("the", "a", "an"):
                    person = TITLE_TOPIC if found[-1].topic == TITLE_TOPIC and self.is_person else name[0]
            if i and (POINTS_BACK.match(sentence) or self._points_at_someone_else(sentence)):
                found[-1] = found[-1]._replace(topic=f"#{i - 1}", dependent=True)
            if BRINGS_IN.search(sentence):
                person = f"#{i}"
        return found

    def _omitted(self, sentence: str) -> Span | None:
        """Where the title would stand in a Chinese sentence that has no subject."""
        opener = CHINESE_SUBJECT.match(sentence)
        at = opener.end() if opener else 0
        has_owner = self.is_chronicle or (self.is_name and has_han(self.name))
        return (at, at) if has_owner and CHINESE_VERB.match(sentence, at) and self.name not in sentence else None

    def _points_at_someone_else(self, sentence: str) -> bool:
        """As "him" does in "She shared the prize with him"."""
        other = re.search(r"\bhim\b" if self.pronoun == "she" else r"\bher\b", sentence)
        return self.is_person and other is not None and not BRINGS_IN.search(sentence)

    def _named(self, start: int, phrase: str, i: int) -> Subject:
        if self.name and phrase.removeprefix("the ").removeprefix("The ").startswith(self.name):
            return Subject(TITLE_TOPIC)
        name = PROPER_NAME.match(phrase)
        if self.is_person and name and re.sub("['’]s$", "", name[0]) == self.parts[-1]:
            return Subject(TITLE_TOPIC, span=(start, start + len(self.parts[-1])))
        if name and not phrase.lower().startswith(("the ", "a ", "an ")):
            return Subject(name[0])
        return Subject(" ".join(phrase.lower().split()[:3]) or f"#{i}")


def subject_phrase(sentence: str) -> tuple[int, str]:
    if re.match(rf"[\d{HAN}]*[{HAN}]", sentence):
        found = CHINESE_SUBJECT.match(sentence)
        return (found.start(1), found[1]) if found and found[1] else (0, "")
    if clause := main_clause(sentence):
        start = clause.tokens[clause.subject].start
        return start, sentence[start : clause.tokens[clause.verb].start]
    pronoun = re.search(r"(?:^|, |\d )((?i:he|she|it|they|this|these|his|her))\b", sentence[:80])
    return (pronoun.start(1), pronoun[1]) if pronoun else (0, "")
