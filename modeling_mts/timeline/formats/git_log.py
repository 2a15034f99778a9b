"""What `git log` prints, in its medium and fuller forms, with or without a graph, statistics or patches."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..entries import Draft, Entry, run_on
from ..limits import check_events
from ..reading import Reading

COMMIT = re.compile(r"(?P<graph>[*|\\/ ]{0,80})commit [\da-f]{7,64}\b")
DATE = re.compile(r"(?:Author)?Date:\s*(?P<date>.*)")
NEW_POINT = re.compile(r"\n+[-*] |\n\n")
TRAILER = re.compile(r"(?:[A-Z][a-z]+(?:-[A-Za-z]+)*-(?:[Bb]y|Id|on)|git-svn-id): ")


def is_git_log(lines: Sequence[str]) -> bool:
    return any(
        COMMIT.match(line) and re.search("(?:Author|Merge): ", after[:99]) for line, after in pairwise(lines[:9])
    )


def read_git_log(lines: Sequence[str], reading: Reading) -> list[Draft]:
    starts = [i for i, line in enumerate(lines) if (found := COMMIT.match(line)) and _is_header(found)]
    check_events(len(starts))
    entries, read = [], set()
    for start, end in pairwise([*starts, len(lines)]):
        indent = lines[start].index("commit")
        commit = {i: lines[i][indent:] for i in range(start, end)}
        date = next((found["date"] for line in commit.values() if (found := DATE.match(line))), "")
        message = _message(commit)
        read |= {start, *message, *(i for i, line in commit.items() if DATE.match(line) or not line.strip())}
        if text := run_on(" ".join(part.split()) for part in NEW_POINT.split("\n".join(message.values()))):
            entries.append(Entry(start + 1, text, date))
    reading.pass_over("authors, trailers and changed files", (i + 1 for i in range(len(lines)) if i not in read))
    return [Draft(entries)]


def _is_header(commit: re.Match[str]) -> bool:
    """A message may name a commit too, but is indented."""
    return not commit["graph"] or ("*" in commit["graph"] and not commit["graph"].startswith(" "))


def _message(commit: dict[int, str]) -> dict[int, str]:
    """The indented lines after the header."""
    message: dict[int, str] = {}
    for i, line in commit.items():
        if line.startswith("    ") or (message and not line.strip()):
            message[i] = line.strip()
        elif message:
            break
    return {i: line for i, line in message.items() if not TRAILER.match(line)}
