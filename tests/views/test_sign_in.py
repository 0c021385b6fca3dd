"""An account's name is typed in any case."""

from django.contrib.auth import get_user

from league.models import User
from tests.server import PASSWORD


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


def test_a_name_in_another_case_signs_in(client, db):
    User.objects.create_user("Zoë", password=PASSWORD)
    sign_in(client, "ZOË")
    assert get_user(client).username == "Zoë"


def test_old_accounts_that_differ_only_in_case_need_their_own_spelling(client, db):
    User.objects.create_user("Pat", password=PASSWORD)
    User.objects.create_user("other", password=PASSWORD)
    User.objects.filter(username="other").update(username="pat")
    assert sign_in(client, "PAT").status_code == 200
    sign_in(client, "pat")
    assert get_user(client).username == "pat"


def test_wrong_passwords_count_together_whatever_the_case(client, db):
    User.objects.create_user("Pat", password=PASSWORD)
    for name in ["pat", "PAT", "pAt", "Pat"] * 2:
        sign_in(client, name, "wrong")
    assert sign_in(client, "paT").status_code == 429
