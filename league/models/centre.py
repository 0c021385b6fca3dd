"""What a manager sets for the whole centre. Read it through `league.queries.centre`."""

from django.db import models


class Centre(models.Model):
    """There is at most one. An empty field leaves that setting at its default."""

    class Dates(models.TextChoices):
        AMERICAN = "american"
        BRITISH = "british"

    name = models.CharField(max_length=60, blank=True)
    time_zone = models.CharField(max_length=60, blank=True)
    dates = models.CharField("dates and times", max_length=10, choices=Dates, blank=True)
    accent = models.CharField("accent color", max_length=7, blank=True)  # such as #c8102e
    logo = models.CharField(max_length=16, blank=True)  # a Logo's digest
    lanes = models.PositiveSmallIntegerField("number of lanes", null=True, blank=True)
    currency = models.CharField("currency sign", max_length=4, default="$")
    public_address = models.CharField(max_length=200, blank=True)  # such as https://scores.example.com
    private_network = models.BooleanField(default=False)  # staff may sign in over plain http
    searchable = models.BooleanField(default=False)  # search engines may list the public pages

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_centre")]

    def __str__(self) -> str:
        return "The center"


class Logo(models.Model):
    """The centre's logo. It is in the database, so that backups and every server process have it."""

    digest = models.CharField(primary_key=True, max_length=16)
    png = models.BinaryField()

    def __str__(self) -> str:
        return self.digest
