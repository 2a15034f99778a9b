import json
import re

import pytest
from playwright.sync_api import expect

from ..conftest import EXAMPLES
from ..report.browser import HOSTILE, clipboard, fits_its_width, on_desktop_and_phone, press

LIGHTHOUSE = (EXAMPLES / "lighthouse.csv").read_text("utf-8")
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(autouse=True)
def opened(page, server):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(server.url)
    yield
    assert requests and all(url.removeprefix("blob:").startswith(server.url) for url in requests)


def settle(page):
    expect(page.locator("main")).to_have_attribute("aria-busy", "false")


def act(page, name, within="body"):
    press(page.locator(within).get_by_role("button", name=name, exact=True).first)
    settle(page)


def paste(page, text):
    page.fill("#text", text)
    act(page, "Summarize")


def steer(page, name, value):
    page.fill(f"[name={name}]", value)
    page.keyboard.press("Enter")
    settle(page)


def edit(page, text, labels=("Edit", "Check and save")):
    act(page, labels[0])
    page.fill(".editor textarea", text)
    act(page, labels[1])


@on_desktop_and_phone
def test_pasted_text_is_summarized_and_steered(page, mts):
    paste(page, LIGHTHOUSE)
    expect(page.locator(".event")).to_have_count(10)
    shown = " ".join(page.locator(".sentence").all_inner_texts())
    assert shown + "\n" == mts("summarize", EXAMPLES / "lighthouse.csv", "--fast").out
    act(page, "Keep", ".event:has-text('fog signal')")
    expect(page.locator(".lines")).to_contain_text("fog signal")
    act(page, "Drop", ".event:has-text('Halcyon')")
    expect(page.locator(".lines")).not_to_contain_text("Halcyon")
    expect(page.locator(".event [aria-pressed=true]")).to_have_text(["Drop", "Keep"])
    steer(page, "length", "2")
    steer(page, "focus", "air raid")
    expect(page.locator(".sentence")).to_contain_text(["fog signal", "air raid"])
    press(page.locator(".sentence").last)
    expect(page.locator("mark.lit").first).to_be_in_viewport()
    assert fits_its_width(page)


@on_desktop_and_phone
def test_a_dropped_chinese_file_makes_a_chinese_page(page):
    page.evaluate(DROP, ["teahouse.md", (EXAMPLES / "teahouse.md").read_text("utf-8")])
    settle(page)
    assert page.title() == "青屿茶社 · MTS" and page.locator("html").get_attribute("lang") == "zh-Hans"
    edit(page, "1953年3月，青屿茶社在码头旁开业。", ("修改", "检查并保存"))
    expect(page.locator(".doubts li")).to_have_text(["句中有出处里没有的名称或数字。"])
    latin = set(re.findall("[A-Za-z]+", page.inner_text("body")))
    assert {"Harbour", "Blend"} <= latin <= {"Harbour", "Blend", "Markdown", "MTS", "mts", "zh"}
    assert fits_its_width(page)


def test_an_edit_is_checked_and_goes_into_what_is_copied_and_downloaded(page, tmp_path):
    paste(page, LIGHTHOUSE)
    edit(page, "In 1871, the steamer Halcyon sank on the Orla reef, drowning 34 people.")
    expect(page.locator(".doubts")).to_contain_text("a name or a figure")
    expect(page.locator(".sentence u")).to_have_text(["34"])
    edit(page, "In 1871, the steamer Halcyon sank, drowning 43 people.")
    expect(page.locator(".passed")).to_be_visible()
    expect(page.locator(".caveat")).to_contain_text("not a proof")
    act(page, "Copy")
    assert clipboard(page).startswith("In 1871, the steamer Halcyon sank, drowning 43 people. In")
    for name in ("Markdown", "page"):
        with page.expect_download() as download:
            act(page, f"Download {name}")
        download.value.save_as(tmp_path / download.value.suggested_filename)
    markdown = (tmp_path / "Timeline.md").read_text("utf-8")
    assert markdown.startswith("- **1871-11-03**: The steamer Halcyon sank, drowning 43 people.\n")
    saved = page.context.new_page()
    saved.goto((tmp_path / "Timeline.html").as_uri())
    expect(saved.locator(".line").first).to_contain_text(re.compile("43 people.*edited by hand", re.S))
    expect(saved.locator("[data-action]")).to_have_count(0)


def test_an_edit_outlives_steering_until_it_is_undone(page):
    paste(page, LIGHTHOUSE)
    original, mine = page.locator(".sentence").first.inner_text(), "In 1871, the Halcyon sank."
    edit(page, mine)
    act(page, "Drop", ".event")
    expect(page.locator("#warnings")).to_contain_text(f"your edit is set aside: {mine}")
    act(page, "Drop", ".event")
    expect(page.locator(".sentence").first).to_have_text(mine)
    act(page, "Undo edit")
    expect(page.locator(".sentence").first).to_have_text(original)


def test_an_error_leaves_the_users_text_and_summary_in_place(page):
    text = "date,event\n03/04/2021,The ferry began to run.\n05/06/2021,The pier was built."
    paste(page, text.replace("03/04", "33/44"))
    expect(page.get_by_role("alert")).to_contain_text("row 3")
    expect(page.locator("#text")).to_have_value(text.replace("03/04", "33/44"))
    page.get_by_text("How to read it").click()
    page.select_option("[name=day_first]", "true")
    paste(page, text)
    expect(page.locator(".event time")).to_have_text(["2021-04-03", "2021-06-05"])
    steer(page, "since", "2021-05")
    act(page, "Keep", ".event")
    expect(page.get_by_role("alert")).to_contain_text("between since and until")
    expect(page.locator(".event [aria-pressed=true]")).to_have_count(0)
    page.route("**/page/*", lambda route: route.abort())
    act(page, "Update")
    expect(page.get_by_role("alert")).to_contain_text("does not answer")
    expect(page.locator(".sentence")).to_contain_text(["pier"])


def test_a_file_of_several_timelines_shows_each_and_warns_of_a_bad_one(page, tmp_path):
    timelines = [{"title": title, "events": [f"1921: {title} opened."]} for title in ("Pier", HOSTILE)]
    (tmp_path / "all.jsonl").write_text("\n".join(map(json.dumps, [*timelines, {"events": []}])))
    page.set_input_files("#file", tmp_path / "all.jsonl")
    expect(page.locator("#warnings")).to_contain_text(re.compile("all.jsonl: .*3.*no events"))
    page.select_option("#which", index=1)
    settle(page)
    edit(page, HOSTILE)
    expect(page.locator("h1, .sentence")).to_have_text([HOSTILE, HOSTILE])
    assert page.locator("img, b").count() == 0
