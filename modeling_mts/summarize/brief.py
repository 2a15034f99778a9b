"""All that the writer reads for one sentence."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..text.stated_dates import stated_dates
from .dating import Day, day_reached, without_known
from .excerpts import Excerpt
from .referents import introduction

BACKGROUND_WORDS = 40
REMEMBERED_SENTENCES = 3


@dataclass(frozen=True)
class Brief:
    """The sentence is to tell `told`, after the sentences `written`, and may take names from `background`."""

    title: str
    written: Sequence[str]
    told: Sequence[Excerpt]
    background: Sequence[Excerpt]

    @classmethod
    def of(cls, title: str, written: Sequence[str], told: Sequence[Excerpt], excerpts: Sequence[Excerpt]) -> "Brief":
        found = introduction(told, excerpts, " ".join([title, *written]).strip())
        return cls(title, tuple(written), told, [found] if found else [])

    def prompt(self, words: int | None = None, target: str = "") -> str:
        """Ask for about so many `words`. In training, dates are as full as the `target`'s, so that none is a guess."""
        known, said = day_reached(" ".join(self.written)), stated_dates(target)
        if any(date.year == known.year for date in said):
            known = Day()
        elif any(date.month for date in said):
            known = Day(known.year)
        parts = [f"Topic: {self.title}."] if self.title else []
        parts += [f"Background: {' '.join(one.text.split()[:BACKGROUND_WORDS])}" for one in self.background]
        parts += ["Summary so far:", *self.written[-REMEMBERED_SENTENCES:]] if self.written else []
        for one in self.told:
            date = without_known(one.date, known)
            parts.append(f"Event: ({date}) {one.text}" if date else f"Event: {one.text}")
        length = f" of {max(5, 5 * round(words / 5))} words" if words else ""
        return " ".join([*parts, f"{'Next' if self.written else 'First'} sentence{length}:"])
