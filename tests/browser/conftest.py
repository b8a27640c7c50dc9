import pytest
from playwright.sync_api import expect, sync_playwright

from tests import needs
from tests.live_site import LiveSite

from .driving import CHROMIUM_FLAGS, DESKTOP, Ward

expect.set_options(timeout=15_000)


# Not for the whole session: Django refuses to query while Playwright's event loop is running.
@pytest.fixture(scope="module")
def browser():
    executable = needs.program("chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=executable, args=CHROMIUM_FLAGS)


@pytest.fixture
def new_page(browser):
    """Each page is on a device of its own. A script error or a blocked resource fails the test."""
    contexts, errors = [], []

    def make(device=DESKTOP):
        context = browser.new_context(**device)
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        context.on("dialog", lambda dialog: dialog.accept())
        contexts.append(context)
        return context.new_page()

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture(scope="module")
def site(tmp_path_factory, reaching_clip, calm_clip):
    with LiveSite(tmp_path_factory.mktemp("site")) as site:
        uploads = [site.create_admin().upload(reaching_clip), site.upload(calm_clip)]
        site.videos = [site.processed(video)["id"] for video in uploads]
        yield site


@pytest.fixture
def ward(site):
    return Ward(site)
