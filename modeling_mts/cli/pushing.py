"""A failed upload as a message."""

from collections.abc import Iterator
from contextlib import contextmanager

from ..errors import InputError


@contextmanager
def hub_errors(repository: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the Hub client lets its transport's own errors through
        raise InputError(f"the folder was written, but pushing it to {repository} failed: {error}") from error
