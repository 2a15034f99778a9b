"""What a user asks of a plan."""

from collections.abc import Mapping
from typing import NamedTuple


class Wishes(NamedTuple):
    """`kept` maps each event that must be told to the words of it that were asked for, if any."""

    kept: Mapping[int, str] = {}
    focus: str = ""
