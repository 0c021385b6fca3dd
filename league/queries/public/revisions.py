"""When each match was last moved, read from the history, so that a subscriber's calendar takes the newer event."""

from django.db.models import Q

from league.models import Change, League

# By model: the fields that say when, where and whether a team bowls.
_MOVES = {
    "league": {"start_time"},
    "leaguenight": {"date", "cancelled"},
    "match": {"date", "postponed", "lane", "odd_team_id", "even_team_id"},
}


class Revisions:
    """A revision is the id of the latest change that moved something, or 0. It only ever goes up, even on an undo."""

    def __init__(self, league: League) -> None:
        self._league_id = league.pk
        self._night_ids = dict(league.nights.values_list("week", "pk"))
        self._latest: dict[tuple[str, int], int] = {}  # by model and id

        names_a_model = Q()
        for model in _MOVES:
            names_a_model |= Q(rows__icontains=f'"{model}"')
        changes = league.changes.exclude(action__in=[Change.Action.BALLS, Change.Action.GAME]).filter(names_a_model)

        for change_id, rows in changes.order_by("pk").values_list("pk", "rows"):
            for row in rows:
                fields = row["after"] or row["before"]
                if row["model"] == "league" and row["before"] is None:
                    continue  # making the league moved nothing
                if "night_id" in fields and row["model"] == "match":  # it was drawn, or taken out of the draw
                    self._latest["leaguenight", fields["night_id"]] = change_id
                elif _MOVES.get(row["model"], set()).intersection(fields):
                    self._latest[row["model"], row["id"]] = change_id

    def of(self, week: int, match_id: int | None) -> int:
        """For one match, or with None, for a night on which the team has none drawn."""
        things = [("league", self._league_id), ("leaguenight", self._night_ids.get(week, 0)), ("match", match_id or 0)]
        return max(self._latest.get(thing, 0) for thing in things)
