"""Two leagues with something on every page, the address of every route for each, and visitors to send there."""

import re
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.db.models import CharField, Value
from django.db.models.functions import Cast, Concat
from django.http import HttpResponseBase
from django.test import Client

from league.backups import folder as backups
from league.demo.pots import enter_and_draw
from league.exchange import uploads
from league.exchange.kinds import SPREADSHEETS
from league.exchange.reading.sources import File
from league.exchange.standing_sheet.source import sheet_text
from league.models import Award, Bowler, CashLine, Change, Game, League, Match, Role, User
from league.models.notices import Notice
from league.queries.access import COMMAND_LINE, Actor
from league.queries.clock import today
from league.queries.money.books import MONEY_REPORTS
from league.rules.entry.cells import write_cell
from league.rules.entry.cursor import Spot
from league.rules.facts import GameFact
from league.services.changes import renew_stamp
from league.services.desk import match_day, scores
from league.services.desk.open_play import start_open_play
from league.services.house import cards
from league.services.house.awards import save_award
from league.services.money import cashbook, charges, payments
from league.services.office import notices, rulings
from league.views.desk.actions import ACTIONS
from tests.access.routes import DESK, LANE, MANAGER, OTHER, SECRETARY, routes
from tests.desk import Screen, next_ball_form
from tests.exchange.standing_sheet.sheets import Sheet
from tests.leagues import league_files, make_league, match_of
from tests.pages import mid_season

MARKUP = "\"'><script>"  # in every text that anyone types
ZEBRA = "zebra"  # in the address and every name of the league under test
MONEY = "71.17"  # each of its prizes, its lineage and a payment
PRIVATE = "5550199"  # in its bowlers' contact details and member IDs

