import json
import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from modeling_mts.report.labels import LABELS
from modeling_mts.report.page import page_of
from modeling_mts.report.sheet import Line, Sheet, edited
from modeling_mts.summarize.check import chinese
from modeling_mts.summarize.sentence import Sentence
from modeling_mts.text.words import has_han
from modeling_mts.timeline.events import Event

from ..conftest import EXAMPLES
from .browser import HOSTILE, SCREENS, clipboard, fits_its_width, on_desktop_and_phone, press

EVENTS = [
    Event(f"2024-09-17T{i // 6:02}:{i % 6}0:00+02:00", f"Crew {i} cleared the track.", i + 1) for i in range(64)
] + [Event("2024-09-18", "The snow lay deep. " * 300 + "The line reopened.", 65)]
PLANS = [[0], [2, 40], *([i] for i in range(41, 60)), [60, 61, 64]]
LONG = Sheet(
    None,
    "Snow",
    EVENTS,
    "mts-en-base",
    [
        Line(Sentence(f"Crew {plan[0]} finally reopened the line.", plan, "It reopened.", []), "written")
        for plan in PLANS
    ],
)


@pytest.fixture
def show(page, mts, tmp_path):
    def run(*arguments):
        assert mts(*arguments, "--format", "html", "--output", tmp_path / "page.html").code == 0
        page.goto((tmp_path / "page.html").as_uri())

    return run


@pytest.mark.parametrize("page", SCREENS, indirect=True)
def test_a_sentence_and_all_its_sources_are_seen_together(page):
    page.set_content(page_of([LONG]))
    for number in (0, 1, 12, len(PLANS) - 1):
        press(page.locator(".sentence").nth(number))
        expect(page.locator(".held .sentence")).to_be_in_viewport(ratio=0.99)
        sources = page.locator(".sources li" if page.locator(".sources").count() else ".event.lit")
        expect(sources.locator("p")).to_have_text([EVENTS[event].text for event in PLANS[number]])
        for source in sources.all():
            expect(source.locator("mark.lit").first).to_be_in_viewport(ratio=0.99)
    assert fits_its_width(page)


def test_pointing_lights_a_source_and_a_click_holds_it(page, show):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show("summarize", EXAMPLES / "lighthouse.csv", "--fast", "--sentences", 10)
    expect(page.locator(".lit")).to_have_count(0)
    for i, date in [(0, "1871-11-03"), (4, "1902")]:
        page.locator(".sentence").nth(i).hover()
        expect(page.locator(".event.lit time")).to_have_text(date)
        marked = page.locator("mark.lit").inner_text().strip().lower()
        assert marked and marked in page.locator(".lit .sentence").inner_text().lower()
    page.locator(".sentence").nth(4).click()
    page.locator(".sentence").nth(1).hover()
    expect(page.locator(".event.lit time")).to_have_text("1902")
    expect(page.locator(".plan path.lit")).to_have_count(1)
    assert len(requests) == 1


@on_desktop_and_phone
def test_the_keyboard_holds_a_sentence_and_an_event_leads_to_its_own(page):
    page.set_content(page_of([LONG]))
    for key, held in [("Tab", ["Crew 0"]), ("ArrowDown", ["Crew 2"]), ("Escape", []), ("Enter", ["Crew 2"])]:
        page.keyboard.press(key)
        expect(page.locator(".sentence[aria-pressed=true]")).to_have_text([re.compile(one) for one in held])
    press(page.get_by_role("button", name="Sentence 12"))
    expect(page.locator(".held .sentence")).to_contain_text("Crew 50")
    expect(page.locator(".held .sentence")).to_be_in_viewport()


def test_a_reworded_sentence_shows_the_words_it_shares_and_those_it_adds(page):
    events = [Event("1921", "The ferry sank in a storm.", 1), Event("1930-04", "Divers raised the wreck.", 2)]
    text = "The ferry sinks in 1921, and Danish divers raised it in April 1930."
    page.set_content(page_of([Sheet(None, None, events, "m", [Line(Sentence(text, [0, 1], text, []), "written")])]))
    expect(page.locator("mark")).to_have_text(["ferry sank", "Divers raised"])
    expect(page.locator(".sentence u")).to_have_text(["Danish"])
    expect(page.locator(".line .facts span")).to_have_text(["reworded", "from 2 events", "1921 + 1930-04"])
    expect(page.locator(".caveat")).to_contain_text("not a proof")


def test_events_are_marked_as_told_left_out_kept_or_excluded(page, mts, show):
    arguments = ["summarize", EXAMPLES / "lighthouse.csv", "--fast", "--since", 1873, "--keep", "fog", "--sentences", 2]
    cited = [one["events"][0] for one in json.loads(mts(*arguments, "--format", "json").out)["sentences"]]
    show(*arguments)
    states = page.locator(".event").evaluate_all("events => events.map(event => event.classList[1])")
    assert [i for i, state in enumerate(states) if state == "told"] == cited
    assert states[0] == "excluded" and states.count("next") == 3
    expect(page.locator(".told .tag")).to_have_text("kept on request")
    assert set(page.locator(".left-out a").all_inner_texts()) == set(page.locator(".event.next p").all_inner_texts())
    expect(page.locator(".alarm")).to_have_count(0)


