"""WhatsApp's export, from Android or iOS, and chats laid out like it."""

import re
from collections.abc import Sequence

from ..dates.labels import whole_date
from ..entries import UNSEEN, Draft, Entry
from ..markup import shorten_addresses
from ..reading import Reading

MESSAGE = re.compile(
    r"\[?(?P<day>\d{1,4}[-/.]\s?\d\d?[-/.]\s?\d{2,4})\.?,?\s(?:klo\s|à\s|um\s)?"
    r"(?P<time>\D{0,3}\d\d?[:.]\d\d[^\]\-]{0,12}?)(?:\]\s|\s[-–]\s)(?P<text>.*)"
)
SENDER = re.compile(r"[^:]{1,60}: ")
ROUTINE = re.compile(
    r"(?:[^:]{1,60}: )?(?:<[^<>]{1,40}(?:omitted|omitido|omis|ausgeschlossen)>|<attached: [^<>]*>|<省略[^<>]*>"
    r"|(?:image|video|audio|sticker|GIF|document) omitted|Messages (?:and calls|to this \w+) are .*end-to-end.*)"
)
FIRST_YEAR = 1970


def is_whatsapp(lines: Sequence[str]) -> bool:
    messages = [MESSAGE.fullmatch(UNSEEN.sub("", line[:300])) for line in lines[:200] if line.strip()]
    texts = [message["text"] for message in messages if message]
    return bool(messages and messages[0]) and sum(bool(SENDER.match(text)) for text in texts) * 2 >= len(texts)


def read_whatsapp(lines: Sequence[str], reading: Reading) -> list[Draft]:
    """A line without a time goes on with the message above."""
    reading.assume(first_year=FIRST_YEAR)
    messages: list[tuple[int, str, list[str]]] = []
    for row, line in enumerate((UNSEEN.sub("", line) for line in lines), 1):
        if found := MESSAGE.fullmatch(line):
            time = found["time"] if whole_date(found["time"]) else re.sub(r"(?<=\d)\.(?=\d)", ":", found["time"])
            messages.append((row, f"{found['day']} {time}", [found["text"]]))
        elif messages:
            messages[-1][2].append(line)
    entries = []
    for row, date, parts in messages:
        if ROUTINE.fullmatch(text := " ".join(parts).strip()) or not text:
            reading.pass_over("media and notices", [row])
        else:
            entries.append(Entry(row, shorten_addresses(text), date))
    return [Draft(entries)]
