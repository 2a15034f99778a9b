"""The part of `MTSConfig` that quoting reads. Unlike the whole, it can be had without transformers."""

from typing import Protocol


class QuotingConfig(Protocol):
    model_type: str
    provenance: dict[str, str] | None
    vocab_size: int
    unk_token_id: int
    pad_token_id: int
    sep_token_id: int
    title_token_id: int
    fixed_events: int | None
    embedding_size: int
    planner_size: int
    planner_dropout: float
    ordinary_words: str

    @property
    def known_tokens(self) -> int: ...
