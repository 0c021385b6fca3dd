"""A roster should list bowlers, whose pins and games give their averages."""

from league.exchange.identify.people import have_bowled
from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import number_in
from league.exchange.records import RosterRecord
from league.models import Entry
from league.rules.name_marks import placeholder
from league.rules.refusal import Refused
from league.rules.settings import MAX_BOWLERS
from league.rules.words import count


def must_be_bowlers(job: ImportJob, records: list[RosterRecord]) -> None:
    people = [record for record in records if not placeholder(record.name)]
    if len(people) > MAX_BOWLERS:
        raise Refused(f"{people[MAX_BOWLERS].source.where()}: A league can have at most {MAX_BOWLERS:,} bowlers.")
    if job.rules.team_size > 1 and people and all(teams_called(job, record.name) for record in people):
        raise Refused(f"{people[0].source.file} has the teams’ names, not bowlers’. Import it as team standings.")


def _is_of_these_games(job: ImportJob, record: RosterRecord) -> bool:
    """Whether its average is pins over games. A book average, or a rolling one, comes from other games."""
    is_book = number_in(record.stated["average"]) == record.values.get("entering_average")
    return not (is_book or job.rules.rolling_games)


def check_averages(job: ImportJob, entries: dict[RosterRecord, Entry], week: int) -> None:
    """Pins and games that are carried in should give the average."""
    bowled = have_bowled(job, week)
    odd = []
    for record, entry in entries.items():
        pins, games = record.so_far.get("carry_pins"), record.so_far.get("carry_games")
        average = number_in(record.stated.get("average", ""))
        if not (pins and games and average and _is_of_these_games(job, record)) or entry.pk in bowled:
            continue
        if abs(pins - average * games) >= games:  # some lists drop the fraction, and some round it
            odd.append((record, f"{pins} pins in {games} games make an average of {pins // games}, not {average}"))
    if odd:
        record, doubt = odd[0]
        more = f" {count(len(odd), 'row')} do not agree." if len(odd) > 1 else ""
        text = f"{record.name}’s {doubt}.{more} Check the file and its columns. Are the pins and games right?"
        record.source.ask(Question("roster:averages", text, {"right": "Yes, the pins and games are right"}), "average")


def settle_missing_pins(job: ImportJob, entries: dict[RosterRecord, Entry], week: int) -> None:
    """Games and an average give the pins, to within the fraction that the average dropped."""
    bowled = have_bowled(job, week)
    products = {}
    for record, entry in entries.items():
        games = record.so_far.get("carry_games")
        average = number_in(record.stated.get("average", ""))
        has_pins = "carry_pins" in record.so_far or (entry.carry_pins and entry.carry_games == games)
        if games and average and not has_pins and entry.pk not in bowled:
            products[record] = round(games * average)
    if not products:
        return
    text = f"For {count(len(products), 'bowler')}, the file has games and an average, but no pins. What is carried in?"
    options = {
        "product": "Games times average. That is approximate: it can be short by up to a pin a game",
        "average": "No games: the average is their entering one",
    }
    default = "product" if all(_is_of_these_games(job, record) for record in products) else None
    answer = next(iter(products)).source.ask(Question("roster:pins", text, options, default), "games")
    for record, pins in products.items():
        if answer == "product":
            record.so_far["carry_pins"] = pins
        else:
            record.only_average = pins // record.so_far.pop("carry_games")
