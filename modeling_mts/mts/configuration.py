"""The sizes and switches of MTS."""

from typing import Any

from ..checkpoint import CheckpointConfig

POINTER_GENERATOR: dict[str, Any] = {
    "fixed_events": 1,
    "use_selective_reading": False,
    "use_event_attention": False,
    "use_local_value": False,
    "use_global_value": False,
}


class MTSConfig(CheckpointConfig):
    """The defaults are sized for a CPU; `hub_configs/mts-paper` has the paper's.

    Args:
        global_size: width of the global value; None for `hidden_size`.
        fixed_events: the paper's form, with one key for each of this many events (it uses 8). A longer timeline has
            neighbouring events joined. None takes any number of events as they are.
        time_slots: the number of keys when `fixed_events` is None. In a longer timeline neighbours share a key.
        use_selective_reading: eqs. 2 and 3; without them an event's vector is its final BiLSTM state.
        use_event_attention, use_local_value, use_global_value: the paper's three ablations.
        normalize_context: rescale eq. 13's weights to sum to 1 before eq. 14. The paper does not.
        use_coverage: See et al.'s coverage vector, and its loss times `coverage_weight`.
        use_word_features: tell the encoder which words recur or stand in the title. Not in the paper.
        use_copy_feedback: tell the decoder where its last words stand in the source. Not in the paper.
        use_selector: also learn which source words a summary keeps, for grounded decoding. Not in the paper.
        use_planner: learn which events a summary tells, by a memory of `planner_size`. It replaces the selector.
        ordinary_words: words beyond the vocabulary that are no names, and so lose their capital after a date.
        label_smoothing: the share of each target spread over the vocabulary.
        init_range: draw all weights from U(-r, r), as the paper does; None scales each by its fan-in.
    """

    model_type = "mts"
    keys_to_ignore_at_inference = ["cache"]

    embedding_size: int = 128
    hidden_size: int = 128
    key_size: int = 32
    global_size: int | None = None
    attention_size: int = 32
    fixed_events: int | None = None
    time_slots: int = 32
    use_selective_reading: bool = True
    use_event_attention: bool = True
    use_local_value: bool = True
    use_global_value: bool = True
    normalize_context: bool = True
    use_coverage: bool = False
    coverage_weight: float = 1.0
    use_word_features: bool = True
    use_copy_feedback: bool = True
    use_selector: bool = True
    selector_weight: float = 4.0
    use_planner: bool = False
    planner_size: int = 96
    planner_dropout: float = 0.3
    ordinary_words: str = ""
    tie_word_embeddings: bool = True
    dropout: float = 0.1
    label_smoothing: float = 0.0
    init_range: float | None = None
    sep_token_id: int = 4
    title_token_id: int = 5

    @property
    def num_slots(self) -> int:
        return self.fixed_events or self.time_slots

    @property
    def uses_memory(self) -> bool:
        return self.use_local_value or self.use_global_value

    @classmethod
    def pointer_generator(cls, **kwargs: Any) -> "MTSConfig":
        """See et al.'s model, the paper's baseline: one BiLSTM over the whole source, word attention and copying."""
        return cls(**POINTER_GENERATOR | kwargs)
