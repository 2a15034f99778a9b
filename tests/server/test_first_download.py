"""The default model's first download, from a hub on loopback that stalls halfway and then fails."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from http.server import ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from modeling_mts.server.guard import MOST_REQUESTS

from ..loopback_hub import COMMIT, Hub
from .running import running

HALF = bytes(11 << 20)  # more than the client reads before it writes
TEXT = "1921: The ferry Secretia began to run."


class StallingHub(Hub):
    def do_GET(self):
        if not self.path.endswith("/config.json"):
            return self.reply({}, 404, X_Error_Code="EntryNotFound")
        self.send_response(200)
        for name, value in {"Content-Length": 2 * len(HALF), "ETag": "e" * 40, "X-Repo-Commit": COMMIT}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(HALF)
            self.server.go_on.wait()
            self.wfile.write(HALF)

    do_HEAD = do_GET


@pytest.fixture
def stalling_hub():
    with ThreadingHTTPServer(("127.0.0.1", 0), StallingHub) as hub:
        hub.go_on = threading.Event()
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        yield hub
        hub.go_on.set()
        hub.shutdown()


def test_a_slow_download_shows_progress_fills_the_queue_and_gives_way_to_the_embedded_model(
    page, stalling_hub, tmp_path
):
    (tmp_path / "run").mkdir()
    hub = dict(HF_ENDPOINT=f"http://127.0.0.1:{stalling_hub.server_port}", HF_HUB_OFFLINE="0", NO_PROXY="127.0.0.1")
    cache = dict(HF_HOME=str(tmp_path), HF_HUB_CACHE=str(tmp_path / "hub"), HF_HUB_DOWNLOAD_TIMEOUT="600")
    with ThreadPoolExecutor(MOST_REQUESTS) as clients, running(tmp_path / "run", **hub, **cache) as server:
        page.goto(server.url)
        page.fill("#text", TEXT)
        page.keyboard.press("Control+Enter")
        expect(page.locator("#status")).to_contain_text("10 MB so far")
        expect(page.locator(".event p")).to_have_text("The ferry Secretia began to run.")
        assert server.ask("/summarize", {"events": TEXT, "fast": True}).body["model"] == "mts-en"
        assert server.ask("/summarize", {"events": "1952年：茶社开业。", "fast": True}).body["model"] == "mts-zh"
        assert server.ask("/summarize", {"events": TEXT, "keep": "Secretly", "fast": True}).status == 422

        waiting = [clients.submit(server.ask, "/summarize", {"events": TEXT}) for _ in range(MOST_REQUESTS)]
        assert next(as_completed(waiting)).result().status == 503  # the page holds one place
        stalling_hub.go_on.set()
        answers = [one.result().body for one in waiting if one.result().status == 200]
        assert len(answers) == MOST_REQUESTS - 1 and all("cannot download" in one["warnings"][0] for one in answers)
        expect(page.locator("#warnings")).to_contain_text("the embedded mts-en is used")
        expect(page.locator(".sentence")).to_contain_text("Secretia")

        log = server.stop()
    assert "cannot download" in log and "Secret" not in log and "Traceback" not in log
    assert server.process.returncode == 130 and not any((tmp_path / "run").iterdir())
