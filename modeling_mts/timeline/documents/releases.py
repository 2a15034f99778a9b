"""Changelogs: headings that are versions, and sections that run newest first."""

import re
from itertools import pairwise

from ..dates.labels import whole_date
from ..reading import Reading
from .sections import VERSION, Section

NAME_PART = r"(?:[A-Z][\w.'’-]*|van|von|de|and)"
NAMES = re.compile(f"{NAME_PART}(?:,? {NAME_PART}){{0,7}},?")


def mark_releases(section: Section, reading: Reading) -> None:
    """Among versions, "2024.10.1" is one too, and one that has no date still holds events."""
    numbers = [number for part in section.parts if (number := _version(part))]
    sure = [part for part in section.parts if _version(part) and not _is_only_a_day(part)]
    is_series = _falls(numbers) or sum(bool(part.label and part.label[0].day) for part in sure) * 2 >= len(sure)
    if sure and is_series and len(numbers) > 1 and len(numbers) * 2 > len(section.parts):
        for part in filter(_version, section.parts):
            part.is_release, part.label = True, None if _is_only_version(part) else part.label
        for part in section.parts:
            _date_by_signature(part, reading)
    for part in section.parts:
        if not part.is_release:
            mark_releases(part, reading)


def _date_by_signature(release: Section, reading: Reading) -> None:
    """Some releases open or end as a letter does, with a name and the date."""
    blocks = list(release.blocks())[1:]
    for block in [] if release.label else blocks[:1] + blocks[-1:]:
        stamp = whole_date(block.text.rpartition("\n")[2].partition("\t")[0])
        is_byline = block is blocks[0] and block.kind != "heading"
        if stamp and stamp.day and (is_byline or release.labels() == block.labels):
            release.label = stamp, release.name
            if len(blocks) > 1 and NAMES.fullmatch(block.text.replace(stamp.written, "").strip()[:200]):
                release.remove(block)
                reading.pass_over("signatures", block.rows[:1] if "\t" in block.text else block.rows)


def put_oldest_first(section: Section) -> None:
    """Turn the sections round and not their lines, since what stands under one release or one day reads downwards."""
    releases = [_version(part) for part in section.parts if part.is_release]
    days = [day for part in section.parts if (day := _day(part))]
    is_by_day = len(days) == len(section.parts) and all(part.labels() == 1 for part in section.parts)
    if _falls(releases) or (is_by_day and _falls(days)):
        section.parts.reverse()
    for part in section.parts:
        put_oldest_first(part)


def _version(section: Section) -> tuple[int, ...]:
    found = VERSION.match(section.name[:100])
    return tuple(map(int, found["number"].split("."))) if found else ()


def _day(section: Section) -> tuple[int, ...]:
    stamp = section.label[0] if section.label else None
    if not stamp or stamp.is_unordered or stamp.lacks_century or stamp.clock:
        return ()
    return (stamp.year, stamp.month, stamp.day) if stamp.year and stamp.month and stamp.day else ()


def _is_only_version(section: Section) -> bool:
    """Was its number taken for its date?"""
    found = VERSION.match(section.name[:100])
    return bool(found and section.label and section.label[0].written in found["number"])


def _is_only_a_day(section: Section) -> bool:
    """Could its number be a date? "2024.10.0" and "v2024.10.1" cannot."""
    stamp = section.label[0] if section.label and _is_only_version(section) else None
    return bool(stamp and stamp.day != 0 and not re.match(r"\[?v\d", section.name))


def _falls(keys: list[tuple[int, ...]]) -> bool:
    steps = [before > after for before, after in pairwise(keys) if before != after]
    return steps.count(True) > 2 * steps.count(False)
