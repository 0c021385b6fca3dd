"""Closing a night's entries and drawing its brackets, and what only the secretary can change afterward."""

import uuid
from collections.abc import Sequence
from random import Random

from league.models import BracketSeat, Change, Entry, LeagueNight, PotDraw, PotEntry
from league.queries.access import Actor
from league.queries.pots.nights import has_a_score, night_pots, pot_records
from league.queries.seasons import season_of
from league.rules.money.records import total
from league.rules.pots.draw import draw_brackets
from league.rules.pots.nights import NightPots, PotResult, entries_in_words
from league.rules.pots.terms import Pot
from league.rules.refusal import NeedsConfirmation, Refused
from league.rules.words import count, listed, money
from league.services.changes import Log, change, must_run, must_score, snapshot
from league.services.money.checks import is_new_form
from league.services.pots.entries import (
    FOR_THE_SECRETARY,
    describe_entries,
    given_handicap,
    must_be_able_to_enter,
    pot_named,
    write_entries,
)


def close_entries(
    actor: Actor,
    night: LeagueNight,
    why: str = "",
    *,
    keep_those_away: bool | None = None,
    random: Random | None = None,
) -> list[str]:
    """Fix the handicaps and draw the brackets. Sent twice, it draws once. Returns what the clerk should be told.

    If anyone who entered is not bowling after all, `keep_those_away` has to say whether they stay in.
    """
    league = night.league
    must_score(actor, league)
    season = season_of(league)
    with change(actor, league, f"Closed the entries for week {night.week}", why, kind=Change.Kind.POTS) as log:
        if PotDraw.objects.filter(night=night).exists():
            return []
        pots = NightPots(season, night.week, pot_records(league, season.entries, night.week))
        if night.cancelled:
            raise Refused(f"Week {night.week} was canceled, so every entry is refunded.")
        if not pots.entrants:
            raise Refused("Nobody has entered yet.")
        has_begun = draw_needs_secretary(night, pots)
        if has_begun:
            _must_be_a_ruling(log, actor, night, "A game that counts in the brackets has begun.")
        # Once their games have begun, someone who has not turned up is a no-show, and cannot back out.
        may_withdraw = not has_a_score(league, pots, _games_of(pots.results))
        notes = _deal_with_those_away(log, night, pots, keep_those_away) if may_withdraw else []
        _fix_handicaps(log, night, pots)
        draw = log.save(PotDraw(night=night))
        for result in pots.results:
            if result.pot.is_brackets and result.stakes:
                _seat(log, draw, result.pot, random or Random())
        return notes


def draw_needs_secretary(night: LeagueNight, pots: NightPots) -> bool:
    return has_a_score(night.league, pots, _games_of([each for each in pots.results if each.pot.is_brackets]))


def reopen_entries(actor: Actor, night: LeagueNight, draw_id: int) -> None:
    """Throw the draw away, before any of its games has begun. `draw_id` names the one that the clerk saw."""
    league = night.league
    must_score(actor, league)
    pots = night_pots(league, night.week)
    with change(actor, league, f"Reopened the entries for week {night.week}", kind=Change.Kind.POTS) as log:
        draw = PotDraw.objects.filter(night=night).first()
        if draw is None:
            return
        if draw.pk != draw_id:
            raise Refused("Someone else has just made a new draw. Look at it before you reopen the entries.")
        if has_a_score(league, pots, _games_of(pots.results)):
            raise Refused(f"A game that counts has begun, so the entries cannot be reopened. {FOR_THE_SECRETARY}")
        log.delete_all(list(draw.seats.all()))
        log.delete(draw)


def draw_again(actor: Actor, night: LeagueNight, pot_name: str, why: str, form: uuid.UUID | None = None) -> None:
    """A new draw for one pot. Its handicaps stay. `form` names the form, so that one sent twice draws once."""
    league = night.league
    must_run(actor, league)
    pot = pot_named(night_pots(league, night.week), pot_name).pot
    with change(actor, league, "", why) as log:
        if not is_new_form(log, form, f"Drew {pot_name} again for week {night.week}"):
            return
        _must_be_a_ruling(log, actor, night)
        draw = PotDraw.objects.filter(night=night).first()
        if draw is None or not pot.is_brackets:
            raise Refused("Those brackets have not been drawn yet. Close the entries instead.")
        _unseat(log, draw, pot)
        _seat(log, draw, pot, Random())


def change_entries_late(
    actor: Actor,
    night: LeagueNight,
    pot_name: str,
    entry: Entry,
    entries: int,
    handicap: int | None,
    why: str,
    *,
    redraw: bool = False,
) -> list[str]:
    """The secretary's late entry or withdrawal. Without a `redraw`, it can take only seats that are empty."""
    league = night.league
    must_run(actor, league)
    season = season_of(league)
    with change(actor, league, "", why) as log:
        pots = NightPots(season, night.week, pot_records(league, season.entries, night.week))
        result = pot_named(pots, pot_name)
        _must_be_a_ruling(log, actor, night)
        stored = night.pot_entries.filter(pot=pot_name, entry=entry).first()
        before = stored.entries if stored else 0
        if entries > before:
            must_be_able_to_enter(league, pots, result, entry, entries)
        if entries == before and (handicap is None or stored is None or handicap == stored.handicap):
            return [f"{entry} already has {entries_in_words(entries)} in {pot_name}."]
        if entries and result.pot.handicap:
            handicap = _late_handicap(night, pots, entry, handicap)
        log.entry.what = f"Late: {describe_entries(night, pot_name, entry, entries, before)}"
        if entries == before:
            log.entry.what = f"Gave {entry} a handicap of {handicap} in {pot_name} in week {night.week}"
        _write_with_seats(log, night, result, entry, entries, handicap, redraw=redraw)
        return _cash_to_settle(result.pot, entry, entries - before)


