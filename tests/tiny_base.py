"""A -base model on tiny random backbones, which needs no download. Its drafts fail the check, so it quotes."""

import string
from pathlib import Path

import torch
from transformers import (
    BertConfig,
    BertModel,
    BertTokenizer,
    GenerationConfig,
    T5Config,
    T5ForConditionalGeneration,
    T5Tokenizer,
)

from modeling_mts import MTSBaseConfig, MTSBaseForConditionalGeneration, MTSTokenizer, find_model

CHARACTERS = string.ascii_letters + string.digits + string.punctuation + "•"
WORDS = "the The In On in of a and was to Summarize timeline".split()
ENDS_SOON = (4, 3.0)  # a random writer would go on to the longest sentence allowed


def tiny_base(folder: Path) -> MTSBaseForConditionalGeneration:
    """Save the backbones under `folder`, and return an untrained model that names them."""
    torch.manual_seed(0)
    tokenizer = MTSTokenizer.from_pretrained(find_model("mts-en"))
    config = MTSBaseConfig(
        vocab_size=len(tokenizer),
        encoder_name=str(tiny_bert(folder / "encoder")),
        encoder_rank=3,
        writer_name=str(tiny_t5(folder / "writer")),
        writer_rank=5,
        memory_size=14,
        proofreader_size=6,
        provenance={"language": "en"},
    )
    model = MTSBaseForConditionalGeneration(config, tokenizer)
    model.generation_config.num_beams = 2
    return model.eval()


def tiny_bert(folder: Path) -> Path:
    letters = sorted(set(CHARACTERS.lower()))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{one}" for one in letters)]
    BertTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = dict(hidden_size=22, intermediate_size=19, num_hidden_layers=1, num_attention_heads=2)
    BertModel(BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(folder)
    return folder


def tiny_t5(folder: Path) -> Path:
    pieces = ["<pad>", "</s>", "<unk>", "▁", *CHARACTERS, *(f"▁{word}" for word in WORDS)]
    T5Tokenizer(vocab=[(piece, -1.0) for piece in pieces], extra_ids=0).save_pretrained(folder)
    sizes = dict(d_model=26, d_kv=7, d_ff=17, num_layers=1, num_heads=2)
    ids = dict(decoder_start_token_id=0, pad_token_id=0, eos_token_id=1)
    network = T5ForConditionalGeneration(
        T5Config(vocab_size=len(pieces), feed_forward_proj="gated-gelu", **sizes, **ids)
    )
    network.generation_config = GenerationConfig(exponential_decay_length_penalty=ENDS_SOON, **ids)
    network.save_pretrained(folder)
    return folder
