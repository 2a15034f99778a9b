"""What a hypothesis may write next, as tensors: any token of the vocabulary, or a position in its source."""

import re
from typing import NamedTuple

import torch
from torch import Tensor
from transformers import PreTrainedTokenizerBase

UNREACHABLE = 10_000


class Lattice(NamedTuple):
    """N candidates for each sentence. Lengths are in words, or in bytes with a space before each word."""

    tokens: Tensor  # B,N
    cost: Tensor  # B,N: what it adds to the length
    fewest: Tensor  # B,N: the least that must follow it
    most: Tensor  # B,N: the most that can
    once: Tensor  # B,N: it may not be repeated
    moves: Tensor | None  # B,N+1,N: which may follow which; row N is the start. None lets anything follow


def vocabulary_lattice(tokenizer: PreTrainedTokenizerBase, batch: int, in_bytes: bool) -> Lattice:
    pieces = tokenizer.convert_ids_to_tokens(list(range(len(tokenizer))))
    opens = torch.tensor([piece.startswith(" ") for piece in pieces])
    sizes = torch.tensor([1 if re.fullmatch("<0x..>", piece) else len(piece.encode()) for piece in pieces])
    once = opens & (sizes > 3) if "<0x00>" in pieces else opens  # a short subword begins many words
    special = sorted(set(tokenizer.added_tokens_decoder) - {tokenizer.eos_token_id})
    cost, fewest, most = (
        sizes if in_bytes else opens.long(),
        torch.zeros_like(sizes),
        torch.full_like(sizes, UNREACHABLE),
    )
    cost[tokenizer.eos_token_id] = most[tokenizer.eos_token_id] = 0
    fewest[special] = UNREACHABLE
    tokens, cost, fewest, most, once = (
        x.expand(batch, -1) for x in (torch.arange(len(pieces)), cost, fewest, most, once)
    )
    return Lattice(tokens, cost, fewest, most, once, None)
