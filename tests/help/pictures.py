"""`uv run python -m tests.help.pictures [NAME...]` retakes the manual's pictures from the demo."""

import io
import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import expect, sync_playwright

IMAGES = Path(__file__).parents[2] / "docs/images"
OFFICE = "/admin/leagues/mixed-fours/"
TONIGHT = "/desk/mixed-fours/12/"
CAPTAINS_LINK = "/captain/"  # stands for the first captain's, which is different each time


@dataclass(frozen=True)
class Picture:
    """One element of a page, from its top down to `height` at most, in a window of that `width`."""

    path: str
    height: int
    width: int = 1100
    element: str = "main"


PICTURES = {
    "new-league": Picture("/admin/new-league/", 580, element=".card"),
    "rules": Picture(f"{OFFICE}rules/", 420),
    "rule-change": Picture(f"{OFFICE}rules/handicap/", 900, element=".card"),
    "roster-sheet": Picture(f"{OFFICE}roster/", 640),
    "this-week": Picture(f"{OFFICE}?week=11", 900, 1366, ".card:has(.checklist)"),
    "schedule": Picture(f"{OFFICE}schedule/", 480),
    "house": Picture("/admin/", 520),
    "desk": Picture("/desk/", 465, 1200),
    "entry": Picture(f"{TONIGHT}1/", 768, 1366, "body"),
    "grid": Picture(f"{TONIGHT}grid/", 540, 1280),
    "envelopes": Picture(f"{TONIGHT}payments/", 480),
    "pots": Picture(f"{TONIGHT}pots/", 510),
    "captain": Picture(CAPTAINS_LINK, 345, 375),
    "standings": Picture("/leagues/mixed-fours/", 640, element="body"),
    "overhead": Picture("/overhead/1/", 576, 1024, "html"),
}


def take(page, address, picture):
    page.set_viewport_size({"width": picture.width, "height": picture.height})
    assert page.goto(address).ok, address
    expect(page.locator("[data-stream]:not([data-live=on])")).to_have_count(0, timeout=60_000)
    element = page.locator(picture.element).first
    top = element.evaluate("element => Math.round(element.getBoundingClientRect().top + scrollY)")
    # The window ends where the picture does, so that a bar which sticks to its foot is in the right place.
    page.set_viewport_size({"width": picture.width, "height": top + picture.height})
    page.evaluate("scrollTo(0, 0)")
    return page.screenshot(clip=element.bounding_box())


def save_small(png, file):
    """A screen has few colors, so a palette makes the file a third of the size."""
    Image.open(io.BytesIO(png)).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(file, optimize=True)


def first_captains_link(folder):
    (database,) = folder.rglob("scoresheet.sqlite3")
    with closing(sqlite3.connect(database)) as connection:
        (key,) = connection.execute("SELECT link_key FROM league_captain ORDER BY team_id").fetchone()
    return f"/captain/{key}/"


@contextmanager
def running_demo(folder):
    """Gives the link that signs in. The demo keeps its data under `folder`."""
    command = [Path(sys.executable).with_name("scoresheet"), "demo", "--port", "0"]
    environment = os.environ | {"TMPDIR": str(folder)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            yield next(line.strip() for line in demo.stdout if "/accounts/demo/" in line)
        finally:
            demo.terminate()


def main(names):
    with tempfile.TemporaryDirectory() as scratch, running_demo(scratch) as link, sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--disable-lcd-text"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=flags)
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(link)
        for name in names:
            picture = PICTURES[name]
            path = first_captains_link(Path(scratch)) if picture.path == CAPTAINS_LINK else picture.path
            save_small(take(page, urljoin(link, path), picture), IMAGES / f"{name}.png")
            print(name, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PICTURES))
