import pytest

from ..server import Server
from . import chromium


@pytest.fixture(scope="package")
def browser():
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright, from the dev group")
    if not chromium.find():
        pytest.skip("no Chromium on PATH; install it, or name it in CHROMIUM")
    with api.sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def server(browser, tmp_path):
    with Server(tmp_path).start() as running:
        yield running


@pytest.fixture
def screen(browser, server):
    screen, requested = chromium.Screen(browser), []
    screen.page.on("request", lambda request: requested.append(request.url))
    yield screen
    screen.page.close()
    assert screen.errors == []
    assert [url for url in requested if not url.startswith(server.url)] == []


@pytest.fixture
def shooting(screen, server):
    """The sample fight, with the party surprising the orcs and Aude about to shoot."""
    screen.open(server.demo()).press("w", "Tab", " ", "Enter", "Enter")
    assert screen.asking == "Aude shoots Orc 1"
    return screen
