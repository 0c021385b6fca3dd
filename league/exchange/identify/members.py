"""Who each line of a roster is, by member ID, by an export's id or by name.

An ID links a bowler to the person whom other leagues know. It never shows this league that person's name or contact
details, and never changes them.
"""

from django.db.models import Q

from league.exchange.findings import About
from league.exchange.identify.people import enter, entries_called, known_bowler, may_be_new, suspects
from league.exchange.identify.teams import teams_called
from league.exchange.job import ImportJob
from league.exchange.questions import Question
from league.exchange.reading.fields import quoted
from league.exchange.records import RosterRecord
from league.models import Bowler, Entry
from league.rules.names import near_names, usual_name
from league.services.office.contacts import record_contact


def identify(job: ImportJob, records: list[RosterRecord]) -> dict[RosterRecord, Entry]:
    """Each bowler's entry in the league, new or not, with their contact details stored. One in doubt is left out."""
    members = Members(job, records)
    entries = {}
    for record in records:
        entry = members.entry_for(record) if record.name and not record.stands_for else None
        if entry:
            entries[record] = entry
    return entries


class Members:
    """Everyone whom a roster's IDs could mean, and the records that have been seen so far."""

    def __init__(self, job: ImportJob, records: list[RosterRecord]) -> None:
        self.job = job
        self.listed = {entry.name for record in records for entry in entries_called(job, record.name)}
        self.seen: dict[object, RosterRecord] = {}  # by ID, by person, and by the league's spelling of a name

        uids = [record.uid for record in records if record.uid]
        member_ids = [record.contact["member_id"] for record in records if "member_id" in record.contact]
        self.people: dict[object, Bowler] = {}  # by either kind of ID
        for person in Bowler.objects.filter(Q(uid__in=uids) | Q(member_id__in=member_ids)):
            self.people |= dict.fromkeys(filter(None, [person.uid, person.member_id]), person)
        self.holders: dict[object, Entry] = {}  # the league's own bowlers, by either kind of ID and by person
        for entry in job.entries.values():
            ids = [entry.bowler.uid, entry.contact["member_id"], entry.bowler]
            self.holders |= dict.fromkeys(filter(None, ids), entry)

    def person_for(self, record: RosterRecord) -> Bowler | None:
        """Whoever has one of the record's IDs, in any league."""
        return self.people.get(record.uid) or self.people.get(record.contact.get("member_id"))

    def is_repeat(self, record: RosterRecord, name: str | None) -> bool:
        """Whether an earlier record is the same bowler, which is a problem. `name` is the league's spelling."""
        for identity in filter(None, [*_ids(record), self.person_for(record), name]):
            first = self.seen.setdefault(identity, record)
            if first is not record:
                again = f"{record.name} is the bowler of row {first.source.number} again, by name or by ID."
                record.source.refuse("bowler", f"{again} For a namesake, add Jr., Sr. or an initial.")
                return True
        return False

    def add(self, record: RosterRecord, name: str, person: Bowler | None) -> Entry:
        """Enter a bowler who is new to the league: that person, or else someone new to the center."""
        job = self.job
        entry = enter(job, name, record.source.where("bowler"), person)
        record.source.read_as["bowler"] = f"{entry} (new)"
        if person is None:
            job.update(entry.bowler, name=record.person or entry.name)
            if record.uid and record.uid not in self.people:
                job.update(entry.bowler, uid=record.uid)
        if person or record.contact.get("member_id") in self.people:  # only one person's record can hold an ID
            job.update(entry, own_contact=True, **record.contact)
        else:
            job.update(entry.bowler, **record.contact)
        return entry

    def entry_for(self, record: RosterRecord) -> Entry | None:
        named = None
        if entries_called(self.job, record.name):
            named = known_bowler(self.job, record.source, record.name)
            if named is None:
                return None
        if self.is_repeat(record, named.name if named else None):
            return None
        person = self.person_for(record)
        holder = next((self.holders[each] for each in (*_ids(record), person) if each in self.holders), None)
        if holder and not self._settle_holder(record, named, holder):
            return None
        entry = holder or named
        entry = self._update(record, entry, None if holder else person) if entry else self._new(record, person)
        if entry is None or self.is_repeat(record, entry.name):
            return None
        return entry

    def _settle_holder(self, record: RosterRecord, named: Entry | None, holder: Entry) -> bool:
        """Whether the name fits the bowler of this league who has the record's ID. If not, that is asked or refused."""
        if named is holder or (named is None and is_alike(record, holder.name)):
            return True
        if named or may_be_new(self.job, record.source, record.name, [holder.name]):
            record.source.refuse(id_column(record), f"{holder} has that ID in this league. Correct it, or empty it.")
        return False

    def _update(self, record: RosterRecord, entry: Entry, elsewhere: Bowler | None) -> Entry | None:
        """Store the details of one of the league's bowlers. `elsewhere` is someone else who has the record's ID."""
        if elsewhere and is_alike(record, elsewhere.name):
            record.source.note(About.LOOK, f"{entry} may also be in another league. A manager can merge them.")
        elif elsewhere and not self._settle_unlike_id(record):
            return None
        if record_contact(self.job.log, entry, record.contact):
            self.job.note(About.BOWLERS, f"{entry}: member ID or contact details", changed="contact")
        return entry

    def _new(self, record: RosterRecord, person: Bowler | None) -> Entry | None:
        job = self.job
        teams = teams_called(job, record.team.text) if record.team and not record.is_substitute else []
        unlisted = [name for name in suspects(job, record.name, teams, self.listed) if name not in self.listed]
        if not may_be_new(job, record.source, record.name, unlisted):
            return None
        if person and not is_alike(record, person.name):
            if not self._settle_unlike_id(record):
                return None
            person = None
        return self.add(record, usual_name(record.name), person)

    def _settle_unlike_id(self, record: RosterRecord) -> bool:
        """Ask about an ID that is on record under an unlike name, without saying whose. Returns whether to go on.

        Neither answer links the two, since a linked bowler's public page names their other leagues.
        """
        keep = "It is right. Keep it for this league: a manager can merge the two records"
        text = f"{about_unlike_id(record)} Is it the right ID for {record.name}?"
        question = Question(f"id:{record.name}", text, {"keep": keep, "drop": "Leave it out"})
        answer = record.source.ask(question, id_column(record))
        if answer == "drop":
            record.contact.pop("member_id", None)
        return answer is not None


def _ids(record: RosterRecord) -> list[object]:
    return [record.uid, record.contact.get("member_id")]


def is_alike(record: RosterRecord, known_name: str) -> bool:
    return any(near_names(name, [known_name]) for name in (record.name, record.person) if name)


def id_column(record: RosterRecord) -> str:
    return "member_id" if "member_id" in record.contact else "uid"


def about_unlike_id(record: RosterRecord) -> str:
    given = record.contact.get("member_id") or str(record.uid)
    return f"{quoted(given)} is already on record here under a name unlike {record.name}."
