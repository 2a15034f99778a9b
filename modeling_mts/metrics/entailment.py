"""Whether a sentence follows from the events that it cites, by a model that the user names. It only ever measures."""

import warnings
from collections.abc import Sequence

import torch
from transformers import (
    AutoConfig,
    AutoModelForSequenceClassification,
    AutoTokenizer,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
)

from ..errors import InputError
from ..text.words import is_chinese
from ..timeline.events import CitingSentence, Timeline
from .faithfulness import Counts
from .premises import premise_in_parts, premise_of, with_dates_spelled

USUAL_WINDOW = 512  # tokens, for a judge that states none
NO_LIMIT = 10**9  # a tokenizer with no limit states a huge one
RESERVED_POSITIONS = 2  # RoBERTa and its kin count from 2


class EntailmentJudge:
    """A natural language inference classifier, from a folder or the Hub. Code in the checkpoint is never run."""

    def __init__(self, name: str, device: torch.device | str = "cpu") -> None:
        try:
            config = AutoConfig.from_pretrained(name, trust_remote_code=False)
            self.label = _entailment_label(config)
            self.tokenizer, self.model = _tokenizer(name), _classifier(name).to(device)
        except Exception as error:  # a damaged file, or the Hub's client, can raise anything
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            raise InputError(f"cannot use {name} as a judge: {cause}") from error
        self.name, self.window = name, _window(config, self.tokenizer)
        self.read_in_parts = self.unread = 0

    def counts(self, timeline: Timeline, sentences: Sequence[CitingSentence]) -> Counts:
        return {"entailed": (sum(self._is_entailed(timeline, one) for one in sentences), len(sentences))}

    def warn_of_long_texts(self) -> None:
        """Say how many sentences so far were not judged in one reading."""
        outcomes = {
            "judged against overlapping parts of their events": self.read_in_parts,
            "counted as not entailed, since no part of their events fits beside them": self.unread,
        }
        for outcome, count in outcomes.items():
            if count:
                warnings.warn(f"the judge reads {self.window:,} tokens; sentences {outcome}: {count:,}", stacklevel=2)

    def _is_entailed(self, timeline: Timeline, sentence: CitingSentence) -> bool:
        chinese = is_chinese(sentence["text"])
        claim = with_dates_spelled(sentence["text"], chinese)
        events = [timeline.events[number] for number in sorted(set(sentence["events"]))]

        def fits(premise: str) -> bool:
            return len(self.tokenizer(premise, claim, verbose=False)["input_ids"]) <= self.window

        premises = [premise_of(timeline.title, events, chinese)]
        if not fits(premises[0]):
            premises = premise_in_parts(timeline.title, events, chinese, fits)
            self.read_in_parts += bool(premises)
            self.unread += not premises
        return any(self._chance(premise, claim) > 0.5 for premise in premises)

    @torch.inference_mode()
    def _chance(self, premise: str, claim: str) -> float:
        pair = self.tokenizer(premise, claim, return_tensors="pt").to(self.model.device)
        return self.model(**pair).logits[0].softmax(0)[self.label].item()


def _entailment_label(config: PreTrainedConfig) -> int:
    labels = config.id2label
    found = [number for number, label in labels.items() if label.lower().startswith("entail")]
    if len(found) != 1 or len(labels) < 2:
        raise ValueError(f"it needs one label for entailment among others, and has {', '.join(labels.values())[:200]}")
    return found[0]


def _tokenizer(name: str) -> PreTrainedTokenizerBase:
    tokenizer = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    if set(tokenizer.get_vocab()) <= set(tokenizer.all_special_tokens):  # as transformers makes it, with no files
        raise ValueError("it has no tokenizer")
    return tokenizer


def _classifier(name: str) -> PreTrainedModel:
    model, loading = AutoModelForSequenceClassification.from_pretrained(
        name, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
    )
    if loading["missing_keys"]:  # which transformers fills at random
        raise ValueError(f"it lacks {min(loading['missing_keys'])}")
    return model


def _window(config: PreTrainedConfig, tokenizer: PreTrainedTokenizerBase) -> int:
    stated, positions = tokenizer.model_max_length, getattr(config, "max_position_embeddings", None) or 0
    if 0 < positions < stated:
        return positions - RESERVED_POSITIONS
    return stated if stated < NO_LIMIT else USUAL_WINDOW
