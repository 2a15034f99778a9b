"""Slack's export: a list of messages for each day of each channel."""

import html
import re
from collections.abc import Mapping, Sequence

from ..entries import Draft, Entry, clean
from ..limits import check_events
from ..reading import Reading
from ..tables.cells import cell_text

ROUTINE = ("channel_join", "channel_leave", "group_join", "group_leave")
MARKED = re.compile(r"<(?P<target>[^<>|\s]+)(?:\|(?P<shown>[^<>]*))?>")


def is_slack(value: Sequence[object]) -> bool:
    return any(isinstance(first, Mapping) and first.get("type") == "message" and "ts" in first for first in value[:1])


def read_slack(value: Sequence[object], users: Mapping[str, str], reading: Reading) -> Draft:
    """`users` gives names by id, from the export's users.json."""
    check_events(len(value) // 2)
    messages = [one if isinstance(one, Mapping) else {} for one in value]
    names = {cell_text(one.get("user")): name for one in messages if (name := name_in(one.get("user_profile")))}
    names |= users
    entries = []
    for row, message in enumerate(messages, 1):
        text = _words(cell_text(message.get("text")) or _attached(message.get("attachments")), names)
        user = cell_text(message.get("user"))
        sender = names.get(user) or cell_text(message.get("username")) or user
        if text and message.get("subtype") not in ROUTINE:
            entries.append(Entry(row, f"{sender}: {text}" if sender else text, cell_text(message.get("ts"))))
        else:
            reading.pass_over("joins, leaves and messages with no text", [row])
    return Draft(entries)


def name_in(profile: object) -> str:
    fields = profile if isinstance(profile, Mapping) else {}
    return cell_text(fields.get("real_name") or fields.get("display_name") or fields.get("name"))


def _attached(attachments: object) -> str:
    """An alert from a bot often has no text but this."""
    listed = attachments if isinstance(attachments, list) else []
    return " ".join(cell_text(one.get("fallback") or one.get("text")) for one in listed if isinstance(one, Mapping))


def _words(text: str, names: Mapping[str, str]) -> str:
    def shown(found: re.Match[str]) -> str:
        mark, rest = found["target"][0], found["target"][1:]
        if mark in "@#!":
            return mark.replace("!", "@") + (found["shown"] or names.get(rest, rest))
        return found["shown"] or re.sub(r"^\w+:/*([^/?#]*).*", r"\1", found["target"])

    return clean(html.unescape(MARKED.sub(shown, text)))
