"""Reading a league folder."""

import csv
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from league.models import Bowler, Entry, Game, League, LeagueNight, Match, Place, Series, Team
from league.queries.access import Actor
from league.queries.seasons import season_of
from league.rules.cells import read_cell
from league.rules.settings import Rules
from league.services.changes import change, must_run


def import_folder(actor: Actor, path: Path) -> League:
    return import_files(actor, {file.name: file.read_bytes() for file in path.iterdir() if file.is_file()})


def import_files(actor: Actor, files: Mapping[str, bytes]) -> League:
    must_run(actor, None)

    def rows(name: str) -> list[dict[str, Any]]:
        return list(csv.DictReader(files[name].decode().splitlines()))

    def number(row: dict[str, Any], key: str) -> Any:
        return int(row[key]) if row.get(key) else None

    raw = tomllib.loads(files["league.toml"].decode())
    name, slug, hidden, _ = raw.pop("name"), raw.pop("slug"), raw.pop("hidden", False), raw.pop("format", 1)
    flat = {k: v for k, v in raw.items() if not isinstance(v, dict)}
    flat |= {f"{s}.{k}": v for s, t in raw.items() if isinstance(t, dict) for k, v in t.items()}
    rules = Rules.read(flat)
    with change(actor, None, f"Imported {name}") as log:
        league = log.entry.league = log.save(League(name=name, slug=slug, hidden=hidden, settings=rules.write()))
        teams = {
            r["team"]: Team.objects.create(league=league, number=r["team"], name=r["name"]) for r in rows("teams.csv")
        }
        entries = {}
        for r in rows("bowlers.csv"):
            entries[r["bowler"]] = entry = Entry.objects.create(
                league=league,
                bowler=Bowler.objects.create(name=r["bowler"]),
                name=r["bowler"],
                division=r.get("division", ""),
                entering_average=number(r, "entering_average"),
                carry_pins=number(r, "carry_pins") or 0,
                carry_games=number(r, "carry_games") or 0,
            )
            if r.get("team"):
                Place.objects.create(entry=entry, team=teams[r["team"]], position=number(r, "position"))
        sides: dict[tuple[str, str], tuple[Match, int]] = {}
        for r in rows("schedule.csv"):
            night, _ = LeagueNight.objects.get_or_create(league=league, week=r["week"], defaults={"date": r["date"]})
            match = Match.objects.create(
                night=night,
                lane=int(r["lane"]),
                odd_team=teams.get(r["odd_team"]),
                even_team=teams.get(r["even_team"]),
                forfeited_by=teams.get(r.get("forfeited_by")),
            )
            sides |= {(r["week"], r["odd_team"]): (match, 0), (r["week"], r["even_team"]): (match, 1)}
        games = []
        for r in rows("scores.csv"):
            match, side = sides[r["week"], r["team"]]
            series = Series.objects.create(
                match=match,
                side=side,
                position=number(r, "position"),
                entry=entries.get(r["bowler"]),
                date=r.get("date") or None,
                average_override=number(r, "average_override"),
                handicap_override=number(r, "handicap_override"),
            )
            for n in rules.game_numbers:
                if game := read_cell(r.get(f"game{n}") or "", rules.scoring).game:
                    games.append(Game(series=series, number=n, **game._asdict()))
        Game.objects.bulk_create(games)
        Match.objects.filter(pk__in=[m.fact.id for m in season_of(league).matches if m.settled]).update(final=True)
    return league
