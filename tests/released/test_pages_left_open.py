"""A page that another version of Scoresheet drew has that version's styles and scripts."""

import tomllib
from pathlib import Path

import pytest
from django.core import signing

from league import VERSION
from league.queries import centre
from league.views.feeds import read_stream


def test_the_version_is_the_packages():
    assert tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]["version"] == VERSION


def test_a_stream_address_from_ffa6fec_is_refused():
    token = signing.Signer(salt="stream").sign_object(["overhead_sheet", [1, None], ["public", None]])
    with pytest.raises(signing.BadSignature):
        read_stream(token)


def test_what_televisions_watch_in_order_to_reload_changes_with_an_upgrade(client, monkeypatch):
    before = client.get("/centre/version").text
    assert client.get("/centre/version").text == before
    monkeypatch.setattr(centre, "VERSION", "99.0.0")
    assert client.get("/centre/version").text != before
