"""Timelines to ids and back.

A timeline is one flat row: `title <title> date <date> text <sep> text <sep> ...`, where the title and each date are
optional. A source word outside the vocabulary takes an id past it, which means that word in this timeline only.
"""

import re
import warnings
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from transformers import BatchEncoding, TokenizersBackend

from .date_phrases import date_phrase

# Padding is not id 0, because beam search would then pad with the end token.
SPECIAL_TOKENS = ["<unk>", "<pad>", "<s>", "</s>", "<sep>", "<title>", "<date>"]
UNK, PAD, BOS, EOS, SEP, TITLE, DATE = range(len(SPECIAL_TOKENS))
IGNORED = -100
TOKENIZER_FORMAT = 1
LATIN_UNIT = r"[A-Z][A-Za-z]*(?: [A-Z][A-Za-z]*)*|[A-Za-z]+"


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


class MTSTokenizer(TokenizersBackend):
    """Args:
    copy_slots: how many different unknown words of one source get an id of their own.
    reads: "timelines", where a list of strings is one timeline, or "sentences" (ABS), where it is a batch.
    """

    model_input_names = ["input_ids", "attention_mask"]
    _auto_class = "AutoTokenizer"

    def __init__(
        self, copy_slots: int = 0, reads: str = "timelines", format_version: int = TOKENIZER_FORMAT, **kwargs: Any
    ) -> None:
        if format_version > TOKENIZER_FORMAT:
            raise ValueError(f"this tokenizer has format {format_version}; upgrade modeling-mts to read it")
        names = ["unk_token", "pad_token", "bos_token", "eos_token", "sep_token"]
        kwargs = dict(zip(names, SPECIAL_TOKENS, strict=False)) | kwargs
        kwargs["split_special_tokens"] = True  # "<sep>" typed by a user is text
        super().__init__(copy_slots=copy_slots, reads=reads, format_version=format_version, **kwargs)
        self.copy_slots, self.reads = copy_slots, reads

    @classmethod
    def convert_to_native_format(cls, trust_remote_code: bool = False, **kwargs: Any) -> dict[str, Any]:
        """Load tokenizer.json whole; the base class would take it apart for `__init__` to rebuild."""
        return kwargs

    def __call__(
        self,
        text: Any = None,
        text_target: str | Sequence[str] | None = None,
        *,
        title: str | Sequence[str | None] | None = None,
        add_special_tokens: bool = True,
        padding: bool | str = False,
        truncation: bool = False,
        max_length: int | None = None,
        return_tensors: str | None = None,
        **kwargs: Any,
    ) -> BatchEncoding:
        """Encode one timeline or a list of them, and with `text_target` their summaries, as `labels`.

        A timeline is a list of events in time order, or a dict with `events` and `title`. An event is a string, or a
        dict with `text` and an ISO `date`. Nothing is cut unless `truncation` and `max_length` are both given.
        """
        batched = self._is_batch(text_target if text is None else text, targets=text is None)
        targets: Any = text_target if batched or text_target is None else [text_target]
        if text is None:
            rows, targets = [self.encode_summary(target) for target in targets], None
        else:
            timelines = text if batched else [text]
            titles: Any = title if batched and title is not None else [title] * len(timelines)
            sources = [self.encode_timeline(one, name) for one, name in zip(timelines, titles, strict=True)]
            rows = [source.ids for source in sources]
        if not add_special_tokens:  # those between events are structure, and stay
            rows = [row[:-1] for row in rows]
        if truncation and max_length:
            rows = [row if len(row) <= max_length else [*row[: max_length - 1], row[-1]] for row in rows]
        limit = max_length if padding == "max_length" else None
        data = dict(self.pad({"input_ids": rows}, padding=padding, max_length=limit, **kwargs))
        if targets is not None:
            labels = [self.encode_summary(t, source.unknown) for t, source in zip(targets, sources, strict=True)]
            width = max(map(len, labels)) if padding else 0
            data["labels"] = [row + [IGNORED] * (width - len(row)) for row in labels]
        if not batched and return_tensors is None:
            data = {name: values[0] for name, values in data.items()}
        return BatchEncoding(data, tensor_type=return_tensors)

    def encode(self, text: Any, **kwargs: Any) -> Any:
        return self(text, **kwargs)["input_ids"]

    def _is_batch(self, value: Any, targets: bool) -> bool:
        if value is None or (not isinstance(value, str) and len(value) == 0):
            raise ValueError("there are no events to encode")
        if isinstance(value, str | Mapping):
            return False
        first = value[0]
        if isinstance(first, str):
            return targets or self.reads == "sentences"
        return "events" in first if isinstance(first, Mapping) else True

    def encode_timeline(self, timeline: Any, title: str | None = None, unknown: Sequence[str] = ()) -> EncodedTimeline:
        """Encode one timeline, keeping where each event's tokens lie. `unknown` words hold the first copy slots."""
        if isinstance(timeline, Mapping):
            timeline, title = timeline["events"], title or timeline.get("title")
        given = [timeline] if isinstance(timeline, str) else timeline
        events = [(one, None) if isinstance(one, str) else (one["text"], one.get("date")) for one in given]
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
        encoding = self._tokenizer.encode(text, add_special_tokens=False)
        ids, offsets = encoding.ids, encoding.offsets
        for i in [i for i, token in enumerate(ids) if token == UNK]:
            slot = slots.setdefault(text[slice(*offsets[i])], len(slots))
            ids[i] = self.vocab_size + slot if slot < self.copy_slots else UNK
        return ids, [(max(start - 1, 0), end - 1) for start, end in offsets]

    def decode(self, token_ids: Any, skip_special_tokens: bool = False, source: Any = None, **kwargs: Any) -> Any:
        """Turn a row of ids, or several rows, into text.

        With a whole-word vocabulary, pass the timeline (or one for each row) as `source` to get copied unknown words
        back; without it they read `<copy0>`, `<copy1>` and so on.
        """
        ids = token_ids.tolist() if hasattr(token_ids, "tolist") else token_ids
        ids = [ids] if isinstance(ids, int) else ids
        if len(ids) and not isinstance(ids[0], int):
            sources = [None] * len(ids) if source is None else source
            return [self.decode(row, skip_special_tokens, one) for row, one in zip(ids, sources, strict=True)]
        unknown = self.encode_timeline(source).unknown if source is not None and self.copy_slots else []
        if skip_special_tokens:  # <unk> stays: it stands for a word
            ids = [i for i in ids if not UNK < i < len(SPECIAL_TOKENS)]
        return self._text(ids, unknown)

    def batch_decode(self, sequences: Any, skip_special_tokens: bool = False, **kwargs: Any) -> list[str]:
        return self.decode(sequences, skip_special_tokens, **kwargs) if len(sequences) else []

    def decode_timeline(self, token_ids: Sequence[int], unknown: Sequence[str] = ()) -> dict[str, Any]:
        """Invert `encode_timeline`: give the title and the events, with each date as the words the model read."""
        title, date, events, run = None, None, [], []
        for token in (int(i) for i in token_ids if i != PAD):
            if token not in (TITLE, DATE, SEP):
                run.append(token)
                continue
            text, run = self._text(run, unknown), []
            if token == SEP:
                events.append({"date": date, "text": text})
            title, date = text if token == TITLE else title, text if token == DATE else None
        return {"title": title, "events": events}

    def _text(self, ids: Sequence[int], unknown: Sequence[str]) -> str:
        size = self.vocab_size
        tokens = [
            self._tokenizer.id_to_token(i) if i < size else unknown[i - size] if i - size < len(unknown)
            else f" <copy{i - size}>"
            for i in ids
            if i != IGNORED
        ]  # fmt: skip
        return self._tokenizer.decoder.decode(tokens).removeprefix(" ")


def _is_mostly_han(text: str) -> bool:
    """A Latin name of several words counts as one, so that "与Harbour Blend Tea Company合并" is Chinese."""
    return not text.isascii() and len(re.findall(r"[\u4e00-\u9fff]", text)) > len(re.findall(LATIN_UNIT, text))
