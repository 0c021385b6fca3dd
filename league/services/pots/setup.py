"""Which pots a league offers, and on what terms."""

from collections.abc import Sequence
from dataclasses import replace

from league.models import JackpotTakings, League, PotDraw, PotEntry
from league.queries.access import Actor
from league.queries.pots.nights import night_pots, weeks_in_use
from league.rules.amendments import amended
from league.rules.money.records import total
from league.rules.pots.presets import sweeper_pot
from league.rules.pots.terms import Pot
from league.rules.refusal import Refused
from league.rules.settings import Rules
from league.rules.week_rules import WeekRules
from league.rules.words import money
from league.services.changes import Log, change, must_run, snapshot
from league.services.office.rulings import amend_rules, take_back_rules
from league.services.pots.keeping import refuse_money_with_no_pot


def add_pot(actor: Actor, league: League, pot: Pot, why: str = "") -> None:
    must_run(actor, league)
    with change(actor, league, f"Added {pot.name} to the pots", why) as log:
        league = League.objects.get(pk=league.pk)
        _must_suit(league, pot)
        _store(log, league, [*league.rules.pots, pot])


def change_pot(actor: Actor, league: League, old: Pot, new: Pot, why: str = "") -> None:
    """The `new` terms hold from their first week. Earlier nights keep the old terms, under the new name."""
    must_run(actor, league)
    with change(actor, league, f"Changed {old.name} from week {new.first_week}", why) as log:
        league = League.objects.get(pk=league.pk)
        _must_suit(league, new)
        closed = PotDraw.objects.filter(night__league=league, night__pot_entries__pot=old.name)
        if new.handicap != old.handicap and any(map(new.covers, closed.values_list("night__week", flat=True))):
            raise Refused("Handicaps are fixed when a night’s entries close. Choose a later week.")
        pots = _without(league, old, new.first_week)
        if replace(new, name=old.name, first_week=old.first_week) == old:  # only its name changes
            pots = list(league.rules.pots)
        else:
            pots.insert(league.rules.pots.index(old) + (new.first_week > old.first_week), new)
        if new.name != old.name:
            pots = _renamed(log, league, pots, old.name, new.name)
        _store(log, league, pots)


def stop_pot(actor: Actor, league: League, pot: Pot, week: int, why: str = "") -> list[str]:
    """It is not offered from that week on. The nights that it has had keep their results. Returns warnings."""
    must_run(actor, league)
    with change(actor, league, f"Stopped {pot.name} from week {week}", why) as log:
        league = League.objects.get(pk=league.pk)
        used = {each for each in weeks_in_use(league, pot.name) if pot.covers(each)}
        if used and max(used) >= week:
            raise Refused(f"{pot.name} has taken money for week {max(used)}. Choose a later week, or withdraw that.")
        jackpots = night_pots(league, max(used)).jackpots if used else []
        left = total(jackpot.carried for jackpot in jackpots if jackpot.pot.name == pot.name)
        _store(log, league, _without(league, pot, week if used else pot.first_week))
        return [f"{pot.name} still holds {money(left)} that nobody has won."] if left else []


def set_special_night(actor: Actor, league: League, block: WeekRules, pot: Pot | None, why: str = "") -> list[str]:
    """Make a week a fun night or a sweeper, with that pot for its entry fee and prizes. Returns warnings."""
    only_the_pot = amended(league.rules, block) == league.rules and pot != sweeper_pot(league.rules, block.first)
    warnings = [] if only_the_pot else amend_rules(actor, league, block, why)
    _set_sweeper_pot(actor, league, block.first, pot, why)
    return warnings


def take_back_with_pot(actor: Actor, league: League, block: WeekRules, why: str = "") -> list[str]:
    """Take back rules for some weeks. If they made a sweeper, its pot goes too, unless it has taken money."""
    take_back_rules(actor, league, block, why)
    pot = sweeper_pot(league.rules, block.first)
    if pot is None or block.counts_in_standings:
        return []
    if weeks_in_use(league, pot.name):
        return [f"{pot.name} has entries, so it stays as a pot."]
    _set_sweeper_pot(actor, league, block.first, None, why)
    return []


def _set_sweeper_pot(actor: Actor, league: League, week: int, pot: Pot | None, why: str) -> None:
    """Give a sweeper an entry fee and prizes, or with None, take them away."""
    must_run(actor, league)
    with change(actor, league, f"Changed the entry fee and prizes of week {week}", why) as log:
        league = League.objects.get(pk=league.pk)
        old = sweeper_pot(league.rules, week)
        if pot == old:
            return
        pots = [each for each in league.rules.pots if each != old]
        if pot:
            _must_suit(league, pot)
            pots.append(pot)
        _store(log, league, pots)


def _must_suit(league: League, pot: Pot) -> None:
    if league.youth:
        raise Refused("A youth league has no pots.")
    if pot.handicap and not league.rules.has_handicaps:
        raise Refused("This is a scratch league, so its bowlers have no handicaps to use in a pot.")


def _without(league: League, pot: Pot, week: int) -> list[Pot]:
    """The league's pots, with that one ending before `week`."""
    if pot not in league.rules.pots:
        raise Refused(f"Someone else has just changed {pot.name}. Open it again.")
    pots = list(league.rules.pots)
    if week > pot.first_week:
        pots[pots.index(pot)] = replace(pot, last_week=min(week - 1, pot.last_week or week))
    else:
        pots.remove(pot)
    return pots


def _renamed(log: Log, league: League, pots: Sequence[Pot], old: str, new: str) -> list[Pot]:
    """The pots with that one's new name, which its entries and takings are given too."""
    if any(pot.name.casefold() == new.casefold() and pot.name != old for pot in league.rules.pots):
        raise Refused(f"There is already a pot called “{new}”. Give this one another name.")
    rows: list[PotEntry | JackpotTakings] = [*PotEntry.objects.filter(night__league=league, pot=old).order_by("pk")]
    rows += JackpotTakings.objects.filter(night__league=league, pot=old).order_by("pk")
    for row in rows:
        before = snapshot(row)
        row.pot = new
        log.save(row, before=before)
    return [replace(pot, name=new) if pot.name == old else pot for pot in pots]


def _store(log: Log, league: League, pots: Sequence[Pot]) -> None:
    rules = Rules.read(replace(league.rules, pots=tuple(pots)).write())  # reading them again checks them
    if rules == league.rules:
        raise Refused("Those are its terms already: nothing has been changed.")
    league.settings = rules.write()
    log.save(league)
    refuse_money_with_no_pot(league)
