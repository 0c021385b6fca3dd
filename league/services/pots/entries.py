"""Taking a night's entries, while they are open."""

from league.models import Change, Entry, League, LeagueNight, PotDraw, PotEntry
from league.queries.access import Actor
from league.queries.pots.nights import has_a_score, night_pots
from league.rules.pots.nights import NightPots, PotResult, entries_in_words
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import money
from league.services.changes import Log, change, must_score

MOST_LIKELY = 20  # entries from one bowler: more is asked about, since it may be a key struck twice
FOR_THE_SECRETARY = "Only the secretary can do that now, with a reason."


def set_entries(
    actor: Actor, night: LeagueNight, pot_name: str, entry: Entry, entries: int, was: int, *, sure: bool = False
) -> None:
    """Make `entries` all that the bowler has in that pot, so that sending it again changes nothing.

    `was` is what the clerk saw there: nobody's entry is overwritten unseen.
    """
    league = night.league
    must_score(actor, league)
    pots = night_pots(league, night.week)
    result = pot_named(pots, pot_name)
    with change(actor, league, "", kind=Change.Kind.POTS) as log:
        stored = night.pot_entries.filter(pot=pot_name, entry=entry).first()
        now = stored.entries if stored else 0
        if now == entries:
            return
        _must_be_open(night)
        if has_a_score(league, pots, result.games):
            raise Refused(f"A game that counts in {pot_name} has begun. {FOR_THE_SECRETARY}")
        if now != was:
            raise Refused(f"Someone else has just made this {entries_in_words(now)}. Type it again to replace that.")
        if entries > now:
            must_be_able_to_enter(league, pots, result, entry, entries)
            if entries > MOST_LIKELY and not sure:
                raise NeedsConfirmation(f"{entries} entries cost {money(result.pot.entry * entries)}. Is that right?")
        log.entry.what = describe_entries(night, pot_name, entry, entries, now)
        write_entries(log, night, result, entry, entries, given_handicap(night, entry))


def give_handicap(actor: Actor, night: LeagueNight, entry: Entry, handicap: int | None, was: int | None) -> None:
    """A newcomer's handicap for all that night's pots."""
    league = night.league
    must_score(actor, league)
    pots = night_pots(league, night.week)
    results = [result for result in pots.results if result.pot.handicap]
    with change(actor, league, "", kind=Change.Kind.POTS) as log:
        now = given_handicap(night, entry)
        if now == handicap:
            return
        _must_be_open(night)
        rows = list(night.pot_entries.filter(entry=entry, pot__in=[result.pot.name for result in results]))
        if pots.scores.handicap(entry.pk) is not None:
            raise Refused(f"The league gives {entry} a handicap now. Reload the page to see it.")
        if not rows:
            raise Refused("Type their entries in a handicap pot first, then this.")
        if has_a_score(
            league, pots, [game for result in results if entry.pk in result.stakes for game in result.games]
        ):
            raise Refused(f"A game that counts has begun. {FOR_THE_SECRETARY}")
        if now != was:
            raise Refused("Someone else has just changed this handicap. Type it again to replace theirs.")
        given = "no handicap" if handicap is None else f"a handicap of {handicap}"
        log.entry.what = f"Gave {entry} {given} for the pots of week {night.week}"
        for row in rows:
            row.handicap = handicap
            log.save(row, check=True)


def pot_named(pots: NightPots, name: str) -> PotResult:
    result = pots.named(name)
    if result is None:
        raise Refused(f"That pot is not on offer in week {pots.week}. Reload the page.")
    return result


def _must_be_open(night: LeagueNight) -> None:
    if PotDraw.objects.filter(night=night).exists():
        raise Refused("Entries have closed, so this was not saved. Reload the page to see what can be done.")


def must_be_able_to_enter(league: League, pots: NightPots, result: PotResult, entry: Entry, entries: int) -> None:
    pot = result.pot
    if league.youth:
        raise Refused("A youth league has no pots.")
    if pots.season.nights[pots.week].cancelled:
        raise Refused(f"Week {pots.week} was canceled, so it takes no entries.")
    if entries > pot.most_entries:
        raise Refused(f"{pot.name} takes at most {entries_in_words(pot.most_entries)} from a bowler.")
    if entry.pk not in pots.scores.bowlers:
        raise Refused(f"{entry} is not in tonight’s lineups. Put them in their team’s lineup first.")


def given_handicap(night: LeagueNight, entry: Entry) -> int | None:
    """The one stored with any of a bowler's entries that night."""
    return night.pot_entries.filter(entry=entry).exclude(handicap=None).values_list("handicap", flat=True).first()


def describe_entries(night: LeagueNight, pot_name: str, entry: Entry, entries: int, before: int) -> str:
    if not entries:
        return f"{entry} withdrew from {pot_name} in week {night.week}"
    replaces = f", not {before}" if before else ""
    return f"{entry} has {entries_in_words(entries)} in {pot_name} in week {night.week}{replaces}"


def write_entries(
    log: Log, night: LeagueNight, result: PotResult, entry: Entry, entries: int, handicap: int | None
) -> None:
    pot = result.pot
    if not any(each.name == pot.name for each in League.objects.get(pk=night.league_id).rules.pots):
        raise Refused("The secretary has just changed the pots. Reload the page.")
    stored = night.pot_entries.filter(pot=pot.name, entry=entry).first()
    if entries:
        row = stored or PotEntry(night=night, pot=pot.name, entry=entry)
        row.entries = entries
        row.handicap = handicap if pot.handicap else None
        log.save(row)
    elif stored:
        log.delete(stored)
