"""Times of day, in English and Chinese."""

import re
from typing import NamedTuple

ZONE_HOURS = {"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "BST": 1, "JST": 9, "KST": 9}
ZONE_HOURS |= {"HKT": 8, "SGT": 8, "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6}
ZONE_HOURS |= {"PST": -8, "PDT": -7}  # CST and IST each name several zones, and stay in the text
ZONE = re.compile(
    r"(?:\s?\(?(?:UTC|GMT)(?P<after_name>[+-]\d\d?(?::?\d\d)?)|(?P<offset>\s?[+-](?:0\d|1[0-4]):?[0-5][05]|[+-]\d\d)"
    rf"|\s?\(?(?P<name>{'|'.join(ZONE_HOURS)}))(?![A-Za-z\d]|:\d)"
    r"(?:\)|\s\([A-Za-z ]{3,40} Time\)|\s\([A-Z]{3,4}\)|\sUTC\b|\[\w+/[\w/]+\])?"
)
HAN_NUMBER = r"[\d〇零一二三四五六七八九十两]"
PART_OF_DAY = "[上下中]午|凌晨|清晨|早[上晨]?|傍晚|晚[上间間]?|深夜|夜[里间間]?"
MERIDIEM = r"\s?(?P<half>[ap])(?:\.\s?m\b\.?|m\b)"
SECONDS = r"(?:[:：](?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?)?"
FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"(?:(?P<part>{PART_OF_DAY})\s*)?(?P<hour>\d\d?)[:：h](?P<minute>\d\d){SECONDS}(?!\d)(?:{MERIDIEM})?",
        rf"(?P<hour>\d\d?)(?:\.(?P<minute>\d\d))?{MERIDIEM}",
        rf"(?:(?P<part>{PART_OF_DAY})\s*)?(?P<hour>{HAN_NUMBER}{{1,3}})[时時点點][整钟鐘]?"
        rf"(?:(?P<minute>半|\d\d|{HAN_NUMBER}{{1,3}}(?=分))分?(?:(?P<second>\d\d?)秒)?)?",
    )
]
NEXT_DAY = re.compile(r"\s?[(（](?:\+1\s?(?:d|day|天)?|(?:the )?next day|[次翌]日)[)）]", re.IGNORECASE)
ENDS_AFTER_NOON = re.compile(r"\s?(?:[-–—]|to)\s?(?P<hour>\d\d?)(?::\d\d)?\s?p\.?\s?m\b", re.IGNORECASE)


class Clock(NamedTuple):
    iso: str
    is_next_day: bool = False  # 24:00, 晚上12点 or "09:00 (next day)"


def number(text: str) -> int:
    """Read figures or Chinese numerals. Nonsense gives 0, which is no year, month or day."""
    if text.lstrip("-").isdecimal():
        return int(text)
    from cn2an import cn2an  # slow to import

    try:
        return int(cn2an(text.replace("〇", "零"), "smart"))
    except (ValueError, KeyError):
        return 0


def clock_at(text: str, start: int) -> tuple[Clock, int] | None:
    """Return the time that starts here, and where it ends."""
    found = next(filter(None, (form.match(text, start) for form in FORMS)), None)
    if not found:
        return None
    parts = found.groupdict()
    hour = _hour(number(parts["hour"]), (parts.get("half") or parts.get("part") or _half_of_range(found)).lower())
    minute = 30 if parts["minute"] == "半" else number(parts["minute"] or "0")
    iso = f"{hour - 24 * (24 <= hour < 30):02}:{minute:02}"
    if parts.get("second"):
        iso += f":{int(parts['second']):02}" + (f".{parts['fraction'][:6]}" if parts.get("fraction") else "")
    offset, end = _zone(found, iso)
    next_day = NEXT_DAY.match(text, end)
    return Clock(iso + offset, hour >= 24 or bool(next_day)), next_day.end() if next_day else end


def _half_of_range(found: re.Match[str]) -> str:
    """In "2:00-3:30 pm" both are in the afternoon."""
    until = ENDS_AFTER_NOON.match(found.string, found.end())
    return "p" if until and number(found["hour"]) % 12 <= int(until["hour"]) % 12 else ""


def _hour(hour: int, half: str) -> int:
    if not half or hour > 12:
        return hour if hour <= 24 else 99
    if half in ("p", "下午", "傍晚") or (half == "中午" and hour < 6):
        return hour % 12 + 12
    if "晚" in half or "夜" in half:
        return hour % 12 + (24 if hour % 12 < 5 else 12)
    return hour if half == "中午" else hour % 12


def _zone(clock: re.Match[str], iso: str) -> tuple[str, int]:
    zone = ZONE.match(clock.string, clock.end())
    if not zone or _ends_range(zone["offset"] or "", clock, iso):
        return "", clock.end()
    end = zone.end() - (zone[0].endswith(")") and "(" not in zone[0])
    if zone["name"]:
        return f"{ZONE_HOURS[zone['name']]:+03}:00", end
    written = (zone["after_name"] or zone["offset"]).strip().replace(":", "")
    hours, minutes = (written[1:-2], written[-2:]) if len(written) > 3 else (written[1:], "00")
    return f"{written[0]}{int(hours):02}:{minutes}", end


def _ends_range(offset: str, clock: re.Match[str], iso: str) -> bool:
    """As people type it, 09:00-10:30 is an hour and a half, and no time zone."""
    typed = len(iso) == 5 and clock.string[clock.start() - 1 : clock.start()] != "T"
    return typed and re.fullmatch(r"\s?-\d\d(:\d\d)?", offset) is not None and offset.strip()[1:] > iso
