import uuid

from django.db import models
from django.db.models.functions import Cast

from league.models.constraints import between, weeks_in_order
from league.models.leagues import CarriedHighs, League, Team, new_stamp
from league.rules.settings import MAX_WEEKS

CONTACT_DETAILS = ("member_id", "email", "phone")


class Bowler(models.Model):
    """A person, across leagues and seasons. A league reads contact details through `Entry.contact`, never from here."""

    name = models.CharField(max_length=100)
    member_id = models.CharField("member ID", max_length=40, blank=True, help_text="From the association card.")
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    uid = models.UUIDField(default=uuid.uuid4, unique=True, editable=False)  # names the person in league folders

    class Meta:
        ordering = ("name",)
        constraints = [
            models.UniqueConstraint(
                fields=["member_id"],
                condition=~models.Q(member_id=""),
                name="member_id_once",
                violation_error_message="Another bowler has that member ID.",
            )
        ]

    def __str__(self) -> str:
        return self.name


class Entry(CarriedHighs):
    """A bowler in one league."""

    league = models.ForeignKey(League, models.PROTECT, related_name="entries")
    bowler = models.ForeignKey(Bowler, models.PROTECT, related_name="entries")
    name = models.CharField(
        max_length=100, help_text="As this league prints it. Namesakes need Jr., Sr. or an initial."
    )
    division = models.CharField(max_length=40, blank=True, help_text="Such as women or seniors.")
    entering_average = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="Last season's, or the book's."
    )
    book_average = models.PositiveSmallIntegerField(null=True, editable=False)  # what the average book last gave
    carry_pins = models.PositiveIntegerField("pins carried in", default=0)
    carry_games = models.PositiveSmallIntegerField("games carried in", default=0)
    # They moved in with an average alone, which stands until their pins and games are typed.
    awaits_games = models.BooleanField("pins and games still to be carried in", default=False, editable=False)
    earlier_games = models.JSONField(default=list, editable=False)  # scores from before this season, oldest first
    # With `own_contact`, the league sees these three in place of the person's, which it neither entered nor was given.
    own_contact = models.BooleanField("contact details kept for this league alone", default=False)
    member_id = models.CharField("member ID", max_length=40, blank=True, help_text="From the association card.")
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=40, blank=True)
    shares_phone = models.BooleanField("willing to be called by captains", default=False)  # while a substitute
    no_email = models.BooleanField("wants no e-mail", default=False)
    needs_check = models.BooleanField(default=False, editable=False)  # added by a lane's phone, and not yet looked at
    stamp = models.CharField(max_length=16, default=new_stamp, editable=False)  # renewed when their average may move

    class Meta:
        verbose_name = "league bowler"
        ordering = ("name",)
        constraints = [
            models.UniqueConstraint(fields=["league", "name"], name="entry_name_once"),
            models.UniqueConstraint(fields=["league", "bowler"], name="entry_bowler_once"),
            between("entering_average", 0, 300),
            models.CheckConstraint(
                condition=models.Q(carry_pins__lte=Cast("carry_games", models.IntegerField()) * 300),
                name="entry_carry_possible",
                violation_error_message="That is more pins than those games can score.",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def follows_the_book(self) -> bool:
        """Whether the entering average is the average book's to revise: nobody has typed another."""
        return self.entering_average == self.book_average

    @property
    def contact(self) -> dict[str, str]:
        """The member ID, email and phone that this league may see. They are never public."""
        return contact_details(self if self.own_contact else self.bowler)


def contact_details(holder: Bowler | Entry) -> dict[str, str]:
    return {name: getattr(holder, name) for name in CONTACT_DETAILS}


class Place(models.Model):
    """A spell on a team's roster. An entry with none that week is a substitute."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="places")
    team = models.ForeignKey(Team, models.PROTECT, related_name="places")
    position = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Empty for an extra member.")
    first_week = models.PositiveSmallIntegerField(default=1)
    last_week = models.PositiveSmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name = "roster place"
        constraints = [between("position", 1, 10), between("first_week", 1, MAX_WEEKS + 1), weeks_in_order()]

    def __str__(self) -> str:
        return f"{self.entry} on {self.team}"


class Rerate(models.Model):
    """An average that the secretary sets for a bowler from a week on."""

    entry = models.ForeignKey(Entry, models.PROTECT, related_name="rerates")
    average = models.PositiveSmallIntegerField()
    first_week = models.PositiveSmallIntegerField("from week")
    last_week = models.PositiveSmallIntegerField("to week", null=True, blank=True, help_text="Empty: the season's end.")
    at_least = models.BooleanField("only until their own average is higher", default=False)

    class Meta:
        verbose_name = "re-rating"
        constraints = [between("average", 0, 300), between("first_week", 1, MAX_WEEKS), weeks_in_order()]

    def __str__(self) -> str:
        return f"{self.entry}: {'at least ' if self.at_least else ''}{self.average} from week {self.first_week}"
