"""Usage: check_installed.py FOLDER COMMAND. Starts the demo with a shell command, and looks at it in Chromium."""

import shutil
import signal
import subprocess
import sys
from urllib.parse import urlsplit

from playwright.sync_api import expect, sync_playwright


def look(page, link):
    origin = f"http://{urlsplit(link).netloc}"
    faults = []

    def keep_at_home(route):
        faults.append(f"asked another host for {route.request.url}")
        route.abort()

    def note_failure(response):
        if response.status >= 400:
            faults.append(f"{response.status} {response.url}")

    def note_error(message):
        if message.type == "error":  # such as something that the content security policy blocked
            faults.append(message.text)

    page.route(lambda url: not url.startswith(f"{origin}/"), keep_at_home)
    page.on("response", note_failure)
    page.on("console", note_error)
    page.on("pageerror", lambda error: faults.append(str(error)))

    def visit(url):
        page.goto(url)
        assert "/accounts/" not in page.url, "the link did not sign in"
        assert page.evaluate("[...document.styleSheets].some(sheet => sheet.cssRules.length > 20)"), f"{url} is bare"

    visit(link)
    visit(f"{origin}/admin/")
    visit(f"{origin}/help/guide/your-week/")
    assert page.locator("article img").first.evaluate("picture => picture.naturalWidth"), "the guide has no pictures"
    visit(f"{origin}/")
    expect(page.locator("body")).to_contain_text("Bowl-O-Rama")
    slug = page.locator("a[href^='/leagues/']").first.get_attribute("href").split("/")[2]
    visit(f"{origin}/leagues/{slug}/")
    expect(page.locator("[data-live=on]")).to_be_attached(timeout=30_000)
    assert not faults, faults


def main(folder, command):
    with sync_playwright() as playwright:
        demo = subprocess.Popen(["bash", "-c", f"{command} --port 0"], cwd=folder, stdout=subprocess.PIPE, text=True)
        try:
            link = next(line.strip() for line in demo.stdout if "/accounts/demo/" in line)
            flags = ["--disable-background-networking"]
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"), args=flags)
            look(browser.new_page(), link)
        finally:
            demo.send_signal(signal.SIGTERM)
            status = demo.wait(60)
    assert status == 0, f"the demo stopped with status {status}"
    print("The installed demo serves styled, live pages and asks no other host for anything.")


if __name__ == "__main__":
    main(*sys.argv[1:])
