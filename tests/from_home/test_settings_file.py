"""The private file of settings, and the certificate beside it."""

import datetime
import io

import pytest
from django.core.management import CommandError, call_command

from league import certificate
from league.rules.refusal import Refused
from league.settings_file import read_settings
from tests.server import Server

MAIL = "smtp+tls://leagues%40maple.test:top%2Fsecret@mail.test"


def test_every_command_reads_it_the_environment_wins_and_no_backup_holds_it(tmp_path):
    ask = (
        "from django.conf import settings; from league.queries.notices.mail_account import mail_account;"
        "print(settings.BACKUPS.name, mail_account().server.user)"
    )
    with Server(tmp_path, DATABASE_URL="").skip_migrating() as server:
        server.run("configure", "SCORESHEET_BACKUPS", tmp_path / "50%40 usb")
        assert "secret" not in server.run("configure", "SCORESHEET_EMAIL_URL", MAIL)
        assert server.python(ask) == "50%40 usb leagues@maple.test\n"
        server.python(f"from django.core.management import call_command; call_command('backup', '{tmp_path}/copy')")
    assert b"mail.test" not in (tmp_path / "copy").read_bytes()
    with Server(tmp_path, DATABASE_URL="", SCORESHEET_BACKUPS=str(tmp_path / "other")) as server:
        assert server.python(ask) == "other leagues@maple.test\n"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://me:secret@host/scores"),
        ("DATABASE_URL", "postgresql://me:secret/1@host/scores"),
        ("SCORESHEET_EMAIL_URL", "smtp://me:secret/1@mail.test"),
        ("SCORESHEET_EMAIL_FROM", "Maple Lanes"),
        ("SCORESHEET_BACKUPS", " "),
    ],
)
def test_a_bad_value_is_refused_without_being_shown(settings, name, value):
    with pytest.raises(CommandError) as refusal:
        call_command("configure", name, value)
    assert "secret" not in str(refusal.value)
    assert read_settings(settings.DATA) == {}


def test_a_value_can_be_asked_for_and_unset(settings, monkeypatch):
    monkeypatch.setattr("builtins.input", lambda prompt: f" {MAIL}\n")
    call_command("configure", "SCORESHEET_EMAIL_URL", stdout=io.StringIO())
    assert read_settings(settings.DATA) == {"SCORESHEET_EMAIL_URL": MAIL}
    call_command("configure", "SCORESHEET_EMAIL_URL", "--unset", stdout=io.StringIO())
    assert read_settings(settings.DATA) == {}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("DATABASE_URL = postgresql://me:secret@host", "Write each line as"),
        ("DATABASE = 'secret'", "has DATABASE, but can hold only"),
        ("SCORESHEET_BACKUPS = 5", "must be in quotes"),
    ],
)
def test_a_slip_in_the_file_is_named(tmp_path, text, said):
    (tmp_path / "settings.toml").write_text(text)
    with pytest.raises(Refused, match=said) as refusal:
        read_settings(tmp_path)
    assert "secret" not in str(refusal.value)


def test_the_file_as_notepad_saves_it(tmp_path):
    (tmp_path / "settings.toml").write_bytes("\ufeffSCORESHEET_BACKUPS = 'E:\\Zoë'\r\n".encode())
    assert read_settings(tmp_path) == {"SCORESHEET_BACKUPS": "E:\\Zoë"}


def test_the_certificate_is_kept_until_the_address_changes_or_it_grows_old(tmp_path, monkeypatch):
    def made_for(*addresses):
        certificate.own_certificate(tmp_path, addresses)
        return certificate.fingerprint(tmp_path)

    first = made_for("192.168.1.20")
    assert made_for("192.168.1.20", "172.17.0.1") == made_for() == first
    moved = made_for("192.168.1.21")
    assert moved != first
    monkeypatch.setattr(certificate, "RENEWED_WITH", certificate.LIFETIME + datetime.timedelta(days=1))
    assert made_for("192.168.1.21") != moved
