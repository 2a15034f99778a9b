"""`POST /timeline`, and articles on the live page."""

import gzip
import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from modeling_mts.server.guard import MOST_BYTES

from ..conftest import EXAMPLES
from ..report.browser import fits_its_width, on_desktop_and_phone, press
from .test_live_page import act, paste, settle

FILE = EXAMPLES / "articles.jsonl"
ARTICLES = list(map(json.loads, FILE.read_text("utf-8").splitlines()))


@pytest.mark.parametrize(
    "options",
    [{}, {"since": "2024-04", "until": 2024, "entries": 2, "entry_sentences": 2, "title": "Ferry"}, {"focus": "radar"}],
)
def test_it_answers_as_the_command_does(server, mts, options):
    flags = [part for name, value in options.items() for part in (f"--{name.replace('_', '-')}", value)]
    printed = mts("timeline", FILE, "--fast", "--format", "json", *flags).out
    assert server.ask("/timeline", {"articles": ARTICLES} | options) == (200, json.loads(printed))


def test_the_reading_options_apply_and_warnings_come_back(server):
    articles = [{"a": "03/04/2024", "b": "The ferry ran aground yesterday."}, {"a": "04/04/2024", "b": ""}]
    answer = server.ask("/timeline", {"articles": articles, "date_column": "a", "text_column": "b", "day_first": True})
    assert answer.body["events"][0]["date"] == "2024-04-02" and "row 2" in answer.body["warnings"][0]


@pytest.mark.parametrize(
    "body, cause",
    [
        (b"", "the body: Invalid JSON"),
        ({}, "articles: Field required"),
        ({"articles": []}, "no articles"),
        ({"articles": str(FILE)}, "articles: "),
        ({"articles": [str(FILE)]}, "no sentence could be dated"),
        ({"articles": [ARTICLES[0], 7]}, "row 2"),
        ({"articles": ARTICLES, "entries": 5000}, "from 1 to 1,000"),
        ({"articles": ARTICLES, "since": "soon"}, "not a clear date"),
        ({"articles": ARTICLES, "file": "a.csv"}, "file: there is no such field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_gets_422_with_the_cause(server, body, cause):
    status, answer = server.ask("/timeline", body)
    assert status == 422 and cause in answer["detail"]


@pytest.mark.parametrize("path", ["/timeline", "/page/build"])
def test_the_guard_stands_before_it(server, path):
    assert server.ask(path, {"articles": ARTICLES}, Origin="http://elsewhere.test").status == 403
    assert server.ask(path, b" " * (MOST_BYTES + 1), Connection="close").status == 413


def test_an_upload_that_unpacks_to_too_much_is_refused(server):
    row = json.dumps({"date": "2024-03-05", "text": "The ferry ran aground. " * 5000}) + "\n"
    status, answer = server.ask("/page/build?name=a.jsonl.gz", gzip.compress(row.encode() * 100))
    assert status == 422 and "at most 10 MiB of text" in answer["detail"]


@on_desktop_and_phone
def test_the_live_page_builds_a_timeline_and_summarizes_it(page, server, mts):
    page.goto(server.url)
    press(page.get_by_text("How to read it"))
    page.fill("[name=entries]", "4")
    with page.expect_file_chooser() as chooser:
        press(page.get_by_role("button", name="Build from articles"))
    chooser.value.set_files(FILE)
    expect(page.locator(".lines")).to_contain_text("ferry")
    settle(page)
    expect(page.locator(".event")).to_have_count(4)
    with page.expect_download() as saved:
        act(page, "Download timeline with sources")
    printed = mts("timeline", FILE, "--fast", "--entries", 4, "--format", "html").out
    assert Path(saved.value.path()).read_text("utf-8") == printed and fits_its_width(page)

    press(page.locator("#source > summary"))
    paste(page, "1921: The ferry began to run.")
    expect(page.locator(".event")).to_have_count(1)
    expect(page.locator("#built")).to_be_hidden()

    page.goto("about:blank")
    page.set_content(printed)
    expect(page.locator(".sources").first).to_be_hidden()
    press(page.locator("summary").first)
    expect(page.get_by_role("link", name="Ferry strikes Skarvoy bridge")).to_be_visible()
    assert fits_its_width(page)
