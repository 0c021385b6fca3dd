"""A captain's phone, with no account."""

from django.test import Client

from league.models import Captain
from tests.pages import text


class Phone:
    def __init__(self, league, number):
        self.key = Captain.objects.get(team__league=league, team__number=number).link_key
        self.url = f"/captain/{self.key}/"
        self.client = Client()

    def read(self):
        return text(self.client.get(self.url))

    def form(self):
        """The hidden fields of the first match on the page."""
        card = self.client.get(self.url).context["page"].cards[0]
        return {"match": card.match.pk, "figures": card.signing.fingerprint}

    def answer(self, answer="agreed", note="", form=None):
        return text(self.client.post(self.url, (form or self.form()) | {"answer": answer, "note": note}, follow=True))

    def lane(self, match, rest=""):
        return f"/lane/{match.pk}/{self.key}/{rest}"

    def total(self, match, at, score, was="|"):
        return self.client.post(self.lane(match, "recap/"), {"at": at, "text": score, "was": was})
