"""Dates that stand apart from their text: in a cell, before a line, or in a heading."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from ...text.months import MONTH_PATTERN, month_number
from ...text.words import HAN
from .clock import HAN_NUMBER, PART_OF_DAY, clock_at, number
from .forms import ANY_DAY, HAN_WEEKDAY, LABELS, NAMED_DAYS, NARROW, PARTIAL, STATED, WEEKDAY
from .mentions import BEFORE_CHRIST, NUMBER, find_date, first_stated
from .stamps import WEEKDAY_BEFORE, Stamp, stamp_at

Label = tuple[Stamp, str]  # a date, and the words beside it
FORMS = [*STATED, *LABELS, *PARTIAL]
LONGEST_LABEL = 120
SEASON = r"spring|summer|autumn|fall|winter|[QH][1-4]|christmas|easter|(?:[1-4]\w\w|first|second) (?:quarter|half)"
VAGUE_BEFORE = re.compile(
    rf"(?:(?:{SEASON}|early|mid|late|circa|about|around|before|after|by|from|since|end|start|week)(?:\sof)?[\s,/–-]+"
    r"|(?:ca?|approx)\.\s?|(?:[~≈]|FY)\s?|大?[约約]){1,3}",
    re.IGNORECASE,
)
VAGUE_AFTER = re.compile(
    rf"[\s-]?(?:{SEASON})\b|\s?\(?\?\)?|\s?(?:[上中下]旬|[上下]半年|[春夏秋冬][天季]?|年?[初底末]|代|[许許]|左右|前后|{PART_OF_DAY})"
    r"|\s(?:morning|afternoon|evening|night|onwards?)\b",
    re.IGNORECASE,
)
RANGE_MARK = re.compile(r"\s*(?:--?|[–—~～/至到→、])\s*|\s(?:to|until|through|and|or|&)\s")
RANGE_END = re.compile(rf"(?:present|now|today|ongoing|current|{ANY_DAY})(?!\w|[:.,]\d)|至?今|现在", re.IGNORECASE)
LINE_START = re.compile(r"(?:[\u2190-\u2bff\U0001f000-\U0001faff]\ufe0f?\s*)?[\[(<【（]?\s*")
SEPARATOR = re.compile(r"(?:\s*[\])】）]|>)\s*[:：–—|-]?\s*|\s*(?:[:：|→]|[–—]+|--?(?!\d))\s*|\t\s*|\s{2,}")
LOOSE_SEPARATOR = re.compile(r"[,;.]?\s+|[,;]")
PREPOSITION = re.compile(r"(?:(?:On|In|At)\s(?:the\s)?|[于於在])?")
VERSION = re.compile(r"\[?v?\d+(?:\.\d+){1,3}\]?(?:\s*[-–—/:]\s*|\s+)[(\[]?(?!\d+\.\d)")
DOTTED = re.compile(r"\d+(?:\.\d+){2}")
BARE_DAY = re.compile(rf"(?:{WEEKDAY},?\s)?(?P<day>\d\d?)(?:st|nd|rd|th)?(?:\s\(?{WEEKDAY}\)?)?", re.IGNORECASE)
BEFORE_LAST_PART = re.compile(r"\s[-–—|/]\s|[:：,，]\s?|\s?[(（\[]")
NUMBERED_DAY = re.compile(rf"(?i)day (?P<figure>\d{{1,3}})\b|第(?P<han>{HAN_NUMBER}{{1,3}})[天日]")
WHOLE_WEEKDAY = re.compile(f"(?i)(?:mon|tues|wednes|thurs|fri|satur|sun)day|{HAN_WEEKDAY}")
NAMED_NUMBER = re.compile(r"(?i)\b(?:rfc|iso|cve|windows|server|version|build|issue|incident|error|port|top)\W*\d")


@lru_cache(maxsize=4096)
def _whole_date(text: str) -> Stamp | None:
    return next((stamp for stamp, end in _readings(text, 0) if end == len(text)), None)


def whole_date(text: str) -> Stamp | None:
    """Read text that is a date or a range of dates, and nothing else."""
    return _whole_date(text.strip()) if len(text) <= LONGEST_LABEL else None


def cell_date(cell: str) -> Stamp | None:
    """Read a date field, which may have other words in it."""
    if stamp := whole_date(cell):
        return stamp
    if stated := first_stated(cell):
        return replace(stated[1], is_exact=False)
    opening, _ = next(_readings(cell, 0), (None, 0))
    if opening and opening.clock:  # "09:12 CST"
        return replace(opening, is_exact=False)
    year = NUMBER.search(cell)
    # In "2 avril 1987" only the year is understood, and taking it alone would misplace the event.
    if not year or re.search(r"(?<![QH])\d|\bB\.?C|\bago\b|\bBP\b|前", cell[: year.start()] + cell[year.end() :]):
        return None
    return Stamp(cell, int(year["year"]), is_exact=False) if len(year["year"]) == 4 or len(cell) < 12 else None


def leading_date(line: str) -> Label | None:
    """Read a date that labels a line, as opposed to one that opens its sentence."""
    version = VERSION.match(line)
    if version and (found := stamp_at(line, version.end(), STATED)) and found[0].day:
        return replace(found[0], is_exact=False), line
    for stamp, end in _readings(line, _end_of(LINE_START, line)):
        gap = SEPARATOR.match(line, end) or _loose_gap(stamp, line, end)
        if gap and line[gap.end() :]:
            return stamp, line[gap.end() :]
        if end == len(line):
            break
    return None


def opening_date(sentence: str) -> Stamp | None:
    """Read the date of "On 5 March it rained" or 4日上午开会."""
    start = _end_of(PREPOSITION, sentence)
    if start and (month := re.compile(rf"{MONTH_PATTERN}(?!\.?,?\s(?:of\s)?\d|\s[A-Z]|['’])").match(sentence, start)):
        stated_range = stamp_at(sentence, start, STATED)
        return stated_range[0] if stated_range else Stamp(month[0], month=month_number(month[0]))
    stamp, end = next(_readings(sentence, start), (None, 0))
    if stamp is None or (stamp.is_unordered and stamp.year is None):
        return None
    is_chinese = re.match(rf"[\s，]*[{HAN}]", sentence[end:])
    if stamp.year is None or stamp.year < 0 or (is_chinese and (stamp.month or stamp.lacks_century)):
        return stamp if start or stamp.rank < 4 or re.match(rf"{PART_OF_DAY}|.*[:：分半]", stamp.written) else None
    stated = find_date(sentence)
    return stated if stated and stated.written in stamp.written else None


def bare_day(text: str) -> Label | None:
    """Read "5" or "Monday 5: Rain", which is a date only under a month."""
    day = BARE_DAY.match(text)
    gap = day and SEPARATOR.match(text + "\t", day.end())
    return (Stamp(day[0], day=int(day["day"])), text[gap.end() :]) if day and gap and int(day["day"]) else None


def counted_day(text: str) -> Label | None:
    """Read "Monday" or "Day 2: The repair", which is a date only as a heading."""
    day = NUMBERED_DAY.match(text) or WHOLE_WEEKDAY.match(text)
    gap = day and SEPARATOR.match(text + "\t", day.end())
    if not (day and gap):
        return None
    return Stamp(day[0], day_number=_day_number(text), is_weekday=day.re is WHOLE_WEEKDAY), text[gap.end() :]


def _day_number(text: str) -> int | None:
    return number(found["figure"] or found["han"]) if (found := NUMBERED_DAY.search(text[:LONGEST_LABEL])) else None


def heading_date(heading: str) -> Label | None:
    heading = heading.rstrip(":： ")
    label = _calendar_date(heading)
    if label and label[0].day:
        return replace(label[0], day_number=_day_number(heading)), (counted_day(label[1]) or label)[1]
    return label if label and label[0].year else counted_day(heading) or label


def _calendar_date(heading: str) -> Label | None:
    """Read a date anywhere in a heading. One at the end comes first, since a version may look like a date too."""
    if (stamp := whole_date(heading.strip("[]【】()"))) and not stamp.may_be_version:
        return stamp, ""
    if (version := VERSION.match(heading)) and (found := stamp_at(heading, version.end(), STATED)) and found[0].day:
        return found[0], f"{version[0].rstrip(' -–—/:([')} {heading[found[1] :].lstrip(')] -–—:')}".strip()
    for mark in BEFORE_LAST_PART.finditer(heading[:LONGEST_LABEL]):
        words, stamp = heading[: mark.start()], whole_date(heading[mark.end() :].rstrip(")）]"))
        if stamp and (stamp.month or stamp.year) and (VERSION.match(words + " ") or not leading_date(heading)):
            return (stamp, words) if stamp.year or not stamp.is_unordered else None
    if (label := leading_date(heading)) and not VERSION.match(
        heading.removeprefix(label[0].written * label[0].is_exact)
    ):
        return None if label[0].may_be_version else label
    if stated := first_stated(heading):
        return stated[1], heading
    year = None if NAMED_NUMBER.search(heading) else re.search(r"(?<![\w#.,/:-])(?:1\d|20)\d\d(?![\w.-])", heading)
    return (Stamp(year[0], int(year[0])), heading) if year and not BEFORE_CHRIST.match(heading, year.end()) else None


def _end_of(optional: re.Pattern[str], text: str, start: int = 0) -> int:
    return found.end() if (found := optional.match(text, start)) else start


def _readings(text: str, start: int) -> Iterator[tuple[Stamp, int]]:
    """Yield the ways to read a date that starts here, each with its end, the longest first."""
    text = text[: start + LONGEST_LABEL].translate(NARROW)
    found = _one_date(text, start)
    if not found:
        return
    stamp, end = found
    if range_end := _range_end(stamp, text, end):
        is_bc = stamp.year and re.search(r"\d\s?B\.?C", text[end:range_end])
        first = Stamp("", -abs(stamp.year)) if stamp.year and is_bc else stamp
        yield replace(first, written=text[start:range_end], is_exact=False), range_end
    yield found


def _one_date(text: str, start: int) -> tuple[Stamp, int] | None:
    at = _end_of(VAGUE_BEFORE, text, start)
    found = stamp_at(text, at, FORMS) or _clock_first(text, at)
    if not found:
        return None
    end = _end_of(VAGUE_AFTER, text, found[1])
    return (
        found if (at, end) == (start, found[1]) else (replace(found[0], written=text[start:end], is_exact=False), end)
    )


def _clock_first(text: str, start: int) -> tuple[Stamp, int] | None:
    """Read "09:30", "09:30, 5 March 2020" or "09:30 Thu 5"."""
    found = clock_at(text, _end_of(WEEKDAY_BEFORE, text, start))
    if not found:
        return None
    at = _end_of(re.compile(r",?\s(?:on\s)?"), text, found[1])
    day = stamp_at(text, at, STATED)
    if not day and (named := stamp_at(text, at, NAMED_DAYS)) and SEPARATOR.match(text + "\t", named[1]):
        day = named
    stamp, end = day if day and day[0].rank == 3 else (Stamp(""), found[1])
    return replace(stamp, written=text[start:end], clock=found[0]), end


def _range_end(start: Stamp, text: str, at: int) -> int | None:
    """In "2020 - 3 people left" the dash is a separator."""
    mark = RANGE_MARK.match(text, at)
    if not mark:
        return None
    until, end = _one_date(text, mark.end()) or (None, _end_of(RANGE_END, text, mark.end()))
    if end == mark.end():
        return end if end == len(text) and mark[0].strip() in ("-", "–", "—") else None
    if until and until.clock and not (until.day or start.clock):
        return None
    if until and until.day and DOTTED.fullmatch(start.written) and "." not in until.written:
        return None  # "2023.1.1 - 2023-02-07" is a version and its date
    is_tight = mark[0] == mark[0].strip() and not re.match(r"\s[a-z]", text[end:])
    is_alike = until and until.year and until.rank == start.rank and not re.match(r"\s[a-z]", text[end:])
    return end if end == len(text) or is_tight or is_alike or SEPARATOR.match(text, end) else None


def _loose_gap(stamp: Stamp, line: str, end: int) -> re.Match[str] | None:
    """A mere space sets a date off only if it cannot be part of the sentence, as in "April 2, 1987 was a Thursday"."""
    gap = LOOSE_SEPARATOR.match(line, end)
    if not gap or " 年" in stamp.written or VAGUE_BEFORE.match(stamp.written.lstrip("~≈")):
        return None  # the second has a space after every word
    if stamp.rank == 1 and "年" not in stamp.written:
        return None
    is_wordy = stamp.rank < 4 and (stamp.rank < 3 or re.search("[A-Za-z]{3}", stamp.written))
    return None if is_wordy and line[gap.end() : gap.end() + 1].islower() else gap
