"""The manual: its links and pictures, the pages that serve it, and each staff screen's way to it."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from league.queries.help.pages import FRONT_PAGE, files, page_named
from league.queries.help.topics import TOPICS, topic_for
from league.rules.settings import SETTINGS
from tests.access.centre import Centre
from tests.access.routes import ANONYMOUS, LANE, LET_IN, MANAGER, routes
from tests.help.pictures import PICTURES

CHECKOUT = Path(__file__).parents[2]
DOCS = CHECKOUT / "docs"
# Routes for staff that show no page of their own: they give a script or data, redirect, or come before signing in.
NO_SCREEN = re.compile(r"/.*|admin:(login|logout|autocomplete|jsi18n)|office-(sign-in|script-catalog)")


def parsed(html):
    return BeautifulSoup(html, "html.parser")


def headings(name):
    return {heading["id"] for heading in parsed(page_named(name).html).select("[id]")}


def targets(file):
    """Each link and picture in a Markdown file that is not on another site, as a file and a heading."""
    document = parsed(MarkdownIt().enable("table").render(file.read_text(encoding="utf-8")))
    for element in document.select("a, img"):
        target = urlsplit(element.get("href") or element["src"])
        if not target.scheme:
            yield (file.parent / target.path).resolve() if target.path else file, target.fragment


def test_every_link_and_picture_in_the_files_leads_somewhere_and_every_file_is_led_to():
    names = {file: name for name, file in files().items()}
    broken, reached = [], set()
    for file in [CHECKOUT / "README.md", *names]:
        for target, heading in targets(file):
            if not target.is_file() or (heading and heading not in headings(names[target])):
                broken.append(f"{file.name} links to {target.name}#{heading}")
            if target != file:
                reached.add(target)
    assert broken == []
    assert {file for file in DOCS.rglob("*") if file.is_file()} - reached == set()


def test_the_script_retakes_every_picture():
    assert {file.stem for file in (DOCS / "images").iterdir()} == set(PICTURES)


@pytest.mark.django_db
def test_a_visitor_can_follow_every_link_from_help_and_needs_no_other_host_or_inline_style(client):
    waiting, pages, pictures, wanted = {"/help/"}, {}, set(), set()
    while waiting:
        address = waiting.pop()
        response = client.get(address)
        assert response.status_code == 200, address
        pages[address] = main = parsed(response.text).main
        assert main.select("[style], script") == []
        pictures |= {picture["src"] for picture in main.select("img")}
        for link in main.select("a:not([href^=http])"):
            path, _, heading = link["href"].partition("#")
            wanted.add((path or address, heading))
        waiting = {path for path, _ in wanted} - set(pages)

    assert {"/help/guide/your-week/", "/help/reference/rules/", "/help/changelog/"} <= set(pages)
    anchors = {address: {"", "main", *(each["id"] for each in main.select("[id]"))} for address, main in pages.items()}
    assert [(path, heading) for path, heading in wanted if heading not in anchors[path]] == []
    assert len(pictures) == len(PICTURES)
    for picture in pictures:
        response = client.get(picture)
        assert response["Content-Type"] == "image/png", picture
        assert response.getvalue() == (DOCS / "images" / Path(picture).name).read_bytes()


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["guide", "guide/nothing", "../README", "images/entry.png", "guide/pots.md"])
def test_only_the_manuals_own_pages_are_served(client, name):
    assert client.get(f"/help/{name}/").status_code == 404


def test_every_staff_route_has_a_part_of_the_guide():
    for_staff = {name for name, visitors in LET_IN.items() if visitors and not visitors & {ANONYMOUS, LANE}}
    for_staff = {"match-action" if name.startswith("match-action:") else name for name in for_staff}
    assert [name for name in for_staff if not NO_SCREEN.fullmatch(name) and not topic_for(name)] == []


def test_every_part_is_a_heading_that_some_route_leads_to():
    parts = {(f"guide/{page}", heading) for page in TOPICS for heading in TOPICS[page]}
    assert [(page, heading) for page, heading in parts if heading not in headings(page)] == []
    assert parts - {topic_for(name) for name, _ in routes()} == set()


@pytest.mark.django_db
def test_staff_screens_show_the_link_to_their_own_part(client):
    centre = Centre()
    client.force_login(centre.accounts[MANAGER])
    slug = centre.league.slug
    expected = {
        "/admin/": "/help/#the-guide",
        f"/admin/leagues/{slug}/": "/help/guide/your-week/#the-checklist",
        f"/admin/leagues/{slug}/money/payouts/": "/help/guide/the-books/#pay-the-prizes",
        f"/desk/{slug}/3/1/": "/help/guide/the-desk/#ball-by-ball",
        "/admin/league/user/": "/help/guide/the-center/#accounts",
        "/search/": "/help/",
    }
    assert {path: parsed(client.get(path).text).find("a", string="Help")["href"] for path in expected} == expected


def test_the_guide_names_no_flag_key_variable_or_command():
    keys = [re.escape(setting.key) for setting in SETTINGS.values() if "." in setting.key]
    technical = re.compile("|".join([r"--[a-z]", r"\w_\w", r"`scoresheet", r"\.toml", r"\.csv", *keys]))
    guide = {name: file.read_text(encoding="utf-8") for name, file in files().items() if name.startswith("guide/")}
    assert FRONT_PAGE in guide
    assert {name: found for name, text in guide.items() if (found := technical.findall(text))} == {}