def test_attention_maps_are_folded_away_and_explained(page, show):
    show("summarize", EXAMPLES / "lighthouse.csv", "--fast", "--until", 1948)
    expect(page.locator("figure").first).to_be_hidden()
    page.get_by_text("Attention maps").click()
    expect(page.get_by_text("They are not the sources")).to_be_visible()
    expect(page.locator("figcaption")).to_contain_text(["Time attention", "Event attention"])
    weights = page.locator("tr").nth(1).locator("td").evaluate_all("cells => cells.map(cell => +cell.title)")
    assert len(weights) == 7 and sum(weights) == pytest.approx(1, abs=0.05)


@on_desktop_and_phone
def test_clock_times_keep_clear_of_the_text(page):
    page.set_content(page_of([LONG]))
    clock, text = (page.locator(".event").first.locator(part).last.bounding_box() for part in ("time span", "p"))
    assert clock["x"] + clock["width"] <= text["x"] or clock["y"] + clock["height"] <= text["y"] + 1


def test_printing_keeps_every_event_in_dark_ink(page):
    page.set_content(page_of([LONG]))
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 28)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("color", "rgb(30, 36, 43)")
    last = page.locator(".event").last.bounding_box()
    assert page.locator(".events").evaluate("list => list.scrollHeight <= list.clientHeight")
    assert last["y"] + last["height"] <= page.evaluate("document.documentElement.scrollHeight")


def test_copying_gives_plain_text_or_markdown(page, mts, show):
    arguments = ["summarize", EXAMPLES / "lighthouse.csv", "--fast"]
    show(*arguments)
    page.get_by_role("button", name="Copy", exact=True).click()
    assert clipboard(page) + "\n" == mts(*arguments).out
    page.get_by_role("button", name="Copy as Markdown").click()
    assert clipboard(page) == mts(*arguments, "--format", "markdown").out
    page.locator(".sentence").first.click()
    page.locator(".lines").select_text()
    page.keyboard.press("Control+c")
    assert clipboard(page).split() == mts(*arguments).out.split()
    assert page.evaluate("navigator.clipboard.read().then(items => items[0].types)") == ["text/plain"]


@on_desktop_and_phone
def test_a_chinese_page_is_in_chinese(page, show):
    show("summarize", EXAMPLES / "teahouse.md")
    assert page.title() == "青屿茶社" and page.locator("html").get_attribute("lang") == "zh-Hans"
    press(page.locator(".sentence").first)
    expect(page.locator("mark.lit").first).to_be_in_viewport()
    assert set(re.findall("[A-Za-z]+", page.inner_text("body"))) == {
        "Harbour",
        "Blend",
        "Markdown",
        "mts",
        "zh",
        "base",
    }
    assert fits_its_width(page)


def test_traditional_chinese_gets_labels_in_its_own_script():
    html = page_of([Sheet(None, None, [Event("1952", "茶社在碼頭旁開業。", 1)])])
    assert '<html lang="zh-Hant">' in html and "<title>時間線</title>" in html


def test_every_doubt_about_a_chinese_sentence_is_told_in_chinese():
    assert chinese.TESTS and all(has_han(LABELS[test.__name__].chinese) for test in chinese.TESTS)


def test_several_timelines_have_an_index(page):
    page.set_content(page_of([LONG, replace(LONG, title=None), Sheet("t-3", None, [Event(None, "茶社开业。", 1)])]))
    assert page.title() == "3 timelines"
    expect(page.locator("nav a")).to_have_text(["Snow", "Timeline 2", "t-3"])
    page.locator("nav a").last.click()
    expect(page.locator("article[lang=zh-Hans] h1")).to_be_in_viewport()


def test_a_free_summary_carries_a_warning(page, show):
    show("summarize", EXAMPLES / "lighthouse.csv", "--free")
    expect(page.get_by_role("alert")).to_contain_text("says false things")
    expect(page.locator(".line .facts").first).to_contain_text("no source")


@pytest.mark.parametrize(
    "text, body", [("In 1921, the boat ran.", "The boat ran."), ("In 1922, the ferry ran.", "In 1922, the ferry ran.")]
)
def test_an_edited_date_is_not_hidden_behind_the_events_own(text, body):
    line = Line(Sentence("In 1921, the ferry ran.", [0], "The ferry ran.", [(0, 14)]), "quoted")
    sheet = edited(Sheet(None, None, [Event("1921", "The ferry ran.", 1)], "m", [line]), {0: text})
    assert sheet.sentences[0].body == body


def test_users_text_stays_text(page, show, tmp_path):
    (tmp_path / "in.txt").write_text(f"1990: {HOSTILE}")
    show("summarize", tmp_path / "in.txt", "--fast", "--title", HOSTILE, "--focus", HOSTILE)
    expect(page.locator("h1, .event p")).to_have_text([HOSTILE, HOSTILE])
    assert page.locator("img, b").count() == 0 and page.title() == HOSTILE


def test_headlines_are_drawn_as_heat_maps(page, mts, show):
    show("headline", EXAMPLES / "sentences.txt")
    headlines = list(filter(None, mts("headline", EXAMPLES / "sentences.txt").out.splitlines()))
    assert headlines
    expect(page.locator("figcaption")).to_have_text(headlines)
