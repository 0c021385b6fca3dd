import pytest


@pytest.fixture(autouse=True)
def _own_data_folder(settings, tmp_path):
    """The settings file would outlast a test's database."""
    settings.DATA = tmp_path / "own-data"
    settings.DATA.mkdir()
    settings.BACKUPS = settings.DATA / "backups"
