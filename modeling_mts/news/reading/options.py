"""What a user can tell the readers of articles, and how much they read."""

from dataclasses import dataclass

MAX_ARTICLES = 10_000
MAX_CHARACTERS = 100_000_000


@dataclass(frozen=True)
class ArticleOptions:
    """Each means what it does in `ReadOptions`, and is a flag of the command."""

    encoding: str | None = None
    date_column: str | None = None
    text_column: str | None = None
    day_first: bool | None = None
