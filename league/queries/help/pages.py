"""The Markdown files of docs/, as pages of the site. A page's name is its path without `.md`, as `guide/the-desk`."""

import posixpath
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup
from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse
from markdown_it import MarkdownIt
from mdit_py_plugins.anchors.index import anchors_plugin
from PIL import Image

FRONT_PAGE = "guide/README"


@dataclass(frozen=True)
class Link:
    text: str
    address: str


@dataclass(frozen=True)
class Page:
    title: str
    html: str
    sections: list[Link]
    listed: list[Link]  # what the first column of its tables links to: on a front page, the contents


@cache
def files() -> dict[str, Path]:
    """Each page's file, by its name. Nothing else is ever opened."""
    folder: Path = settings.MANUAL
    return {file.relative_to(folder).with_suffix("").as_posix(): file for file in folder.rglob("*.md")}


def address_of(name: str, heading: str = "") -> str:
    address = reverse("help") if name == FRONT_PAGE else reverse("help-page", args=[name])
    return f"{address}#{heading}" if heading else address


@cache
def page_named(name: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").use(anchors_plugin, max_level=3)
    document = BeautifulSoup(markdown.render(files()[name].read_text(encoding="utf-8")), "html.parser")
    _point_at_the_site(document, posixpath.dirname(name))
    _fit_tables(document)
    return Page(
        title=document.select("h1")[0].get_text(),
        html=str(document),
        sections=[Link(heading.get_text(), f"#{heading['id']}") for heading in document.select("h2")],
        listed=[Link(link.get_text(), str(link["href"])) for link in document.select("td:first-child a")],
    )


def contents_for(name: str) -> list[Link]:
    """The pages of the guide, or for any page outside it, those of the reference."""
    return page_named(FRONT_PAGE if name.startswith("guide/") else "reference/README").listed


def _point_at_the_site(document: BeautifulSoup, folder: str) -> None:
    """The files link to each other and to their pictures by relative paths."""
    for link in document.select("a"):
        target = urlsplit(str(link["href"]))
        if target.path and not target.scheme:
            link["href"] = address_of(_within(folder, target.path).removesuffix(".md"), target.fragment)
    for picture in document.select("img"):
        path = _within(folder, str(picture["src"]))
        picture["src"] = static(f"help/{path}")
        with Image.open(settings.MANUAL / path) as image:  # so that a linked heading stays put as pictures arrive
            picture["width"], picture["height"] = str(image.width), str(image.height)


def _within(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path))


def _fit_tables(document: BeautifulSoup) -> None:
    """A wide table scrolls by itself. A column's alignment is an inline style, which the site's policy forbids."""
    for table in document.select("table"):
        table.wrap(document.new_tag("div", attrs={"class": "scroll", "tabindex": "0"}))
    for cell in document.select("[style]"):
        del cell["style"]
