"""One article to one timeline, and the split that it belongs to. docs/dataset.md states the rule."""

import hashlib
import re
from typing import TypedDict

from ..text.chinese_script import to_simplified
from ..text.sentences import split_sentences
from ..text.words import YEAR, language_of, words_of
from ..timeline.date_parser import DateParser
from ..timeline.date_patterns import find_date
from ..timeline.options import ReadOptions
from ..timeline.prose import event_spans
from .articles import Article
from .support import supported_summary

SPLITS = ("train", "validation", "test", "extra")
# The title's hash is validation below the first bound, test below the second, and train from the third.
SPLIT_BOUNDS = {"en": (6, 16, 25), "zh": (10, 26, 40)}
FEWEST_EVENTS, MOST_EVENTS = 4, 32
SHORTEST_SUMMARY, EVENT_SHARE = 20, 0.35
BRACKETS = re.compile(r" ?\([^()]*\)|（[^（）]*）")
BACK_MATTER = re.compile(
    r"(?:References|External links|See also|Further reading|Notes|参考(?:文献|资料)|外部链接|参见)\.?"
)


class DatedText(TypedDict):
    date: str | None
    text: str


class Row(TypedDict):
    id: str
    title: str | None
    events: list[DatedText]
    summary: str | None
    lead: list[str]


def title_split(title: str, language: str) -> str | None:
    """None is a reserve that no split holds, kept for future test sets."""
    number = int(hashlib.sha1(title.lower().encode()).hexdigest(), 16) % 100
    validation, test, train = SPLIT_BOUNDS[language]
    return "validation" if number < validation else "test" if number < test else "train" if number >= train else None


def to_timeline(article: Article, language: str) -> tuple[str, Row] | None:
    """Return the split and the row, or None for a page that makes no timeline in this language."""
    convert = to_simplified if language == "zh" else str
    title = BRACKETS.sub("", convert(article.title)).strip()
    split = title_split(title, language)
    if split is None or language_of(article.text[:2000]) != language:
        return None
    introduction, body = _sections(convert(article.text))
    events = sorted(
        (event for paragraph in body for event in _events(paragraph)), key=lambda event: event["date"] or ""
    )
    if not FEWEST_EVENTS <= len(events) <= MOST_EVENTS:
        return None
    lead = [sentence for paragraph in introduction for sentence in split_sentences(BRACKETS.sub("", paragraph))]
    source = " ".join([title, *(event["text"] for event in events)])
    sentences = supported_summary(lead, source, language)
    summary = ("" if language == "zh" else " ").join(sentences)
    years = len(set(YEAR.findall(summary)))
    dated = years >= 2 or (years == 1 and len(sentences) >= 2)
    if not (dated and len(words_of(summary)) >= SHORTEST_SUMMARY and len(source) >= EVENT_SHARE * len(article.text)):
        if split != "train":
            return None
        split = "extra"
    return split, {
        "id": f"{language}wiki:{article.id}",
        "title": title,
        "events": events,
        "summary": summary,
        "lead": lead[:6],
    }


def _sections(text: str) -> tuple[list[str], list[str]]:
    """The introduction ends at the first heading; on a page with none, it is the first paragraph."""
    paragraphs: list[str] = []
    cut = 0
    for line in filter(None, (" ".join(re.sub(r"<[^<>]{1,80}>", "", line).split()) for line in text.splitlines())):
        if BACK_MATTER.fullmatch(line):
            break
        if len(words_of(line)) > 8 or (len(line.split()) > 5 and line.endswith(".")) or line.endswith("。"):
            paragraphs += [line] * bool(re.search(r"[.!?。！？][\"”」)）]?$", line))
        else:
            cut = cut or len(paragraphs)
    return paragraphs[: cut or 1], paragraphs[cut or 1 :]


def _events(paragraph: str) -> list[DatedText]:
    texts = (paragraph[start:end] for start, end in event_spans(paragraph, _year))
    return [{"date": year, "text": text} for text in texts if (year := _year(text))]


def _year(text: str) -> str | None:
    found = find_date(text) if re.search(r"\d{3}", text) else None
    try:
        return (DateParser(ReadOptions(day_first=True)).parse(found) or "")[:4] if found else None
    except ValueError:
        return None
