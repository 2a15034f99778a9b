"""The sizes and backbones of a -base model."""

from typing import Any

from transformers import AutoConfig, PreTrainedConfig

from ..backbones import Backbone
from ..checkpoint import CheckpointConfig

PARTS = ("encoder", "writer")


class MTSBaseConfig(CheckpointConfig):
    """Args:
    encoder_name, writer_name: a BERT and a T5, on the Hub or in folders, each at its `_revision`.
        A model with no writer quotes.
    encoder_shape, writer_shape: their configs, kept here so that the model opens before they are downloaded.
    encoder_layers: how many of the encoder's layers to keep, if not all. The last ones serve its pretraining task.
    encoder_rank, writer_rank: of their adapters.
    memory_size: width of the memory's keys and values.
    proofreader_size: width of the proofreader, or 0 for none.
    time_slots: the number of rank keys and global values. In a longer timeline neighbours share one.
    shortlist_tokens: how much of a timeline the writer reads, and the plan weighs closely.
    int8: multiply by the backbones' weights in 8-bit integers, on a CPU where that is fast.
    first_person: let a summary say "I", "we" and "you", for a style that is written so.
    label_smoothing: the share of each of the writer's targets that is spread over its vocabulary.
    """

    model_type = "mts-base"

    encoder_name: str = "sentence-transformers/all-MiniLM-L6-v2"
    encoder_revision: str | None = None
    encoder_shape: dict[str, Any] | None = None
    encoder_layers: int | None = None
    encoder_rank: int = 32
    writer_name: str | None = "google/flan-t5-large"
    writer_revision: str | None = None
    writer_shape: dict[str, Any] | None = None
    writer_rank: int = 8
    memory_size: int = 128
    proofreader_size: int = 0
    time_slots: int = 8
    shortlist_tokens: int = 512
    dropout: float = 0.15
    int8: bool = True
    first_person: bool = False
    label_smoothing: float = 0.0

    def backbone(self, part: str) -> tuple[Backbone, PreTrainedConfig]:
        """Where the "encoder" or the "writer" comes from, and its config."""
        source = Backbone(getattr(self, f"{part}_name"), getattr(self, f"{part}_revision"))
        if getattr(self, f"{part}_shape") is None:
            shape = AutoConfig.from_pretrained(source.folder()).to_diff_dict()
            setattr(self, f"{part}_shape", {name: one for name, one in shape.items() if name != "task_specific_params"})
        kept = {"num_hidden_layers": self.encoder_layers} if part == "encoder" and self.encoder_layers else {}
        return source, AutoConfig.for_model(**getattr(self, f"{part}_shape") | kept)