_WRITE = re.compile(r"\s*(INSERT|UPDATE|DELETE)\b(?! (INTO |FROM )?\"(django_session|axes_))", re.IGNORECASE)
_PARAMETER = re.compile(r"\^?\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def furnished(slug, secretary, **options):
    """Weeks 1 and 2 are final, week 3 is under way tonight, and week 4 is to come."""
    prizes = {"places": [MONEY], "per_point": MONEY, "bowlers": {"average": [MONEY]}}
    money = {"fees": {"lineage": MONEY}, "prizes": prizes} if slug == ZEBRA else {"fees": {"lineage": "9.00"}}
    money["pots"] = [
        {"name": f"Brackets{MARKUP}", "kind": "brackets", "entry": "5.00", "prizes": ["25.00", "10.00"]},
        {"name": f"High{MARKUP}", "kind": "high-game", "entry": MONEY if slug == ZEBRA else "3.00"},
        {"name": f"Strike{MARKUP}", "kind": "jackpot"},
    ]
    league, mark = make_league(slug, **mid_season(2, name=slug + MARKUP, **money, **options)), slug + MARKUP
    people = Bowler.objects.filter(entries__league=league)
    for rows in (league.teams, league.entries, people):
        rows.update(name=Concat("name", Value(f" {mark}")))
    league.entries.update(division=mark)
    if slug == ZEBRA:
        private = PRIVATE + MARKUP
        member_id = Concat(Cast("pk", CharField()), Value(private))
        people.update(email=f"{PRIVATE}@example.com", phone=private, member_id=member_id)
    renew_stamp(league)
    league.secretaries.add(secretary)

    actor, bowler, tonight = Actor.of(secretary), league.entries.first(), match_of(league, 3)
    scores.set_game(actor, match_of(league, 1), 0, Spot(1, 1), GameFact(total=300), why=mark)
    rulings.rerate(actor, bowler, 180, 2, why=mark)
    rulings.adjust(actor, league.teams.first(), 1, Decimal(1), Decimal(0), mark, mark)
    payments.set_envelope(actor, tonight.night, bowler, league.rules.weekly_fee, Decimal(0))
    charges.add_charge(actor, league, [bowler], today(), Decimal(3), mark)
    cashbook.save_cash_line(actor, CashLine(league=league, date=today(), amount=Decimal(5), reason=mark))
    notices.save_notice(actor, Notice(league=league), mark, today())
    notices.save_handbook(actor, league, officers=mark, by_laws=mark)
    cards.certify(actor, league, {"number": mark, "secretary": mark, "card_fee": Decimal(20)})
    enter_and_draw(league, 3, lambda: 1)
    match_day.issue_link(actor, tonight)
    assert Screen(tonight, actor).type("7") is None
    return League.objects.get(pk=league.pk)


class Centre:
    def __init__(self, hidden=False):
        roles = {DESK: Role.DESK, OTHER: Role.SECRETARY, SECRETARY: Role.SECRETARY, MANAGER: Role.MANAGER}
        self.accounts = {name: User.objects.create_user(name + MARKUP, role=role) for name, role in roles.items()}
        self.other = furnished("otter", self.accounts[OTHER])
        self.league = furnished(ZEBRA, self.accounts[SECRETARY], hidden=hidden)
        self.other.entries.filter(name__startswith="Bowler 2B").update(bowler=self._shared_person())
        renew_stamp(self.other)
        self.notice = notices.save_notice(COMMAND_LINE, Notice(), f"Closed on Monday {MARKUP}", today())
        save_award(COMMAND_LINE, Award(), {"name": f"150 {MARKUP}", "threshold": 150})
        self.award = Award.objects.get()
        self.open_play = start_open_play(COMMAND_LINE, 6, [f"Walk-in {MARKUP}"])
        match_day.issue_link(COMMAND_LINE, self.open_play)
        settings.BACKUPS.mkdir(exist_ok=True)
        self.backup = settings.BACKUPS / backups.file_name("daily")
        self.backup.write_text(f"{ZEBRA} {MONEY} {PRIVATE}")

    def _shared_person(self):
        """One bowler is in both leagues, so their own details are both secretaries' to see."""
        person = Bowler.objects.create(name=f"Bowler 2B {MARKUP}")
        self.league.entries.filter(name__startswith="Bowler 2B").update(bowler=person)
        renew_stamp(self.league)
        return person

    def addresses(self, visitor, league=None, slug=None):
        """Each route's name and its address for a league. Only the lane's phone has the right link."""
        league = league or self.league
        bowler, tonight = league.entries.first(), match_of(league, 3)
        rows = {
            "/house/awards/": self.award.pk,
            "/centre/notices/": self.notice.pk,
            "/notices/": Notice.objects.get(league=league).pk,
            "/league/league/": league.pk,
            "/league/bowler/": bowler.bowler_id,
            "/league/team/": league.teams.first().pk,
            "/league/leaguenight/": tonight.night_id,
            "/league/match/": tonight.pk,
            "/league/game/": Game.objects.filter(series__entry=bowler).first().pk,
            "/league/change/": league.changes.first().pk,
            "/league/user/": self.accounts[DESK].pk,
            "/bowlers/": bowler.pk,
            "/re-ratings/": bowler.rerates.get().pk,
            "/adjustments/": league.teams.first().adjustments.get().pk,
        }
        correction = league.changes.filter(kind=Change.Kind.CORRECTION).earliest("pk")
        values = {"slug": slug or league.slug, "week": 3, "number": 1, "lane": 1, "segment": 1, "group": "handicap"}
        values |= {"entry_id": bowler.pk, "change_id": correction.pk, "payment_id": league.payments.get().pk}
        values |= {"bowler_id": bowler.bowler_id, "size": 192, "draw_id": 0, "preset": "high-series"}
        values |= {"token": "guess", "app_label": "league", "content_type_id": 1, "anything": "1/1/", "url": "nowhere/"}
        matches = dict.fromkeys(("again", "finish", "people"), Match.objects.get(pk=self.open_play.pk))
        matches["reopen"] = matches["late-balls"] = match_of(league, 1)
        wrong_link = match_of(self.other if league == self.league else self.league, 3).link_key
        uploader = Actor.of(self.accounts[visitor]) if visitor in self.accounts else COMMAND_LINE
        sent = _sent_files(tonight)

        def seat(match):
            return {"match_id": match.pk, "key": (match.link_key if visitor == LANE else "") or wrong_link}

        def own_values(name):
            if name in sent:
                return [{"kind": "roster", "token": uploads.hold(uploader, sent[name])}]
            return {
                "import": [{"kind": kind} for kind in SPREADSHEETS],
                "money-report": [{"name": report} for report in MONEY_REPORTS],
                "money-account": [{"key": f"bowler-{bowler.pk}"}],
                "overhead": [{"lane": 1}, {"lane": 5}],
                "house-undo-award": [{"change_id": Change.objects.get(kind=Change.Kind.AWARDS).pk}],
                "help-page": [{"name": "guide/the-desk"}],
                "backup": [{"name": self.backup.name}],
                "open-play-result": [seat(matches["again"])],
            }.get(name, [{}])

        def variants(name):
            if name.endswith("-action"):
                return [(f"{name}:{each}", {"action": each} | seat(matches.get(each, tonight))) for each in ACTIONS]
            return [(name, seat(tonight) | each) for each in own_values(name)]

        found = (
            (each, _filled(pattern, rows, values, own) + _query(each))
            for name, pattern in routes()
            for each, own in variants(name)
        )
        return list(dict.fromkeys(found))

    def form_for(self, name):
        """What a POST carries: enough to write at once, where a route does, and otherwise to reach its preview."""
        payer = f"bowler-{self.league.entries.first().pk}"
        if name.endswith("-keys"):
            return next_ball_form(match_of(self.league, 3))
        return {
            "match-recap": {"at": "0.3.1", "text": "200", "was": write_cell(GameFact()), "sure": "yes"},
            "desk-payments": {"payer": payer, "amount": "1", "was": MONEY},
            "desk-pots": {"cell": f"{self.league.entries.first().pk}-handicap", "text": "1"},
            "desk-pot-payouts": {"cell": f"{self.league.entries.first().pk}-handed", "text": "1", "sure": "yes"},
            "open-play": {"lane": 9, "names": MARKUP},
            "money-account": {"date": "2026-09-01", "amount": "1", "token": "once"},
        }.get(name, {"post": "yes", "name": MARKUP, "why": MARKUP, "week": 4, "average": 170})


def _sent_files(match):
    """By the route that reviews them, files that someone has just sent."""
    files = league_files("new", name=MARKUP, bowlers=[{"bowler": f"New {MARKUP}", "team": 1, "position": 1}])
    sheet = sheet_text(File(MARKUP, Sheet().text().replace("Pin Pals", f"Pals{MARKUP}").encode()))
    games = f"Lane,Position,Bowler,Game,Score\n{match.lane},3,New {MARKUP},1,150\n"
    return {
        "import-review": File(MARKUP, files["bowlers.csv"]),
        "import-league-review": files,
        "move-in-start": sheet,
        "move-in-review": sheet,
        "desk-lanes-review": File(MARKUP, games.encode()),
    }


def _query(name):
    if name == "office-snow-notice":
        return "?week=4&lost=2026-09-01"
    if name.endswith(("autocomplete", "suggestions")):
        return "?app_label=league&model_name=entry&field_name=bowler"
    if "-action:" in name and not name.endswith(("again", "finish")):
        return "?at=0.2.2"  # a game in progress
    return "?q=bowler" if name in ("search", "known-people") else ""


class Answer(NamedTuple):
    response: HttpResponseBase
    text: str
    writes: list[str]  # every statement that tried to change anything but a session

    @property
    def refused(self):
        """The admin site's own refusal, of a row that is not the visitor's, is to go back to its first page."""
        to, path = self.response.get("Location", ""), self.response.wsgi_request.path
        sent_back = to == "/admin/" and path.endswith(("/history/", "/change/", "/delete/", "/logout/"))
        return self.response.status_code in (403, 404) or "/login/?next=" in to or sent_back


class Visitor:
    def __init__(self, centre, name, **options):
        self.client = Client(**options)
        if name in centre.accounts:
            self.client.force_login(centre.accounts[name])
        self.cookies = {name: cookie.value for name, cookie in self.client.cookies.items()}

    def ask(self, method, address, form=None, **options):
        """Whatever the request did is then taken back, so each one finds the same centre."""
        writes = []

        def note(execute, sql, *rest):
            if _WRITE.match(sql):
                writes.append(sql)
            return execute(sql, *rest)

        self.client.cookies.clear()
        self.client.cookies.load(self.cookies)
        with transaction.atomic():
            with connection.execute_wrapper(note):
                if method == "POST":
                    response = self.client.post(address, form, **options)
                else:
                    response = self.client.generic(method, address, **options)
                text = response.getvalue().decode(errors="replace")
            transaction.set_rollback(True)
        return Answer(response, text, writes)


def _filled(pattern, rows, values, own):
    """The address for a route's pattern. `rows` says which row an id means, by a part of the pattern."""
    row = next((pk for part, pk in rows.items() if part in pattern), 1)
    known = values | dict.fromkeys(("pk", "id", "object_id"), row) | own
    return _PARAMETER.sub(lambda found: str(known[found[1] or found[2]]), pattern).removesuffix("$")
