import pytest

from ..report.browser import browser, page
from .running import running

__all__ = ["browser", "page"]


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("server"), "--fast") as started:
        yield started
