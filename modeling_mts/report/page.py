"""One self-contained HTML file for checking summaries against their events."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader

from ..summarize.summary import Summary
from ..text.words import WORD, content_words
from .attention import HeatMap, summary_maps

TEMPLATES = Environment(
    loader=PackageLoader("modeling_mts", "report"), autoescape=True, trim_blocks=True, lstrip_blocks=True
)


def summary_page(summaries: Iterable[Summary]) -> Iterator[str]:
    sections = ({"summary": one, "events": _marked_events(one), "maps": summary_maps(one)} for one in summaries)
    # Joined, so that bad input is reported before half a page has been written.
    yield TEMPLATES.get_template("page.html.jinja").render(sections=sections, maps=[])


def heat_map_page(maps: Iterable[HeatMap]) -> str:
    return TEMPLATES.get_template("page.html.jinja").render(sections=[], maps=maps)


def _marked_events(summary: Summary) -> Iterator[dict[str, Any]]:
    """Cut each event's text into runs, each with the numbers of the sentences that copy it."""
    for i, (event, text) in enumerate(zip(summary.timeline.events, summary.texts, strict=True)):
        citing = [(n, sentence) for n, sentence in enumerate(summary.sentences) if i in sentence.events]
        owners = [""] * len(text)
        for n, sentence in citing:
            said = content_words(sentence.text)
            for start, end in sentence.spans or [
                word.span() for word in WORD.finditer(text) if word[0].lower() in said
            ]:
                owners[start:end] = [f"{owner} {n}" for owner in owners[start:end]]
        runs = [
            (owner, "".join(char for _, char in run))
            for owner, run in groupby(zip(owners, text, strict=True), lambda pair: pair[0])
        ]
        yield {"event": event, "cited_by": " ".join(str(n) for n, _ in citing), "runs": runs}
