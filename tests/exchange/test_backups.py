import threading

import pytest

from league.exchange import backups, copying, restoring
from league.rules.refusal import Refused


def test_a_running_server_goes_on_looking_for_the_days_backup(monkeypatch):
    looks = threading.Semaphore(0)
    monkeypatch.setattr(backups, "CHECK_SECONDS", 0.01)
    monkeypatch.setattr(backups, "is_sqlite", lambda: True)
    monkeypatch.setattr(backups, "keep_todays", looks.release)
    with backups.daily_backups():
        assert all(looks.acquire(timeout=30) for _ in range(3))


@pytest.mark.parametrize("action", [copying.back_up, restoring.restore])
def test_postgresql_is_pointed_to_its_own_tools(monkeypatch, tmp_path, action):
    monkeypatch.setattr(copying, "is_sqlite", lambda: False)
    with pytest.raises(Refused, match="pg_dump"):
        action(tmp_path / "backup")
