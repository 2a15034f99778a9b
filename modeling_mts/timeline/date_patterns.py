"""Finding where a date stands in English or Chinese text. date_parser.py says what it means."""

import re

MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?"
    r"|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z])\.?"
)
WEEKDAY = r"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,?\s+)?"
DAY = r"\d\d?(?:st|nd|rd|th)?"
ZONE_HOURS = {"Z": 0, "UTC": 0, "GMT": 0, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "BST": 1, "JST": 9, "KST": 9}
ZONE_HOURS |= {"HKT": 8, "SGT": 8, "AEST": 10, "AEDT": 11, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6}
ZONE_HOURS |= {"PST": -8, "PDT": -7}  # CST and IST each name several zones, and stay in the text
ZONE = (
    rf"(?:\s?(?:UTC|GMT)[+-]\d\d?(?::?\d\d)?|\s?[+-](?:0\d|1[0-4]):?[0-5][05]|[+-]\d\d|\s?(?-i:{'|'.join(ZONE_HOURS)}))"
)
MERIDIEM = r"\s?[ap](?:\.m\.|m\b)"
CLOCK = rf"(?:\d\d?:\d\d(?::\d\d(?:[.,]\d{{1,9}})?)?(?:{MERIDIEM})?|\d\d?{MERIDIEM})(?:{ZONE}(?![\w:]))?"
AT_CLOCK = rf"(?:(?:T|:|,?\s+(?:at\s+)?|_)(?P<clock>{CLOCK}))?"
HAN_NUMBER = r"[\d〇零一二三四五六七八九十两]"
HAN_DAY = rf"{HAN_NUMBER}{{1,2}}\s*月(?:\s*{HAN_NUMBER}{{1,3}}\s*[日号號])?"
HAN_CLOCK = (
    r"\s*(?P<half>[上下中]午|凌晨|早上|[晚早]上?)?\s*"
    r"(?P<han_clock>\d\d?[:：]\d\d(?:[:：]\d\d)?|\d\d?[时時点點](?:\d\d?分(?:\d\d?秒)?)?)"
)
NOT_A_YEAR_IN_CHINESE = r"(?!\s*(?:[历歷]史|前(?![往后後])|之久|的[历歷]史))"
DATE = re.compile(
    rf"(?<![\d$£€])(?:(?<![a-z\d.]){WEEKDAY}(?:"
    r"(?P<iso>\d{4}(?P<a>[-/.])\d\d?(?P=a)\d\d?)"
    r"|(?P<numeric>\d\d?(?P<b>[-/.])\s?\d\d?(?P=b)\s?(?:\d{4}|\d\d))"
    rf"|(?P<named>{DAY}(?:\.?\s+(?:of\s+)?|[-/])?{MONTH}(?:,?\s+|[-/])?\d{{4}}|{MONTH}[\s-]*{DAY}(?:\s*,\s*|[\s-]+)\d{{4}}"
    rf"|\d{{4}}[\s-]{MONTH}[\s-]{DAY}|{MONTH}\s+\d\d?\s(?P<unix_clock>{CLOCK})\s\d{{4}}"
    rf"|{DAY}\s+{MONTH},?\s\d{{3}}|{MONTH}\s{DAY},\s\d{{3}})"
    rf"|(?P<short>{DAY}[-/]{MONTH}[-/]\d\d)"
    rf")(?!\d|\.\d){AT_CLOCK}"
    rf"|(?<![a-z\d])(?P<month>{MONTH}(?:,?\s+(?:of\s+)?|[-/])\d{{4}})(?!\d)"
    rf"|(?<!公元前)(?<![〇零一二三四五六七八九])(?P<han>[\d〇零一二三四五六七八九]{{3,4}}\s*年{NOT_A_YEAR_IN_CHINESE}(?:\s*{HAN_DAY})?)"
    rf"(?:(?<=[日号號]){HAN_CLOCK})?)",
    re.IGNORECASE,
)
# Forms that are dates only in a date column or at the start of a line.
PLAIN_DATE = re.compile(
    r"(?:(?P<epoch>\d{10}(?:\d{3}|\.\d+)?)|(?P<compact>[12]\d{7}(?:T\d{4,6}Z?)?)"
    r"|(?P<month>\d{4}[-/.](?:0[1-9]|1[0-2])|\d{4}[-/][1-9]|(?:0?[1-9]|1[0-2])[-/.]\d{4})|(?P<year>\d{3,4})(?:\.0)?)"
    r"(?![\w/]|[-.,]\d)"
)
YEARLESS_DATE = re.compile(
    rf"{WEEKDAY}(?:(?P<yearless>{MONTH}\s+{DAY}|{DAY}[\s-]{MONTH}|{MONTH}(?=\s*(?:[:–—-]|$))|(?=.{{1,3}}月){HAN_DAY})(?!\d){AT_CLOCK}"
    rf"|(?P<only_clock>{CLOCK}))",
    re.IGNORECASE,
)
NUMBER = re.compile(r"(?<![\w$£€¥#.,/:-])(?P<year>[12]\d{3}|[1-9]\d\d)(?:s\b)?(?![\w%]|[.,:]\d|\s*B\.?C)")
ALWAYS_BEFORE_YEAR = re.compile(
    r"\b(?:in|since|during|until|till|circa|c\.|AD|early|late|mid|year|spring|summer|autumn|fall|winter|Q[1-4])\s$",
    re.I,
)
OFTEN_BEFORE_YEAR = re.compile(r"\b(?:from|by|between|of|before|after|around|through|for|en|im|em|nel)\s$", re.I)
MAYBE_BEFORE_YEAR = re.compile(r"(?:\b(?:the|an?|his|her|its|their|to)\s|['’]s\s|,\s|\(|^)$", re.I)
UNIT = re.compile(
    r"[\s-]*(?:m|km|kg|ms|ft|mm|cc|hp|rpm|[mgk]b|met(?:re|er)s?|miles?|feet|tons|tonnes|copies|people|men|women|children|staff"
    r"|(?:second|minute|hour|day|year|dollar|euro|pound|unit|case|vote|page|word|game|matche|appearance)s|percent)\b"
)
PLURAL = re.compile(r"\s+(?!(?:was|has|his|its|as|is|this|onwards|elections|series|finals|championships)\b)[a-z]+s\b")
ENDS_PHRASE = re.compile(r"\s*(?:$|[,.;)]|(?:AD|CE|by|and|he|she|the|it|they|when|as|at|after)\b)")


