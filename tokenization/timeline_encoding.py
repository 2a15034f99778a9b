"""Timelines to ids, without transformers.

A timeline is one flat row: `title <title> date <date> text <sep> text <sep> ...`, where the title and each date are
optional. A source word outside the vocabulary takes an id past it, which means that word in this timeline only.
"""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict

from tokenizers import Tokenizer

from .date_phrases import date_phrase

# Padding is not id 0, because beam search would then pad with the end token.
SPECIAL_TOKENS = ["<unk>", "<pad>", "<s>", "</s>", "<sep>", "<title>", "<date>"]
UNK, PAD, BOS, EOS, SEP, TITLE, DATE = range(len(SPECIAL_TOKENS))
LATIN_UNIT = r"[A-Z][A-Za-z]*(?: [A-Z][A-Za-z]*)*|[A-Za-z]+"

GivenTimeline = str | Mapping[str, Any] | Sequence[str | Mapping[str, Any]]


class PlainEvent(TypedDict):
    date: str | None
    text: str


class PlainTimeline(TypedDict):
    """The form of `GivenTimeline` that leaves nothing out."""

    title: str | None
    events: list[PlainEvent]


class Passage(NamedTuple):
    """One event as it was encoded. Token `start + i` of the row covers the characters `offsets[i]` of `text`."""

    date: str
    text: str
    start: int
    offsets: list[tuple[int, int]]


class EncodedTimeline(NamedTuple):
    ids: list[int]
    title: str
    events: list[Passage]
    unknown: list[str]


class TimelineEncoder:
    """A subclass supplies the four attributes. `vocab_size` leaves out added tokens."""

    backend_tokenizer: Tokenizer
    vocab_size: int
    copy_slots: int
    reads: str

    def encode_timeline(
        self, timeline: GivenTimeline, title: str | None = None, unknown: Sequence[str] = ()
    ) -> EncodedTimeline:
        """Encode one timeline, keeping where each event's tokens lie. `unknown` words hold the first copy slots."""
        if isinstance(timeline, Mapping):
            timeline, title = timeline["events"], title or timeline.get("title")
        if isinstance(timeline, str):
            lines = [line.strip() for line in timeline.splitlines() if line.strip()]
            timeline = lines if has_lines(timeline) and self.reads == "timelines" else [timeline]
        events = [(one, None) if isinstance(one, str) else (one["text"], one.get("date")) for one in timeline]
        if not events:
            raise ValueError("a timeline needs at least one event")
        slots = {word: i for i, word in enumerate(unknown)}
        ids = [*self._encode(title, slots)[0], TITLE] if title else []
        passages, chinese = [], _is_mostly_han(" ".join(text for text, _ in events))
        for text, date in events:
            phrase = date_phrase(str(date), text, chinese) if date else ""
            if phrase:
                ids += [*self._encode(phrase, slots)[0], DATE]
            tokens, offsets = self._encode(text, slots)
            passages.append(Passage(phrase, text, len(ids), offsets))
            ids += [*tokens, SEP]
        if len(slots) > self.copy_slots > 0:
            message = f"{len(slots)} unknown words, but {self.copy_slots} copy slots: the rest are read as <unk>"
            warnings.warn(message, stacklevel=2)
        return EncodedTimeline(ids, title or "", passages, list(slots)[: self.copy_slots])

    def encode_summary(self, text: str, unknown: Sequence[str] = ()) -> list[int]:
        """Encode a target. Unknown words that its source does not hold become <unk>."""
        ids = self._encode(text, {word: i for i, word in enumerate(unknown)})[0]
        limit = self.vocab_size + len(unknown)
        return [i if i < limit else UNK for i in ids] + [EOS]

    def _encode(self, text: str, slots: dict[str, int]) -> tuple[list[int], list[tuple[int, int]]]:
        text = " " + text  # a first word is then the same token as in mid-sentence
        encoding = self.backend_tokenizer.encode(text, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        if max(ids, default=0) >= self.vocab_size:
            raise ValueError("this vocabulary takes no added tokens: a new word is spelled or copied")
        for i in [i for i, token in enumerate(ids) if token == UNK]:
            slot = slots.setdefault(text[slice(*offsets[i])], len(slots))
            ids[i] = self.vocab_size + slot if slot < self.copy_slots else UNK
        return ids, [(max(start - 1, 0), end - 1) for start, end in offsets]


def has_lines(value: object) -> bool:
    """Is it text of several lines, and so a timeline, where one line would be an event?"""
    return isinstance(value, str) and "\n" in value.strip()


def _is_mostly_han(text: str) -> bool:
    """A Latin name of several words counts as one, so that "与Harbour Blend Tea Company合并" is Chinese."""
    return not text.isascii() and len(re.findall(r"[\u4e00-\u9fff]", text)) > len(re.findall(LATIN_UNIT, text))
