"""One sentence of a summary, with the events that it cites."""

from typing import NamedTuple


class Sentence(NamedTuple):
    """`body` is `text` without the date put before it. `spans` are the characters of the event that it quotes."""

    text: str
    events: list[int]
    body: str
    spans: list[tuple[int, int]]
