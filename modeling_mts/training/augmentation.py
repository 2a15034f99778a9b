"""Making Wikipedia timelines look like other people's: no title, dates in a column, Traditional characters."""

import json
import random
import re
from typing import Any

from mts_tokenization.date_phrases import MONTHS

from ..text.chinese_script import to_traditional

UNTITLED_SHARE, DATES_APART_SHARE, TRADITIONAL_SHARE = 0.1, 0.2, 0.2
MONTH = f"(?P<month>{'|'.join(MONTHS)})"
LEADING_DATES = [
    re.compile(rf"(?:In|On) (?:(?:(?P<day>\d\d?) )?{MONTH} )?(?P<year>\d{{4}}),? (?=[A-Za-z])(?!and )"),
    re.compile(rf"On {MONTH} (?P<day>\d\d?), (?P<year>\d{{4}}),? (?=[A-Za-z])(?!and )"),
    re.compile(r"(?P<year>\d{4})年(?:(?P<month>\d\d?)月(?:(?P<day>\d\d?)日)?)?，"),
]


def vary(record: dict[str, Any], dice: random.Random, chinese: bool) -> dict[str, Any]:
    if dice.random() < UNTITLED_SHARE:
        record = record | {"title": None}
    if dice.random() < DATES_APART_SHARE:
        record = record | {"events": [move_date_apart(event) for event in record["events"]]}
    if chinese and dice.random() < TRADITIONAL_SHARE:
        record = json.loads(to_traditional(json.dumps(record, ensure_ascii=False)))
    return record


def move_date_apart(event: dict[str, str]) -> dict[str, str]:
    found = next(filter(None, (pattern.match(event["text"]) for pattern in LEADING_DATES)), None)
    if not found:
        return event
    month = MONTHS.index(found["month"]) + 1 if found["month"] in MONTHS else found["month"]
    date = "-".join(f"{int(part):02}" for part in (found["year"], month, found["day"]) if part)
    text = event["text"][found.end() :]
    return {"date": date, "text": text[:1].upper() + text[1:]}
