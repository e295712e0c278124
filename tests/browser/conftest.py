import os
import shutil
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import screens

expect.set_options(timeout=20_000)
# Under this name the page is on plain HTTP and no secure context, as it is on a local network.
HOST = socket.gethostname().lower().partition(".")[0] + ".local"
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost",
    "--disable-background-networking",
    # The first four are parts of the browser's own window, which cost as much as the page. The rest are Playwright's.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,MediaRouter,OptimizationHints,PaintHolding,ThirdPartyStoragePartitioning,Translate",
    "--disable-gpu",
    "--disable-software-rasterizer",
]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def whole_chromium(playwright):
    """It shows notices, which the headless shell cannot."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return playwright.chromium.launch(executable_path=path or playwright.chromium.executable_path, args=FLAGS)


@pytest.fixture(scope="session")
def browser(playwright, request):
    """Chromium's headless shell if it is installed, since a page costs a fifth less there."""
    if path := shutil.which("chromium-headless-shell"):
        return playwright.chromium.launch(executable_path=path, args=FLAGS)
    return request.getfixturevalue("whole_chromium")


@pytest.fixture
def visit(browser, request):
    """Opens an address in a fresh browser and, given a name, joins under it."""
    contexts, faults = [], []

    def visit(url, name=None, *, phone=False, **options):
        size = screens.PHONE if phone else screens.WIDE
        # Animating is slow with no GPU.
        motion = "no-preference" if os.environ.get("PARLOUR_SHOTS") else "reduce"
        chosen = request.getfixturevalue("whole_chromium") if "permissions" in options else browser
        contexts.append(chosen.new_context(viewport=size, has_touch=phone, reduced_motion=motion, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(f"{error} {error.stack}"))
        page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        url = url.replace("127.0.0.1", HOST)
        page.on(
            "request", lambda it: urlsplit(it.url).netloc == urlsplit(url).netloc or faults.append(it.url)
        )
        page.goto(url)
        if name:
            page.get_by_label("Pick a name to play").fill(name)
            page.keyboard.press("Enter")
            expect(page.locator(".purse")).to_have_text("10,000 chips")
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def look():
    return screens.look
