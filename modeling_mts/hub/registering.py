"""Making the models and the tokenizer known to transformers' Auto classes."""

from transformers import AutoConfig, AutoModelForSeq2SeqLM, AutoTokenizer

from mts_tokenization import MTSTokenizer

from ..abs.modeling import ABSForConditionalGeneration
from ..checkpoint import CheckpointModel
from ..mts.modeling import MTSForConditionalGeneration
from ..summarize.base_model import MTSBaseForConditionalGeneration

MODEL_CLASSES: dict[str, type[CheckpointModel]] = {
    model.config_class.model_type: model
    for model in (MTSForConditionalGeneration, MTSBaseForConditionalGeneration, ABSForConditionalGeneration)
}


def register_models() -> None:
    for model_type, model in MODEL_CLASSES.items():
        AutoConfig.register(model_type, model.config_class, exist_ok=True)
        AutoModelForSeq2SeqLM.register(model.config_class, model, exist_ok=True)
        AutoTokenizer.register(model.config_class, MTSTokenizer, exist_ok=True)
