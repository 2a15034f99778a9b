"""The excerpts that the writer reads together. A short timeline is read whole."""

import re
from collections.abc import Collection, Iterable, Sequence

from ..mts.writer import SHARED, Source, Turn, Writer
from .excerpts import Excerpt
from .spelling import StandIns

MOST_EXCERPTS = 96
TITLE_TOKENS = 80
EXCERPT_TOKENS = 400  # a longer one is weighed by its start, and is quoted
ANY_LENGTH = "•"


class Shortlist:
    """The `needed` excerpts, and as many of the `ranked` as fit `tokens`, in time order.

    `summary` holds any other text that the writer must be able to spell.
    """

    def __init__(
        self,
        writer: Writer,
        title: str,
        ranked: Sequence[Excerpt],
        tokens: int,
        needed: Collection[Excerpt] = (),
        summary: str = "",
    ) -> None:
        lines = {one: line_of(one) for one in (*needed, *ranked[:MOST_EXCERPTS])}
        task = f"Summarize the timeline of {title}." if title else "Summarize the timeline."
        self.writer, self.stand_ins = writer, StandIns(" ".join([task, *lines.values(), summary]), writer.can_spell)
        chosen: dict[Excerpt, list[int]] = {}
        for one, line in lines.items():
            ids = self._ids(line)[:EXCERPT_TOKENS]
            if one in needed or len(ids) <= tokens or not chosen:
                chosen[one], tokens = ids, tokens - len(ids)
        self.excerpts = sorted(chosen, key=lambda one: one.number)
        self.place = {one.number: i for i, one in enumerate(self.excerpts)}
        parts = [(SHARED, self._ids(task)[:TITLE_TOKENS]), *enumerate(map(chosen.__getitem__, self.excerpts))]
        parts.append((SHARED, [writer.backbone_config.eos_token_id]))
        self.source = Source([i for _, ids in parts for i in ids], [owner for owner, ids in parts for _ in ids])

    def places(self, numbers: Iterable[int]) -> list[int]:
        """Of the excerpts with these numbers that it holds."""
        return [self.place[number] for number in numbers if number in self.place]

    def holds(self, excerpts: Iterable[Excerpt]) -> bool:
        return all(one.number in self.place for one in excerpts)

    def turn(self, told: Iterable[Excerpt], text: str = "", words: int | None = None) -> Turn:
        """A sentence, or without `text` the call for one, of about so many `words`."""
        mark = str(min(60, max(5, 5 * round(words / 5)))) if words else ANY_LENGTH
        return Turn(self.places(one.number for one in told), self._ids(mark), self._ids(text))

    def _ids(self, text: str) -> list[int]:
        return self.writer.ids_of(self.stand_ins.put_in(text))


def line_of(excerpt: Excerpt) -> str:
    date = re.sub(r"^(?:On|In|At) ", "", excerpt.date)
    return f"| {date}: {excerpt.text}" if date else f"| {excerpt.text}"
