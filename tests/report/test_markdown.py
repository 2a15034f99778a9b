import json
from types import SimpleNamespace

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from modeling_mts.report.formats import as_timeline
from modeling_mts.report.markdown import bullets
from modeling_mts.summarize.sentence import Sentence
from modeling_mts.timeline.events import Event, Timeline

from ..conftest import EXAMPLES

PARSER = MarkdownIt("commonmark").enable(["strikethrough", "table"])
PIECES = [*"\\`*_[]()<>~|&#$!+-=.:; \n1aé茶", "&amp;", "<b>", "1. ", "---", "http://a.b"]


def test_a_summary_is_dated_bullets(mts):
    printed = mts("summarize", EXAMPLES / "outage.log", "--fast", "--keep", "renewed", "--format", "markdown").out
    assert "- **2024-09-17 07:05**: The certificate was renewed and the servers were reloaded.\n" in printed
    assert all(line.startswith("- **2024-09-1") for line in printed.splitlines())


def test_several_timelines_each_have_a_heading(mts, tmp_path):
    timelines = [{"title": "Ferry", "events": ["1921: The ferry began to run."]}, {"events": ["The pier was built."]}]
    (tmp_path / "two.jsonl").write_text("\n".join(map(json.dumps, timelines)))
    printed = mts("summarize", tmp_path / "two.jsonl", "--fast", "--format", "markdown").out
    assert printed == "## Ferry\n\n- **1921**: The ferry began to run.\n\n## 2\n\n- The pier was built.\n"


@pytest.mark.parametrize(
    "dates, shown",
    [
        (["1921", "1930-04"], "1921 – 1930-04"),
        (["2024-09-17T06:14", "2024-09-17T07:05"], "2024-09-17 06:14 – 07:05"),
        (["1921", None, "1921"], "1921"),
    ],
)
def test_a_sentence_of_several_events_bears_their_span(dates, shown):
    sentence = Sentence("In 1921, it ran.", list(range(len(dates))), "It ran.", [])
    assert bullets(None, [sentence], [Event(date, "It ran.", 1) for date in dates]) == f"- **{shown}**: It ran.\n"


def test_an_event_that_only_lends_a_name_does_not_date_a_sentence():
    events = [Event("1921", "Ada Lind founds the yard.", 1), Event("1950", "She sells it.", 2)]
    sentence = Sentence("Ada Lind sold it in 1950.", [0, 1], "Ada Lind sold it.", [], lenders=[0])
    assert bullets(None, [sentence], events) == "- **1950**: Ada Lind sold it.\n"
    summary = SimpleNamespace(timeline=Timeline(None, None, events), sentences=[sentence])
    assert "".join(as_timeline([summary])) == "1950  Ada Lind sold it.\n"


@settings(deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1).map("".join).filter(str.strip))
@example("![x](http://a.b) <img src=x> **bold** __init__ `code` ~~gone~~ #")
@example("1. first")
def test_users_text_stays_text(text):
    tokens = PARSER.parse(bullets(text, [Sentence(text, [0], text, [])], [Event(None, text, 1)]))
    assert [token.tag for token in tokens if token.nesting == 1] == ["h2", "ul", "li", "p"]
    shown = [[(part.type, part.content) for part in token.children] for token in tokens if token.type == "inline"]
    assert shown == [[("text", " ".join(text.split()))]] * 2


def test_plain_text_gets_no_backslashes():
    text = "R&D fixed max_rows in PR #12 for $5 - twice."
    assert bullets(None, [Sentence(text, [0], text, [])], [Event(None, text, 1)]) == f"- {text}\n"