def _write_with_seats(
    log: Log, night: LeagueNight, result: PotResult, entry: Entry, entries: int, handicap: int | None, *, redraw: bool
) -> None:
    draw = PotDraw.objects.filter(night=night).first()
    stored = night.pot_entries.filter(pot=result.pot.name, entry=entry).first()
    before = stored.entries if stored else 0
    if draw is None or not result.pot.is_brackets:
        write_entries(log, night, result, entry, entries, handicap)
    elif redraw:
        _unseat(log, draw, result.pot)
        write_entries(log, night, result, entry, entries, handicap)
        _seat(log, draw, result.pot, Random())
        log.entry.what += ", with a new draw"
    elif stored and entries <= before:
        _give_up_seats(log, result, stored, entries)
        write_entries(log, night, result, entry, entries, handicap)
    else:
        write_entries(log, night, result, entry, entries, handicap)
        _take_empty_seats(log, draw, result, entry, entries - before)


def _games_of(results: Sequence[PotResult]) -> list[int]:
    return [game for result in results if result.stakes for game in result.games]


def _must_be_a_ruling(log: Log, actor: Actor, night: LeagueNight, because: str = "") -> None:
    """It needs the secretary and a reason, and goes among the corrections in the history."""
    if not actor.runs(night.league) or not log.entry.why:
        raise Refused(f"{because} {FOR_THE_SECRETARY}".strip())
    log.entry.kind = Change.Kind.CORRECTION


def _deal_with_those_away(log: Log, night: LeagueNight, pots: NightPots, keep: bool | None) -> list[str]:
    away = [payout for payout in pots.payouts.values() if payout.entry_id in pots.entrants - pots.scores.bowlers]
    if not away or keep:
        return []
    if keep is None:
        names = listed(payout.name for payout in away)
        raise NeedsConfirmation(f"{names} entered, but {'is' if len(away) == 1 else 'are'} not bowling tonight.")
    log.delete_all(list(night.pot_entries.filter(entry__in=[payout.entry_id for payout in away])))
    log.entry.what += f", withdrawing {listed(payout.name for payout in away)}"
    refunds = listed(f"{money(payout.paid)} to {payout.name}" for payout in away)
    return [f"Give back {refunds}: {money(total(payout.paid for payout in away))} leaves the cash in hand."]


def _fix_handicaps(log: Log, night: LeagueNight, pots: NightPots) -> None:
    lacking = set()
    for row in night.pot_entries.order_by("pk"):
        before, result = snapshot(row), pot_named(pots, row.pot)
        if result.pot.handicap:
            row.handicap = result.handicap(row.entry_id)
            if row.handicap is None:
                lacking.add(pots.season.entries[row.entry_id].name)
            log.save(row, before=before)
    if lacking:
        raise Refused(
            f"The league has no handicap yet for {listed(sorted(lacking))}. "
            "Type one in the Hdcp column, or take them out of the handicap pots."
        )


def _late_handicap(night: LeagueNight, pots: NightPots, entry: Entry, typed: int | None) -> int:
    for handicap in (typed, given_handicap(night, entry), pots.scores.handicap(entry.pk)):
        if handicap is not None:
            return handicap
    raise Refused(f"The league has no handicap yet for {entry}. Type one, or choose a scratch pot.")


def _seat(log: Log, draw: PotDraw, pot: Pot, random: Random) -> None:
    rows = {row.entry_id: row for row in PotEntry.objects.filter(night=draw.night_id, pot=pot.name)}
    brackets = draw_brackets({entry_id: row.entries for entry_id, row in rows.items()}, random, byes=pot.byes)
    seats = []
    for number, bowlers in enumerate(brackets, 1):
        for seat, entry_id in enumerate(bowlers, 1):
            if entry_id:
                seats.append(BracketSeat(draw=draw, pot_entry=rows[entry_id], bracket=number, seat=seat))
    log.create_all(seats)


def _unseat(log: Log, draw: PotDraw, pot: Pot) -> None:
    log.delete_all(list(draw.seats.filter(pot_entry__pot=pot.name).order_by("pk")))


def _give_up_seats(log: Log, result: PotResult, stored: PotEntry, entries: int) -> None:
    """Seats beyond the entries that are left become empty, where a bracket may have an empty seat."""
    seats = list(stored.seats.order_by("-bracket"))
    full = {bracket.number for bracket in result.brackets if result.pot.byes and None not in bracket.seats}
    spare = max(len(seats) - entries, 0)
    leaving = [seat for seat in seats if seat.bracket in full][:spare]
    if len(leaving) < spare:
        raise Refused(f"{stored.entry} sits in {count(len(seats), 'bracket')}. To take them out, draw the pot again.")
    log.delete_all(leaving)


def _take_empty_seats(log: Log, draw: PotDraw, result: PotResult, entry: Entry, wanted: int) -> None:
    row = PotEntry.objects.get(night=draw.night_id, pot=result.pot.name, entry=entry)
    with_room = [bracket for bracket in result.brackets if None in bracket.seats and entry.pk not in bracket.seats]
    if len(with_room) < wanted:
        room = count(len(with_room), "empty seat") if with_room else "no empty seat"
        raise Refused(f"The brackets have {room} for {entry}. To seat more, draw the pot again.")
    for bracket in with_room[:wanted]:
        log.save(BracketSeat(draw=draw, pot_entry=row, bracket=bracket.number, seat=bracket.seats.index(None) + 1))


def _cash_to_settle(pot: Pot, entry: Entry, more: int) -> list[str]:
    if more > 0:
        return [f"Take {money(pot.entry * more)} from {entry}."]
    return [f"Give {money(pot.entry * -more)} back to {entry}."] if more else []
