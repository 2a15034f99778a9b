"""The paper's beam search, with hypothesis recombination, for a batch of sentences at once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import torch
from torch import Tensor

from ..checkpoint import CheckpointModel
from .configuration import PLAIN_ABS
from .encoders import Sentences
from .features import match_features
from .lattice import UNREACHABLE, Lattice

SEARCH_MODES = ("safe", "compression", "extractive", "abstractive")
USUAL_WORDS = (4, 7)
FILLED = 0.92  # of a cap in bytes, where the sentence allows it
TOO_SHORT = 1000.0  # the price of each missing word: high, but a short sentence still gets a headline
KEEP_SHARE = 0.85  # finished sentences leave the batch when fewer than this share of it go on
TOKENS_A_WORD = 4  # at most, in abstractive mode, where nothing else ends a run of subwords


@dataclass(frozen=True)
class SearchOptions:
    """Attributes:
    mode: "abstractive" writes any word, "extractive" source words, "compression" source words in their order, and
        "safe" is compression that keeps names, numbers, negations and hedges whole, even if it must run longer.
    words: a fixed length; `max_bytes`: a cap instead. With neither, 4 to 7 words.
    weights: alpha; None for the checkpoint's own, which makes it ABS+ if it was tuned.
    no_repeats: never write a word twice, as NAMAS does.
    """

    mode: str = "safe"
    num_beams: int = 4
    words: int | None = None
    max_bytes: int | None = None
    weights: Sequence[float] | None = None
    no_repeats: bool = True

    def __post_init__(self) -> None:
        if self.mode not in SEARCH_MODES:
            raise ValueError(f"the mode must be one of {', '.join(SEARCH_MODES)}, not {self.mode!r}")
        if self.words and self.max_bytes:
            raise ValueError("give a length in words or a cap in bytes, not both")
        if any(number is not None and number < 1 for number in (self.num_beams, self.words, self.max_bytes)):
            raise ValueError("the beam and the length must be at least 1")

    @property
    def fills_safely(self) -> bool:
        return self.mode == "safe" and bool(self.max_bytes)

    @property
    def length_range(self) -> tuple[int, int]:
        if self.max_bytes:
            return round(FILLED * self.max_bytes), self.max_bytes + 1  # the first word has no space before it
        return (self.words, self.words) if self.words else USUAL_WORDS


class Beams(NamedTuple):
    tokens: Tensor  # B,K,t: after the start symbols
    picks: Tensor  # B,K,t: the candidates they came from, after N for the start
    score: Tensor  # B,K
    length: Tensor  # B,K
    features: Tensor  # B,K,5: summed


class Finished(NamedTuple):
    score: float
    tokens: list[int]
    picks: list[int]
    features: list[float]


class BeamSearch:
    def __init__(self, model: CheckpointModel, source: Sentences, lattice: Lattice, options: SearchOptions) -> None:
        self.model, self.source, self.lattice, self.options = model, source, lattice, options
        self.weights = source.ids.new_tensor(
            options.weights or model.config.feature_weights or PLAIN_ABS, dtype=model.dtype
        )
        self.occurs = (source.ids[..., None] == lattice.tokens[:, None]).to(model.dtype)
        self.memory = max(model.config.context_size, 2)  # the trigram feature looks two words back
        self.ends = lattice.tokens == model.config.eos_token_id
        self.shortest, longest = options.length_range
        self.longest = torch.full_like(source.ids[:, :1, None], longest)
        if lattice.moves is not None and not options.max_bytes:  # run longer where nothing shorter is allowed
            least = (lattice.cost + lattice.fewest).masked_fill(~lattice.moves[:, -1], UNREACHABLE).amin(-1)
            self.longest = self.longest.maximum(least[:, None, None])

    def run(self, keep: int = 1) -> list[list[Finished]]:
        """Return the best `keep` finished hypotheses of each sentence, best first."""
        blank, count = self.source.ids[:, :1, None], self.lattice.tokens.shape[1]
        start = torch.full_like(blank, self.model.config.decoder_start_token_id).expand(-1, -1, self.memory)
        zeros = self.weights.new_zeros(len(blank), 1, 5)
        beams = Beams(start, torch.full_like(blank, count), zeros[..., 0], zeros[..., 0].long(), zeros)
        results: list[list[Finished]] = [[] for _ in blank]
        rows = list(range(len(blank)))
        for _ in range(count if self.lattice.moves is not None else TOKENS_A_WORD * self.options.length_range[1] + 1):
            scores, ranks, features = self._extend(beams)
            for row, finished in self._ended(beams, ranks, features):
                results[rows[row]].append(finished)
            going_on = self._recombine(beams, ranks.masked_fill(self.ends[:, None], -torch.inf))
            beams = self._best(beams, scores, going_on, features)
            alive = beams.score[:, 0].isfinite().nonzero()[:, 0]
            if not len(alive):
                break
            if len(alive) < KEEP_SHARE * len(rows):
                rows, beams = [rows[i] for i in alive.tolist()], Beams._make(x[alive] for x in beams)
                self._keep_sentences(alive)
        return [sorted(found, reverse=True)[:keep] for found in results]

    def _keep_sentences(self, rows: Tensor) -> None:
        self.source = replace(self.source, **{name: x[rows] for name, x in vars(self.source).items() if x is not None})
        self.lattice = Lattice._make(x if x is None else x[rows] for x in self.lattice)
        self.occurs, self.ends, self.longest = self.occurs[rows], self.ends[rows], self.longest[rows]

    def _ended(self, beams: Beams, ranks: Tensor, features: Tensor) -> Iterator[tuple[int, Finished]]:
        row, k, end = (self.ends[:, None] & (ranks > -torch.inf)).nonzero(as_tuple=True)
        summed = beams.features[row, k] + features[row, k, :, end]
        columns = ranks[row, k, end], beams.tokens[row, k, self.memory :], beams.picks[row, k, 1:], summed
        return zip(row.tolist(), map(Finished, *(column.tolist() for column in columns)), strict=True)

    def _extend(self, beams: Beams) -> tuple[Tensor, Tensor, Tensor]:
        """Return each extension's score (B,K,N), its rank with every constraint applied, and its features (B,K,5,N)."""
        lattice, contexts = self.lattice, beams.tokens[..., -self.model.config.context_size :]
        log_probs = self.model.log_probs(self.source, contexts, None if lattice.moves is None else lattice.tokens)
        features = torch.cat([log_probs[:, :, None], match_features(self.source.ids, beams.tokens, self.occurs)], 2)
        scores = beams.score[..., None] + self.weights @ features
        length = beams.length[..., None] + lattice.cost[:, None]
        allowed = length + lattice.fewest[:, None] <= self.longest
        if lattice.moves is not None:
            allowed &= lattice.moves.gather(1, beams.picks[..., -1:].expand_as(allowed))
        else:
            allowed &= (length > 0) & (self.ends[:, None] | (beams.picks.shape[2] <= TOKENS_A_WORD * length))
        if self.options.no_repeats and self.options.mode in ("abstractive", "extractive"):
            allowed &= ~(torch.zeros_like(allowed).scatter_(-1, beams.picks[..., 1:], True) & lattice.once[:, None])
        missing = (self.shortest - length - lattice.most[:, None]).clamp(min=0)
        return scores, (scores - TOO_SHORT * missing).masked_fill(~allowed, -torch.inf), features

    def _recombine(self, beams: Beams, ranks: Tensor) -> Tensor:
        """Of the extensions that end in the same C words at the same length, only the best can win."""
        tail = torch.cat([beams.tokens[..., 1 - self.memory :], beams.length[..., None]], -1)
        group = (tail[:, :, None] == tail[:, None]).all(-1).long().argmax(-1)[..., None].expand_as(ranks)
        best = torch.full_like(ranks, -torch.inf).scatter_reduce_(1, group, ranks, "amax")
        return ranks.masked_fill(ranks < best.gather(1, group), -torch.inf)

    def _best(self, beams: Beams, scores: Tensor, ranks: Tensor, features: Tensor) -> Beams:
        top, flat = ranks.flatten(1).topk(min(self.options.num_beams, ranks[0].numel()))
        rows, parent, pick = (
            torch.arange(len(flat), device=flat.device)[:, None],
            flat // ranks.shape[2],
            flat % ranks.shape[2],
        )
        return Beams(
            torch.cat([beams.tokens[rows, parent], self.lattice.tokens[rows, pick, None]], -1),
            torch.cat([beams.picks[rows, parent], pick[..., None]], -1),
            scores[rows, parent, pick].masked_fill(top.isneginf(), -torch.inf),
            beams.length[rows, parent] + self.lattice.cost[rows, pick],
            beams.features[rows, parent] + features[rows, parent, :, pick],
        )
