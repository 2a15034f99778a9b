"""What a user can tell the readers."""

from dataclasses import dataclass
from typing import Literal

Layout = Literal["table", "json", "lines", "prose"]


@dataclass(frozen=True)
class ReadOptions:
    """Each is also a flag of the command, such as `--date-column`.

    Attributes:
        day_first: whether 03/04/2021 is in April; None lets the file's other dates decide.
        first_year: the year of the first date that has none; two-digit years fall in the century that starts here.
    """

    layout: Layout | None = None
    encoding: str | None = None
    sheet: str | None = None
    date_column: str | None = None
    text_column: str | None = None
    summary_column: str | None = None
    group_by: str | None = None
    day_first: bool | None = None
    first_year: int | None = None
    title: str | None = None
