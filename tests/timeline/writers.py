"""One timeline in each format. An event is a `datetime` and its text."""

import csv
import html
import io
import json
import zipfile
from collections.abc import Callable
from datetime import UTC
from typing import NamedTuple

import icalendar
import openpyxl
import pandas as pd
import yaml

DAY, MINUTE, SECOND, IN_UTC = "%Y-%m-%d", "%Y-%m-%dT%H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M:%S+00:00"
WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


class Format(NamedTuple):
    write: Callable
    date: str = DAY  # as it is read back
    lead: str = ""  # what the format puts before each text


def each(template, escape=str, before="", after=""):
    def write(events):
        lines = (template.format(at=at, text=escape(text), number=i) for i, (at, text) in enumerate(events, 1))
        return before + "".join(lines) + after

    return write


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def paragraph(text, style=""):
    styled = f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>' if style else ""
    return f'<w:p>{styled}<w:r><w:t xml:space="preserve">{html.escape(text)}</w:t></w:r></w:p>'


def word_table(rows):
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def docx(*body, prolog=""):
    document = f'{prolog}<w:document xmlns:w="{WORD}"><w:body>{"".join(body)}</w:body></w:document>'
    return zipped({"word/document.xml": document})


def records(events):
    return [{"date": f"{at:{DAY}}", "text": text} for at, text in events]


def table(events):
    return [["Date", "Event"], *(list(record.values()) for record in records(events))]


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def workbook(events):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for row in [("Date", "Event"), *((at.date(), text) for at, text in events)]:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def calendar(events):
    whole = icalendar.Calendar()
    for at, text in events:
        whole.add_component(icalendar.Event.new(start=at.replace(tzinfo=UTC), summary=text))
    return whole.to_ical()


def slides(events):
    dates = [{"year": at.year, "month": at.month, "day": at.day} for at, _ in events]
    texts = [{"headline": html.escape(text)} for _, text in events]
    return json.dumps({"events": [{"start_date": at, "text": text} for at, text in zip(dates, texts, strict=True)]})


def slide_sheet(events):
    header = ["Year", "Month", "Day", "End Year", "Headline", "Text", "Media"]
    return as_csv([header, *([at.year, at.month, at.day, "", text, "", ""] for at, text in events)])


def slack(events):
    times = [f"{at.replace(tzinfo=UTC).timestamp():.6f}" for at, _ in events]
    texts = [html.escape(text, quote=False) for _, text in events]
    messages = [
        {"type": "message", "user": "U1", "ts": ts, "text": text} for ts, text in zip(times, texts, strict=True)
    ]
    users = [{"id": "U1", "real_name": "Ada"}]
    return zipped({"users.json": json.dumps(users), "ops/2020-01-01.json": json.dumps(messages)})


def frame(orient):
    return lambda events: pd.DataFrame(events, columns=["date", "event"]).to_json(orient=orient, date_format="iso")


COMMIT = "commit {number:040}\nAuthor: Ada <a@b.example>\nDate:   {at:%a %b %d %H:%M:%S %Y} +0000\n\n    {text}\n\n"
REPORT = "# Outage\n\n## Summary\n\nIt broke in 1999.\n\n## Timeline\n\n| When | What |\n|---|---|\n"
FORMATS = {
    "table.csv": Format(lambda events: as_csv(table(events))),
    "table.xlsx": Format(workbook),
    "lines.txt": Format(each("{at:%d %B %Y} - {text}\n")),
    "list.md": Format(each("{number}. **{at:%b %d, %Y}**: {text}\n")),
    "headings.md": Format(each("## {at:%Y-%m-%d}\n\n{text}\n\n", before="# Diary\n\n")),
    "report.md": Format(
        each("| {at:%Y-%m-%d %H:%M} | {text} |\n", before=REPORT, after="\n## Lessons\n\nNone."), MINUTE
    ),
    "CHANGELOG.md": Format(each("## [1.0.0] - {at:%Y-%m-%d}\n\n- {text}\n\n", before="# Changes\n\n"), lead="1.0.0: "),
    "table.html": Format(each("<tr><td>{at:%Y-%m-%d}<td>{text}\n", html.escape, "<table><tr><th>Date<th>Event\n")),
    "list.html": Format(each("<li><time>{at:%d %b %Y}</time>: {text}</li>\n", html.escape, "<ul>\n", "</ul>")),
    "table.docx": Format(lambda events: docx(paragraph("Diary", "Heading1"), word_table(table(events)))),
    "lines.docx": Format(lambda events: docx(*(paragraph(f"{at:%d %B %Y}: {text}") for at, text in events))),
    "records.json": Format(lambda events: json.dumps(records(events), indent=1)),
    "records.jsonl": Format(lambda events: "\n".join(map(json.dumps, records(events)))),
    "records.yml": Format(lambda events: yaml.safe_dump(records(events), allow_unicode=True)),
    **{f"{way}.json": Format(frame(way), SECOND) for way in ("columns", "index", "split", "table", "values")},
    "slides.json": Format(slides),
    "slides.csv": Format(slide_sheet),
    "chart.mmd": Format(each("  {at:%Y-%m-%d} : {text}\n", before="timeline\n  title Diary\n")),
    "plan.mw": Format(each("{at:%m/%d/%Y}: {text}\n", before="title: Diary\n\n")),
    "diary.ics": Format(calendar, IN_UTC),
    "git.txt": Format(each(COMMIT), IN_UTC),
    "rfc5424.log": Format(each("<34>1 {at:%Y-%m-%dT%H:%M:%S}Z elm app 7 - - {text}\n"), IN_UTC, "elm app: "),
    "rfc3164.log": Format(each("# {at:%Y}\n{at:%b %d %H:%M:%S} elm app: {text}\n"), SECOND, "elm app: "),
    "whatsapp.txt": Format(each("[{at:%Y/%m/%d, %I:%M:%S %p}] Ada: {text}\n"), SECOND, "Ada: "),
    "slack.zip": Format(slack, IN_UTC, "Ada: "),
}
