"""The ways in which dates are written. A group's name says what it holds; stamps.py reads them."""

import re

from ...text.months import MONTH_PATTERN
from ...text.words import HAN
from .clock import HAN_NUMBER, PART_OF_DAY

HAN_WEEKDAY = "(?:星期|[周週])[一二三四五六日天]"
WEEKDAY = rf"(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?|{HAN_WEEKDAY})"
ANY_DAY = r"\d\d?(?:st|nd|rd|th)?"
DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
MONTH = rf"(?P<month>{MONTH_PATTERN})\.?"
END_MONTH = rf"(?P<end_month>{MONTH_PATTERN})\.?"
YEAR = r"(?P<year>\d{4})"
TO = r"(?P<more>\s?[-–—&/]\s?|\s(?:to|and|or|until|through)\s)"
BC = r"\s?B\.?\s?C\.?(?:E\.?)?(?![a-z])"
HAN_DAY = rf"(?P<day>{HAN_NUMBER}{{1,3}})\s*(?:[日号號]|(?=[-–—~至到、]\d\d?[日号號]))"
HAN_MONTH = rf"(?P<month>{HAN_NUMBER}{{1,2}})\s*月份?(?:\s*{HAN_DAY})?"
NO_LENGTH_OF_TIME = r"(?!\s*(?:[历歷]史|前(?![往后後])|之久|的[历歷]史))"
ENDS_HAN_LABEL = rf"(?![{HAN}])"
# Figures, hyphens and spaces as typesetters write them. Each stays one character, so places in the text hold.
NARROW = str.maketrans("０１２３４５６７８９－‐‑‒／．\xa0\u202f\u2009", "0123456789----/.   ")


def _compiled(*forms: str, before: str = "", after: str = r"(?!\d|\.\d)") -> list[re.Pattern[str]]:
    return [re.compile(f"{before}(?:{form}){after}", re.IGNORECASE) for form in forms]


