"""A league's rules. One declaration each drives league.toml, the rules form and the plain sentences."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from decimal import Decimal
from difflib import get_close_matches
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from league.rules.pots.terms import Pot, PotBlocks, for_next_season
from league.rules.refusal import Refused
from league.rules.values import (
    ByPlace,
    Choice,
    Deduction,
    Divisions,
    Flag,
    Money,
    Percent,
    PinsOrPercent,
    Points,
    Setting,
    Several,
    Value,
    Whole,
)
from league.rules.week_rules import LAST_WEEK, WeekBlocks, WeekRules

MAX_TEAMS, MAX_BOWLERS, MAX_WEEKS, MAX_LANE = 100, 2000, LAST_WEEK, 200
MOST_EARLIER_GAMES = 300

PRIZE_LISTS = {
    "average": "High average",
    "scratch_series": "High scratch series",
    "scratch_game": "High scratch game",
    "handicap_series": "High handicap series",
    "handicap_game": "High handicap game",
}
TIE_BREAKS = {"handicap_pins": "pins", "scratch_pins": "scratch pins", "head_to_head": "points against each other"}
_TIE_BREAKS_IN_FULL = TIE_BREAKS | {"handicap_pins": "pins with handicap", "head_to_head": "head-to-head points"}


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


def _holds_newcomers_back(rules: "Rules") -> bool:
    return rules.newcomer_games > 0


def _list_money(who: str, name: str) -> Any:
    title = f"{PRIZE_LISTS[name]}, {who}"
    return _rule(f"prizes.{who}.{name}", Several(Money()), [], title, title + ": {}.", "From first down: 30.00, 20.00")


def _weekly_money(name: str) -> Any:
    title = f"{PRIZE_LISTS[name]}, each night"
    return _rule(f"prizes.weekly.{name}", Several(Money()), [], title, title + ": {}.", "From first down: 5.00, 3.00")


_SCORE = Whole(0, 300)
_ROUNDING = Choice({"drop": "dropped", "nearest": "rounded to the nearest pin, a half going up"})
WEEK_BLOCKS = WeekBlocks(lambda: SETTINGS)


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
    counted_scores: int | None = _rule(
        "counted_scores", Whole(1, 10), None, "Scores that count",
        "The best {} scores of each game count for the team.",
        "With 4, five bowl and the lowest score is struck out. Leave empty to count them all.")

    entering_games: int = _rule(
        "average.entering_games", Whole(0, 200), 3, "Games on the entering average",
        "An entering average stands until the bowler's game count reaches {}.",
        "With 9, last season's average is used for the first three nights of three games.")
    max_drop: int | None = _rule(
        "average.max_drop", _SCORE, None, "Most an average may drop",
        "An average never counts as more than {} below the entering average.",
        "With 10, a bowler who entered at 180 is never below 170. Leave empty for no limit.")
    rolling_games: int | None = _rule(
        "average.rolling_games", Whole(1, MOST_EARLIER_GAMES), None, "Games in a rolling average",
        "An average is that of the bowler's last {} games.", "Leave empty to use the whole season.")
    average_rounding: str = _rule(
        "average.rounding", _ROUNDING, "drop", "An average's fraction", "An average's fraction is {}.", "",
        lambda rules: rules.average_rounding != "drop")
    newcomer_games: int = _rule(
        "newcomer.games", Whole(0, 200), 0, "Games before a newcomer's scores count",
        "A newcomer's own scores count for the team once they have bowled {} games.",
        "For a bowler with no entering average. With 0, their scores count at once.", _holds_newcomers_back)
    newcomer_score: int = _rule(
        "newcomer.score", _SCORE, 120, "A newcomer's score until then", "Until then the team gets {} a game for them.",
        "", _holds_newcomers_back)
    newcomer_handicap: bool = _rule(
        "newcomer.handicap", Flag(), True, "Handicap on a newcomer's score",
        "A newcomer's score gets handicap.|A newcomer's score gets no handicap.", "",
        lambda rules: _holds_newcomers_back(rules) and _handicapped(rules))

    entering_source: str = _rule(
        "entering.source",
        Choice({"last-season": "this league's last season", "highest": "the bowler's highest average in the house",
                "composite": "the composite of all the bowler's leagues"}),
        "last-season", "Entering averages come from", "Entering averages come from {}.")
    entering_minimum: int = _rule(
        "entering.minimum_games", Whole(1, 200), 21, "Fewest games that count",
        "An entering average needs at least {} games.")
    entering_elsewhere: bool = _rule(
        "entering.elsewhere", Flag(), True, "Failing last season, use the highest in the house",
        "A bowler with no average from last season enters with their highest in the house."
        "|An average from another league is not used.", "For a newcomer to this league, or one with too few games.",
        lambda rules: rules.entering_source == "last-season")

    handicap_method: str = _rule(
        "handicap.method",
        Choice({"individual": "the sum of its bowlers' handicaps", "team": "worked out from the team average",
                "difference": "a share of the difference in team averages, for the lower team",
                "none": "nothing: this is a scratch league"}),
        "individual", "Team handicap", "A team's handicap is {}.")
    handicap_base: int = _rule(
        "handicap.base", _SCORE, 220, "Base", "The handicap base is {}.", "The 220 in “90% of 220”.", _handicapped)
    handicap_percent: Fraction = _rule(
        "handicap.percent", Percent(), 90, "Percent", "Handicap is {} of the difference.",
        "Such as 90, or a fraction such as 2/3.", _handicapped)
    handicap_rounding: str = _rule(
        "handicap.rounding", _ROUNDING, "drop", "A handicap's fraction", "A handicap's fraction is {}.", "",
        _handicapped)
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

    absent_deduction: Deduction = _rule(
        "absent.deduction", PinsOrPercent(), 10, "Off for an absentee", "An absentee scores their average less {}.",
        "Pins or a percentage. An absent 150 bowler scores 140 with 10, and 135 with 10%.",
        lambda rules: rules.absent_uses_average)
    absent_uses_average: bool = _rule(
        "absent.use_average", Flag(), True, "Use an absentee's average",
        "An absentee's score comes from their average.|Every absentee gets a flat score, as one with no average does.",
        "Uncheck to give every absentee the same flat score.", lambda rules: not rules.absent_uses_average)
    no_average_score: int = _rule(
        "absent.no_average_score", _SCORE, 120, "Absentee with no average", "An absentee with no average scores {}.",
        "This is also the flat score, where averages are not used.")
    no_average_handicap: bool = _rule(
        "absent.no_average_handicap", Flag(), True, "Handicap on the flat score",
        "An absentee's flat score gets handicap.|An absentee's flat score gets no handicap.", "", _handicapped)
    vacancy_score: int = _rule("vacancy.score", _SCORE, 120, "Vacancy score", "A vacant place scores {}.")
    vacancy_average: int | None = _rule(
        "vacancy.average", _SCORE, None, "A vacancy's average", "For handicap and targets, a vacancy averages {}.",
        "Leave empty to use its score.")
    vacancy_handicap: bool = _rule(
        "vacancy.handicap", Flag(), True, "Handicap for a vacancy",
        "A vacancy gets handicap.|A vacancy gets no handicap.", "", _handicapped)

    legal_lineup: int | None = _rule(
        "forfeit.legal_lineup", Whole(0, 10), None, "Legal lineup",
        "A team forfeits a game unless {} of its bowlers start it.", "Leave empty for half the team, rounded up.")
    forfeit_deduction: Deduction = _rule(
        "forfeit.deduction", PinsOrPercent(), 10, "Off the target, each bowler",
        "A target is the average less {} for each bowler.",
        "Pins or a percentage. A team of four that averages 640 needs 600 with 10, and 576 with 10%.")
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
    high_game: Decimal = _rule(
        "points.high_game", Points(), 0, "Points for the high team game",
        "Points for the match's highest team game: {}.", "", lambda rules: rules.high_game)
    sweep: Decimal = _rule(
        "points.sweep", Points(), 0, "Bonus for winning every game", "Bonus points for winning every game: {}.", "",
        lambda rules: rules.sweep)
    by_rank: tuple[Decimal, ...] = _rule(
        "points.by_rank", ByPlace(Points()), [], "Bonus by rank on the night",
        "Bonus points for the night's best team series: {}.",
        "One number for each place, from first down: 3, 3, 2, 2, 1, 0.5")
    per_pins: int | None = _rule(
        "points.per_pins", Whole(1, 10_000), None, "Pins for a bonus point", "Every {} pins earn a bonus point.",
        "50 for Petersen points. Leave empty for none.")

    rank_by: str = _rule(
        "standings.rank_by", Choice({"points": "points won", "percentage": "percentage won"}), "points",
        "Rank teams by", "Teams are ranked by {}.")
    tie_breaks: tuple[str, ...] = _rule(
        "standings.tie_breaks", Several(Choice(_TIE_BREAKS_IN_FULL)), ["handicap_pins"],
        "Ties are broken by", "Ties are broken by {}.",
        "Each is used in turn, among the teams that are still tied.")
    tie_breaks_decide: bool = _rule(
        "standings.tie_breaks_decide", Flag(), False, "Tie-breaks settle final places",
        "Tie-breaks settle final places too."
        "|At the end, tie-breaks only order the table: tied teams roll off or share prizes.")
    counts_in_standings: bool = _rule(
        "counts.standings", Flag(), True, "Counts in the standings",
        "It counts in the standings.|It gives no points, team pins or team highs.", "",
        lambda rules: not rules.counts_in_standings)
    counts_in_averages: bool = _rule(
        "counts.averages", Flag(), True, "Counts in averages",
        "Its games count in averages.|Its games are in nobody's average, highs or honors.", "",
        lambda rules: not rules.counts_in_averages)
    segment_starts: tuple[int, ...] = _rule(
        "standings.segment_starts", Several(Whole(2, MAX_WEEKS)), [], "Weeks that start a new segment",
        "Points start again in week {}.", "17 splits a 32-week season into halves. Leave empty for one race.")

    lineage: Decimal = _rule(
        "fees.lineage", Money(), "0.00", "Lineage", "Lineage is {} a week.", "What the center gets for each bowler.")
    prize_fund: Decimal = _rule("fees.prize_fund", Money(), "0.00", "Prize fund", "The prize fund gets {} a week.")
    expenses: Decimal = _rule("fees.expenses", Money(), "0.00", "Expenses", "Expenses are {} a week.")
    substitute_pays: bool = _rule(
        "fees.substitute_pays", Flag(), False, "Substitutes pay",
        "A substitute pays for the night.|The member replaced pays for a substitute.")
    vacancy_charged: bool = _rule(
        "fees.vacancy_charged", Flag(), False, "Teams pay for a vacancy",
        "A team pays for a vacant place.|A vacant place costs nothing.")
    absentee_pays_lineage: bool = _rule(
        "fees.absentee_pays_lineage", Flag(), True, "Absentees pay lineage",
        "An absentee pays lineage.|An absentee pays no lineage.", "Uncheck if the center charges only those who bowl.",
        lambda rules: not rules.absentee_pays_lineage)

    prize_minimum: Fraction = _rule(
        "prizes.minimum_share", Percent(), "2/3", "Share of games needed for a prize",
        "A bowler needs {} of the season's games for a prize.", "Such as 2/3 or 50.",
        lambda rules: rules.prize_minimum_games is None)
    prize_minimum_games: int | None = _rule(
        "prizes.minimum_games", Whole(0, 720), None, "Or a number of games", "A bowler needs {} games for a prize.",
        "Leave empty to use the share.")
    pre_bowls_count: bool = _rule(
        "prizes.pre_bowls_count", Flag(), True, "Pre-bowls can win a prize",
        "Pre-bowls can win a prize.|Games bowled before their night cannot win high game or high series.", "",
        lambda rules: not rules.pre_bowls_count)
    local_awards: bool = _rule(
        "prizes.local_awards", Flag(), True, "Bowlers can earn the center's awards",
        "Bowlers can earn the center's awards.|This league takes no part in the center's awards.", "",
        lambda rules: not rules.local_awards)
    prize_order: tuple[str, ...] = _rule(
        "prizes.one_each_order", Several(Choice({key: title.lower() for key, title in PRIZE_LISTS.items()})), [],
        "One prize each, in this order", "Nobody wins more than one of these, awarded in this order: {}.",
        "Whoever wins one of these is passed over for the later ones. With none, one bowler can win several.")
    place_prizes: tuple[Decimal, ...] = _rule(
        "prizes.places", Several(Money()), [], "Prizes by place", "Places pay {}.", "From first down: 500.00, 300.00")
    places_each_segment: bool = _rule(
        "prizes.places_each_segment", Flag(), False, "Pay the places in each segment",
        "Each segment pays the places.|The places are paid once, for the whole season.", "For a split season.",
        lambda rules: rules.segment_starts and rules.place_prizes)
    per_point: Decimal = _rule(
        "prizes.per_point", Money(), "0.00", "For each point won", "Each point won pays {}.", "",
        lambda rules: rules.per_point)
    bowlers_average: tuple[Decimal, ...] = _list_money("bowlers", "average")
    bowlers_scratch_series: tuple[Decimal, ...] = _list_money("bowlers", "scratch_series")
    bowlers_scratch_game: tuple[Decimal, ...] = _list_money("bowlers", "scratch_game")
    bowlers_handicap_series: tuple[Decimal, ...] = _list_money("bowlers", "handicap_series")
    bowlers_handicap_game: tuple[Decimal, ...] = _list_money("bowlers", "handicap_game")
    bowlers_most_improved: tuple[Decimal, ...] = _rule(
        "prizes.bowlers.most_improved", Several(Money()), [], "Most improved", "Most improved: {}.",
        "From first down: 30.00, 20.00")
    teams_scratch_series: tuple[Decimal, ...] = _list_money("teams", "scratch_series")
    teams_scratch_game: tuple[Decimal, ...] = _list_money("teams", "scratch_game")
    teams_handicap_series: tuple[Decimal, ...] = _list_money("teams", "handicap_series")
    teams_handicap_game: tuple[Decimal, ...] = _list_money("teams", "handicap_game")
    weekly_scratch_game: tuple[Decimal, ...] = _weekly_money("scratch_game")
    weekly_scratch_series: tuple[Decimal, ...] = _weekly_money("scratch_series")
    weekly_handicap_game: tuple[Decimal, ...] = _weekly_money("handicap_game")
    weekly_handicap_series: tuple[Decimal, ...] = _weekly_money("handicap_series")

    pots: tuple[Pot, ...] = _rule("pots", PotBlocks(), [], "Brackets and pots", "{}")
    weeks: tuple[WeekRules, ...] = _rule("weeks", WEEK_BLOCKS, [], "Rules for some weeks", "{}")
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
                    typed = "" if key == "weeks" else f", not {value!r}"
                    problems.append(f"{key} must be {error}{typed}.")
        rules = cls(**values)
        if not (rules.counts_in_standings and rules.counts_in_averages):
            problems.append("counts.standings and counts.averages can be false only for some weeks, in [[weeks]].")
        problems += dict.fromkeys(problem for each in rules.variants for problem in each._conflicts())
        for pot in rules.pots:
            games = rules.for_week(pot.first_week).games_per_night
            if not pot.is_jackpot and not pot.games_on(games):
                problems.append(f"Pot “{pot.name}” needs more games than the {games} that week {pot.first_week} has.")
        if problems:
            raise Refused(*problems)
        return rules

    def _conflicts(self) -> Iterator[str]:
        """Settings that are each allowed, but not together."""
        if self.bowlers_needed > self.team_size:
            yield f"forfeit.legal_lineup cannot be more than the team's {self.team_size} places."
        if self.scores_counted > self.team_size:
            yield f"counted_scores cannot be more than the team's {self.team_size} places."
        if self.has_bonus_points and self.rank_by == "percentage":
            yield "A league ranked by percentage cannot have bonus points, which are not won from anyone."
        if (self.by_rank or self.per_pins) and self.handicap_method == "difference":
            yield (
                "Bonus points by rank or for pins need another handicap: "
                "under “difference”, a team's pins depend on its opponent."
            )

    def for_week(self, week: int) -> "Rules":
        """The rules that hold in one league week."""
        return self._with([index for index, block in enumerate(self.weeks) if block.covers(week)])

    def for_night(self, week: int, roster_week: int) -> "Rules":
        """The same for any night. A roll-off has the rules of `roster_week`, with those set for itself on top.

        It does not take after a night that counts for nothing, such as a no-tap night.
        """
        if week == roster_week:
            return self.for_week(week)
        blocks = list(enumerate(self.weeks))
        inherited = [index for index, block in blocks if block.covers(roster_week) and block.counts_in_standings]
        return self._with([*inherited, *(index for index, block in blocks if block.first == week)])

    def in_force(self, week: int) -> "Rules":
        """With the changes made by then for the rest of the season, and none that are for some weeks only."""
        lasting = [index for index, block in enumerate(self.weeks) if block.last is None and block.covers(week)]
        return self._with(lasting)

    def note_for(self, week: int) -> str:
        """What is special about a week, such as “No-tap night”. Empty for an ordinary one."""
        notes = [block.note for block in self.weeks if block.note and block.last and block.covers(week)]
        if not notes and not self.for_week(week).counts_in_standings:
            return "Does not count in the standings"
        return ". ".join(notes)

    def as_it_ended(self, last_week: int) -> "Rules":
        """The rules to start next season with."""
        rules = replace(self.in_force(last_week), weeks=(), pots=for_next_season(self.pots))
        return replace(rules, counts_in_standings=True, counts_in_averages=True)

    def _with(self, blocks: Sequence[int]) -> "Rules":
        """With those of `weeks` applied in turn."""
        if not blocks:
            return self
        key = tuple(blocks)
        if key not in self._applied:
            changes = {name: value for index in blocks for name, value in self.weeks[index].changes.items()}
            self._applied[key] = replace(self, weeks=(), **changes)
        return self._applied[key]

    @cached_property
    def _applied(self) -> dict[tuple[int, ...], "Rules"]:
        return {}

    @cached_property
    def variants(self) -> list["Rules"]:
        """The season's own rules, and every other set that holds in some week."""
        each_week = [self.for_week(week) for week in range(1, MAX_WEEKS + 1)] if self.weeks else []
        return list({id(rules): rules for rules in (self, *each_week)}.values())

    @cached_property
    def weeks_out_of_averages(self) -> set[int]:
        weeks = range(1, MAX_WEEKS + 1) if self.weeks else ()
        return {week for week in weeks if not self.for_week(week).counts_in_averages}

    @property
    def most_games(self) -> int:
        """In the longest series of any week."""
        return max(rules.games_per_night for rules in self.variants)

    @property
    def has_handicaps(self) -> bool:
        """In any week."""
        return any(rules.handicap_method != "none" for rules in self.variants)

    @property
    def earlier_games_needed(self) -> int:
        """How far back a rolling average or a newcomer's count looks, in any week. 0 where there is neither."""
        return max(max(rules.rolling_games or 0, rules.newcomer_games) for rules in self.variants)

    @property
    def scores_counted(self) -> int:
        return self.counted_scores or self.team_size

    @property
    def has_bonus_points(self) -> bool:
        return bool(self.sweep or self.by_rank or self.per_pins)

    def write(self) -> dict[str, Any]:
        """Every setting that has a value, defaults included, so that a later default never changes a season."""
        written = {
            setting.key: setting.value.write(value)
            for name, setting in SETTINGS.items()
            if (value := getattr(self, name)) is not None and not setting.key.startswith("counts.")
        }
        if not self.pots:
            del written["pots"]  # an empty list would bar [[pots]] blocks from being added to its league.toml
        return written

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
        """Without bonus points."""
        if not self.counts_in_standings:
            return Decimal(0)
        game = self.team_game + self.bowler_game * self.team_size
        return game * self.games_per_night + self.high_game + self.team_series + self.bowler_series * self.team_size

    @property
    def weekly_fee(self) -> Decimal:
        return self.lineage + self.prize_fund + self.expenses

    @property
    def has_fees(self) -> bool:
        """In any week."""
        return any(rules.weekly_fee for rules in self.variants)

    @property
    def game_numbers(self) -> range:
        return range(1, self.games_per_night + 1)

    @property
    def positions(self) -> range:
        return range(1, self.team_size + 1)

    def segment_of(self, week: int) -> int:
        return 1 + len({start for start in self.segment_starts if start <= week})


SETTINGS: dict[str, Setting] = {each.name: each.metadata["setting"] for each in fields(Rules)}
MONEY_KEYS = {setting.key for setting in SETTINGS.values() if setting.key.startswith(("fees.", "prizes.", "pots"))} - {
    "prizes.minimum_share",
    "prizes.minimum_games",
    "prizes.pre_bowls_count",
    "prizes.local_awards",
    "prizes.one_each_order",
}

# Each heading, with the first parts of its settings' keys.
_GROUPS = {
    "The game": ("team_size", "games_per_night", "scoring", "counted_scores"),
    "Averages": ("average", "newcomer"),
    "Entering averages": ("entering",),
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
