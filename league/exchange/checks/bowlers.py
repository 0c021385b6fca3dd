"""A roster should list bowlers, and each one's games should come with their pins."""

from league.exchange.identify.people import have_bowled
from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.reading.fields import number_in
from league.exchange.reading.questions import Option, Question
from league.exchange.records import BowlerRecord
from league.models import Entry
from league.rules.settings import MAX_BOWLERS
from league.rules.words import count


def must_be_bowlers(job: ImportJob, records: list[BowlerRecord]) -> None:
    people = [record for record in records if not record.is_vacancy]
    if len(people) > MAX_BOWLERS:
        people[MAX_BOWLERS].source.refuse("bowler", f"A league can have at most {MAX_BOWLERS:,} bowlers.")
    elif job.rules.team_size > 1 and people and all(teams_called(job, record.name) for record in people):
        people[0].source.refuse(
            "bowler", "These are the teams’ names, not bowlers’. Import the file as team standings."
        )
    else:
        return
    job.findings.refuse_if_any()


def settle_missing_pins(job: ImportJob, entries: dict[BowlerRecord, Entry], week: int) -> None:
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
    options = [
        Option("product", "Games times average. That is approximate: it can be short by up to a pin a game"),
        Option("average", "No games: the average is their entering one"),
    ]
    answer = next(iter(products)).source.ask(Question("roster:pins", text, options, default="product"), "games")
    for record, pins in products.items():
        if answer == "product":
            record.so_far["carry_pins"] = pins
        else:
            del record.so_far["carry_games"]
