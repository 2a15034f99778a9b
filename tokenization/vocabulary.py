"""Learning a vocabulary from a corpus."""

import json
from collections import Counter
from collections.abc import Iterable
from itertools import chain
from typing import Any

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers

from .timeline_encoding import SPECIAL_TOKENS
from .tokenization_mts import MTSTokenizer

BYTES = [f"<0x{byte:02X}>" for byte in range(256)]
RARE_CHARACTER = 500_000  # less than once in this many
# Every piece keeps the space before it, so joining pieces gives the text back.
SPACED_PIECE = r" ?[\p{L}\p{M}&&[^\p{Han}]]+| ?\p{N}+| ?[^\s\p{Han}]|\s"
SUBWORD_PIECE = rf"\p{{Han}}+|{SPACED_PIECE}"
# Chinese words are whole where spaces divide them, as in the paper's corpus; unspaced Chinese goes by character.
WORD_PIECE = rf" \p{{Han}}{{1,8}}(?= |\z)|\p{{Han}}|{SPACED_PIECE}"


def train_tokenizer(
    texts: Iterable[str],
    vocab_size: int = 8000,
    kind: str = "subwords",
    *,
    copy_slots: int = 1000,
    reads: str = "timelines",
    lowercase: bool = False,
    mask_digits: bool = False,
) -> MTSTokenizer:
    """Learn a vocabulary of at most `vocab_size` entries.

    "subwords" is BPE over characters, with bytes for the rare ones: it loses nothing and needs no copy slots.
    "words" keeps whole words, as the papers do. `lowercase` and `mask_digits` are the ABS paper's lossy clean-up.
    """
    if kind not in ("subwords", "words"):
        raise ValueError(f"the kind of vocabulary must be 'subwords' or 'words', not {kind!r}")
    subwords = kind == "subwords"
    learned = vocab_size - len(BYTES) * subwords
    if learned <= 2 * len(SPECIAL_TOKENS):
        raise ValueError(f"a vocabulary of {vocab_size} {kind} is too small")
    backend = Tokenizer(models.BPE(byte_fallback=True) if subwords else models.WordLevel(unk_token=SPECIAL_TOKENS[0]))
    backend.pre_tokenizer = pre_tokenizers.Split(Regex(SUBWORD_PIECE if subwords else WORD_PIECE), "isolated")
    backend.decoder = decoders.Sequence([decoders.ByteFallback(), decoders.Fuse()])
    steps = [normalizers.Lowercase()] * lowercase + [normalizers.Replace(Regex(r"\d"), "#")] * mask_digits
    if steps:
        backend.normalizer = normalizers.Sequence(steps)
    corpus = (" " + text for text in texts)
    settings: dict[str, Any] = {"vocab_size": learned, "special_tokens": SPECIAL_TOKENS, "show_progress": False}
    if subwords:
        sample = list(corpus)
        alphabet = _alphabet(sample, learned * 3 // 5)
        trainer = trainers.BpeTrainer(initial_alphabet=alphabet, limit_alphabet=len(alphabet), **settings)
        backend.train_from_iterator(sample, trainer)
        backend = _with_bytes(backend)
    else:
        backend.train_from_iterator(corpus, trainers.WordLevelTrainer(**settings))
    return MTSTokenizer(tokenizer_object=backend, copy_slots=0 if subwords else copy_slots, reads=reads)


def _alphabet(texts: list[str], limit: int) -> list[str]:
    """Return the commonest characters. Rarer ones are spelled in bytes, which leaves room for merges."""
    counts = Counter(chain.from_iterable(texts))
    total = counts.total()
    common = [char for char in counts if counts[char] * RARE_CHARACTER > total]
    return sorted(common, key=lambda char: (-counts[char], char))[:limit]


def _with_bytes(backend: Tokenizer) -> Tokenizer:
    """Put the bytes in the model's own vocabulary; as added tokens they would match a user's literal "<0x41>"."""
    state = json.loads(backend.to_str())
    vocab = state["model"]["vocab"]
    vocab.update({byte: i for i, byte in enumerate(BYTES, len(vocab))})
    return Tokenizer.from_str(json.dumps(state))
