import pytest
from playwright.sync_api import expect, sync_playwright

from tests.server.dashboard.visiting import CHROMIUM, OFFLINE


@pytest.fixture(scope="module")
def browser():
    """For one module only, since Playwright's event loop would disturb other tests."""
    if not CHROMIUM:
        pytest.skip("Chromium is not on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture
def page(browser):
    """Fails the test on a script error, or on anything that the security policy had to stop."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(60_000)
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda it: "Security Policy" in it.text and faults.append(it.text))
        yield tab
    assert not faults
