"""The backup before an upgrade, on both databases, and the disk that backups go to."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from league.backups import disks
from tests.server import Server

RELEASED = "0010_books"
HALF_WAY = "0011_one_guard_on_payments"
# Runs a command whose upgrade is cut short, as by a power cut, once it has got half way.
INTERRUPTED = f"""
from contextlib import suppress
from django.core.management import call_command
from league.management import base

def half_way(name, *words, **options):
    if words:
        return call_command(name, *words, **options)
    call_command(name, "league", "{HALF_WAY}", **options)
    raise KeyboardInterrupt

base.call_command = half_way
for _ in range(7):
    with suppress(KeyboardInterrupt):
        call_command("verify")
base.call_command = call_command
"""


def before_upgrade(server):
    return sorted((server.folder / "data/backups").glob("*-before-upgrade.*"))


def test_an_upgrade_that_is_interrupted_again_and_again_keeps_the_first_backup(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as server:
        server.python("from django.core.management import call_command; call_command('migrate', 'league', '0010')")
        server.python(INTERRUPTED)
        assert (HALF_WAY,) in server.sql("SELECT name FROM django_migrations")
        server.python("from django.core.management import call_command; call_command('verify')")
        [backup] = before_upgrade(server)
        with closing(sqlite3.connect(backup)) as kept:
            assert kept.execute("SELECT max(name) FROM django_migrations WHERE app = 'league'").fetchone() == (
                RELEASED,
            )
        assert not (tmp_path / "data/upgrading.json").exists()  # so the next upgrade takes its own


def test_postgresql_is_dumped_before_an_upgrade_or_is_left_as_it_is(tmp_path, postgresql):
    latest = "SELECT max(name) FROM django_migrations WHERE app = 'league'"
    with Server(tmp_path, DATABASE_URL=postgresql) as server:
        server.run("migrate", "league", RELEASED, "--skip-checks")
        server.sql("INSERT INTO league_logo VALUES ('kept', '')")
        without = Server(tmp_path, DATABASE_URL=postgresql, PATH=str(tmp_path))
        said = without.refusal("verify")
        assert "pg_dump is not installed" in said
        assert "scoresheet migrate" in said
        assert (server.sql(latest), before_upgrade(server)) == ([(RELEASED,)], [])
        server.run("verify")
        assert server.sql(latest) != [(RELEASED,)]
        [backup] = before_upgrade(server)
    statements = subprocess.run(["pg_restore", "--file=-", backup], capture_output=True, text=True, check=True).stdout
    assert "\nkept\t" in statements
    assert (RELEASED in statements, HALF_WAY in statements) == (True, False)
    assert backup.stat().st_mode & 0o077 == 0


@pytest.fixture
def plugged_in(settings, monkeypatch, tmp_path):
    """The mount points of a machine whose backups are meant for a USB disk."""
    settings.DATA, settings.BACKUPS = tmp_path / "data", tmp_path / "usb/backups"
    settings.DATA.mkdir()
    settings.BACKUPS.mkdir(parents=True)
    mounts = {Path("/"), tmp_path / "usb"}
    monkeypatch.setattr(os.path, "ismount", mounts.__contains__)
    monkeypatch.setattr("league.templatetags.backups.is_sqlite", lambda: True)
    return mounts


def is_warned(client):
    return "Is the backup disk unplugged?" in client.get("/admin/").text


@pytest.mark.parametrize("data_has_a_disk", [False, True])
def test_the_manager_is_told_while_the_backup_disk_is_unplugged(client, manager, plugged_in, tmp_path, data_has_a_disk):
    client.force_login(manager)
    if data_has_a_disk:
        plugged_in.add(tmp_path / "data")
    disks.notice_disk()
    assert not is_warned(client)
    plugged_in.remove(tmp_path / "usb")
    disks.notice_disk()
    assert is_warned(client)
    plugged_in.add(tmp_path / "usb")
    assert not is_warned(client)


def test_a_folder_that_was_never_on_its_own_disk_is_queried_until_a_manager_accepts_it(
    client, manager, plugged_in, tmp_path
):
    client.force_login(manager)
    plugged_in.remove(tmp_path / "usb")
    assert is_warned(client)
    client.post("/admin/backup/", {"accept-disk": ""})
    assert not is_warned(client)


def test_the_usual_folder_gets_no_warning(client, manager):
    client.force_login(manager)
    assert not is_warned(client)
