"""A league's rules. One declaration each drives league.toml, the rules form and the plain sentences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from typing import Any, Self

from league.rules.refusal import Refused
from league.rules.values import Choice, Divisions, Flag, Money, Percent, Points, Several, Value, Whole

MAX_TEAMS, MAX_BOWLERS, MAX_WEEKS, MAX_LANE = 100, 2000, 60, 200

PRIZE_LISTS = {
    "average": "High average",
    "scratch_series": "High scratch series",
    "scratch_game": "High scratch game",
    "handicap_series": "High handicap series",
    "handicap_game": "High handicap game",
}


@dataclass(frozen=True)
class Setting:
    key: str  # dotted, as in league.toml
    value: Value
    default: Any  # as in league.toml; None when the setting may be left unset
    label: str
    says: str  # a sentence around {}; for a flag, "when on|when off"
    help: str
    applies: Callable[["Rules"], object]

    def sentence(self, value: Any) -> str:
        if isinstance(value, bool):
            return self.says.split("|")[0 if value else 1]
        return "" if value in (None, (), {}) else self.says.format(self.value.say(value))


def _rule(
    key: str,
    value: Value,
    default: Any,
    label: str,
    says: str,
    help: str = "",
    applies: Callable[["Rules"], object] = lambda rules: True,
) -> Any:
    return field(
        default_factory=lambda: None if default is None else value.read(default),
        metadata={"setting": Setting(key, value, default, label, says, help, applies)},
    )


def _handicapped(rules: "Rules") -> bool:
    return rules.handicap_method != "none"


def _list_money(who: str, name: str) -> Any:
    title = f"{PRIZE_LISTS[name]}, {who}"
    return _rule(f"prizes.{who}.{name}", Several(Money()), [], title, title + ": {}.", "From first down: 30.00, 20.00")


_SCORE = Whole(0, 300)


# fmt: off
@dataclass(frozen=True)
class Rules:
    team_size: int = _rule("team_size", Whole(1, 10), 4, "Bowlers on a team", "A lineup has {} places.")
    games_per_night: int = _rule("games_per_night", Whole(1, 12), 3, "Games a night", "Games in a series: {}.")
    scoring: str = _rule(
        "scoring",
        Choice({"traditional": "traditional", "current-frame": "current-frame (a strike is 30)",
                "no-tap-9": "nine-pin no-tap", "no-tap-8": "eight-pin no-tap"}),
        "traditional", "Scoring", "Scoring is {}.")

    entering_games: int = _rule(
        "average.entering_games", Whole(0, 200), 3, "Games on the entering average",
        "An entering average stands until the bowler's game count reaches {}.",
        "With 9, last season's average is used for the first three nights of three games.")
    max_drop: int | None = _rule(
        "average.max_drop", _SCORE, None, "Most an average may drop",
        "An average never counts as more than {} below the entering average.",
        "With 10, a bowler who entered at 180 is never below 170. Leave empty for no limit.")

    handicap_method: str = _rule(
        "handicap.method",
        Choice({"individual": "the sum of its bowlers' handicaps", "team": "worked out from the team average",
                "difference": "a share of the difference in team averages, for the lower team",
                "none": "nothing: this is a scratch league"}),
        "individual", "Team handicap", "A team's handicap is {}.")
    handicap_base: int = _rule(
        "handicap.base", _SCORE, 220, "Base", "The handicap base is {}.", "The 220 in “90% of 220”.", _handicapped)
    handicap_percent: Fraction = _rule(
        "handicap.percent", Percent(), 90, "Percent", "Handicap is {} of the difference, with the fraction dropped.",
        "Such as 90, or a fraction such as 2/3.", _handicapped)
    handicap_negative: bool = _rule(
        "handicap.negative", Flag(), False, "Negative handicaps",
        "An average above the base gives pins back.|An average above the base gets 0.",
        "On 90% of 200, a 210 average would get -9.", _handicapped)
    handicap_maximum: int | None = _rule(
        "handicap.maximum", _SCORE, None, "Highest handicap", "No bowler's handicap is above {}.",
        "Leave empty for no limit.", _handicapped)
    divisions: Mapping[str, Mapping[str, Any]] = _rule(
        "handicap.divisions", Divisions({"base": _SCORE, "percent": Percent(), "maximum": _SCORE}), {},
        "Divisions with their own handicap", "Divisions with their own handicap: {}.", "", _handicapped)

    absent_deduction: int = _rule(
        "absent.deduction", _SCORE, 10, "Pins off for an absentee", "An absentee scores their average less {}.",
        "With 10, an absent 150 bowler scores 140.")
    no_average_score: int = _rule(
        "absent.no_average_score", _SCORE, 120, "Absentee with no average", "An absentee with no average scores {}.")
    no_average_handicap: bool = _rule(
        "absent.no_average_handicap", Flag(), True, "Handicap on that score",
        "That score gets handicap.|That score gets no handicap.", "", _handicapped)
    vacancy_score: int = _rule("vacancy.score", _SCORE, 120, "Vacancy score", "A vacant place scores {}.")
    vacancy_handicap: bool = _rule(
        "vacancy.handicap", Flag(), True, "Handicap for a vacancy",
        "A vacancy gets handicap.|A vacancy gets no handicap.", "", _handicapped)

    legal_lineup: int | None = _rule(
        "forfeit.legal_lineup", Whole(0, 10), None, "Legal lineup",
        "A team forfeits a game unless {} of its bowlers start it.", "Leave empty for half the team, rounded up.")
    forfeit_deduction: int = _rule(
        "forfeit.deduction", _SCORE, 10, "Pins off the target, each bowler",
        "A target is the average less {} for each bowler.",
        "With 10, a team of four that averages 640 needs 600 to earn a point.")
    forfeit_points: str = _rule(
        "forfeit.points", Choice({"earn": "earned by reaching the target", "award": "simply won"}), "earn",
        "Points against a forfeit", "Against a forfeit, points are {}.")
    bye_points: str = _rule(
        "bye.points", Choice({"earn": "earned by reaching the target", "award": "simply won", "none": "not on offer"}),
        "earn", "Points against a bye", "Against a bye, points are {}.")

    team_game: Decimal = _rule(
        "points.team_game", Points(), 1, "Points for a team game", "Points for each team game: {}.", "Halves allowed.")
    team_series: Decimal = _rule(
        "points.team_series", Points(), 1, "Points for the team series", "Points for the team series: {}.")
    bowler_game: Decimal = _rule(
        "points.bowler_game", Points(), 0, "Points for a bowler's game",
        "Points for each game against the opposite bowler: {}.", "For match-point leagues.",
        lambda rules: rules.bowler_game)
    bowler_series: Decimal = _rule(
        "points.bowler_series", Points(), 0, "Points for a bowler's series",
        "Points for the series against the opposite bowler: {}.", "", lambda rules: rules.bowler_series)
    versus_absent: str = _rule(
        "points.versus_absent", Choice({"target": "their own target", "score": "the absentee's score"}), "target",
        "Facing an absentee, bowl against", "A bowler who faces an absentee or vacancy bowls against {}.", "",
        lambda rules: rules.has_bowler_points)

    rank_by: str = _rule(
        "standings.rank_by", Choice({"points": "points won", "percentage": "percentage won"}), "points",
        "Rank teams by", "Teams are ranked by {}, then by pins with handicap.")
    segment_starts: tuple[int, ...] = _rule(
        "standings.segment_starts", Several(Whole(2, MAX_WEEKS)), [], "Weeks that start a new segment",
        "Points start again in week {}.", "17 splits a 32-week season into halves. Leave empty for one race.")

    lineage: Decimal = _rule(
        "fees.lineage", Money(), "0.00", "Lineage", "Lineage is {} a week.", "What the centre gets for each bowler.")
    prize_fund: Decimal = _rule("fees.prize_fund", Money(), "0.00", "Prize fund", "The prize fund gets {} a week.")
    expenses: Decimal = _rule("fees.expenses", Money(), "0.00", "Expenses", "Expenses are {} a week.")
    substitute_pays: bool = _rule(
        "fees.substitute_pays", Flag(), False, "Substitutes pay",
        "A substitute pays for the night.|The member replaced pays for a substitute.")
    vacancy_charged: bool = _rule(
        "fees.vacancy_charged", Flag(), False, "Teams pay for a vacancy",
        "A team pays for a vacant place.|A vacant place costs nothing.")

    prize_minimum: Fraction = _rule(
        "prizes.minimum_share", Percent(), "2/3", "Share of games needed for a prize",
        "A bowler needs {} of the season's games for a prize.", "Such as 2/3 or 50.")
    prize_order: tuple[str, ...] = _rule(
        "prizes.one_each_order", Several(Choice({key: title.lower() for key, title in PRIZE_LISTS.items()})), [],
        "One prize each, in this order", "Nobody wins more than one of these, awarded in this order: {}.",
        f"Any of {', '.join(PRIZE_LISTS)}. Leave empty to let one bowler win several.")
    place_prizes: tuple[Decimal, ...] = _rule(
        "prizes.places", Several(Money()), [], "Prizes by place", "Places pay {}.", "From first down: 500.00, 300.00")
    places_each_segment: bool = _rule(
        "prizes.places_each_segment", Flag(), False, "Pay the places in each segment",
        "Each segment pays the places.|The places are paid once, for the whole season.", "For a split season.",
        lambda rules: rules.segment_starts and rules.place_prizes)
    per_point: Decimal = _rule("prizes.per_point", Money(), "0.00", "For each point won", "Each point won pays {}.")
    bowlers_average: tuple[Decimal, ...] = _list_money("bowlers", "average")
    bowlers_scratch_series: tuple[Decimal, ...] = _list_money("bowlers", "scratch_series")
    bowlers_scratch_game: tuple[Decimal, ...] = _list_money("bowlers", "scratch_game")
    bowlers_handicap_series: tuple[Decimal, ...] = _list_money("bowlers", "handicap_series")
    bowlers_handicap_game: tuple[Decimal, ...] = _list_money("bowlers", "handicap_game")
    teams_scratch_series: tuple[Decimal, ...] = _list_money("teams", "scratch_series")
    teams_scratch_game: tuple[Decimal, ...] = _list_money("teams", "scratch_game")
    teams_handicap_series: tuple[Decimal, ...] = _list_money("teams", "handicap_series")
    teams_handicap_game: tuple[Decimal, ...] = _list_money("teams", "handicap_game")
    # fmt: on

    @classmethod
    def read(cls, raw: Mapping[str, Any]) -> Self:
        """From dotted keys to values. A key that is missing, None or empty takes its default."""
        names = {setting.key: name for name, setting in SETTINGS.items()}
        values, problems = {}, []
        for key, value in raw.items():
            if key not in names:
                hint = "".join(f" Did you mean {near}?" for near in get_close_matches(key, names, 1))
                problems.append(f"{key} is not a setting.{hint}")
            elif value not in (None, ""):
                try:
                    values[names[key]] = SETTINGS[names[key]].value.read(value)
                except ValueError as error:
                    problems.append(f"{key} must be {error}, not {value!r}.")
        rules = cls(**values)
        if rules.bowlers_needed > rules.team_size:
            problems.append(f"forfeit.legal_lineup cannot be more than the team's {rules.team_size} places.")
        if problems:
            raise Refused(*problems)
        return rules

    def write(self) -> dict[str, Any]:
        """Every setting that has a value, defaults included, so that a later default never changes a season."""
        return {
            setting.key: setting.value.write(value)
            for name, setting in SETTINGS.items()
            if (value := getattr(self, name)) is not None
        }

    def sentences(self) -> dict[str, str]:
        """The rules in plain words, by key. Those of `MONEY_KEYS` are not for the public."""
        said = {
            setting.key: setting.sentence(self.bowlers_needed if name == "legal_lineup" else getattr(self, name))
            for name, setting in SETTINGS.items()
            if setting.applies(self)
        }
        return {key: sentence for key, sentence in said.items() if sentence}

    @property
    def bowlers_needed(self) -> int:
        return (self.team_size + 1) // 2 if self.legal_lineup is None else self.legal_lineup

    @property
    def has_bowler_points(self) -> bool:
        return bool(self.bowler_game or self.bowler_series)

    @property
    def points_a_match(self) -> Decimal:
        game = self.team_game + self.bowler_game * self.team_size
        return game * self.games_per_night + self.team_series + self.bowler_series * self.team_size

    @property
    def weekly_fee(self) -> Decimal:
        return self.lineage + self.prize_fund + self.expenses

    @property
    def game_numbers(self) -> range:
        return range(1, self.games_per_night + 1)

    @property
    def positions(self) -> range:
        return range(1, self.team_size + 1)

    def segment_of(self, week: int) -> int:
        return 1 + len({start for start in self.segment_starts if start <= week})


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
MONEY_KEYS = {setting.key for setting in SETTINGS.values() if setting.key.startswith(("fees.", "prizes."))} - {
    "prizes.minimum_share",
    "prizes.one_each_order",
}

# Each heading, with the first parts of its settings' keys.
_GROUPS = {
    "The game": ("team_size", "games_per_night", "scoring"),
    "Averages": ("average",),
    "Handicap": ("handicap",),
    "Absentees and vacancies": ("absent", "vacancy"),
    "Forfeits and byes": ("forfeit", "bye"),
    "Points": ("points",),
    "Standings": ("standings",),
    "Fees": ("fees",),
    "Prizes": ("prizes",),
}
GROUPS = {
    heading: {name: setting for name, setting in SETTINGS.items() if setting.key.split(".")[0] in parts}
    for heading, parts in _GROUPS.items()
}
