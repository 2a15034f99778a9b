import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from ..conftest import EXAMPLES

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
HOSTILE = '</script><img src=x onerror="document.title=1"> & <b>bold</b>'
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")


@pytest.fixture(scope="module")
def page():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM).new_page()


def show(page, mts, tmp_path, *arguments):
    assert mts(*arguments, "--format", "html", "--output", tmp_path / "page.html").code == 0
    page.goto((tmp_path / "page.html").as_uri())


def test_pointing_at_a_sentence_lights_its_event_and_the_copied_words(page, mts, tmp_path):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    show(page, mts, tmp_path, "summarize", EXAMPLES / "lighthouse.csv", "--sentences", 10)
    expect(page.locator(".lit")).to_have_count(0)
    for i, date in [(0, "1871-11-03"), (4, "1902")]:
        page.locator(".sentence").nth(i).hover()
        expect(page.locator("li.lit time")).to_have_text(date)
        assert page.locator("mark.lit").inner_text().lower() in page.locator(".sentence.lit").inner_text().lower()
    expect(page.locator("figcaption")).to_have_text(["Time attention", "Event attention"])
    weights = page.locator("tr.lit").first.locator("td").evaluate_all("cells => cells.map(cell => +cell.title)")
    assert len(weights) == 10 and sum(weights) == pytest.approx(1, abs=0.05)
    assert len(requests) == 1


def test_users_text_stays_text(page, mts, tmp_path):
    (tmp_path / "in.txt").write_text(f"1990: {HOSTILE}")
    show(page, mts, tmp_path, "summarize", tmp_path / "in.txt", "--title", HOSTILE)
    expect(page.locator("h1, .events p")).to_have_text([HOSTILE, HOSTILE])
    assert page.locator("img, b").count() == 0 and page.title() == "MTS"


def test_headlines_are_drawn_as_heat_maps(page, mts, tmp_path):
    show(page, mts, tmp_path, "headline", EXAMPLES / "sentences.txt")
    expect(page.locator("figcaption")).to_have_text(
        list(filter(None, mts("headline", EXAMPLES / "sentences.txt").out.splitlines()))
    )
