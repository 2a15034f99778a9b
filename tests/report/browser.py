"""Chromium at a desktop's size and a phone's, for the tests of both pages."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
HOSTILE = '</script><img src=x onerror="document.title=1"> & <b>bold</b>'
SCREENS = {
    "desktop": dict(viewport={"width": 1280, "height": 800}),
    "tablet": dict(viewport={"width": 800, "height": 900}),
    "phone": dict(viewport={"width": 375, "height": 667}, has_touch=True, is_mobile=True),
}
on_desktop_and_phone = pytest.mark.parametrize("page", ["desktop", "phone"], indirect=True)
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def page(browser, request):
    """A test fails if the page's script does."""
    screen, errors = SCREENS[getattr(request, "param", "desktop")], []
    with browser.new_context(**screen, locale="en-GB", permissions=["clipboard-read"]) as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error.message))
        yield opened
    assert errors == []


def press(locator):
    (locator.tap if locator.page.viewport_size == SCREENS["phone"]["viewport"] else locator.click)()


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
