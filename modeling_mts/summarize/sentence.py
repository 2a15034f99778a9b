"""One sentence of a summary, with the events that it cites."""

from collections.abc import Sequence
from typing import NamedTuple

from ..text.sentences import join_sentences


class Sentence(NamedTuple):
    """`body` is `text` without the date put before it. `spans` are the characters of the event that it quotes.

    The `lenders` are those of its `events` that only give it a name or a word.
    """

    text: str
    events: list[int]
    body: str
    spans: list[tuple[int, int]]
    lenders: Sequence[int] = ()

    @property
    def told(self) -> list[int]:
        """The events that date it."""
        return [event for event in self.events if event not in self.lenders]

    def renumbered(self, numbers: Sequence[int]) -> "Sentence":
        return self._replace(events=[numbers[i] for i in self.events], lenders=[numbers[i] for i in self.lenders])


def as_result(summary: Sequence[Sentence]) -> dict[str, object]:
    """What `model.summarize` gives for one timeline."""
    cited = [{"text": one.text, "events": one.events} for one in summary]
    return {"summary_text": join_sentences([one.text for one in summary]), "sentences": cited}
