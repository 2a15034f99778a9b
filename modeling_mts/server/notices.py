"""Warnings, each handed to the request that caused it. They may quote the user's text, so none is logged."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_NOTICES: ContextVar[list[str]] = ContextVar("notices")


@contextmanager
def warnings_diverted() -> Iterator[None]:
    """For the life of the server. `catch_warnings` changes the whole process, so a request cannot use it."""

    def note(message: Warning | str, category: type[Warning], *_: object, **__: object) -> None:
        notices = _NOTICES.get([])
        if category is UserWarning and str(message) not in notices:
            notices.append(str(message))

    with warnings.catch_warnings():
        warnings.simplefilter("always")  # any other action remembers each message for good
        warnings.showwarning = note
        yield


@contextmanager
def collected() -> Iterator[list[str]]:
    """The warnings of this task, and of the work that it hands to threads."""
    token = _NOTICES.set([])
    try:
        yield _NOTICES.get()
    finally:
        _NOTICES.reset(token)
