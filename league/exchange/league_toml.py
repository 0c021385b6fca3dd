"""league.toml: a league's name, rules and notices."""

import datetime
import re
import tomllib
from collections.abc import Iterator
from typing import Any

import tomli_w
from dateutil import parser

from league.exchange.reading.fields import tidy
from league.exchange.reading.sources import File, text_of
from league.models import League
from league.models.notices import LONGEST_BY_LAWS, LONGEST_NOTICE, LONGEST_OFFICERS, Handbook, Notice
from league.queries.public.notices import handbook_of
from league.rules.plain_text import notice_text, paragraphs
from league.rules.refusal import Refused
from league.rules.season.carried_in import Figures, MoveRuling
from league.rules.settings import SETTINGS, Rules
from league.rules.week_rules import dotted
from league.rules.words import listed

FORMAT = 1
_LONGEST = 500_000
_NOTICE_KEYS = {"officers", "by_laws", "notices"}
_EXAMPLE = 'Write each as [[notices]], with text = "No bowling next week" and last_day = 2026-12-24.'
_KEYS = {setting.key for setting in SETTINGS.values()} | _NOTICE_KEYS | {"move_rulings"}


def write_toml(league: League) -> str:
    tables: dict[str, Any] = {
        "format": FORMAT,
        "name": tidy(league.name),
        "slug": league.slug,
        "start_time": league.start_time,
        "hidden": league.hidden,
    }
    if_used: dict[str, Any] = {"youth": league.youth, "last_season": league.last_season and league.last_season.slug}
    if_used["move_rulings"] = dict(sorted(league.move_rulings.items()))
    tables |= _used(if_used)
    settings = league.rules.write()
    blocks = [_nested(block) for block in settings.pop("weeks")]
    handbook = handbook_of(league)
    notices = list(league.notices.order_by("pk").values("text", "last_day"))
    tables |= _nested(settings)
    tables |= _used({"weeks": blocks, "officers": handbook.officers, "by_laws": handbook.by_laws, "notices": notices})
    return tomli_w.dumps(tables, multiline_strings=True)


def _used(values: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value}


def _nested(values: dict[str, Any]) -> dict[str, Any]:
    """Dotted keys as tables."""
    tables: dict[str, Any] = {}
    for key, value in values.items():
        *path, last = key.split(".")
        table = tables
        for name in path:
            table = table.setdefault(name, {})
        table[last] = value
    return tables


def read_toml(file: File, slug: str = "", name: str = "") -> League:
    """The league that the file describes, not saved yet. `slug` and `name` take the place of its own."""
    values = {key: value for key, value in _parse(file).items() if key not in _NOTICE_KEYS}
    values |= _used({"slug": slug, "name": name})
    problems = [f"{key} is missing." for key in ("name", "slug", "team_size") if values.get(key, "") == ""]
    league = League(name=tidy(str(values.pop("name", ""))), slug=str(values.pop("slug", "")))
    league.hidden = values.pop("hidden", False)
    league.youth = values.pop("youth", False)
    league.move_rulings = values.pop("move_rulings", {})
    league.last_season = League.objects.filter(slug=tidy(str(values.pop("last_season", "")))).first()
    problems += _problems_with(league)
    try:
        league.start_time = _time(str(values.pop("start_time", league.start_time)))
    except (ValueError, OverflowError):
        problems.append('start_time must be a time such as "19:00".')
    try:
        league.settings = Rules.read(values).write()
    except Refused as refusal:
        problems += refusal.problems
    if problems:
        raise Refused(*(f"{file.name}: {problem}" for problem in problems))
    return league


def read_notices(file: File, league: League) -> list[Handbook | Notice]:
    """The league's notices, by-laws and officers, not saved yet."""
    values = _parse(file)
    tables = values.get("notices", [])
    try:
        officers = _text("officers", values.get("officers", ""), LONGEST_OFFICERS)
        by_laws = _text("by_laws", values.get("by_laws", ""), LONGEST_BY_LAWS)
        if not isinstance(tables, list):
            raise Refused(f"notices must be a list. {_EXAMPLE}")
        rows: list[Handbook | Notice] = [_notice(table, league) for table in tables]
    except Refused as refusal:
        raise Refused(f"{file.name}: {refusal}") from None
    if officers or by_laws:
        rows.append(Handbook(league=league, officers=officers, by_laws=by_laws))
    return rows


def _text(key: str, value: object, longest: int) -> str:
    if not isinstance(value, str):
        raise Refused(f"{key} must be text, in quotation marks.")
    text = paragraphs(value)
    if len(text) > longest:
        raise Refused(f"{key} can be at most {longest:,} characters.")
    return text


def _notice(table: object, league: League) -> Notice:
    values = {key.lower(): value for key, value in table.items()} if isinstance(table, dict) else {}
    if values.keys() != {"text", "last_day"}:
        raise Refused(f"a notice has a text and a last_day, and nothing else. {_EXAMPLE}")
    text = notice_text(_text("a notice's text", values["text"], LONGEST_NOTICE))
    if not text:
        raise Refused("a notice's text is empty.")
    try:
        last_day = datetime.date.fromisoformat(str(values["last_day"]))
    except ValueError:
        raise Refused("a notice's last_day must be a date such as 2026-12-24.") from None
    return Notice(league=league, text=text, last_day=last_day)


def _parse(file: File) -> dict[str, Any]:
    """The file's values by their dotted keys, such as handicap.percent."""
    if len(file.content) > _LONGEST:
        raise Refused(f"{file.name} is too large to be a league’s rules: {_LONGEST // 1000} kB at most.")
    text = re.sub(r"\r\n?", "\n", text_of(file)).replace("\xa0", " ")
    try:
        values = dict(dotted(tomllib.loads(text), _KEYS))
    except (ValueError, RecursionError) as error:
        raise Refused(f'{file.name} cannot be read: {error}. Write each setting as name = "Tuesday Mixed".') from None
    version = values.pop("format", FORMAT)
    if str(version) != str(FORMAT):
        raise Refused(f"{file.name} is in format {version}, and this version of Scoresheet reads format {FORMAT}.")
    return values


def _problems_with(league: League) -> Iterator[str]:
    if len(league.name) > 100:
        yield "name can be at most 100 characters."
    if not re.fullmatch(r"[-\w]{0,60}", league.slug, re.ASCII):
        yield "slug must be up to 60 letters, digits and hyphens, such as tuesday-mixed."
    for flag in ("hidden", "youth"):
        if not isinstance(getattr(league, flag), bool):
            yield f"{flag} must be true or false."
    rulings = league.move_rulings
    are_known = isinstance(rulings, dict) and all(ruling in list(MoveRuling) for ruling in rulings.values())
    if not (are_known and rulings.keys() <= set(Figures)):
        yield f'move_rulings takes lines such as games = "from the move", or "complete", for {listed(Figures)}.'


def _time(text: str) -> datetime.time:
    if not re.fullmatch(r"(?i)\d\d?(:\d\d(:[\d.]+)?( ?[ap]m)?| ?[ap]m)", text):
        raise ValueError(text)
    return parser.parse(text).time()
