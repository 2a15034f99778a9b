"""What every reader produces."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..errors import InputError
from ..text.words import HAN
from .dates.stamps import Stamp
from .events import SummaryLabel

Row = tuple[int, list[str]]  # its number in the file, and its cells
COLOUR = re.compile("\x1b\\[[\\d;]*m")
UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u202a-\u202e\ufeff]")
# A line about the file, and not about what happened.
METADATA = re.compile(
    r"(?i:(?:last |date |report |incident )?(?:exported|generated|printed|created|updated|modified|downloaded|published"
    r"|prepared|date|authors?|source|status|severity)(?: on| at| by)?|as of"
    r"|(?:导出|打印|更新|生成|制表)(?:时间|日期|人)|日期)"
    r"\s*(?:[:：]|(?<=\s)(?=\d[\d\s:/.,TZ-]+$))"
)


class Entry(NamedTuple):
    """An event as found."""

    row: int
    text: str
    cell: str = ""  # its date field
    above: tuple[Stamp, ...] = ()  # the dates of the headings over it, the outermost first
    lead: str = ""  # their words, which go before the text
    is_undated: bool = False  # its own words give it no date, whatever they say, as under a release


@dataclass
class Draft:
    entries: list[Entry]
    id: str | int | None = None
    title: str | None = None
    summary: str | None = None
    context: Stamp | None = None  # a document's own date, for times that name no day
    label: SummaryLabel | None = None  # its numbers are rows less one
    place: str = ""  # names it among the timelines of its file
    fault: InputError | None = None  # why it could not be read, kept so that the others still can be


def under(above: tuple[Stamp, ...], heading: Stamp | None) -> tuple[Stamp, ...]:
    """Add a heading's date. It is copied, since two headings that read alike are told apart by identity."""
    return (*above, replace(heading)) if heading else above


def clean(text: str) -> str:
    """One line, with single spaces and composed accents."""
    text = UNSEEN.sub("", COLOUR.sub("", text))
    return " ".join(unicodedata.normalize("NFC", text).encode(errors="replace").decode().split())


def run_on(parts: Iterable[str]) -> str:
    """Join a headline and its body, or several points, so that each is a sentence."""
    texts = [*dict.fromkeys(filter(None, map(str.strip, parts)))]
    return "".join([*map(as_sentence, texts[:-1]), *texts[-1:]])


def as_sentence(text: str) -> str:
    """End `text` so that more can follow it."""
    if re.search(r"[。！？：；，][”」）]*$", text[-9:]):
        return text
    if re.search(r"[.!?:;,…][\"”’')]*$", text[-9:]):
        return text + " "
    return text + ("。" if re.search(f"[{HAN}]", text[-3:]) else ". ")


def with_details(text: str, details: Iterable[tuple[str, str]]) -> str:
    """Turn "It shipped." into "It shipped (owner: Ada; status: done)."."""
    told = "; ".join(f"{name}: {value}" if name else value for name, value in details if value)
    if not (text and told):
        return text or told
    stop = text[-1] if text[-1] in ".。" else ""
    return f"{text.removesuffix(stop)} ({told}){stop}"


def unwrap(text: str) -> str:
    """Chinese has no space where its lines were broken."""
    return re.sub(f"(?<=[{HAN}，。、；])\n(?=[{HAN}\\d])", "", text).replace("\n", " ")
