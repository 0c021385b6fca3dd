"""Handing out a night's winnings, and recording its jackpots."""

from decimal import Decimal

from league.models import Change, Entry, JackpotTakings, LeagueNight, PotPayout
from league.queries.access import Actor
from league.queries.pots.nights import night_pots, pot_records
from league.queries.seasons import season_of
from league.rules.money.records import NOTHING
from league.rules.pots.jackpots import JackpotNight, jackpots_by_week
from league.rules.pots.records import Takings
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import money
from league.services.changes import change, must_score


def set_payout(
    actor: Actor, night: LeagueNight, entry: Entry, amount: Decimal, was: Decimal, *, sure: bool = False
) -> None:
    """Make `amount` all that the bowler has been handed that night, so that sending it again changes nothing.

    `was` is what the clerk saw there: nobody's entry is overwritten unseen.
    """
    league = night.league
    must_score(actor, league)
    payout = night_pots(league, night.week).payouts.get(entry.pk)
    due = payout.due if payout else NOTHING
    with change(actor, league, "", kind=Change.Kind.POTS) as log:
        stored = night.pot_payouts.filter(entry=entry).first()
        now = stored.amount if stored else NOTHING
        if now == amount:
            return
        if amount < 0:
            raise Refused("Type all that they have been handed, less anything that they gave back.")
        if now != was:
            raise Refused(f"Someone else has just entered {money(now)} for {entry}. Type it again to replace that.")
        if amount > max(due, now) and not sure:
            raise NeedsConfirmation(f"{money(amount)} is more than the {money(due)} that is due. Was it handed over?")
        replaces = f", not {money(now)}" if now else ""
        handed = money(amount) if amount else "nothing"
        log.entry.what = f"{entry} was handed {handed} from the pots of week {night.week}{replaces}"
        row = stored or PotPayout(night=night, entry=entry)
        if amount:
            row.amount = amount
            log.save(row)
        else:
            log.delete(row)


def set_jackpot(actor: Actor, night: LeagueNight, pot_name: str, takings: Takings, was: str) -> list[str]:
    """Record one night of a jackpot. `was` is the `jackpot_version` that the form showed. Returns warnings."""
    league = night.league
    must_score(actor, league)
    season = season_of(league)
    with change(actor, league, "", kind=Change.Kind.POTS) as log:
        jackpots = jackpots_by_week(season, pot_records(league, season.entries, night.week))
        tonight = next((each for each in jackpots[night.week] if each.pot.name == pot_name), None)
        if tonight is None or league.youth:
            raise Refused(f"That jackpot is not on offer in week {night.week}. Reload the page.")
        if tonight.takings == takings:
            return []
        if was != jackpot_version(tonight.takings):
            raise Refused("Someone else has just changed this jackpot. Open this page afresh to see theirs.")
        _must_be_possible(tonight._replace(takings=takings))

        winner = season.entries[takings.winner_id].name if takings.winner_id else "nobody"
        won = f" {money(takings.won)}" if takings.won else ""
        log.entry.what = f"{pot_name} took {money(takings.taken)} in week {night.week}, and {winner} won{won}"
        row = night.jackpots.filter(pot=pot_name).first() or JackpotTakings(night=night, pot=pot_name)
        if takings.taken or takings.won:
            row.taken, row.entry_id, row.won = takings
            log.save(row)
        else:
            log.delete(row)

        warnings = []
        for week, own in jackpots_by_week(season, pot_records(league, season.entries, night.week)).items():
            for each in own:
                if each.pot.name == pot_name and each.overpaid:
                    warnings.append(f"Week {week} has now paid {money(each.overpaid)} more than {pot_name} held.")
        return warnings


def _must_be_possible(jackpot: JackpotNight) -> None:
    taken, winner_id, won = jackpot.takings
    if min(taken, won) < 0:
        raise Refused("An amount cannot be less than nothing.")
    if bool(winner_id) != bool(won):
        raise Refused("Give both the winner and the amount won, or neither.")
    if jackpot.overpaid:
        raise Refused(f"{jackpot.pot.name} holds {money(jackpot.on_offer)}, so it cannot pay {money(won)}.")


def jackpot_version(takings: Takings) -> str:
    return f"{takings.taken:.2f} {takings.winner_id} {takings.won:.2f}"
