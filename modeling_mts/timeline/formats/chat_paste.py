"""Chats as Slack, Discord, Telegram, WeChat and QQ copy them: a sender and a time, then the message under them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..dates.labels import whole_date
from ..entries import Draft, Entry
from ..markup import shorten_addresses
from ..reading import Reading

SENDER = r"(?P<sender>[^\W\d][^\s:：。，]{0,40}(?: (?![a-z])[^\W\d][^\s:：,]{0,20}){0,2})"
WHEN = r"(?P<when>(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4},? )?\d\d?:\d\d(?::\d\d)?(?:\s?[AP]M)?)"
HEADERS = [re.compile(rf"\[?{WHEN}\]? {SENDER}"), re.compile(rf"{SENDER},?\s+(?:— )?\[?{WHEN}\]?")]


def is_chat_paste(lines: Sequence[str]) -> bool:
    """Each header has a message straight under it, and a sender speaks twice or blank lines part the messages."""
    top = [line.strip() for line in lines[:200]]
    starts = [i for i, line in enumerate(top) if _header(line)]
    if len(starts) < 2 or any(top[: starts[0]]) or any(after == before + 1 for before, after in pairwise(starts)):
        return False
    senders = {found["sender"] for i in starts if (found := _header(top[i]))}
    has_messages = all(top[i + 1] and not lines[i + 1][0].isspace() for i in starts if i + 1 < len(top))
    return has_messages and (len(senders) < len(starts) or not any(top[i - 1] for i in starts[1:]))


def read_chat_paste(lines: Sequence[str], reading: Reading) -> list[Draft]:
    messages: list[tuple[int, re.Match[str], list[str]]] = []
    for row, line in enumerate(map(str.strip, lines), 1):
        if header := _header(line):
            messages.append((row, header, []))
        elif line:
            messages[-1][2].append(shorten_addresses(line))
    if empty := [row for row, _, said in messages if not said]:
        reading.pass_over("messages with no text", empty)
    return [Draft([Entry(row, f"{by['sender']}: {' '.join(said)}", by["when"]) for row, by, said in messages if said])]


def _header(line: str) -> re.Match[str] | None:
    found = next(filter(None, (form.fullmatch(line[:150]) for form in HEADERS)), None)
    return found if found and whole_date(found["when"]) and not whole_date(line) else None
