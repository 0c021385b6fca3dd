"""What a change does to the pots, for its preview."""

from collections.abc import Iterator, Mapping

from league.rules.pots.nights import NightPots, Payout
from league.rules.pots.records import NightRecords
from league.rules.season.results import Season
from league.rules.words import money

Records = Mapping[int, NightRecords]


def payout_changes(old: Season, before: Records, new: Season, after: Records) -> Iterator[tuple[str, str, str]]:
    """Each bowler's night that comes to another amount: what it is, and how it stood before and after."""
    for week in sorted(before.keys() | after.keys()):
        if week not in old.nights or week not in new.nights:
            continue
        same_setting = old.rules == new.rules and old.nights[week] == new.nights[week]
        if same_setting and old.by_week[week] == new.by_week[week] and before.get(week) == after.get(week):
            continue
        was, now = NightPots(old, week, before).payouts, NightPots(new, week, after).payouts
        for entry_id, payout in (was | now).items():
            said_before, said_after = _in_words(was.get(entry_id)), _in_words(now.get(entry_id))
            if said_before != said_after:
                yield f"Week {week}, {payout.name}", said_before, said_after


def _in_words(payout: Payout | None) -> str:
    if payout is None or not (payout.due or payout.handed_over):
        return "nothing due"
    if payout.discrepancy:
        return f"{money(payout.due)} due: {payout.discrepancy}"
    return f"{money(payout.due)} due, {'paid' if payout.handed_over else 'not paid yet'}"
