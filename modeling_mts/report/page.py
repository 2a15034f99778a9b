"""One self-contained HTML file for checking summaries against their events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from statistics import mode

from ..summarize.sentence import Sentence
from ..summarize.summary import Summary
from ..text.sentences import join_sentences
from .attention import HeatMap
from .labels import language_tag, page_labels
from .markdown import bullets, span_of
from .marks import sentence_runs, source_runs
from .sheet import Sheet, sheet_of
from .templates import TEMPLATES

TEMPLATES.globals |= {"sentence_runs": sentence_runs, "source_runs": source_runs, "span_of": span_of}


class View:
    """A sheet, with what its template would otherwise work out. `number` is its place among several."""

    def __init__(self, sheet: Sheet, number: int | None = None) -> None:
        self.sheet = sheet
        self.language = language_tag(" ".join(event.text for event in sheet.events))
        self.labels = page_labels(self.language)
        self.heading = sheet.title or str(sheet.id or f"{self.labels['timeline']} {number or ''}").strip()
        self.text = join_sentences([sentence.text for sentence in sheet.sentences])
        self.markdown = bullets(sheet.title, sheet.sentences, sheet.events)
        self.citing: dict[int, dict[int, Sentence]] = defaultdict(dict)
        for i, sentence in enumerate(sheet.sentences):
            for event in sentence.events:
                self.citing[event][i] = sentence
        self.states = (
            dict.fromkeys(sheet.excluded, "excluded")
            | dict.fromkeys(sheet.left_out, "next")
            | dict.fromkeys(self.citing, "told")
        )


def summary_page(summaries: Iterable[Summary], free: bool = False) -> Iterator[str]:
    # In one piece, so that bad input is reported before half a page has been written.
    yield page_of([sheet_of(summary, free) for summary in summaries])


def page_of(sheets: Sequence[Sheet]) -> str:
    views = [View(sheet, number if len(sheets) > 1 else None) for number, sheet in enumerate(sheets, 1)]
    language = mode(view.language or "en" for view in views)
    labels = page_labels(language)
    title = views[0].heading if len(views) == 1 else labels["timelines"].format(len(views))
    return TEMPLATES.get_template("page.html.jinja").render(views=views, language=language, title=title, say=labels)


def live_article(sheet: Sheet) -> str:
    """One timeline's part of the page, with the buttons that only a server can answer."""
    return TEMPLATES.get_template("article.html.jinja").render(view=View(sheet), live=True, anchor="timeline-1")


def heat_map_page(maps: Iterable[HeatMap]) -> str:
    labels = page_labels("en")
    template = TEMPLATES.get_template("headlines.html.jinja")
    return template.render(maps=maps, language="en", title=labels["headlines"], say=labels)
