"""The output formats of a timeline that was built from articles. No torch."""

import html
from urllib.parse import quote

from ..news.article import Entry, NewsTimeline
from ..text.sentences import join_sentences, split_sentences
from ..timeline.events import Event
from .citing import Citation, citations_of, language_tag_of
from .formats import csv_line, json_line
from .labels import page_labels
from .markdown import escaped, span_of
from .templates import TEMPLATES

MOST_IN_A_CELL = 20  # citations, since a spreadsheet's cell holds 32,767 characters


def as_json(timeline: NewsTimeline) -> str:
    return json_line(timeline.to_dict())


def as_text(timeline: NewsTimeline) -> str:
    heading = [f"# {timeline.title}"] if timeline.title else []
    entries = [f"{one.date:10}  {one.text} [{_numbers(one)}]" for one in timeline.entries]
    cited = [f"[{one.number}] {one}" for one in citations_of(timeline).values()]
    return "\n".join([*heading, *entries, "", *cited, ""])


def as_markdown(timeline: NewsTimeline) -> str:
    heading = [f"## {escaped(timeline.title)}", ""] if timeline.title else []
    entries = [f"- **{one.date}**: {escaped(one.text)} \\[{_numbers(one)}\\]" for one in timeline.entries]
    cited = [f"- \\[{one.number}\\] {_linked(one)}" for one in citations_of(timeline).values()]
    return "\n".join([*heading, *entries, "", f"### {page_labels(language_tag_of(timeline))['cited']}", "", *cited, ""])


def as_csv(timeline: NewsTimeline) -> str:
    """The quoted articles come first, so they are always named."""
    citations, lines = citations_of(timeline), [csv_line(["date", "text", "sources"])]
    for entry in timeline.entries:
        cited = [str(citations[index]) for index in dict.fromkeys(source.article for source in entry.sources)]
        more = f" | and {len(cited) - MOST_IN_A_CELL:,} more" * (len(cited) > MOST_IN_A_CELL)
        lines.append(csv_line([entry.date, entry.text, " | ".join(cited[:MOST_IN_A_CELL]) + more]))
    return "".join(lines)


def as_timelinejs(timeline: NewsTimeline) -> str:
    """TimelineJS renders its texts as HTML, and makes links in them unless it is told not to."""
    cover = {"title": {"text": {"headline": html.escape(timeline.title)}, "autolink": False}} if timeline.title else {}
    return json_line(cover | {"events": list(map(_slide, timeline.entries))})


def as_html(timeline: NewsTimeline) -> str:
    language = language_tag_of(timeline)
    labels = page_labels(language)
    return TEMPLATES.get_template("news.html.jinja").render(
        timeline=timeline,
        citations=citations_of(timeline),
        span=span_of([Event(one.date, one.text, 0) for one in timeline.entries]),
        language=language,
        title=timeline.title or labels["timeline"],
        say=labels,
    )


def _numbers(entry: Entry) -> str:
    return ", ".join(str(index + 1) for index in entry.articles)


def _linked(citation: Citation) -> str:
    name = escaped(citation.name)
    if citation.link:
        name = f"[{name}]({quote(citation.link, safe='%/:?#@!$&+,;=')})"
    return ", ".join(filter(None, (name, citation.date)))


def _slide(entry: Entry) -> dict[str, object]:
    first, *rest = split_sentences(entry.text)
    return {
        "start_date": dict(zip(("year", "month", "day"), map(int, entry.date.split("-")), strict=False)),
        "text": {"headline": html.escape(first), "text": html.escape(join_sentences(rest))},
        "autolink": False,
        "sources": entry.articles,
    }
