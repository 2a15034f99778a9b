"""Timelines to ids and back, as a tokenizer of transformers."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from transformers import BatchEncoding, TokenizersBackend

from .timeline_encoding import (
    DATE,
    PAD,
    SEP,
    SPECIAL_TOKENS,
    TITLE,
    UNK,
    GivenTimeline,
    PlainEvent,
    PlainTimeline,
    TimelineEncoder,
    has_lines,
)

IGNORED = -100
TOKENIZER_FORMAT = 1
PADDING_OPTIONS = ("pad_to_multiple_of", "padding_side", "return_attention_mask", "verbose")
EXTRA_FIELDS: dict[str, Callable[[list[int]], int | list[int]]] = {
    "length": len,
    "special_tokens_mask": lambda row: [int(UNK < token < len(SPECIAL_TOKENS)) for token in row],
    "token_type_ids": lambda row: [0] * len(row),
}


class MTSTokenizer(TimelineEncoder, TokenizersBackend):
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
        text: GivenTimeline | Sequence[GivenTimeline] | None = None,
        text_target: str | Sequence[str] | None = None,
        *,
        title: str | Sequence[str | None] | None = None,
        add_special_tokens: bool = True,
        padding: bool | str = False,
        truncation: bool | str | None = False,
        max_length: int | None = None,
        return_tensors: str | None = None,
        **kwargs: Any,
    ) -> BatchEncoding:
        """Encode one timeline or a list of them, and with `text_target` their summaries, as `labels`.

        A timeline is a list of events in time order, a dict with `events` and `title`, or text with an event a line.
        An event is a string, or a dict with `text` and an ISO `date`. A list of one-line strings is one timeline,
        unless there is a target for each. Nothing is cut without `truncation`. An option of transformers' tokenizers
        that has no meaning here is refused by name.
        """
        wanted = [name for name in EXTRA_FIELDS if kwargs.pop(f"return_{name}", None)]
        if refused := [name for name, value in kwargs.items() if name not in PADDING_OPTIONS and value]:
            raise ValueError(f"{', '.join(refused)}: unknown, or not an option of this tokenizer")
        batched = self._is_batch(text, text_target)
        rows, labels = self._rows(text, text_target, title, batched)
        if not add_special_tokens:  # those between events are structure, and stay
            rows = [row[:-1] for row in rows]
        if truncation and truncation != "do_not_truncate":
            most = max_length or self.model_max_length
            rows, labels = ([self._cut(row, most) for row in part] for part in (rows, labels))
        elif max_length and padding != "max_length":
            warnings.warn("max_length cuts nothing without truncation=True", stacklevel=2)
        options = {name: value for name, value in kwargs.items() if name in PADDING_OPTIONS}
        options |= {"padding": padding, "max_length": max_length if padding == "max_length" else None}
        data = dict(self.pad({"input_ids": rows}, **options))
        data |= {name: list(map(EXTRA_FIELDS[name], data["input_ids"])) for name in wanted}
        if labels:
            padded = self.pad({"input_ids": labels}, **options | {"padding_side": "right"})["input_ids"]
            data["labels"] = [[IGNORED if token == PAD else token for token in row] for row in padded]
        if not batched and return_tensors is None:
            data = {name: values[0] for name, values in data.items()}
        return BatchEncoding(data, tensor_type=return_tensors)

    def _rows(
        self, text: Any, target: str | Sequence[str] | None, title: str | Sequence[str | None] | None, batched: bool
    ) -> tuple[list[list[int]], list[list[int]]]:
        """The ids of the sources and of their labels; with no sources, those of the targets and none."""
        targets = [] if target is None else [target] if isinstance(target, str) else list(target)
        if text is None:
            return list(map(self.encode_summary, targets)), []
        timelines = list(text) if batched else [text]
        titles: Sequence[str | None] = (
            [title] * len(timelines) if title is None or isinstance(title, str) else list(title)
        )
        if len(titles) != len(timelines) or len(targets) not in (0, len(timelines)):
            raise ValueError(f"title and text_target must have one item for each of the {len(timelines)} timelines")
        sources = [self.encode_timeline(one, name) for one, name in zip(timelines, titles, strict=True)]
        labels = [self.encode_summary(one, source.unknown) for one, source in zip(targets, sources, strict=False)]
        return [source.ids for source in sources], labels

    def _cut(self, row: list[int], most: int) -> list[int]:
        if len(row) <= most:
            return row
        return row[-most:] if self.truncation_side == "left" else [*row[: most - 1], row[-1]]

    def encode(self, text: GivenTimeline | Sequence[GivenTimeline], **kwargs: Any) -> Any:
        return self(text, **kwargs)["input_ids"]

    def _is_batch(
        self, text: GivenTimeline | Sequence[GivenTimeline] | None, target: str | Sequence[str] | None
    ) -> bool:
        value = target if text is None else text
        if value is None or (not isinstance(value, str) and len(value) == 0):
            raise ValueError("there are no events to encode")
        if isinstance(value, str | Mapping):
            return False
        first = value[0]
        if isinstance(first, str):
            has_targets = target is not None and not isinstance(target, str) and len(target) == len(value)
            return has_targets or self.reads == "sentences" or any(map(has_lines, value))
        return "events" in first if isinstance(first, Mapping) else True

    def decode(self, token_ids: Any, skip_special_tokens: bool = False, source: Any = None, **kwargs: Any) -> Any:
        """Turn a row of ids, or several rows, into text.

        With a whole-word vocabulary, pass the timeline (or one for each row) as `source` to get copied unknown words
        back; without it they read `<copy0>`, `<copy1>` and so on.
        """
        ids = token_ids.tolist() if hasattr(token_ids, "tolist") else token_ids
        ids = [one.tolist() if hasattr(one, "tolist") else one for one in ([ids] if isinstance(ids, int) else ids)]
        if len(ids) and not isinstance(ids[0], int):
            sources = [None] * len(ids) if source is None else source
            return [self.decode(row, skip_special_tokens, one) for row, one in zip(ids, sources, strict=True)]
        unknown = self.encode_timeline(source).unknown if source is not None and self.copy_slots else []
        if skip_special_tokens:  # <unk> stays: it stands for a word
            ids = [i for i in ids if not UNK < i < len(SPECIAL_TOKENS)]
        return self._text(ids, unknown)

    def batch_decode(self, sequences: Any, skip_special_tokens: bool = False, **kwargs: Any) -> list[str]:
        return self.decode(sequences, skip_special_tokens, **kwargs) if len(sequences) else []

    def decode_timeline(self, token_ids: Sequence[int], unknown: Sequence[str] = ()) -> PlainTimeline:
        """Invert `encode_timeline`: give the title and the events, with each date as the words the model read."""
        title, date, events, run = None, None, [], []
        for token in (int(i) for i in token_ids if i != PAD):
            if token not in (TITLE, DATE, SEP):
                run.append(token)
                continue
            text, run = self._text(run, unknown), []
            if token == SEP:
                events.append(PlainEvent(date=date, text=text))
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
