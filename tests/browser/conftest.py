import os
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from league.queries.clock import today
from tests.missing import missing

# Playwright's event loop stays open in this thread, which Django would take for async code in later tests.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
expect.set_options(timeout=15_000)

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")  # the quickest first


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    chromium = next(filter(None, map(shutil.which, BROWSERS)), None)
    if chromium is None:
        missing("Browser tests need Chromium on PATH")
    # lanes.test stands for a centre's own address, which unlike localhost is not a secure context.
    flags = ["--disable-background-networking", "--host-resolver-rules=MAP lanes.test 127.0.0.1"]
    return browser_type_launch_args | {"executable_path": chromium, "args": flags}


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return browser_context_args | {"viewport": {"width": 1366, "height": 768}}


@pytest.fixture
def sign_in(server):
    """Gives a page the cookies of a new sign-in. Going through the form would take longer than most tests do."""

    def sign_in(page, account="manager", url=None):
        with closing(server.client(account)) as client:
            cookies = dict(client.cookies)
        page.context.add_cookies([{"name": name, "value": cookies[name], "url": url or server.url} for name in cookies])
        return page

    return sign_in


@pytest.fixture
def open_match(server, page, sign_in):
    """Opens the entry screen of a new league's first match."""

    def open_match(**options):
        page.slug = f"league-{len(list(server.folder.iterdir()))}"
        server.add_league(page.slug, **{"teams": 4, "first_night": today()} | options)
        page.match = server.match_ids(page.slug)[0]
        sign_in(page, "desk").goto(f"{server.url}/desk/{page.slug}/1/1/")
        return page

    return open_match


@pytest.fixture
def entry(open_match):
    return open_match()


@pytest.fixture
def second_clerk(new_context, sign_in):
    def second_clerk(first):
        page = sign_in(new_context().new_page())
        page.goto(first.url)
        return page

    return second_clerk