def find_date(text: str) -> re.Match[str] | None:
    """Return the first date that a sentence states. A bare number counts only where its neighbours make it a year."""
    found = [date for date in DATE.finditer(text) if _is_plausible(date)][:1]
    doubtful = []
    for number in NUMBER.finditer(text, 0, found[0].start() if found else len(text)):
        before, after = text[max(0, number.start() - 12) : number.start()], text[number.end() : number.end() + 30]
        year, sure = int(number["year"]), ALWAYS_BEFORE_YEAR.search(before)
        if year > 2100 or UNIT.match(after) or (year < 1000 and not (sure and ENDS_PHRASE.match(after))):
            continue
        if sure or (OFTEN_BEFORE_YEAR.search(before) and not PLURAL.match(after)):
            return number
        if MAYBE_BEFORE_YEAR.search(before) and not PLURAL.match(after):
            doubtful.append(number)
    return next(iter(found + doubtful), None)


def _is_plausible(date: re.Match[str]) -> bool:
    """In running text, 4.18.22 is a version, "may 2000" a verb and 3000年 a span of time."""
    if date["numeric"]:
        return re.search(r"\d{4}", date["numeric"]) is not None
    if date["han"]:
        return not re.match(r"[3-9]\d{3}|\d{3}\s*年$", date["han"]) or date.string[: date.start()][-1:] in (
            "",
            "元",
            "于",
            "於",
        )
    return not date["short"] and not (date["month"] or "").startswith("may")