# Dates wherever they stand.
STATED = [
    *_compiled(
        rf"{YEAR}(?P<mark>[-/.])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
        r"(?P<first>\d\d?)(?P<mark>[-/.])\s?(?P<second>\d\d?)(?P=mark)\s?(?P<year>\d{4})",
        rf"{DAY}(?:\.?\s+(?:of\s+)?|[-/.])?{MONTH}(?:,?\s+|[-/,])?{YEAR}",
        rf"{MONTH}[\s/-]*{DAY}(?:\s*,\s*|[\s/-]+){YEAR}",
        rf"{YEAR}[\s/-]{MONTH}[\s/-]{DAY}",
        rf"{MONTH}\s+{DAY}\s(?P<clock>\d\d?:\d\d[\d:]*(?:\s[AP]M)?)(?P<zone>\s[A-Z+-][\w:]{{1,5}})?\s{YEAR}"
        r"(?P<offset>\s[+-]\d{4})?",
        rf"{DAY}\s+{MONTH},?\s(?P<year>\d{{3}})",
        rf"{MONTH}\s{DAY},\s(?P<year>\d{{3}})",
        rf"{MONTH}(?:,?\s+(?:of\s+)?|[-/]){YEAR}",
        rf"{DAY}(?:\s{MONTH}){TO}{ANY_DAY}\s{END_MONTH},?\s{YEAR}",
        rf"{DAY}{TO}{ANY_DAY}\s{MONTH},?\s{YEAR}",
        rf"{MONTH}\s{DAY}{TO}(?:{END_MONTH}\s)?{ANY_DAY},?\s{YEAR}",
        rf"{MONTH}{TO}{END_MONTH},?\s{YEAR}",
        before=r"(?<![a-z\d.$£€])",
    ),
    *_compiled(
        rf"(?P<year>[\d〇零一二三四五六七八九]{{3,4}})\s*年{NO_LENGTH_OF_TIME}(?:\s*{HAN_MONTH})?",
        before=r"(?<![\d$£€〇零一二三四五六七八九])(?<!元前)",
        after="",
    ),
]
# Dates only in a date column, in a heading or at the start of a line.
LABELS = [
    *_compiled(
        r"(?P<first>\d\d?)(?P<mark>[-/.])\s?(?P<second>\d\d?)(?P=mark)\s?(?P<short_year>\d\d)",
        rf"{DAY}(?P<mark>[-/ ]){MONTH}(?P=mark)['’]?(?P<short_year>\d\d)(?![:\w])(?!\s+(?-i:[a-z]))",
        rf"{MONTH}(?:-|\s?['’])(?P<short_year>\d\d)",
        rf"{YEAR},?[\s-]{MONTH}(?:\s{DAY}(?!:\d))?",
        rf"{YEAR}\.\s(?P<month>\d\d?)\.\s(?P<day>\d\d?)\.?",
        r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)T?(?P<digits>\d{4}(?:\d\d)?Z?)",
        r"(?P<year>[12]\d{3})(?P<month>\d\d)(?P<day>\d\d)",
    ),
    *_compiled(
        r"(?P<epoch>\d{10}(?:\.\d+)?|-?\d{11,13}(?:\.0)?|\d{16}|\d{19})",
        rf"{YEAR}(?P<mark>[-/.])(?P<month>0?[1-9]|1[0-2])",
        rf"(?P<month>0?[1-9]|1[0-2])[-/.]{YEAR}",
        r"(?P<year>\d{3,4})(?:\.0|(?P<more>['’]?s))?",
        r"(?:A\.?D\.?\s?|公元)(?P<year>\d{1,4})年?",
        r"(?P<year>\d{1,4})\s?(?:A\.?D\.?|C\.?E\.?)",
        rf"(?:{ANY_DAY}\s{MONTH_PATTERN},?\s|{MONTH_PATTERN}\s(?:{ANY_DAY},\s)?)?(?P<bc>\d[\d,]{{0,9}})(?:{TO}\d+)?{BC}",
        r"[-−](?P<bc>\d{1,9})(?:-\d\d(?:-\d\d)?|\.0)?",
        r"(?:公元|西元)?前\s?(?P<bc>\d{1,9})\s?年(?:\d\d?月(?:\d\d?日)?)?",
        after=r"(?![a-z\d]|[.,]\d)",
    ),
    *_compiled(rf"(?P<short_year>\d\d)年(?:{HAN_MONTH}|{ENDS_HAN_LABEL}|(?<=0\d年))", after=""),
]
# Days that a month's or a weekday's name vouches for.
NAMED_DAYS = _compiled(
    rf"{MONTH}\s+{DAY}",
    rf"{DAY}(?:\.?\s(?:of\s)?|[-/]){MONTH}",
    rf"(?<=(?:mon|tue|wed|thu|fri|sat|sun|day)\s){DAY}(?=\s*(?:[:：,–—\t](?!\d)|-\s|$)|\s\d\d?:\d\d)",
)
# Dates that take the rest from a heading or from the date before them.
PARTIAL = [
    *NAMED_DAYS,
    *_compiled(
        rf"{DAY}{TO}{ANY_DAY}\s{MONTH}",
        rf"{MONTH}(?=\s*(?:[:：\t]|[–—-](?:\s|{MONTH_PATTERN})|$))",
        r"(?P<first>\d\d?)/(?P<second>\d\d?)(?=\s*[:：|–—\t]|\s+(?-i:[^a-z])|$)",
        r"(?P<first>\d\d)-(?P<second>\d\d)(?=\s*[:：|–—\t]|\s+(?-i:[^a-z])|$)",
        rf"(?P<month>0?[1-9]|1[0-2])\.(?P<day>[0-3]\d)(?=[\s:：]+[{HAN}])",
        r"(?P<day>\d\d?)(?:st|nd|rd|th)(?=\s*(?:[:–—\t]|-\s|$))",
        r"(?:the )?(?P<day_after>next|following) (?:day|(?P<more>morning|afternoon|evening))"
        r"(?=\s*(?:[:–—\t]|-\s|$)|,? (?:at )?\d\d?:\d\d)",
    ),
    *_compiled(
        rf"(?:(?P<years_on>[同当當是次翌])年\s*)?{HAN_MONTH}(?:(?<=[日号號])|(?<=\d月)|(?<=份)|{ENDS_HAN_LABEL})",
        rf"(?:[同当當]月)?(?P<day>{HAN_NUMBER}{{1,3}})(?:(?<=\d)日|[日号號](?={PART_OF_DAY}|[^{HAN}]|$))",
        r"(?P<years_on>[同次翌])年",
        r"(?P<years_on>[同当當]?年)(?P<more>[初中底末])(?=[，,：:\s]|$)",
        r"(?P<days_on>[同当當是次翌])(?:[日天]|(?=[晚夜]))|(?P<day_after>第二天)",
        after=r"(?![内內后後前间間游])",
    ),
]
