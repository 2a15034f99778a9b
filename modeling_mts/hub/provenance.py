"""What is known of a model's weights. It lives in `config.provenance`, so it follows them wherever they are saved."""

import hashlib
import json
import warnings

from transformers import PreTrainedTokenizerBase

from ..checkpoint import CheckpointModel
from ..errors import InputError

TRAINED_FURTHER = " Trained further since, on data that was not recorded."
# For the weights of the first release, which recorded no vocabulary.
RELEASED_VOCABULARIES = {
    "79b30c78ee2cb11a": "5fe9a688587bc593",  # mts-en
    "2fed83ec5b76d41f": "b67b9e9364e3a013",  # mts-zh
    "28f9d035e1b9aeb0": "c5b09e7c00654e57",  # abs-en
}


def fingerprint(model: CheckpointModel) -> str:
    digest = hashlib.sha256(str(getattr(model.config, "feature_weights", None)).encode())
    for _, weight in sorted(model.state_dict().items()):
        digest.update(weight.detach().float().cpu().numpy().tobytes())
    return digest.hexdigest()[:16]


def vocabulary_fingerprint(tokenizer: PreTrainedTokenizerBase) -> str:
    """Of the learned tokens, so that adding some does not change it."""
    vocabulary = tokenizer.backend_tokenizer.get_vocab(with_added_tokens=False)
    return hashlib.sha256(json.dumps(vocabulary, sort_keys=True).encode()).hexdigest()[:16]


def current_facts(model: CheckpointModel) -> dict[str, str]:
    """The recorded facts, as they hold for the weights as they are now. Those of other weights lapse."""
    known, weights = dict(model.config.provenance or {}), fingerprint(model)
    if known.get("weights") != weights:
        known = {name: fact for name, fact in known.items() if name not in ("scores", "results")}
        if known.get("data"):
            known["data"] = known["data"].removesuffix(TRAINED_FURTHER) + TRAINED_FURTHER
    return known | {"weights": weights}


def record_provenance(model: CheckpointModel, **facts: str | None) -> None:
    """Set `data`, `license`, `language`, `vocabulary`, or `scores` and `results`, for the weights as they are now."""
    model.config.provenance = current_facts(model) | {name: fact for name, fact in facts.items() if fact}


def check_tokenizer(model: CheckpointModel, tokenizer: PreTrainedTokenizerBase) -> None:
    """Refuse the tokenizer of another model, with which the weights would read other words than those given."""
    facts = model.config.provenance or {}
    recorded = facts.get("vocabulary") or RELEASED_VOCABULARIES.get(facts.get("weights", ""))
    slots = getattr(tokenizer, "copy_slots", None)
    if slots != model.config.copy_slots or len(tokenizer) != model.config.known_tokens:
        raise InputError(
            f"the tokenizer does not belong to the weights: it has {len(tokenizer):,} tokens and {slots or 0:,} copy "
            f"slots, and their vocabulary has {model.config.known_tokens:,} and {model.config.copy_slots:,}"
        )
    if recorded and recorded != vocabulary_fingerprint(tokenizer):
        if facts.get("weights") == fingerprint(model):
            raise InputError("the tokenizer does not belong to the weights, which were trained with another vocabulary")
        warnings.warn("the tokenizer is not the one with which these weights were first trained", stacklevel=2)
