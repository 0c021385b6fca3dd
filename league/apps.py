from django.apps import AppConfig
from django.core.checks import register

from league.checks import TAG, check_environment


class LeagueConfig(AppConfig):
    name = "league"

    def ready(self) -> None:
        register(check_environment, TAG)
