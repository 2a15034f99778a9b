"""Words for a date that stands apart from its event's text, so that a model can read and copy it."""

import re

# The tokenizer is saved with code that stands alone, so it cannot import those of modeling_mts.text.
MONTHS = "January February March April May June July August September October November December".split()
ISO_DATE = re.compile(
    r"(\d{4})(?:-(0[1-9]|1[0-2])(?:-(\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?)?)?"
)
CHINESE_DIGITS = str.maketrans("〇零一二三四五六七八九０１２３４５６７８９", "001234567890123456789")


def date_phrase(date: str, text: str, chinese: bool) -> str:
    """Return "On 2 April 1987" or 1987年4月2日 for an ISO date, or "" if `text` states that date itself."""
    found = ISO_DATE.fullmatch(date)
    if not found:
        return "" if date in text else date
    year, month, day = (int(part or 0) for part in found.groups()[:3])
    clock, zone = found.groups()[3:]
    if _states(text, year, month, day) and (not clock or clock[:5].lstrip("0") in text):
        return ""
    if zone:
        clock += " UTC" + ("" if zone in ("Z", "+00:00") else zone)
    if chinese:
        return f"{year}年" + (f"{month}月" if month else "") + (f"{day}日" if day else "") + (clock or "")
    if day:
        return f"On {day} {MONTHS[month - 1]} {year}" + (f" at {clock}" if clock else "")
    return f"In {MONTHS[month - 1]} {year}" if month else f"In {year}"


def _states(text: str, year: int, month: int, day: int) -> bool:
    text = text if text.isascii() else text.translate(CHINESE_DIGITS)
    if str(year) not in re.findall(r"(?<![\d$£€])\d+", text):
        return False
    if not month:
        return not re.match(r"\d\d?月", text)  # which needs its year before it
    spellings = [MONTHS[month - 1], MONTHS[month - 1][:3], *["Sept"] * (month == 9)]
    name = rf"(?<![a-z])(?:{'|'.join(spellings)})\s?\.?"
    if day:
        m, d = f"0?{month}", f"0?{day}(?:st|nd|rd|th)?"
        forms = [rf"{d}\s(?:of\s)?{name}[\s,]*{year}", rf"{name}\s*{d}[\s,]+{year}", rf"{year}[-/.]{m}[-/.]{d}"]
        forms += [rf"{d}[-/.]{m}[-/.]{year}", rf"{m}[-/.]{d}[-/.]{year}", rf"{year}\s*年[\d十\s]+月[\d十\s]+[日号號]"]
    else:
        forms = [rf"{name}[\s,]*(?:of\s)?{year}", rf"{year}[-/]0?{month}", rf"{year}\s*年[\d十\s]+月"]
    return re.search(rf"(?<!\d)(?:{'|'.join(forms)})(?!\d)", text, re.IGNORECASE) is not None
