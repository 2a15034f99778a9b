"""From a date as written to ISO 8601 at its own precision. Nothing is ever taken from today's date."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime

from dateutil import parser

from ..errors import InputError
from .date_patterns import ZONE_HOURS
from .options import ReadOptions

ZONE_SECONDS = {name: hours * 3600 for name, hours in ZONE_HOURS.items()}
LEAP_YEAR = datetime(2000, 1, 1)


class DateParser:
    """Reads the dates of one file, which share an order of day and month."""

    def __init__(self, options: ReadOptions) -> None:
        self.day_first, self.first_year = options.day_first, options.first_year
        self.last_yearless: tuple[int, int] | None = None

    def learn_order(self, dates: Iterable[re.Match[str] | None]) -> None:
        """Take the order from the first date that can be read one way only; one that disagrees will fail to parse."""
        for found in dates:
            if self.day_first is None and found and (numeric := found.groupdict().get("numeric")):
                first, second, _ = _numbers(numeric)
                if (first > 12) != (second > 12):
                    self.day_first = first > 12

    def parse(self, found: re.Match[str], heading: str | None = None) -> str | None:
        """Return the ISO date, or None if it lacks a year or a day that neither `heading` nor an option supplies."""
        parts = {name: unicodedata.normalize("NFKC", value) for name, value in found.groupdict().items() if value}
        try:
            day = self._day(parts, heading)
            clock = parts.get("clock") or parts.get("unix_clock") or parts.get("only_clock") or _chinese_clock(parts)
            return f"{day}T{_clock(clock)}" if day and len(day) == 10 and clock else day
        except InputError:
            raise
        except (ValueError, OverflowError) as error:
            order = f" with the {'day' if self.day_first else 'month'} first" if "numeric" in parts else ""
            raise InputError(f"{found[0]!r} is not a real date{order}") from error

    def _day(self, parts: dict[str, str], heading: str | None) -> str | None:
        if "year" in parts:
            return _iso(int(parts["year"]))
        if "iso" in parts or "han" in parts:
            return _iso(*_numbers(parts.get("iso") or parts["han"]))
        if "numeric" in parts:
            return self._numeric(parts["numeric"])
        if "epoch" in parts:
            return datetime.fromtimestamp(int(parts["epoch"][:10]), UTC).isoformat()
        if "compact" in parts:
            day, _, clock = parts["compact"].partition("T")
            precision = "seconds" if len(clock) > 5 else "minutes"
            return (
                parser.isoparse(parts["compact"]).isoformat(timespec=precision)
                if clock
                else date.fromisoformat(day).isoformat()
            )
        if "month" in parts:
            return parser.parse(re.sub(r"[-/.,]", " ", parts["month"]), default=LEAP_YEAR).date().isoformat()[:7]
        if "named" in parts:
            text = re.sub(r"\b(\d{3})$", r"0\1", parts["named"].replace(parts.get("unix_clock", "\0"), ""))
            return parser.parse(re.sub(r"[-/.,]", " ", text), default=LEAP_YEAR).date().isoformat()
        if "short" in parts:
            year = self._century(int(parts["short"][-2:]), parts["short"])
            return parser.parse(f"{parts['short'][:-2]}{year}").date().isoformat()
        if "yearless" in parts:
            return self._yearless(parts["yearless"], heading)
        return heading[:10] if heading and len(heading) >= 10 else None

    def _numeric(self, text: str) -> str:
        first, second, year = _numbers(text)
        if self.day_first is None and first != second and max(first, second) <= 12:
            raise InputError(
                f"{text!r} could have the day or the month first, and no other date in the file settles it: "
                "pass --day-first or --month-first"
            )
        year = year if re.search(r"\d{4}", text) else self._century(year, text)
        return _iso(year, second, first) if self.day_first else _iso(year, first, second)

    def _century(self, year: int, text: str) -> int:
        if self.first_year is None:
            raise InputError(f"{text!r} does not say its century: pass --first-year, such as --first-year 1950")
        return self.first_year + (year - self.first_year) % 100

    def _yearless(self, text: str, heading: str | None) -> str | None:
        if "月" in text:
            numbers = _numbers(text)
        else:
            parsed = parser.parse(text, default=LEAP_YEAR)
            numbers = [parsed.month, parsed.day] if re.search(r"\d", text) else [parsed.month]
        if heading:
            return _iso(int(heading[:4]), *numbers)
        if self.first_year is None:
            return None
        year, month = self.last_yearless or (self.first_year, numbers[0])
        self.last_yearless = year + (numbers[0] < month - 6), numbers[0]  # a log that runs past New Year
        return _iso(self.last_yearless[0], *numbers)


def _numbers(text: str) -> list[int]:
    runs = re.findall(r"[\d〇零一二三四五六七八九十两]+", text)
    if all(run.isascii() for run in runs):
        return [int(run) for run in runs]
    from cn2an import cn2an  # slow to import

    return [int(cn2an(run.replace("〇", "零"), "smart")) for run in runs]


def _iso(*numbers: int) -> str:
    return date(*(*numbers, 1, 1)[:3]).isoformat()[: 1 + 3 * len(numbers)]


def _clock(text: str) -> str:
    # dateutil reads "UTC+2" as POSIX does, two hours behind; people mean ahead.
    parsed = parser.parse(re.sub(r"(?i)(UTC|GMT)(?=[+-])", "", text), default=LEAP_YEAR, tzinfos=ZONE_SECONDS)
    return parsed.timetz().isoformat("seconds" if re.match(r"\d+:\d+:", text) else "minutes")


def _chinese_clock(parts: dict[str, str]) -> str | None:
    if "han_clock" not in parts:
        return None
    hour, *rest = _numbers(parts["han_clock"])
    hour += 12 * (parts.get("half") in ("下午", "晚上", "晚") and hour < 12)
    return ":".join(f"{number:02}" for number in (hour, *(rest or [0])))
