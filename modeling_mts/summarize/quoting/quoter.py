"""An excerpt as a sentence of its own words. Only its date and the title are added."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from ...text.months import month_number
from ...text.sentences import Span
from ...text.stems import content_stems
from ...text.words import FUNCTION_WORDS, YEAR, bulk_of, has_han
from ..cutting.forms import safe_forms, text_of
from ..excerpts import Excerpt, Said
from ..referents import Referents, replaced_by_date
from ..sentence import Sentence
from ..subjects import TITLE_TOPIC
from .dating import date_to_say, dated

LONG_WORDS = 40  # a longer sentence is hard to read, so it is cut even if there is room
ALSO_NAMES = frozenset("Bill Bob Dawn Frank Grace Hope Jack Joy Mark Pat Ray Rob Rose Sue".split())
SUBJECT_LEFT_OPEN = re.compile(r"(?:^|, |\d )(?:[Ii]t|[Tt]hey|[Hh]e|[Ss]he|[Hh]is|[Hh]er|[Tt]he [a-z]+)\b")


class Quoter:
    """`is_word` says if a capitalised word is an ordinary one in the model's dictionary."""

    def __init__(
        self, referents: Referents, is_word: Callable[[str], bool], kept: Mapping[int, str] | None = None
    ) -> None:
        self.referents, self.is_word, self.kept = referents, is_word, kept or {}
        self.language, self.name = referents.language, referents.subjects.name
        self.known_forms: dict[Excerpt, list[list[Span]]] = {}

    def length_of(self, text: str) -> int:
        """As a user counts: by spaces, or by characters in Chinese."""
        return len(text) if self.language == "zh" else len(text.split())

    def forms(self, excerpt: Excerpt) -> list[list[Span]]:
        """The longest first. Each holds the words that its event was kept for."""
        if excerpt not in self.known_forms:
            text, wanted = excerpt.text, self.kept.get(excerpt.event, "").casefold()
            forms = safe_forms(text, replaced_by_date(excerpt)) if self.language else [[(0, len(text))]]
            self.known_forms[excerpt] = [one for one in forms if wanted in text_of(text, one).casefold()] or forms
        return self.known_forms[excerpt]

    def form_within(self, excerpt: Excerpt, words: int) -> list[Span]:
        """Its longest form of so many words, or else its shortest."""
        forms = self.forms(excerpt)
        return next((form for form in forms if bulk_of(text_of(excerpt.text, form)) <= words), forms[-1])

    def sentence(
        self,
        excerpt: Excerpt,
        form: list[Span],
        before: Sequence[Said],
        among: Sequence[Excerpt],
        adapted: Callable[[str], str] = str,
    ) -> Sentence:
        """`among` is all that the summary tells. The words may be `adapted` before they get their date."""
        written, last = [text for _, text in before], before[-1][0][-1] if before else None
        body = adapted(self._finished(self._with_subject(excerpt, form, last, written), is_cut=form[0][0] > 0))
        text = body if last and last.event == excerpt.event else self.with_date(body, excerpt, written, among)
        return Sentence(text, [excerpt.event], body, [(excerpt.offset + a, excerpt.offset + b) for a, b in form])

    def with_date(self, body: str, excerpt: Excerpt, written: Sequence[str], among: Sequence[Excerpt]) -> str:
        others = [one.date or one.text for one in among if one.event != excerpt.event]
        date = date_to_say(self.referents.date_of(excerpt), others, written, self.language)
        return dated(date, body, self.language, self._is_common)

    def labelled(self, sentences: Sequence[Sentence]) -> list[Sentence]:
        """With the title in front, if a reader would never be told it, or would meet "the club" before it."""
        first, topic = sentences[0], content_stems(self.name)
        is_named = [2 * len(topic & content_stems(one.text)) >= len(topic) for one in sentences]
        leans = self.language == "zh" or SUBJECT_LEFT_OPEN.search(first.text[:60])
        if is_named[0] or (any(is_named) and not leans) or YEAR.search(self.name) or not first.spans:
            return list(sentences)
        label = self.name + ("：" if has_han(self.name) else ": ")
        return [first._replace(text=label + first.text), *sentences[1:]]

    def _with_subject(self, excerpt: Excerpt, form: list[Span], last: Excerpt | None, written: Sequence[str]) -> str:
        """The title's person is named the first time, and again after a sentence about someone else."""
        subjects, text = self.referents.subject, excerpt.text
        span, is_named = subjects[excerpt.number].span, any(self.name in one for one in written)
        if not span or (is_named and last and subjects[last.number].topic == TITLE_TOPIC):
            return text_of(text, form)
        (start, end), name = span, self.referents.subjects.parts[-1] if is_named else self.name
        return "".join(text[a:start] + name + text[end:b] if a <= start and end <= b else text[a:b] for a, b in form)

    def _finished(self, text: str, is_cut: bool) -> str:
        text = re.sub(r"^[-–—•*]{1,2} ", "", text.strip()).rstrip(",;:，；：、") or text
        text = re.sub(r",([\"”])$", r".\1", re.sub(r"(?<=[.!?]['\"’”])\.$", "", text))
        first = text.split(" ", 1)[0]
        if first.isalpha() and first.islower() and (is_cut or first in FUNCTION_WORDS or self.is_word(first.title())):
            text = text[0].upper() + text[1:]
        if re.search(r"[.!?。！？…][\"”’')」』）]*$", text):
            return text
        return text + ("。" if self.language == "zh" and has_han(text) else ".")

    @cached_property
    def _whole_text(self) -> str:
        return " ".join(one.text for one in self.referents.excerpts)

    def _is_common(self, word: str) -> bool:
        """The timeline's own capitals count before the dictionary."""
        is_name = word in ALSO_NAMES or month_number(word) or word in self.name.split()[1:]
        if is_name or re.search(rf"[a-z,] {re.escape(word)}\b", self._whole_text):
            return False
        return f" {word.lower()} " in self._whole_text or (word not in self.name.split() and self.is_word(word))
