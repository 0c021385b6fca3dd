"""What the week's letter tells each bowler."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from league.models import Entry
from league.queries.notices.mailings import Mailing
from league.queries.notices.playoffs import playoff_sentences
from league.queries.public.glance import Glances
from league.queries.public.leagues import PublicLeague
from league.queries.public.notices import notices_of
from league.queries.public.standings import Position
from league.queries.tables import CAVEAT, Column, Table
from league.rules.refusal import Refused
from league.rules.season.brief import week_in_brief
from league.rules.words import count, listed, plain, short_date

_TABLE_KEYS = ("points", "won", "lost", "handicap_pins", "scratch_pins")


class TableRow(NamedTuple):
    place: str
    team: str
    figures: list[tuple[str, str]]  # each with its column's label
    caveat: str


class LetterTable(NamedTuple):
    title: str
    labels: list[str]
    rows: list[TableRow]
    caveats: Sequence[str]


def weeks_to_send(public: PublicLeague) -> list[int]:
    """The nights that have been bowled here, the earliest first."""
    return [week for week in public.calendar.begun if not public.calendar.is_carried_in(week)]


def usual_week(public: PublicLeague) -> int | None:
    """The latest night that is finished, or failing that, the one being bowled."""
    weeks, finished = weeks_to_send(public), public.calendar.last_finished
    if finished in weeks:
        return finished
    return weeks[-1] if weeks else None


def week_mailing(public: PublicLeague, week: int | None) -> Mailing:
    league, weeks = public.league, weeks_to_send(public)
    if not weeks:
        raise Refused(f"{league} has no scores yet, so there is no week to send.")
    if week is None or week not in weeks:
        raise Refused(f"Week {week} of {league} has no scores. The latest night with any is week {weeks[-1]}.")
    subject = f"{league.name}: {public.name_of_night(week)}"
    return Mailing(f"league {league.pk}, week {week}", league, subject, "week", _Week(public, week).context_for)


def who_bowled(public: PublicLeague, week: int) -> set[int]:
    """The ids of the entries that have scores for that night."""
    return {
        entry_id
        for entry_id, series in public.season.all_series.items()
        if any(each.match.fact.week == week and each.series.fact.scores for each in series)
    }


class _Week:
    """What every letter of one week shares is worked out once."""

    def __init__(self, public: PublicLeague, week: int) -> None:
        self.public, self.week, self.glances = public, week, Glances(public)
        position = Position(public, week)
        self.shared = {
            "day": public.fixtures.day_of_night(week),
            "night_name": public.name_of_night(week),
            "brief": week_in_brief(public.season, week),
            "playoffs": playoff_sentences(public, week),
            "tables": [_letter_table(table) for _, table in position.division_tables()],
            "table_week": position.week,
            "remarks": [*position.verdicts(), *position.notes()],
            "notices": list(notices_of(public.league)),
        }

    def context_for(self, entry: Entry) -> dict[str, Any]:
        fact = self.public.season.entries[entry.pk]
        glance = self.glances.of_bowler(fact)
        own = {"glance": glance, "team": str(glance.team or ""), "scores": self._scores(entry)}
        return self.shared | own | {"result": self._result(entry)}

    def _scores(self, entry: Entry) -> list[str]:
        """A sentence for each series that the bowler bowled that night."""
        sentences = []
        for each in self.public.season.all_series[entry.pk]:
            scores = each.series.fact.scores
            if each.match.fact.week != self.week or not scores:
                continue
            total = f", for a series of {sum(scores)}" if len(scores) > 1 else ""
            team = self.public.season.team_name(each.side.team_id, self.week)
            role = f"for {team}" if each.series.fact.position else "as a pacer"
            day = each.series.fact.date
            when = f" on {short_date(day, year=False)}" if day != self.shared["day"] else ""
            sentences.append(f"Bowling {role}{when}, you had {listed(scores)}{total}.")
        return sentences

    def _result(self, entry: Entry) -> str:
        """How the bowler's own team did, or for a substitute, the team that they bowled for."""
        season = self.public.season
        bowled_for = (each.side.team_id for each in season.all_series[entry.pk] if each.match.fact.week == self.week)
        team_id = season.roster_team(entry.pk, self.week) or next(bowled_for, None)
        for match in season.by_week[self.week]:
            for side in match.sides:
                if side.team_id == team_id and side.has_result:
                    against = (
                        f"against {season.team_name(side.opponent_id, self.week)}" if side.opponent_id else "on a bye"
                    )
                    so_far = "" if match.settled else ", so far"
                    won, lost = count(side.record.won, "point"), plain(side.record.lost)
                    return f"{season.team_name(side.team_id, self.week)} won {won} and lost {lost} {against}{so_far}."
        return ""


def _letter_table(table: Table) -> LetterTable:
    """The columns that fit a phone, with no links or workings."""
    columns: list[Column] = [each for each in table.columns if each.label and each.key in _TABLE_KEYS]
    if any(each.key == "handicap_pins" for each in columns):
        columns = [each for each in columns if each.key != "scratch_pins"]
    rows = []
    for row in table.rows:
        figures = [(each.label, _text(row[each.key])) for each in columns]
        rows.append(TableRow(str(row["place"]), str(row["name"]), figures, row[CAVEAT] or ""))
    return LetterTable(table.title, [each.label for each in columns], rows, table.caveats)


def _text(cell: object) -> str:
    if cell is None:
        return "–"
    return plain(cell) if isinstance(cell, Decimal) else str(cell)
