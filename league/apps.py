from django.apps import AppConfig
from django.core.checks import register
from django.db.models.signals import post_migrate

from league.checks import TAG, check_environment
from league.services.history.reserved_ids import reserve_logged_ids


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        register(check_environment, TAG)
        post_migrate.connect(reserve_logged_ids, sender=self)
