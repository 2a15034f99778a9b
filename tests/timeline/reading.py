"""What the tests of the readers share."""

import warnings
from typing import NamedTuple

from modeling_mts.timeline.events import Timeline
from modeling_mts.timeline.options import ReadOptions
from modeling_mts.timeline.reader import read_bytes


class Read(NamedTuple):
    timelines: list[Timeline]
    said: str

    @property
    def pairs(self):
        return [(event.date, event.text) for timeline in self.timelines for event in timeline.events]

    @property
    def title(self):
        return self.timelines[0].title


def read(name, content, **options):
    data = content if isinstance(content, bytes) else content.encode()
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        timelines = list(read_bytes(data, name, ReadOptions(**options)))
    return Read(timelines, "\n".join(str(one.message) for one in caught))
