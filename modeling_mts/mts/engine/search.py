"""Beam search over a tree of tokens, in which no token is ever decoded twice.

A sentence mostly copies its events, and a pass through the decoder costs little more for several tokens than for one.
So each pass also decodes the source tokens that the best beams seem to be copying. That saves passes, and changes no
result.
"""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from itertools import accumulate

import numpy as np

from .t5 import Cache, Choices, FastT5

GUESSES = (1, 3, 6, 8)  # how many tokens to decode ahead, by how many have just been copied
GUESSING_MARGIN = 0.7  # no guesses are spent on a beam further behind the best
LONGEST_MATCH = 3


@dataclass(eq=False)
class Node:
    """A prefix. Once it is decoded, `path` holds its tokens' places in the cache, and `choices` what may follow."""

    tokens: tuple[int, ...]
    parent: "Node | None" = None
    path: list[int] = field(default_factory=list)
    choices: list[tuple[int, float]] = field(default_factory=list)
    children: dict[int, "Node"] = field(default_factory=dict)

    def child(self, token: int) -> "Node":
        if token not in self.children:
            self.children[token] = Node((*self.tokens, token), self)
        return self.children[token]


class Tree:
    """The sentences of at most `longest` tokens that may follow `prefix`. `aside` has a row for each of its places.

    It starts from a source's cache, or from an `earlier` tree of that source, and takes over what that has decoded.
    """

    def __init__(
        self, t5: FastT5, earlier: "Cache | Tree", source: list[int], prefix: list[int], aside: np.ndarray, longest: int
    ) -> None:
        self.t5, self.source, self.prefix, self.aside, self.longest = t5, source, prefix, aside, longest
        cache, known = (
            (earlier.cache, earlier.holds(prefix[:-1], aside)) if isinstance(earlier, Tree) else (earlier, [])
        )
        self.cache: Cache = cache | {name: cache[name].take(known, axis=1) for name in t5.kept}
        self.root, self.size = Node((prefix[-1],), path=list(range(len(prefix)))), len(prefix)
        self.places: dict[int, list[int]] = {}
        for at in np.flatnonzero(aside[-1] == 0).tolist():
            self.places.setdefault(source[at], []).append(at)
        paths = [self.root.path[: i + 1] for i in range(len(known), len(prefix))]
        _offer([self.root], t5.decode(self.cache, prefix[len(known) :], paths, aside[len(known) :], 1))

    def holds(self, tokens: Sequence[int], aside: np.ndarray) -> list[int]:
        """The places in the cache of as many of the first `tokens` as were decoded here, with the same words aside."""
        places: list[int] = []
        node = self.root
        for at, token in enumerate(tokens):
            is_prefix = at < len(self.prefix)
            node = node if is_prefix else node.children.get(token, Node(()))
            is_decoded = token == self.prefix[at] if is_prefix else bool(node.path)
            if not is_decoded or (aside[at] != self.aside[at if is_prefix else -1]).any():
                break
            places.append(node.path[at])
        return places

    def search(
        self, width: int, margin: float, length_penalty: float, banned: Container[int] = ()
    ) -> list[tuple[int, ...]]:
        """The ended beams, the best first. A beam is dropped once its log chance is `margin` below the best one's."""
        beams, ended = {self.root: 0.0}, dict[Node, float]()
        while beams and len(ended) < width:
            self._decode(beams)
            grown = {
                node.child(token): score + chance
                for node, score in beams.items()
                for token, chance in node.choices
                if token not in banned
            }
            least = max([*grown.values(), *ended.values()], default=0) - margin
            beams = {}
            for node in sorted(grown, key=lambda node: -grown[node]):
                if len(beams) == width or grown[node] < least:
                    break
                is_over = node.tokens[-1] == self.t5.config.eos_token_id or len(node.tokens) > self.longest
                (ended if is_over else beams)[node] = grown[node]
        ranked = sorted(ended, key=lambda node: -ended[node] / (len(node.tokens) - 1) ** length_penalty)
        return [node.tokens[1:] for node in ranked[:width]]

    def along(self, tokens: Sequence[int]) -> list[dict[int, float]]:
        """The choices in the place of each of a sentence's `tokens`."""
        nodes = list(accumulate(tokens[:-1], Node.child, initial=self.root))
        self._add([node for node in nodes if not node.path])
        return [dict(node.choices) for node in nodes]

    def _decode(self, beams: dict[Node, float]) -> None:
        nodes, best = [], max(beams.values())
        for node in (one for one in beams if not one.path):
            nodes.append(node)
            for token in self._guess(node.tokens) if beams[node] >= best - GUESSING_MARGIN else []:
                nodes.append(nodes[-1].child(token))
        self._add(nodes)

    def _add(self, nodes: Sequence[Node]) -> None:
        if not nodes:
            return
        for place, node in enumerate(nodes, self.size):
            node.path = [*(node.parent.path if node.parent else []), place]
        self.size += len(nodes)
        tokens, paths = [node.tokens[-1] for node in nodes], [node.path for node in nodes]
        _offer(nodes, self.t5.decode(self.cache, tokens, paths, self.aside[-1:], len(nodes)))

    def _guess(self, tokens: tuple[int, ...]) -> list[int]:
        """What follows the last tokens in the source. A token that is not there may stand for one that is."""
        for skipped in (0, 1):
            copied = tokens[: len(tokens) - skipped]
            if copied and (places := self.places.get(copied[-1])):
                run, place = max((self._run(copied, at), at) for at in places)
                count = min(GUESSES[1 if skipped else run], self.longest - len(tokens))
                return self.source[place + 1 + skipped :][:count]
        return []

    def _run(self, tokens: tuple[int, ...], at: int) -> int:
        most = min(LONGEST_MATCH, len(tokens), at + 1)
        return next((back for back in range(most) if tokens[-1 - back] != self.source[at - back]), most)


def _offer(nodes: Sequence[Node], choices: Choices) -> None:
    for node, tokens, chances in zip(nodes, choices.tokens.tolist(), choices.chances.tolist(), strict=True):
        node.choices = list(zip(tokens, chances, strict=True))
